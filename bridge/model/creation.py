"""Making a character or a ship: the picks so far, and what there is to pick from."""

from bridge.model.base import Data
from bridge.model.sheets import Ship, Weapon
from bridge.model.talents import KnownTalent, Talent

# Whose draft the group's ship is. Any other is a seat's.
SHIP_DRAFT = "ship"


class Draft(Data, frozen=True):
    """Each step has an answer for each of its slots, which is empty until it is given. The sheet follows from them."""

    method: str
    answers: dict[str, tuple[str, ...]] = {}


class Frame(Data, frozen=True):
    """A class of ship. `hardpoints` are weapons left to pick, and `special` Talents do not count against her limit."""

    sheet: Ship
    summary: str = ""
    launched: int = 0
    hardpoints: int = 0
    special: tuple[Talent, ...] = ()


class Profile(Data, frozen=True):
    """What a ship is fitted out for. Its ratings add to her frame's, and she takes one of its Talents."""

    ratings: dict[str, int]
    summary: str = ""
    talents: tuple[str, ...] = ()


class Catalogue(Data, frozen=True):
    frames: dict[str, Frame] = {}
    profiles: dict[str, Profile] = {}
    weapons: dict[str, Weapon] = {}
    talents: tuple[KnownTalent, ...] = ()
