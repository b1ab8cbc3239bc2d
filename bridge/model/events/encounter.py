"""The course of an encounter."""

from typing import Literal

from bridge.model.commands import Intent
from bridge.model.events.base import Event, ShipEvent
from bridge.model.scenario import Goal, Terrain, Track
from bridge.model.sheets import Station, System
from bridge.model.state import Encounter, Ending, ExtraTask, GoalState
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone


class EncounterBegan(Event, frozen=True, tag="encounter-began"):
    encounter: Encounter
    vessels: tuple[Vessel, ...]


class Briefed(Event, frozen=True, tag="briefed"):
    title: str
    text: str
    goals: tuple[str, ...]


class RoundBegan(Event, frozen=True, tag="round-began"):
    round: int


class TurnsDealt(Event, frozen=True, tag="turns-dealt"):
    turns: dict[str, int]
    undecided: tuple[str, ...]


class SideChanged(Event, frozen=True, tag="side-changed"):
    side: Literal["crew", "enemy"]


class OrderGiven(ShipEvent, frozen=True, tag="order-given"):
    """`takes` is what the order used up, and `helpers` gave up their turns to it."""

    actor: str
    kind: str
    title: str
    takes: Literal["turn", "extra", "minor", "nothing"]
    station: Station | None = None
    target: str = ""
    helpers: tuple[str, ...] = ()
    attack: bool = False
    system: System | None = None


class ExtraTaskGranted(ShipEvent, frozen=True, tag="extra-task-granted"):
    extra: ExtraTask


class IntentCommitted(ShipEvent, frozen=True, tag="intent-committed"):
    intents: tuple[Intent, ...] = ()


class IntentRead(ShipEvent, frozen=True, tag="intent-read"):
    title: str


class IntentEnded(ShipEvent, frozen=True, tag="intent-ended"):
    """The ship's next intent is used up. If it is not carried out as it stood, `why` says why."""

    spoiled: bool = False
    title: str = ""
    why: str = ""


class TriggerFired(Event, frozen=True, tag="trigger-fired"):
    index: int


class Narrated(Event, frozen=True, tag="narrated"):
    text: str


class Coached(Event, frozen=True, tag="coached"):
    text: str


class StationsOpened(Event, frozen=True, tag="stations-opened"):
    stations: tuple[Station, ...]


class TerrainSpread(Event, frozen=True, tag="terrain-spread"):
    terrain: Terrain
    zones: tuple[Zone, ...]


class TrackChanged(Event, frozen=True, tag="track-changed"):
    track: Track
    work: int = 0
    breakthroughs: int = 0


class GoalSettled(Event, frozen=True, tag="goal-settled"):
    index: int
    text: str
    state: GoalState


class GoalsSet(Event, frozen=True, tag="goals-set"):
    """The GM changed the goals, so any ending that they suggested lapses."""

    goals: tuple[Goal, ...]
    states: tuple[GoalState, ...]
    note: str


class TerrainSet(Event, frozen=True, tag="terrain-set"):
    terrain: tuple[tuple[Zone, Terrain], ...]
    note: str


class EndingSuggested(Event, frozen=True, tag="ending-suggested"):
    ending: Ending


class EncounterEnded(Event, frozen=True, tag="encounter-ended"):
    ending: Ending


class CostCounted(Event, frozen=True, tag="cost-counted"):
    """What the encounter's ending cost the campaign, for the debrief. The log has told each part already."""

    text: str


class EncounterLeft(Event, frozen=True, tag="encounter-left"):
    pass
