"""The campaign as it stands: the fold of all its events."""

from typing import TYPE_CHECKING, Literal

from msgspec import field

from bridge.model.base import Data
from bridge.model.battles import PreparedBattle
from bridge.model.commands import Alert
from bridge.model.creation import Draft
from bridge.model.house import HouseRules
from bridge.model.roll import Roll
from bridge.model.scenario import Debrief, ExtendedTask, Goal, Result, Terrain, Track, Trigger
from bridge.model.scene import Poll, Request, Scene
from bridge.model.seats import GM, NEWCOMERS_SEAT, SOLO, VIEWER
from bridge.model.sheets import Officer, Ship, Station
from bridge.model.tour import Tour
from bridge.model.vessel import Vessel
from bridge.model.voyage import Aim, Assignment, Career, Incident, Mission, Project, Reward
from bridge.model.zones import Zone

GoalState = Literal["open", "met", "lost"]
EndingKind = Literal[
    "destruction", "disabling", "surrender", "parley", "rout", "escape", "goal-met", "goal-lost", "defeat", "timeout",
    "called",
]  # fmt: skip


class ExtraTask(Data, frozen=True):
    """A task outside the usual turn, which must come next. One that `interrupts` does not use the side's turn."""

    actor: str
    helper: str = ""
    harder: int = 0
    interrupts: bool = False


class Taken(Data, frozen=True):
    """A turn of this round that everyone saw, with the damage that it dealt or the reason that it was spoiled."""

    ship: str
    actor: str
    kind: str
    title: str
    target: str = ""
    dealt: int | None = None
    spoiled: str = ""


class Ending(Data, frozen=True):
    """`text` is the scenario's debrief. `cause` is what ended the fight, and `cost` what the campaign pays for it."""

    result: Result
    kind: EndingKind
    text: str
    cause: str = ""
    cost: str = ""

    @property
    def account(self) -> str:
        return " ".join(filter(None, (self.cause, self.text, self.cost)))


class Script(Data, frozen=True):
    """The part of a scenario that only the referee sees."""

    triggers: tuple[Trigger, ...] = ()
    reserves: dict[str, Vessel] = {}
    locked_tasks: tuple[ExtendedTask, ...] = ()
    debrief: Debrief = Debrief()
    # For each trigger that has fired, by its place in the list, the round in which it last did.
    fired: dict[int, int] = {}
    # Under a GM, how the scenario would have ended the encounter.
    suggested: Ending | None = None


class Muster(Data, frozen=True):
    """A snapshot of the ship, her officers and the pools."""

    vessel: Vessel
    officers: dict[str, Officer]
    pools: dict[str, int]


class Encounter(Data, frozen=True):
    name: str
    title: str
    kind: str
    briefing: str
    goals: tuple[Goal, ...]
    goal_states: tuple[GoalState, ...]
    rounds: int
    radius: int
    on_timeout: Result
    on_escape: Result
    opens: Literal["crew", "enemy"]
    stations: tuple[Station, ...]
    script: Script
    threat_per_round: int | None = None
    terrain: tuple[tuple[Zone, Terrain], ...] = ()
    tracks: dict[str, Track] = {}
    round: int = 0
    side: Literal["crew", "enemy"] = "crew"
    # Who has had their turn, their minor action and their second task this round.
    acted: tuple[str, ...] = ()
    minors: tuple[str, ...] = ()
    hurried: tuple[str, ...] = ()
    extra: ExtraTask | None = None
    # The computer's ships that have yet to commit to their intents this round.
    undecided: tuple[str, ...] = ()
    taken: tuple[Taken, ...] = ()
    threat_spent: int = 0
    # Every kind of order that the crew has given.
    given: tuple[str, ...] = ()
    # Where each hidden ship was last seen.
    ghosts: dict[str, Zone] = {}
    coach: str = ""
    # The latest round that an officer has remarked on.
    remarked: int = 0
    ending: Ending | None = None
    # A tutorial or a simulation leaves no mark: when it ends, things go back to how they stood `before`.
    simulation: bool = False
    before: Muster | None = None


class State(Data, frozen=True):
    """`ship` names the players' own among `vessels`. An encounter stays here, with its ending, until time moves on."""

    rules: str = ""
    seed: str = ""
    house: HouseRules = HouseRules()
    ship: str = ""
    vessels: dict[str, Vessel] = {}
    officers: dict[str, Officer] = {}
    # The rule set's own, by key.
    pools: dict[str, int] = {}
    training_pool: int = 0
    turn: int = 1
    mission: int = 1
    encounters: int = 0
    rolls: int = 0
    # Private rolls are numbered apart, so that they leave no gap and move no other die.
    private_rolls: int = 0
    encounter: Encounter | None = None
    # The roll of the order that play waits for.
    pending: Roll | None = None
    supplies: int = 0
    # The turn of the latest drill.
    drilled: int | None = None
    plan: tuple[Aim, ...] = ()
    projects: dict[str, Project] = {}
    board: tuple[Mission, ...] = ()
    # The names of the modules that this port sells. With none, it has them all.
    stock: tuple[str, ...] = ()
    # The rewards to pick one from.
    offer: tuple[Reward, ...] = ()
    assignment: Assignment | None = None
    incident: Incident | None = None
    career: Career = Career()
    # Every new campaign sets its own. One from release 0.1.0 has missed its rewards, and so plays on at easy.
    tour: Tour = Tour(difficulty="easy")
    # What the story remembers, and how many times each has happened.
    memories: dict[str, int] = {}
    # For each line that an officer has said, how many encounters had begun by then.
    remarks: dict[str, int] = {}
    # Ships on file, which can be put in a fight or made the campaign's own.
    registry: dict[str, Ship] = {}
    scene: Scene = field(default=Scene(), name="stage")
    # The wings hold the scenes staged in secret, by title. The untitled one has the NPCs who belong to none.
    wings: dict[str, Scene] = {}
    directives: tuple[str, ...] = ()
    last_directives: tuple[str, ...] = ()
    # The supporting characters who are not in the scene, and the Crew Support that this mission has used.
    supporting: dict[str, Officer] = {}
    support_spent: int = 0
    # Battles prepared in secret, by title.
    battles: dict[str, PreparedBattle] = {}
    alert: Alert = ""
    calls: dict[int, Roll] = {}
    calls_made: int = 0
    poll: Poll | None = None
    polls_held: int = 0
    requests: dict[int, Request] = {}
    requests_made: int = 0
    # Each officer's identity, which is theirs alone through any rename or undo. For one of the first officers, it is
    # the name that they began with, and is listed only once they have been renamed.
    badges: dict[str, str] = {}
    # Characters in the making, by their makers' seats, and the ship.
    drafts: dict[str, Draft] = {}
    # The newcomers' seats that have become officers'.
    enlisted: tuple[str, ...] = ()

    def pool(self, key: str) -> int:
        return self.pools.get(key, 0)

    @property
    def own(self) -> Vessel:
        return self.vessels[self.ship]

    @property
    def captain(self) -> Officer | None:
        in_command = (officer for officer in self.officers.values() if officer.station == "command")
        return next((officer for officer in in_command if officer.status != "dead"), None)

    @property
    def people(self) -> dict[str, Officer]:
        """The officers, and the NPCs in the scene and in the wings."""
        if not self.wings and not self.scene.cast:
            return self.officers
        staged = {name: npc for scene in self.wings.values() for name, npc in scene.cast.items()}
        return self.officers | self.scene.cast | staged

    @property
    def in_scene(self) -> dict[str, Officer]:
        """The officers, and the NPCs in the present scene."""
        return self.officers | self.scene.cast

    @property
    def on_duty(self) -> list[Officer]:
        """The officers who hold a station and are fit to work it."""
        return [officer for officer in self.officers.values() if officer.station and officer.status == "fit"]

    def waiting_roll(self, call: int) -> Roll | None:
        """The open call with that number or, for 0, the roll of the order that play waits for."""
        return self.calls.get(call) if call else self.pending

    def badge(self, seat: str) -> str:
        """The lasting identity of whoever holds a seat. Whispers, requests and invites name people by it."""
        if seat in self.badges:
            return self.badges[seat]
        # An NPC or a ship may take the name that is now a renamed officer's badge.
        return "" if seat in self.badges.values() else seat

    def wearer(self, badge: str) -> str | None:
        """The seat that a badge stands for now, or None if its officer has left the roster."""
        if self.is_newcomer(badge):
            return badge
        return next((seat for seat in (*self.officers, GM, SOLO, VIEWER) if self.badge(seat) == badge), None)

    def only_watches(self, seat: str) -> bool:
        """Whether the seat gives nobody's orders."""
        return seat == VIEWER or self.is_newcomer(seat)

    def is_newcomer(self, seat: str) -> bool:
        """Whether it is the seat of someone who has yet to make their officer."""
        return bool(NEWCOMERS_SEAT.fullmatch(seat)) and seat not in (
            *self.officers,
            *self.badges.values(),
            *self.enlisted,
        )

    @property
    def referees_seat(self) -> str:
        """The seat that has the last word. With the computer as referee, the solo player runs their own table."""
        return GM if self.house.referee == GM else SOLO

    @property
    def offers_missions(self) -> bool:
        """A GM tells their own story, unless they ask for the stock one or have already set out on it."""
        if self.house.stock_missions is not None:
            return self.house.stock_missions
        return self.house.referee != GM or self.assignment is not None or self.career.chapter > 1

    @property
    def has_set_out(self) -> bool:
        return self.assignment is not None or self.turn > 1 or self.career.chapter > 1

    @property
    def offers_modules(self) -> bool:
        return self.offers_missions if self.house.stock_modules is None else self.house.stock_modules

    @property
    def fighting(self) -> bool:
        return self.encounter is not None and self.encounter.ending is None

    @property
    def battle(self) -> Encounter:
        """The encounter, for code that only runs during one."""
        assert self.encounter is not None
        return self.encounter


if TYPE_CHECKING:

    class View(State, frozen=True):
        """The state less all that one seat or side may not see. Only `views` makes one.

        The rules read a view as they read the state, but what shows or advises takes nothing else.
        """

else:
    # Only the type checker tells them apart, since Python runs the rules faster when they meet one class.
    View = State
