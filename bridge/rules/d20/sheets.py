"""2d20 sheets: their ratings, and the figures that follow from them."""

from bridge.model.dice import Roller
from bridge.model.offers import Gauges
from bridge.model.sheets import SYSTEMS, Crew, Mount, Officer, Ship, Station, Weapon
from bridge.model.vessel import Vessel
from bridge.rules.interface import Field
from bridge.rules.sheets import COMMON_SHIP_FIELDS, torpedo_capacity, written

ATTRIBUTES = ("control", "daring", "fitness", "insight", "presence", "reason")
DISCIPLINES = ("command", "conn", "engineering", "security", "science", "medicine")
CREW_ATTRIBUTE = 7
MOST_ROUTED = 2
_MOUNT_DICE: dict[Mount, int] = {"array": 0, "bank": 1, "cannon": 2, "lance": 3, "torpedo": 3}

officer_fields = {
    **dict.fromkeys(ATTRIBUTES, Field(0, 20, 7)),
    **dict.fromkeys(DISCIPLINES, Field(0, 5, 1)),
    "stress": Field(0, 40),
}
ship_fields: dict[str, Field] = {
    **dict.fromkeys(SYSTEMS, Field(0, 20, 7)),
    **dict.fromkeys(DISCIPLINES, Field(0, 5, 1)),
    **COMMON_SHIP_FIELDS,
    "shields": Field(0, 60),
    "resistance": Field(0, 20),
    "power": Field(0, 40),
    "speed": Field(0, 14),
}
weapon_fields = {"base": Field(-12, 32)}


# What a junior officer of each station is best at, in order, and the ratings that go with those places.
_STRENGTHS: dict[Station, tuple[str, ...]] = {
    "command": ("presence", "insight", "daring", "command", "security"),
    "helm": ("daring", "control", "reason", "conn", "engineering"),
    "tactical": ("control", "daring", "fitness", "security", "command"),
    "science": ("reason", "control", "insight", "science", "engineering"),
    "engineering": ("control", "daring", "presence", "engineering", "science"),
    "medical": ("insight", "daring", "reason", "medicine", "science"),
}
_JUNIOR = (10, 9, 9, 3, 2)


def junior(station: Station) -> dict[str, int]:
    usual = dict.fromkeys(ATTRIBUTES, 8) | dict.fromkeys(DISCIPLINES, 1)
    return usual | dict(zip(_STRENGTHS[station], _JUNIOR, strict=True))


def half(number: int) -> int:
    return (number + 1) // 2


def rating(sheet: Ship | Officer, word: str) -> int:
    value = sheet.ratings.get(word)
    if isinstance(sheet, Ship):
        value = _unwritten(sheet, word) if value is None else value
        fitted = max(0, value + sheet.bonuses.get(word, 0)) if sheet.bonuses else value
        return min(fitted, max(value, ship_fields[word].high)) if word in DISCIPLINES else fitted
    if value is None and word == "stress":
        return rating(sheet, "fitness") + rating(sheet, "security")
    return written(sheet, word, officer_fields) if value is None else value


def _unwritten(sheet: Ship, word: str) -> int:
    if word == "shields":
        return (rating(sheet, "structure") + rating(sheet, "security")) // (2 if sheet.small_craft else 1)
    if word == "resistance":
        return rating(sheet, "scale")
    if word == "power":
        return half(rating(sheet, "engines")) if sheet.small_craft else rating(sheet, "engines")
    if word == "speed":
        return max(0, rating(sheet, "engines") - 6)
    return written(sheet, word, ship_fields)


def gauges(ship: Ship) -> Gauges:
    return Gauges(rating(ship, "shields"), 0, rating(ship, "power"), torpedo_capacity(ship))


def turns(ship: Ship) -> int:
    return rating(ship, "scale")


def initiative(who: Officer | Crew) -> int:
    return CREW_ATTRIBUTE + who.skills.get("combat", 0) if isinstance(who, Crew) else rating(who, "daring")


def routable(vessel: Vessel) -> tuple[int, int]:
    return MOST_ROUTED, 1


def weapon_dice(ship: Ship, weapon: Weapon) -> int:
    base = weapon.ratings.get("base", _MOUNT_DICE[weapon.mount]) + rating(ship, "security")
    return max(1, base if weapon.mount == "torpedo" else base + rating(ship, "scale"))


def crew_roller(crew: Crew, skill: str, name: str = "") -> Roller:
    """A crew always has a Focus. Morale and Health shift its target number."""
    dice = crew.skills.get(skill, 0)
    return Roller(CREW_ATTRIBUTE + dice + crew.morale + crew.health, dice, True, name)


def ship_roller(ship: Ship, system: str, department: str) -> Roller:
    return Roller(rating(ship, system), rating(ship, department), True, "ship")
