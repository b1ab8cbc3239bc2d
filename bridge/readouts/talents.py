"""Talents, as screens and orders show them."""

from bridge.model.sheets import Officer, Ship
from bridge.model.talents import KnownTalent, Talent
from bridge.rules.talents.checking import vocabulary as vocabulary
from bridge.rules.talents.known import choices as choices
from bridge.rules.talents.known import find as find
from bridge.rules.talents.known import taken as taken
from bridge.rules.talents.owners import clauses_of
from bridge.rules.talents.using import sheet_of as sheet_of
from bridge.rules.talents.vocabulary import EFFECTS
from bridge.rules.talents.wording import describe as describe


def at_will(sheet: Officer | Ship) -> list[Talent]:
    """The sheet's Talents that are used at will, and not on a roll."""
    return clauses_of(sheet, "action")


def in_general(known: KnownTalent) -> str:
    """What it does, whatever it is taken for."""
    return describe(taken(known, f"its {known.choice}"))


def effects_described(keys: list[str]) -> dict[str, str]:
    return {
        key: EFFECTS[key]
        .replace("{n:+}", "+N")
        .format(n="N", subject="…", questions="N questions", effects="N bonus effects")
        for key in keys
    }


def remark_on(sheet: Officer | Ship, talent: Talent) -> str:
    """A word to show beside the Talent's name, or nothing if it is simply on."""
    if talent.is_text:
        return "text"
    if talent.name in sheet.used:
        return "used"
    return "" if talent.on else "off"


def without_scars(officer: Officer) -> list[Talent]:
    return [each for each in officer.talents if not officer.history.has_scar(each.name)]


def scars(officer: Officer) -> list[str]:
    """Each with what it costs and what it has taught, if a Talent has its name."""
    effects = {each.name.casefold(): describe(each) for each in officer.talents}
    return [". ".join(filter(None, (scar, effects.get(scar.casefold())))) for scar in officer.history.scars]


def line(sheet: Officer | Ship, talent: Talent) -> str:
    remark = remark_on(sheet, talent)
    return f"{talent.name}{f' ({remark})' if remark else ''}. {describe(talent)}".strip()
