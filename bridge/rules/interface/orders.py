"""What an order is, and how a rule set rolls for the ones that it lists."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from bridge.model.commands import Order
from bridge.model.dice import Setup, Term
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.scenario import Track
from bridge.model.sheets import Crew, Officer, Ship, Station, System, Weapon
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.interface.dice import Change, Spend, Spender
from bridge.rules.play import Play

Argument = Literal[
    "", "weapon", "zone", "shares", "strength", "amount", "job", "station", "system", "option", "approach",
]  # fmt: skip


class EffectKind(Struct, frozen=True):
    """A kind of state that a ship can be in. Screens show `name`, and the log says `gained` and `lost`, if set.

    `helps` says whether it is good for the ship. If it has a `surge`, its amount is added to her next hit with an
    energy weapon, under that label.
    """

    key: str
    name: str = ""
    helps: bool = False
    gained: str = ""
    lost: str = ""
    surge: str = ""


class OrderKind(Struct, frozen=True):
    """The whole definition of one order. Menus, completion, help, the keys and the reference all follow from it."""

    key: str
    title: str
    station: Station | None
    help: str
    shortcut: str = ""
    aliases: tuple[str, ...] = ()
    given_by: Literal["any", "crew", "npc"] = "any"
    takes: Literal["turn", "minor", "nothing"] = "turn"
    # One that gives up the fight must be typed in full.
    concedes: bool = False
    # What it is aimed at, and what else it names.
    target: Literal["", "foe", "ship", "officer", "task"] = ""
    argument: Argument = ""

    # Its roll: the system that it depends on, the crew's skill for it, and the words that make a speciality apply.
    rolls: bool = True
    system: System | None = None
    skill: str = "operations"
    topics: tuple[str, ...] = ()
    # Words that show a speciality to be about something else, though it holds one of those.
    off_topics: tuple[str, ...] = ()
    attack: bool = False
    # Whether range makes it harder, jamming does, or it is too easy to waste an advantage on.
    ranged: bool = False
    signals: bool = False
    routine: bool = False
    # Whether it shows the other side where the ship is, and whether the cloak or the shields must drop first.
    reveals: bool = False
    drops: Literal["", "cloak", "shields"] = ""
    # Whether the ship must prepare first, and whether it can be given only once in a fight.
    prepared: bool = False
    once: bool = False

    # The likeliest targets first, what to say when there is none, and each form worth listing for one target.
    targets: Callable[[State, Vessel], list[str]] | None = None
    nobody: str = ""
    variants: Callable[[State, Vessel, Order], Iterable[Order]] | None = None
    # `finds` looks up whatever else the order names. `needs` refuses it, or fills in what the situation sets.
    finds: "Callable[[Attempt], None] | None" = None
    needs: "Callable[[Attempt], None] | None" = None
    describe: Callable[[State, Vessel, Order], str] | None = None

    # A plain pass achieves `unit` of something, and more than `room` would do no good. `promise` says it in words.
    unit: int = 1
    room: "Callable[[Attempt], int] | None" = None
    promise: str = ""
    # A pass puts `gains` on the ship or `inflicts` on her target, unless an `effect` is given to run in their place.
    # It also takes `loses` off the ship. A failure runs `backfire`.
    gains: EffectKind | None = None
    inflicts: EffectKind | None = None
    loses: str = ""
    effect: "Callable[[Play, Attempt, int], None] | None" = None
    backfire: "Callable[[Play, Attempt], None] | None" = None
    # The damage that a failure does to her, for each point of strength.
    risk: int = 0
    # The name of a further step of the roll, which follows a pass.
    then: str = ""


class Attempt(Struct, gc=False):
    """An order with everything it names looked up. `officer` is None when a crew gives it.

    `difficulty` is what the situation sets, such as a captain's mood. `circumstances` are in steps, and more is harder.
    """

    state: State
    vessel: Vessel
    order: Order
    kind: OrderKind
    officer: Officer | None = None
    target: Vessel | None = None
    weapon: Weapon | None = None
    track: Track | None = None
    difficulty: int = 0
    circumstances: tuple[Term, ...] = ()
    party: bool = False
    # Whether it is rolled against another ship's attack.
    defending: bool = False
    # What it takes from the ship's stores.
    uses: Cost | None = None
    # What a pass achieves beyond the rule set's amount, and what the situation has done to it, in words.
    extra: int = 0
    remark: str = ""

    @property
    def ours(self) -> bool:
        return self.vessel.name == self.state.ship

    @property
    def spender(self) -> Spender:
        """A friendly ship has no share in the crew's pool."""
        if self.vessel.name == self.state.ship:
            return Spender("crew", self.officer)
        return Spender("enemy", None, self.vessel.hidden) if self.vessel.side == "enemy" else Spender("neutral")

    @property
    def other(self) -> Vessel:
        """The target, for an order that is aimed at a ship."""
        assert self.target
        return self.target


class Mishap(Struct, frozen=True):
    """Something that can go wrong with an order, while it `applies`."""

    key: str
    applies: Callable[[Attempt], object]
    effect: Callable[[Play, Attempt], None]


class Routing(Struct, frozen=True):
    """How a ship's Power is shared out. `limits` gives the most in all, and the most for one channel.

    Each routed point uses `upkeep` Power a round. If that is 0, Power is never used up, so all of it is always routed.
    """

    limits: Callable[[Vessel], tuple[int, int]]
    upkeep: int
    help: Mapping[str, str]


class Orders:
    # For each station, what can go wrong there and how it is told.
    mishaps: Mapping[Station | None, tuple[tuple[Mishap, str], ...]] = {}
    # The order that a damage-control party rolls for each job that is not a system, and where it stands to do it.
    party_jobs: Mapping[str, tuple[str, System | None]] = {}
    routing: Routing | None = None
    # The orders that have no roll when they are given, but one against each attack.
    guards: tuple[str, ...] = ()
    # The most minor actions in one turn.
    minors = 1
    # Gives the roll that a ship must pass to follow an escape, where paying for the chase is not enough.
    chase_roll: Callable[[State, Vessel, Roll], Setup] | None = None

    def __init__(self, kinds: Iterable[OrderKind], effects: Iterable[EffectKind] = ()) -> None:
        """`effects` are the rule set's own ship states, other than those that one of its orders gives."""
        self.kinds = {kind.key: kind for kind in kinds}
        given = (each for kind in self.kinds.values() for each in (kind.gains, kind.inflicts) if each)
        self.effects = {effect.key: effect for effect in (*given, *effects)}

    def prepare(self, attempt: Attempt) -> tuple[Setup | None, Cost]:
        """Returns the order's roll, if it has one, and its cost. Raises Refusal if the rule set bars it."""
        raise NotImplementedError

    def turns(self, ship: Ship) -> int:
        """An NPC ship's turns in a round."""
        return 1

    def initiative(self, who: Officer | Crew) -> int:
        return 0

    def aptitude(self, officer: Officer, kind: OrderKind) -> int:
        """How good the officer is at the order. It is only compared with other officers' figures."""
        return 0

    def roll_figures(self, state: State, officer: Officer | None, kind: OrderKind) -> dict[str, int]:
        """The numbers that the sheets bring to an order's roll. Each key is a format that words a change in one."""
        return {"{:+}": self.aptitude(officer, kind)} if officer else {}

    def figures(self, state: State) -> dict[str, str]:
        """What else follows from the sheets in a fight, by name."""
        return {}

    def changes(self, attempt: Attempt) -> Iterator[Change]:
        """What can be put into this order beyond what any roll takes."""
        return iter(())

    def begin(self, play: Play, attempt: Attempt) -> None:
        """Called when an order that takes a turn is given, before its roll."""

    def guard(self, state: State, vessel: Vessel) -> Order | None:
        """The order under which a ship opposes attacks with a whole roll of her own, and who makes that roll."""
        return None

    def spends(self, attempt: Attempt, roll: Roll) -> list[Spend]:
        return []

    def suggest(self, attempt: Attempt, roll: Roll) -> list[str]:
        """The keys of the spends that are worth making, in order."""
        return []

    def amount(self, attempt: Attempt, roll: Roll) -> int:
        """How much a pass achieves: shields restored, Work done, and so on."""
        return attempt.kind.unit * (attempt.order.amount if attempt.kind.argument == "strength" else 1)

    def settle(self, play: Play, attempt: Attempt, roll: Roll) -> None:
        """Applies whatever follows from the roll beyond the order's own effect."""

    def chase(self, order: Order) -> Cost | None:
        """What it takes to follow an escape, where the rules allow a chase."""
        return None

    def tidy(self, play: Play, vessel: Vessel) -> None:
        """Called after every order, for each ship in the fight."""

    def upkeep(self, play: Play, vessel: Vessel) -> None:
        """Called as a round ends, for each ship in the fight."""
