"""d10 sheets: every rating is a number of dice."""

from typing import get_args

from bridge.model.offers import Gauges
from bridge.model.sheets import Crew, Officer, Ship, Station, Weapon
from bridge.model.vessel import Vessel
from bridge.model.voyage import Topic
from bridge.rules.d10 import tuning
from bridge.rules.interface import Field
from bridge.rules.sheets import COMMON_SHIP_FIELDS, torpedo_capacity, written

# The voyage names its topics after these twelve.
STATS: tuple[str, ...] = get_args(Topic)
_SHIP_STATS = ("engineering", "shields", "hull", "speed", "agility", "weapons", "science", "sensors", "medical")

officer_fields = dict.fromkeys(STATS, Field(-4, 12, 1))
ship_fields = {**dict.fromkeys(_SHIP_STATS, Field(0, 12, 2)), **COMMON_SHIP_FIELDS}
weapon_fields = {"dice": Field(-6, 12, 0), "yield": Field(0, 20)}


# What a junior officer of each station is best at, in order, and the dice that go with those places.
_STRENGTHS: dict[Station, tuple[str, ...]] = {
    "command": ("command", "diplomacy", "strategy", "training"),
    "helm": ("operations", "tactics", "engineering", "strategy"),
    "tactical": ("tactics", "security", "operations", "strategy"),
    "science": ("science", "investigation", "intelligence", "operations"),
    "engineering": ("engineering", "operations", "science", "investigation"),
    "medical": ("medical", "science", "investigation", "diplomacy"),
}
_JUNIOR = (4, 3, 3, 3)


def junior(station: Station) -> dict[str, int]:
    return dict.fromkeys(STATS, 2) | dict(zip(_STRENGTHS[station], _JUNIOR, strict=True))


def rating(sheet: Ship | Officer, word: str) -> int:
    if isinstance(sheet, Officer):
        return written(sheet, word, officer_fields)
    return max(0, written(sheet, word, ship_fields) + sheet.bonuses.get(word, 0))


def gauges(ship: Ship) -> Gauges:
    shields, hull = (tuning.POINTS_PER_DIE * rating(ship, word) for word in ("shields", "hull"))
    return Gauges(shields, max(1, hull), rating(ship, "engineering"), torpedo_capacity(ship))


def turns(ship: Ship) -> int:
    return 2 + (rating(ship, "scale") >= tuning.LARGE_SCALE) - ship.minor


def npc_stat(crew: Crew, skill: str) -> int:
    return crew.skills.get(skill, 0) + tuning.NPC_OFFICER_EDGE


def initiative(who: Officer | Crew) -> int:
    return npc_stat(who, "intelligence") if isinstance(who, Crew) else rating(who, "strategy")


def routable(vessel: Vessel) -> tuple[int, int]:
    return vessel.power, tuning.MOST_PER_CHANNEL


def weapon_yield(weapon: Weapon) -> int:
    return weapon.ratings.get("yield", tuning.YIELD[weapon.mount])
