"""Talents, as screens and orders show them."""

from bridge.model.sheets import Officer, Ship
from bridge.model.talents import Talent
from bridge.rules.talents.checking import vocabulary as vocabulary
from bridge.rules.talents.known import choices as choices
from bridge.rules.talents.known import find as find
from bridge.rules.talents.known import taken as taken
from bridge.rules.talents.owners import clauses_of
from bridge.rules.talents.using import sheet_of as sheet_of
from bridge.rules.talents.wording import describe as describe


def at_will(sheet: Officer | Ship) -> list[str]:
    """The names of those that wait for no roll."""
    return [clause.name for clause in clauses_of(sheet, "action")]


def standing(sheet: Officer | Ship, talent: Talent) -> str:
    """What keeps it from applying by itself, if anything does."""
    if talent.is_text:
        return "text"
    if talent.name in sheet.used:
        return "used"
    return "" if talent.on else "off"


def line(sheet: Officer | Ship, talent: Talent) -> str:
    remark = standing(sheet, talent)
    return f"{talent.name}{f' ({remark})' if remark else ''}. {describe(talent)}".strip()
