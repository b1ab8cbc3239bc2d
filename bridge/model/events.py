"""Facts, in the past tense.

An event carries its outcome, so replay never rolls a die or consults a rule. The tags and field names are the stored
format: change one only with a migration. `secret` marks an event that only the GM may see.
"""

from typing import Literal

from bridge.model.base import Data
from bridge.model.commands import Order
from bridge.model.dice import Die, Outcome, Term
from bridge.model.house import HouseRules
from bridge.model.scenario import Status, Terrain
from bridge.model.sheets import Fitness, Officer, Station, System
from bridge.model.state import Encounter, Ending, ExtraTask, GoalState, Muster, Pending, Track
from bridge.model.vessel import Channel, Effect, EffectKind, Level, Party, Vessel
from bridge.model.zones import Zone


class Event(Data, tag_field="type", kw_only=True):
    secret: bool = False


class ShipEvent(Event):
    """Something that happened to one ship. It is secret while that ship is hidden from the crew."""

    ship: str


# The campaign


class CampaignBegan(Event, tag="campaign-began"):
    rules: str
    seed: str
    vessel: Vessel
    officers: tuple[Officer, ...]


class Said(Event, tag="said"):
    who: str
    text: str


class Edited(Event, tag="edited"):
    """The GM changed one field. Whatever that altered comes with it, whole."""

    who: str
    field: str
    value: str
    officer: Officer | None = None
    vessel: Vessel | None = None
    house: HouseRules | None = None
    counters: dict[Literal["momentum", "threat", "training_pool", "turn", "mission"], int] = {}


class Recruited(Event, tag="recruited"):
    officer: Officer


class Delegated(Event, tag="delegated"):
    officers: tuple[str, ...]
    on: bool


class TimePassed(Event, tag="time-passed"):
    turns: int
    why: str = ""


class Mustered(Event, tag="mustered"):
    """The ship and her people after a change of scene, such as repairs or the end of a fight."""

    muster: Muster
    notes: tuple[str, ...] = ()


class Undone(Event, tag="undone"):
    what: str


class Redone(Event, tag="redone"):
    what: str


# Dice and pools


class Rolled(ShipEvent, tag="rolled"):
    """`again` says how a roll of the same number was re-rolled. `typed` faces came from real dice."""

    number: int
    who: str
    title: str
    formula: str
    chance: float
    outcome: Outcome
    again: str = ""
    typed: bool = False


class ChallengeRolled(ShipEvent, tag="challenge-rolled"):
    title: str
    dice: tuple[Die, ...]
    number: int = 0
    typed: bool = False


class PoolChanged(Event, tag="pool-changed"):
    """`limited` counts the change toward the enemy's Threat for the round."""

    pool: Literal["momentum", "threat"]
    change: int
    to: int
    why: str
    limited: bool = False


class DeterminationSpent(Event, tag="determination-spent"):
    officer: str
    value: str
    why: str


class Spent(ShipEvent, tag="spent"):
    who: str
    what: str
    cost: str


class Asked(Event, tag="asked"):
    pending: Pending


class Answered(Event, tag="answered"):
    withdrawn: bool = False


class MishapStruck(ShipEvent, tag="mishap-struck"):
    kind: str
    text: str


# The course of an encounter


class EncounterBegan(Event, tag="encounter-began"):
    encounter: Encounter
    vessels: tuple[Vessel, ...]


class Briefed(Event, tag="briefed"):
    title: str
    text: str
    goals: tuple[str, ...]


class RoundBegan(Event, tag="round-began"):
    round: int


class TurnsDealt(Event, tag="turns-dealt"):
    turns: dict[str, int]
    undecided: tuple[str, ...]


class SideChanged(Event, tag="side-changed"):
    side: Literal["crew", "enemy"]


class OrderGiven(ShipEvent, tag="order-given"):
    """`takes` is what the order used up, and `helpers` gave up their turns to it."""

    actor: str
    kind: str
    title: str
    takes: Literal["turn", "extra", "minor", "nothing"]
    station: Station | None = None
    target: str = ""
    helpers: tuple[str, ...] = ()
    attack: bool = False


class ExtraTaskGranted(ShipEvent, tag="extra-task-granted"):
    extra: ExtraTask


class IntentCommitted(ShipEvent, tag="intent-committed"):
    intent: Order


class IntentRead(ShipEvent, tag="intent-read"):
    title: str


class IntentEnded(ShipEvent, tag="intent-ended"):
    spoiled: bool = False


class TriggerFired(Event, tag="trigger-fired"):
    index: int


class Narrated(Event, tag="narrated"):
    text: str


class Coached(Event, tag="coached"):
    text: str


class StationsOpened(Event, tag="stations-opened"):
    stations: tuple[Station, ...]


class TerrainSpread(Event, tag="terrain-spread"):
    terrain: Terrain
    zones: tuple[Zone, ...]


class TrackChanged(Event, tag="track-changed"):
    track: Track
    work: int = 0
    breakthroughs: int = 0


class GoalSettled(Event, tag="goal-settled"):
    index: int
    text: str
    state: GoalState


class EncounterEnded(Event, tag="encounter-ended"):
    ending: Ending


class EncounterLeft(Event, tag="encounter-left"):
    pass


# Ships and people


class ShipArrived(ShipEvent, tag="ship-arrived"):
    place: str
    zone: Zone
    hidden: bool = False
    launched_by: str = ""


class ShipMoved(ShipEvent, tag="ship-moved"):
    place: str
    zone: Zone


class ContactChanged(ShipEvent, tag="contact-changed"):
    hidden: bool
    place: str
    zone: Zone


class Identified(ShipEvent, tag="identified"):
    design: str


class LevelChanged(ShipEvent, tag="level-changed"):
    level: Level
    change: int
    to: int
    why: str = ""


class CrewChanged(ShipEvent, tag="crew-changed"):
    field: Literal["morale", "health"]
    change: int
    to: int
    why: str


class Struck(ShipEvent, tag="struck"):
    """`terms` add up to `damage`; `shields` and `hull` are what is left."""

    source: str
    weapon: str
    terms: tuple[Term, ...]
    damage: int
    shields: int
    hull: int
    hull_lost: int = 0


class Breached(ShipEvent, tag="breached"):
    system: System
    why: str
    jolts: bool
    state: str = ""


class SystemMended(ShipEvent, tag="system-mended"):
    system: System
    patched: bool = False


class SystemJolted(ShipEvent, tag="system-jolted"):
    system: System


class EffectGained(ShipEvent, tag="effect-gained"):
    kind: EffectKind
    effect: Effect


class EffectLost(ShipEvent, tag="effect-lost"):
    kind: EffectKind


class PowerRouted(ShipEvent, tag="power-routed"):
    routing: dict[Channel, int]


class PartiesChanged(ShipEvent, tag="parties-changed"):
    parties: tuple[Party, ...]


class StatusChanged(ShipEvent, tag="status-changed"):
    status: Status
    why: str = ""


class StationChanged(Event, tag="station-changed"):
    officer: str
    station: Station


class FitnessChanged(Event, tag="fitness-changed"):
    officer: str
    fitness: Fitness
    injuries: int
    why: str


def event_types() -> tuple[type[Event], ...]:
    return tuple(kind for kind in (*Event.__subclasses__(), *ShipEvent.__subclasses__()) if kind is not ShipEvent)
