"""What each kind of slot offers, and what an answer to it does to the sheet."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from bridge.model import limits
from bridge.model.creation import Catalogue
from bridge.model.errors import Refusal
from bridge.model.names import caseless
from bridge.model.sheets import STATIONS, Officer, Ship
from bridge.model.talents import KnownTalent, Talent
from bridge.model.text import is_printable
from bridge.rules.interface.creation import Build, Slot
from bridge.rules.interface.sheets import Sheets
from bridge.rules.roster import RANKS
from bridge.rules.talents.known import choices, find, taken
from bridge.rules.talents.wording import describe

NO_STATION = "none"
# These list some answers, and take any other too.
OPEN_KINDS = ("rank", "talent")
_PHRASE_CHARACTERS = 200


class DraftContent(NamedTuple):
    """The rule set's sheets and the catalogue, from which a draft's answers are chosen."""

    sheets: Sheets
    catalogue: Catalogue

    def known(self, sheet: Officer | Ship) -> list[KnownTalent]:
        return [each for each in self.catalogue.talents if each.ship == isinstance(sheet, Ship)]

    def talent(self, sheet: Officer | Ship, name: str) -> Talent:
        """One that is not known is kept as text."""
        return find(self.known(sheet), name, self.sheets) or Talent(name)


def longest(slot: Slot) -> int:
    return _PHRASE_CHARACTERS if slot.kind in ("values", "traits") else limits.NAME_CHARACTERS


def options(content: DraftContent, build: Build, slot: Slot) -> dict[str, str] | None:
    """Each listed answer with a line about it, or None for a slot that is typed."""
    catalogue, sheet = content.catalogue, build.sheet
    match slot.kind:
        case "rating":
            return dict.fromkeys(slot.among, "")
        case "rank":
            return dict.fromkeys(RANKS, "")
        case "station":
            return dict.fromkeys((*STATIONS, NO_STATION), "")
        case "frame":
            return {
                name: f"Scale {content.sheets.rating(frame.sheet, 'scale')}"
                + (f", from {frame.launched}" if "year" in build.figures else "")
                + f". {frame.summary}"
                for name, frame in catalogue.frames.items()
            }
        case "profile":
            return {name: profile.summary for name, profile in catalogue.profiles.items()}
        case "weapon":
            assert isinstance(sheet, Ship)
            return {
                name: ", ".join(
                    [each.mount, content.sheets.weapon_text(sheet, each), *content.sheets.qualities_of(each)]
                )
                for name, each in catalogue.weapons.items()
            }
        case "profile-talent":
            return {name: describe(content.talent(sheet, name)) for name in build.profile_talents}
        case "talent":
            focuses = sheet.specialities if isinstance(sheet, Officer) else ()
            variants = (
                taken(known, choice)
                for known in content.known(sheet)
                for choice in (focuses if known.choice == "focus" else choices(known, content.sheets)) or ("",)
            )
            return {talent.name: describe(talent) for talent in variants}
    return None


def _with(build: Build, **changes: Any) -> Build:
    return replace(build, sheet=replace(build.sheet, **changes))


def _field(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    return _with(build, **{slot.kind: None if (slot.kind, answer) == ("station", NO_STATION) else answer})


def _phrase(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    held: tuple[str, ...] = getattr(build.sheet, slot.kind)
    if caseless(answer) in map(caseless, held):
        raise Refusal(f'"{answer}" is on the sheet already.')
    return _with(build, **{slot.kind: (*held, answer)})


def _added(build: Build, amounts: dict[str, int]) -> Build:
    ratings = build.sheet.ratings
    return _with(build, ratings=ratings | {word: ratings.get(word, 0) + amount for word, amount in amounts.items()})


def _rating(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    if (level := build.sheet.ratings.get(answer, 0) + slot.amount) not in slot.allowed:
        bound = f"at most {slot.allowed[-1]}" if level > slot.allowed[-1] else f"at least {slot.allowed[0]}"
        raise Refusal(f"{answer.title()} would be {level}, and this must leave it {bound}.")
    return _added(build, {answer: slot.amount})


def _number(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    if not re.fullmatch("[0-9]{1,6}", answer) or int(answer) not in slot.allowed:
        raise Refusal(f"It is a whole number from {slot.allowed[0]} to {slot.allowed[-1]}.")
    [word] = slot.among
    if word in content.sheets.ship_ratings:
        return _with(build, ratings=build.sheet.ratings | {word: int(answer)})
    return _with_figures(build, {word: int(answer)})


def _with_figures(build: Build, changes: dict[str, int]) -> Build:
    figures = {**build.figures, **changes}
    if "year" in figures and figures.get("launched", 0) > figures["year"]:
        raise Refusal(f"A class from {figures['launched']} does not exist yet in {figures['year']}.")
    return replace(build, figures=figures)


def _talent(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    talent = content.talent(build.sheet, answer)
    if any(caseless(each.name) == caseless(talent.name) for each in build.sheet.talents):
        raise Refusal(f"{talent.name} is on the sheet already.")
    return _with(build, talents=(*build.sheet.talents, talent))


def _frame(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    frame = content.catalogue.frames[answer]
    ratings, talents = build.sheet.ratings | frame.sheet.ratings, (*frame.special, *frame.sheet.talents)
    sheet = replace(frame.sheet, name=build.sheet.name, ratings=ratings, talents=talents)
    figures = {"launched": frame.launched, "hardpoints": frame.hardpoints, "special": len(frame.special)}
    figures["built-in weapons"] = len(frame.sheet.weapons)
    return _with_figures(replace(build, sheet=sheet), figures)


def _profile(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    profile, held = content.catalogue.profiles[answer], {talent.name for talent in build.sheet.talents}
    talents = (content.talent(build.sheet, name).name for name in profile.talents)
    return replace(_added(build, profile.ratings), profile_talents=tuple(each for each in talents if each not in held))


def _weapon(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    assert isinstance(build.sheet, Ship)
    if any(caseless(each.name) == caseless(answer) for each in build.sheet.weapons):
        raise Refusal(f"She has {answer} already.")
    return _with(build, weapons=(*build.sheet.weapons, content.catalogue.weapons[answer]))


_EFFECTS: dict[str, Callable[[DraftContent, Build, Slot, str], Build]] = {
    **dict.fromkeys(("name", "species", "rank", "station", "design"), _field),
    **dict.fromkeys(("specialities", "values", "traits"), _phrase),
    **dict.fromkeys(("talent", "typed-talent", "profile-talent"), _talent),
    "rating": _rating,
    "number": _number,
    "frame": _frame,
    "profile": _profile,
    "weapon": _weapon,
}


def answered(content: DraftContent, build: Build, slot: Slot, answer: str) -> Build:
    """Raises Refusal for an answer that the slot cannot take."""
    if len(answer) > longest(slot) or not is_printable(answer):
        raise Refusal(f"It is at most {longest(slot)} printable characters.")
    listed = None if slot.kind in OPEN_KINDS else options(content, build, slot)
    if listed is not None and answer not in listed:
        raise Refusal(f'"{answer}" is not on offer. Choose from: {", ".join(listed) or "nothing"}.')
    return _EFFECTS[slot.kind](content, build, slot, answer)
