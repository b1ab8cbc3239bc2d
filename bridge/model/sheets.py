"""Character and ship sheets. The words in `ratings` belong to the campaign's rule set."""

from typing import Literal, get_args

from bridge.model.base import Data

Station = Literal["command", "helm", "tactical", "science", "engineering", "medical"]
System = Literal["communications", "computers", "engines", "sensors", "structure", "weapons"]
Mount = Literal["array", "bank", "cannon", "lance", "torpedo"]
Range = Literal["close", "medium", "long"]
OfficerStatus = Literal["fit", "injured", "dying", "dead"]
Quality = Literal[
    "area",
    "calibration",
    "dampening",
    "devastating",
    "hidden",
    "high-yield",
    "persistent",
    "piercing",
    "spread",
    "versatile",
    "vicious",
]

STATIONS: tuple[Station, ...] = get_args(Station)
SYSTEMS: tuple[System, ...] = get_args(System)
CREW_SKILLS = (
    "engineering",
    "operations",
    "science",
    "medical",
    "repair",
    "security",
    "combat",
    "diplomacy",
    "intelligence",
)


class Adjustment(Data, frozen=True):
    """A logged change to one roll, which is how Talents and a GM's rulings reach the dice."""

    free_dice: int = 0
    rerolls: int = 0
    difficulty: int = 0
    challenge_dice: int = 0
    bonus_momentum: int = 0
    attribute: str = ""
    discipline: str = ""
    focus: bool = False


class Talent(Data, frozen=True):
    """While it is `on`, its adjustment applies to the orders listed."""

    name: str
    text: str = ""
    orders: tuple[str, ...] = ()
    adjustment: Adjustment = Adjustment()
    on: bool = True


class Officer(Data, frozen=True):
    name: str
    ratings: dict[str, int]
    rank: str = ""
    species: str = ""
    station: Station | None = None
    # Focuses in 2d20, subskills in d10.
    specialities: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    talents: tuple[Talent, ...] = ()
    traits: tuple[str, ...] = ()
    determination: int = 1
    stress_taken: int = 0
    injuries: int = 0
    status: OfficerStatus = "fit"
    autopilot: bool = False


class Crew(Data, frozen=True):
    skills: dict[str, int]
    morale: int = 0
    health: int = 0


class Weapon(Data, frozen=True):
    """A quality without a number has the value 1. With no `range`, the mount gives it."""

    name: str
    mount: Mount
    ratings: dict[str, int] = {}
    qualities: dict[Quality, int] = {}
    range: Range | None = None


class Ship(Data, frozen=True):
    name: str
    ratings: dict[str, int]
    design: str = ""
    weapons: tuple[Weapon, ...] = ()
    cloak: bool = False
    minor: bool = False
    small_craft: bool = False
