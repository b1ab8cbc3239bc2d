"""Character and ship sheets. The words in `ratings` belong to the campaign's rule set."""

from typing import Literal, get_args

from msgspec.structs import replace

from bridge.model.base import Data
from bridge.model.growth import Growth
from bridge.model.seats import STATIONS as STATIONS
from bridge.model.seats import Station as Station
from bridge.model.talents import Talent

System = Literal["communications", "computers", "engines", "sensors", "structure", "weapons"]
Mount = Literal["array", "bank", "cannon", "lance", "torpedo"]
Range = Literal["close", "medium", "long"]
OfficerStatus = Literal["fit", "injured", "dying", "dead"]
Tier = Literal["", "supporting", "minor", "notable", "major"]
Ability = Literal["cloak", "medics", "probe", "armour", "escort", "ambush", "party", "fabricator"]

MOST_OPINION = 3
NPC_TIERS: tuple[Tier, ...] = ("minor", "notable", "major")
SYSTEMS: tuple[System, ...] = get_args(System)
# The crew stands a station that has no officer, under these names.
STAND_INS: dict[str, Station] = {f"{station.title()} crew": station for station in STATIONS}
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


class Lesson(Data, frozen=True):
    """The next die of one skill: what has been paid toward it or, once it is paid for, the turn when it is ready."""

    paid: int = 0
    due: int | None = None


class Sidearm(Data, frozen=True):
    """A personal weapon. `damage` is its rating, as the campaign's rule set reads that."""

    name: str
    damage: int
    melee: bool = False
    qualities: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        words = ("melee", *self.qualities) if self.melee else self.qualities
        return f"{self.name} {self.damage}" + (f" ({', '.join(words)})" if words else "")


class Wound(Data, frozen=True):
    """One of a person's injuries, where the rules tell them apart."""

    severity: int = 1
    stun: bool = False
    treated: bool = False


class History(Data, frozen=True):
    """What a tour's story has made of an officer. `opinions` are by name, and `parts` counts the roles played."""

    scars: tuple[str, ...] = ()
    opinions: dict[str, int] = {}
    memories: tuple[str, ...] = ()
    parts: int = 0

    def has_scar(self, name: str) -> bool:
        return any(scar.casefold() == name.casefold() for scar in self.scars)


class Officer(Data, frozen=True):
    name: str
    ratings: dict[str, int]
    rank: str = ""
    species: str = ""
    station: Station | None = None
    # Focuses or subskills, as the rule set calls them.
    specialities: tuple[str, ...] = ()
    values: tuple[str, ...] = ()
    talents: tuple[Talent, ...] = ()
    traits: tuple[str, ...] = ()
    # The rule set's own, by key.
    gauges: dict[str, int] = {}
    injuries: int = 0
    status: OfficerStatus = "fit"
    autopilot: bool = False
    lessons: dict[str, Lesson] = {}
    # Dice paid for during this mission.
    gained: int = 0
    missions: int = 0
    record: tuple[str, ...] = ()
    sidearms: tuple[Sidearm, ...] = ()
    # Resistance, in an away-team fight.
    armour: int = 0
    # The officer whose player also gives this one's orders.
    lent_to: str = ""
    # The GM has left them out of the present scene.
    is_elsewhere: bool = False
    growth: Growth = Growth()
    # The Talents that have reached their limit, and which limit that is.
    used: dict[str, str] = {}
    # Whether their player may type in the faces of real dice.
    real_dice: bool = False
    # How large a part they play, for anyone but a main character.
    tier: Tier = ""
    # The oldest first. Any beyond the count of `injuries` have healed.
    wounds: tuple[Wound, ...] = ()
    # The Talents that they have only until the scene ends.
    borrowed: tuple[str, ...] = ()
    # Where they have been placed, among the scene's zones.
    zone: str = ""
    history: History = History()

    @property
    def can_help(self) -> bool:
        return self.status == "fit" and not self.is_elsewhere

    def gauge(self, key: str) -> int:
        return self.gauges.get(key, 0)

    def with_gauge(self, key: str, level: int) -> "Officer":
        return replace(self, gauges={**self.gauges, key: level})


class Crew(Data, frozen=True):
    skills: dict[str, int]
    morale: int = 0
    health: int = 0
    lessons: dict[str, Lesson] = {}
    gained: int = 0


class Weapon(Data, frozen=True):
    """A quality without a number has the value 1. With no `range`, the mount gives it."""

    name: str
    mount: Mount
    ratings: dict[str, int] = {}
    qualities: dict[str, int] = {}
    range: Range | None = None


class Module(Data, frozen=True):
    """`price` is in supplies. One that takes no space is a minor custom upgrade."""

    name: str
    text: str = ""
    space: int = 1
    price: int = 0
    bonuses: dict[str, int] = {}
    ability: Ability | None = None
    talents: tuple[Talent, ...] = ()


class Mark(Data, frozen=True):
    """The model of one item, such as Mk VIII++, and the research on it that waits for a refit.

    `built_in` is what refits have added to a weapon. For any other item, refits add to its rating instead.
    """

    number: int = 8
    plus: int = 0
    research: int = 0
    prototype: bool = False
    built_in: int = 0


class Ship(Data, frozen=True):
    """`bonuses` and `abilities` are the sum of what `modules` and `marks` give. `stores` are modules not fitted."""

    name: str
    ratings: dict[str, int]
    design: str = ""
    weapons: tuple[Weapon, ...] = ()
    cloak: bool = False
    minor: bool = False
    small_craft: bool = False
    modules: tuple[Module, ...] = ()
    stores: tuple[Module, ...] = ()
    marks: dict[str, Mark] = {}
    bonuses: dict[str, int] = {}
    abilities: tuple[Ability, ...] = ()
    talents: tuple[Talent, ...] = ()
    used: dict[str, str] = {}
    # Its parts, as `model.silhouette` reads them.
    silhouette: tuple[str, ...] = ()

    @property
    def is_blank(self) -> bool:
        """Whether she is still the bare hull that an empty campaign starts with."""
        return self.name == "Unnamed vessel" and not self.weapons
