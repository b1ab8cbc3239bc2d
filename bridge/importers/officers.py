"""An officer from the labelled cells of a spreadsheet's row, or the lines of a stat block."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from bridge.importers import labels, values
from bridge.importers.found import Notes
from bridge.model.sheets import Officer
from bridge.model.talents import Talent
from bridge.rules.interface.sheets import Rating
from bridge.rules.roster import MOST_TALENTS
from bridge.rulesets.d20.pools import MOST_DETERMINATION
from bridge.system.reading import shown

DETERMINATION = Rating(0, MOST_DETERMINATION)


def talents_from(talents: Iterable[Talent], place: str) -> tuple[Talent, ...]:
    named = {values.tidy(talent.name): talent for talent in talents}
    return tuple(replace(named[name], name=name) for name in values.entries(named, place, "talents", MOST_TALENTS))


def officer_from(
    texts: Mapping[str, Sequence[str]], ratings: dict[str, int], place: str, notes: Notes, talents: Iterable[Talent]
) -> Officer:
    """`texts` holds all that was given for each of the fields in `labels`."""

    def text(field: str) -> str:
        return values.tidy(", ".join(filter(str.strip, texts.get(field, ()))))

    def many(field: str) -> tuple[str, ...]:
        return values.entries(texts.get(field, ()), place, field)

    name = text("name") or f"{text('first name')} {text('last name')}".strip()
    title = labels.split_rank(name)[0]
    rank = text("rank") or title
    # "Rank: none" says that a name such as Major Tom is all name.
    rank = "" if rank.casefold() == "none" else rank
    station = labels.station_for(text("role"))
    if text("role") and not station:
        notes.skipped.append(f"the role {shown(text('role'))}, which is no bridge station")
    notes.gives["determination"] = bool(text("determination"))
    return Officer(
        values.name_of(name.removeprefix(f"{title if rank and title.endswith('.') else rank} "), place),
        ratings,
        rank=values.short(rank, f"{place}, rank"),
        species=values.short(text("species"), f"{place}, species"),
        station=station,
        specialities=many("specialities"),
        values=many("values"),
        talents=talents_from(talents, place),
        traits=many("traits"),
        gauges={"determination": values.number(text("determination") or 1, DETERMINATION, f"{place}, Determination")},
    )
