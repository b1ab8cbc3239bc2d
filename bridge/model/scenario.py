"""A scenario as its author writes it. Zones are names such as "C3"; "ship" means the players' own."""

from typing import Annotated, Literal

from msgspec import Meta

from bridge.model.base import Data
from bridge.model.sheets import Station, System

Side = Literal["crew", "enemy", "neutral"]
Terrain = Literal["nebula", "debris", "radiation"]
Result = Literal["win", "loss", "draw"]
Temperament = Literal["raider", "duellist", "ambusher", "carrier", "zealot", "merchant", "sentinel", "adrift"]
Status = Literal["active", "destroyed", "disabled", "surrendered", "parleyed", "escaped"]
ShipState = Literal[
    "destroyed",
    "disabled",
    "surrendered",
    "parleyed",
    "escaped",
    "out",
    "shields-down",
    "shields-low",
    "breached",
    "crippled",
    "scanned",
    "visible",
    "held",
    "close",
    "evacuated",
    "core-breach",
    "core-safe",
]
MOST_CREW_SKILL = 4
Count = Annotated[int, Meta(ge=0, le=99)]
Positive = Annotated[int, Meta(ge=1, le=99)]


class Condition(Data, frozen=True):
    """Holds when all that it names holds.

    Each of `ships` (or one of them, with `any`) must be in one of `state` and in one of `zones`. "enemies" stands for
    every enemy that has arrived. `round` holds from that round on; `order` once the crew has given that order; `task`
    once that extended task is finished; `asking` while the crew faces that step of a roll; `after` once the trigger of
    that name has fired.
    """

    round: Count = 0
    ships: tuple[str, ...] = ()
    state: tuple[ShipState, ...] = ()
    zones: tuple[str, ...] = ()
    any: bool = False
    order: str = ""
    task: str = ""
    asking: Literal["", "dice", "reroll", "spend"] = ""
    after: str = ""


# Of several conditions, any one is enough.
When = Condition | tuple[Condition, ...]


class Goal(Data, frozen=True):
    """A goal with no `met` is something to keep: it is met at the end unless it was `lost`."""

    text: str
    met: When = ()
    lost: When = ()
    optional: bool = False


class ExtendedTask(Data, frozen=True):
    """`near` is a ship or a zone that the worker must be Close to. A `locked` one waits for a trigger."""

    name: str
    station: Station
    work: Positive = 8
    magnitude: Positive = 2
    resistance: Count = 0
    difficulty: Count = 2
    near: str = ""
    locked: bool = False


class Track(Data, frozen=True):
    """An extended task under way. `traded` breakthroughs left its Difficulty alone. `boost` adds to the next pass.

    In a scene, it opens only `after` those other tracks are done, and any pass finishes one that `is_key`.
    """

    task: ExtendedTask
    work: int = 0
    breakthroughs: int = 0
    traded: int = 0
    boost: int = 0
    after: tuple[str, ...] = ()
    is_key: bool = False

    @property
    def finished(self) -> bool:
        return self.breakthroughs >= self.task.magnitude


class Placement(Data, frozen=True):
    """One NPC ship.

    `vessel` names its sheet. `crew` is its crew's skill, and `crew_by_rules` overrides that for one rule set. `resolve`
    is how much talking it takes to stand down, and `mood` the Difficulty of that talk. `quarry` is the ship it prefers
    to attack, and `heading` the zone it makes for. A `reserve` ship arrives by trigger or is launched from its
    `hangar`. An `unknown` one shows no figures until it is scanned, and a `suspected` one that starts hidden shows as
    a sensor ghost.
    """

    name: str
    vessel: str
    zone: str
    side: Side = "enemy"
    temperament: Temperament = "raider"
    crew: Annotated[int, Meta(ge=0, le=4)] = 2
    crew_by_rules: dict[str, Annotated[int, Meta(ge=0, le=4)]] = {}
    resolve: Positive = 4
    mood: Count = 3
    quarry: str = ""
    heading: str = ""
    reserve: bool = False
    hangar: str = ""
    cloaked: bool = False
    unknown: bool = False
    suspected: bool = False
    survivors: Count = 0
    shields: Count | None = None
    breaches: dict[System, Positive] = {}


class Blow(Data, frozen=True):
    """Harm from the scenario itself, to the ships named or to all in the zones named."""

    source: str
    ships: tuple[str, ...] = ()
    zones: tuple[str, ...] = ()
    damage: Count = 0
    damage_by_rules: dict[str, Count] = {}
    breach: System | None = None
    casualties: Count = 0
    core_breach: bool = False
    boarders: bool = False


class Trigger(Data, frozen=True):
    """Fires once, or once a round with `repeat`. Where the rules have Threat, it waits until `cost` can be paid.

    `say` goes in the log; `coach` is tutorial advice, by rule set ("all" for any). With `rules`, it fires only under
    that rule set.
    """

    when: When
    name: str = ""
    rules: str = ""
    repeat: bool = False
    cost: Count = 0
    say: str = ""
    coach: dict[str, str] = {}
    threat: Count = 0
    arrive: tuple[str, ...] = ()
    open_stations: tuple[Station, ...] = ()
    open_tasks: tuple[str, ...] = ()
    terrain: dict[Terrain, tuple[str, ...]] = {}
    blow: Blow | None = None
    end: Result | None = None


class Debrief(Data, frozen=True):
    """The words for each result. `timeout`, `destruction` and `rout` stand in for them after those endings."""

    win: str = ""
    loss: str = ""
    draw: str = ""
    timeout: str = ""
    destruction: str = ""
    rout: str = ""


class Scenario(Data, frozen=True):
    """`stations` are those in play at the start, and none means all. `on_timeout` is the result at the round limit.

    A `simulation`, like a tutorial, is fought with a whole ship and leaves no mark.
    """

    name: str
    title: str
    briefing: str
    goals: Annotated[tuple[Goal, ...], Meta(min_length=1, max_length=20)]
    kind: Literal["tutorial", "standard", "no-win"] = "standard"
    summary: str = ""
    simulation: bool = False
    debrief: Debrief = Debrief()
    rounds: Positive = 12
    on_timeout: Result = "loss"
    on_escape: Result = "draw"
    radius: Annotated[int, Meta(ge=2, le=3)] = 2
    start: str = "B2"
    opens: Literal["crew", "enemy"] | None = None
    threat: Count = 4
    threat_per_round: Count | None = None
    stations: tuple[Station, ...] = ()
    terrain: dict[Terrain, tuple[str, ...]] = {}
    ships: tuple[Placement, ...] = ()
    tasks: tuple[ExtendedTask, ...] = ()
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=200)] = ()
