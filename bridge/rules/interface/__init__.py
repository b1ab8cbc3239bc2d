"""What a rule set provides. Shared code knows a game only through these parts, and never asks which game it is.

Each part is a class with plain defaults, so a game overrides only what it has.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field

from bridge.model.commands import Command
from bridge.rules.interface.advancement import Advancement
from bridge.rules.interface.creation import Creation
from bridge.rules.interface.damage import Damage
from bridge.rules.interface.dice import Dice
from bridge.rules.interface.orders import Orders
from bridge.rules.interface.people import People
from bridge.rules.interface.pools import Pools
from bridge.rules.interface.sheets import Sheets
from bridge.rules.interface.tracks import Tracks
from bridge.rules.interface.voyage import Voyage
from bridge.rules.play import Play


class Valuation(Struct, frozen=True):
    """What the autopilot cannot work out from the odds, in points of damage.

    A success to spare has `margin` of the worth of what it enlarges, and at least `banked` of the worth of a point in
    the pool. `manoeuvre` is the usual strength of a ship's manoeuvres. Where orders use Power up, a ship
    with less than `reserve` of it is short, and leaving at warp takes `to_leave`. Restoring shields gives about
    `restored`, and a system is worth an NPC's repair at `to_repair` breaches.
    """

    breach: float = 5.0
    health: float = 2.5
    margin: float = 1.0
    banked: float = 0.0
    manoeuvre: int = 1
    reserve: int = 0
    to_leave: int = 0
    restored: int = 2
    to_repair: int = 2


class RuleSet(Struct, frozen=True):
    """`terms` explains each of its words in a sentence.

    `commands` carries out those that only this game has, and `house_rules` names the house rules that only it reads.
    """

    title: str
    terms: Mapping[str, str]
    sheets: Sheets
    dice: Dice
    orders: Orders
    damage: Damage
    people: People
    voyage: Voyage
    pools: Pools = field(default_factory=Pools)
    tracks: Tracks = field(default_factory=Tracks)
    valuation: Valuation = Valuation()
    advancement: Advancement = field(default_factory=Advancement)
    commands: Mapping[type[Command], Callable[[Play, Any], None]] = {}
    # For the verbs that it words in its own way: the usage and the sentence of each.
    wording: Mapping[str, tuple[str, str]] = {}
    house_rules: tuple[str, ...] = ()
    creation: Creation = Creation()
