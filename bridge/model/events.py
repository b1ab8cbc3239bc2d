"""Facts, in the past tense.

An event carries its outcome, so replay never rolls a die or consults a rule. The tags and field names are the stored
format: change one only with a migration. `secret` marks an event that only the GM may see, and the officers named in
its `audience`.
"""

from typing import Literal

from bridge.model.base import Data
from bridge.model.commands import Alert, Order, Voice
from bridge.model.dice import Die, Outcome, Term
from bridge.model.house import HouseRules
from bridge.model.scenario import Status, Terrain
from bridge.model.sheets import Crew, Lesson, Officer, OfficerStatus, Ship, Station, System
from bridge.model.state import Encounter, Ending, ExtraTask, GoalState, Muster, Pending, Track
from bridge.model.table import Call, Poll, Stage
from bridge.model.vessel import Channel, Effect, EffectKind, Level, Party, Vessel
from bridge.model.voyage import Aim, Assignment, Career, Incident, Mission, Project
from bridge.model.zones import Zone


class Event(Data, frozen=True, tag_field="type", kw_only=True):
    secret: bool = False
    audience: tuple[str, ...] = ()
    # It is about another ship that is no enemy, so that ship's bad news is the players' too.
    friendly: bool = False


class ShipEvent(Event, frozen=True):
    """Something that happened to one ship. It is secret while that ship is hidden from the crew."""

    ship: str


# The campaign


class CampaignBegan(Event, frozen=True, tag="campaign-began"):
    rules: str
    seed: str
    vessel: Vessel
    officers: tuple[Officer, ...]


class Said(Event, frozen=True, tag="said"):
    who: str
    text: str
    to: str = ""
    voice: Voice = "log"


class Edited(Event, frozen=True, tag="edited"):
    """The GM changed one field. Whatever that altered comes with it, whole."""

    who: str
    field: str
    value: str
    officer: Officer | None = None
    vessel: Vessel | None = None
    crew: Crew | None = None
    house: HouseRules | None = None
    counters: dict[Literal["momentum", "threat", "training_pool", "turn", "mission", "supplies"], int] = {}


class Recruited(Event, frozen=True, tag="recruited"):
    officer: Officer


class Delegated(Event, frozen=True, tag="delegated"):
    officers: tuple[str, ...]
    on: bool


class TimePassed(Event, frozen=True, tag="time-passed"):
    turns: int
    why: str = ""


class Mustered(Event, frozen=True, tag="mustered"):
    """The ship and her people as a fight ends."""

    muster: Muster


class Undone(Event, frozen=True, tag="undone"):
    what: str


class Redone(Event, frozen=True, tag="redone"):
    what: str


# Dice and pools


class Rolled(ShipEvent, frozen=True, tag="rolled"):
    """`again` says how a roll of the same number was re-rolled. `typed` faces came from real dice."""

    number: int
    who: str
    title: str
    formula: str
    chance: float
    outcome: Outcome
    again: str = ""
    typed: bool = False


class ChallengeRolled(ShipEvent, frozen=True, tag="challenge-rolled"):
    title: str
    dice: tuple[Die, ...]
    number: int = 0
    typed: bool = False


class PoolChanged(Event, frozen=True, tag="pool-changed"):
    """`limited` counts the change toward the enemy's Threat for the round. `by` is the player who made it."""

    pool: Literal["momentum", "threat", "training_pool", "supplies"]
    change: int
    to: int
    why: str
    limited: bool = False
    by: str = ""


class DeterminationSpent(Event, frozen=True, tag="determination-spent"):
    officer: str
    value: str
    why: str


class Spent(ShipEvent, frozen=True, tag="spent"):
    who: str
    what: str
    cost: str


class Asked(Event, frozen=True, tag="asked"):
    pending: Pending


class Answered(Event, frozen=True, tag="answered"):
    withdrawn: bool = False


class MishapStruck(ShipEvent, frozen=True, tag="mishap-struck"):
    kind: str
    text: str


# The course of an encounter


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


class ExtraTaskGranted(ShipEvent, frozen=True, tag="extra-task-granted"):
    extra: ExtraTask


class IntentCommitted(ShipEvent, frozen=True, tag="intent-committed"):
    intent: Order


class IntentRead(ShipEvent, frozen=True, tag="intent-read"):
    title: str


class IntentEnded(ShipEvent, frozen=True, tag="intent-ended"):
    spoiled: bool = False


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


class EncounterEnded(Event, frozen=True, tag="encounter-ended"):
    ending: Ending


class EncounterLeft(Event, frozen=True, tag="encounter-left"):
    pass


# Ships and people


class ShipArrived(ShipEvent, frozen=True, tag="ship-arrived"):
    place: str
    zone: Zone
    hidden: bool = False
    launched_by: str = ""


class ShipMoved(ShipEvent, frozen=True, tag="ship-moved"):
    place: str
    zone: Zone


class ContactChanged(ShipEvent, frozen=True, tag="contact-changed"):
    hidden: bool
    place: str
    zone: Zone


class Identified(ShipEvent, frozen=True, tag="identified"):
    design: str


class LevelChanged(ShipEvent, frozen=True, tag="level-changed"):
    level: Level
    change: int
    to: int
    why: str = ""


class CrewChanged(ShipEvent, frozen=True, tag="crew-changed"):
    field: Literal["morale", "health"]
    change: int
    to: int
    why: str


class Struck(ShipEvent, frozen=True, tag="struck"):
    """`terms` add up to `damage`; `shields` and `hull` are what is left."""

    source: str
    weapon: str
    terms: tuple[Term, ...]
    damage: int
    shields: int
    hull: int
    hull_lost: int = 0


class Breached(ShipEvent, frozen=True, tag="breached"):
    system: System
    why: str
    jolts: bool
    state: str = ""


class SystemMended(ShipEvent, frozen=True, tag="system-mended"):
    system: System
    patched: bool = False


class SystemJolted(ShipEvent, frozen=True, tag="system-jolted"):
    system: System


class EffectGained(ShipEvent, frozen=True, tag="effect-gained"):
    kind: EffectKind
    effect: Effect


class EffectLost(ShipEvent, frozen=True, tag="effect-lost"):
    kind: EffectKind


class PowerRouted(ShipEvent, frozen=True, tag="power-routed"):
    routing: dict[Channel, int]


class PartiesChanged(ShipEvent, frozen=True, tag="parties-changed"):
    parties: tuple[Party, ...]


class StatusChanged(ShipEvent, frozen=True, tag="status-changed"):
    status: Status
    why: str = ""


class StationChanged(Event, frozen=True, tag="station-changed"):
    officer: str
    station: Station


class OfficerChanged(Event, frozen=True, tag="officer-changed"):
    officer: str
    status: OfficerStatus
    injuries: int
    why: str


# The voyage. Where one of these has a `note`, that is the sentence for the log.


class OfficerRevised(Event, frozen=True, tag="officer-revised"):
    officer: Officer
    note: str = ""


class Retired(Event, frozen=True, tag="retired"):
    officer: str


class ShipRevised(Event, frozen=True, tag="ship-revised"):
    """Of the campaign's own ship."""

    vessel: Vessel
    note: str = ""


class Drilled(Event, frozen=True, tag="drilled"):
    pass


class TrainingPaid(Event, frozen=True, tag="training-paid"):
    """`level` is the one being bought. With `counts`, the die counts toward this mission's limit."""

    who: str
    skill: str
    level: int
    paid: int
    price: int
    lesson: Lesson
    counts: bool = False


class DieLanded(Event, frozen=True, tag="die-landed"):
    who: str
    skill: str
    level: int


class PlanChanged(Event, frozen=True, tag="plan-changed"):
    aims: tuple[Aim, ...]
    note: str = ""


class ProjectChanged(Event, frozen=True, tag="project-changed"):
    item: str
    project: Project | None
    note: str = ""


class BoardPosted(Event, frozen=True, tag="board-posted"):
    board: tuple[Mission, ...]


class AssignmentChanged(Event, frozen=True, tag="assignment-changed"):
    assignment: Assignment | None
    note: str = ""


class IncidentChanged(Event, frozen=True, tag="incident-changed"):
    """It is secret, since it holds what each option leads to."""

    incident: Incident | None


class IncidentTold(Event, frozen=True, tag="incident-told"):
    title: str
    text: str


class CareerChanged(Event, frozen=True, tag="career-changed"):
    career: Career


class MissionEnded(Event, frozen=True, tag="mission-ended"):
    """`opens` is the next mission's number. With `resets`, the limits on dice a mission start afresh."""

    opens: int
    resets: bool
    note: str


# The table


class StageChanged(Event, frozen=True, tag="stage-changed"):
    stage: Stage
    note: str = ""


class SceneOpened(Event, frozen=True, tag="scene-opened"):
    title: str
    text: str


class WingsChanged(Event, frozen=True, tag="wings-changed"):
    title: str
    stage: Stage | None
    note: str = ""


class AlertChanged(Event, frozen=True, tag="alert-changed"):
    alert: Alert


class CallChanged(Event, frozen=True, tag="call-changed"):
    number: int
    call: Call | None
    note: str = ""


class Wounded(Event, frozen=True, tag="wounded"):
    """`person` is the officer or NPC afterwards. `terms` add up to the harm."""

    person: Officer
    note: str
    terms: tuple[Term, ...] = ()


class VesselRevised(Event, frozen=True, tag="vessel-revised"):
    """The GM put another ship in the fight, or changed one."""

    vessel: Vessel
    note: str = ""


class Filed(Event, frozen=True, tag="filed"):
    """A ship goes on file or, with no sheet, comes off it."""

    name: str
    ship: Ship | None
    note: str = ""


class Posted(Event, frozen=True, tag="posted"):
    """The sheets as a forum post showed them, so that the next can mark what has changed."""

    officers: tuple[Officer, ...]
    vessel: Vessel
    text: str = ""


class PollChanged(Event, frozen=True, tag="poll-changed"):
    poll: Poll | None
    note: str = ""


def event_types() -> tuple[type[Event], ...]:
    return tuple(kind for kind in (*Event.__subclasses__(), *ShipEvent.__subclasses__()) if kind is not ShipEvent)
