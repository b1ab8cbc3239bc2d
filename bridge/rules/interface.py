"""What a rule set must provide. The encounter frame, the pilots and the screens know a rule set only through this."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from bridge.model.commands import Attack, Boost, FreeRoll, Order
from bridge.model.dice import Check, Die, Odds, Outcome, Setup, Term
from bridge.model.house import HouseRules
from bridge.model.offers import Cost, Forecast, Gauges, SystemReport
from bridge.model.scenario import Track
from bridge.model.sheets import Ability, Crew, Officer, Quality, Ship, Station, System, Weapon
from bridge.model.state import Action, State
from bridge.model.table import Call
from bridge.model.vessel import Vessel
from bridge.model.voyage import Topic, Trial
from bridge.rules.encounter.catalogue import OrderKind

if TYPE_CHECKING:
    from bridge.rules.play import Play

# Gives the faces of so many dice with so many sides.
Draw = Callable[[int, int], list[int]]


class Field(Struct, frozen=True):
    """A rating's range. With no `default`, it is derived from other ratings unless the sheet overrides it."""

    low: int
    high: int
    default: int | None = None


class Item(Struct, frozen=True):
    """A ship rating that projects can raise: who reviews them, what drafts them, and what its shuttle does."""

    bureau: str
    topic: Topic
    shuttle: Ability


class Attempt(Struct):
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

    @property
    def ours(self) -> bool:
        return self.vessel.name == self.state.ship


class Spend(Struct, frozen=True):
    """Something that a roll's Momentum or bonus effects can buy, or that Determination can."""

    key: str
    label: str
    price: int
    determination: bool = False


class Hit(Struct, frozen=True):
    """Damage on its way. `terms` add up to it; `halves` are further hits at half of it."""

    terms: tuple[Term, ...]
    pierce: int = 0
    effects: int = 0
    qualities: Mapping[Quality, int] = {}
    halves: int = 0
    drain: int = 0
    breaches: int = 0

    @property
    def damage(self) -> int:
        return sum(amount for _, amount in self.terms)


class Harm(Struct, frozen=True):
    """What a hit does to one ship. `breaches` gives the reason for each."""

    resisted: int
    damage: int
    shields_lost: int
    hull_lost: int = 0
    breaches: tuple[str, ...] = ()
    destroys: bool = False


class RuleSet(Protocol):
    """A module with these names is a rule set."""

    title: str
    sides: int
    # Whether Momentum, Threat and Determination are in play.
    uses_momentum: bool
    # Whether an officer on duty still rolls worse for an injury.
    wounds_hinder: bool
    # Its words for a speciality and for what goes wrong.
    speciality_word: str
    specialities_field: str
    mishap_word: str
    officer_fields: dict[str, Field]
    ship_fields: dict[str, Field]
    weapon_fields: dict[str, Field]
    # A sheet's ratings under their headings. A roll from that sheet takes one of each group.
    officer_groups: dict[str, tuple[str, ...]]
    ship_groups: dict[str, tuple[str, ...]]
    # Whether Power stays in a channel at no cost, and what a point of it does there.
    free_routing: bool
    routing_help: dict[str, str]
    # What each point of an overcharge's strength adds to a hit.
    overcharge_damage: int
    # Its own terms, each explained in a sentence.
    terms: dict[str, str]

    # Sheets

    def rating(self, sheet: Ship | Officer, word: str) -> int: ...
    def gauges(self, ship: Ship) -> Gauges: ...
    def weapon_text(self, ship: Ship, weapon: Weapon) -> str: ...
    def turns(self, ship: Ship) -> int: ...
    def initiative(self, who: Officer | Crew) -> int: ...
    def aptitude(self, officer: Officer, kind: OrderKind) -> int: ...
    def junior(self, station: Station) -> dict[str, int]:
        """The ratings of a recruit who is trained for that station."""

    def routable(self, vessel: Vessel) -> tuple[int, int]:
        """How much Power can be routed in all, and to one channel."""

    # Dice

    def rollers(self, check: Check) -> list[str]: ...
    def judge(self, check: Check, faces: Sequence[int]) -> Outcome: ...
    def scoring(self, check: Check) -> str:
        """Which faces score, in a few words."""

    def odds(self, check: Check) -> Odds: ...
    def formula(self, setup: Setup) -> str: ...
    def earnings(self, count: int) -> str:
        """So much of what a roll earns, in words."""

    def free_roll(self, state: State, call: FreeRoll) -> tuple[Setup, Cost]: ...

    # Orders

    def prepare(self, attempt: Attempt) -> tuple[Setup | None, Cost]:
        """The roll and the cost of an order, or a Refusal."""

    def boosts(self, attempt: Attempt) -> list[tuple[str, str, Order]]:
        """Each way to put more into the roll: a key, a label, and the order as it would then be."""

    def effort(self, attempt: Attempt, action: Action, draw: Draw) -> tuple[Die, ...]:
        """Rolls the damage or Work of a pass; if the action has those dice already, rolls the blanks again."""

    def spends(self, attempt: Attempt, action: Action) -> list[Spend]: ...
    def suggest(self, attempt: Attempt, action: Action) -> list[str]:
        """The keys of the spends that are worth making, in order."""

    def amount(self, attempt: Attempt, action: Action) -> int:
        """How much a pass achieves: shields restored, Work done, and so on."""

    def pursuit_cost(self, order: Order) -> int | None:
        """The Power it takes to follow an escape, where the rules allow a chase."""

    # Damage

    def hit(self, attempt: Attempt, action: Action) -> Hit: ...
    def blast(self, strength: int, qualities: Mapping[Quality, int], draw: Draw) -> tuple[tuple[Die, ...], Hit]: ...
    def harm(self, target: Vessel, damage: int, pierce: int) -> Harm: ...
    def forecast(self, attempt: Attempt, setup: Setup) -> Forecast: ...
    def breach(self, play: "Play", ship: str, system: System, *reasons: str) -> None:
        """The breaches of one hit."""

    def injure(self, play: "Play", officer: Officer, why: str, lethal: bool) -> None: ...
    def upkeep(self, play: "Play", ship: str) -> None:
        """What a ship pays as a round ends."""

    def core_dice(self, count: int, draw: Draw) -> tuple[Die, ...]:
        """The dice of a core breach. Any critical one destroys the ship."""

    def report(self, vessel: Vessel, system: System) -> SystemReport: ...
    def integrity(self, vessel: Vessel) -> float:
        """From 1 when whole to 0 when out of the fight, shields aside."""

    # The voyage

    trainable: tuple[str, ...]
    items: dict[str, Item]
    # The ship's rating that heals.
    sickbay_field: str
    # What each point of a mission's danger adds to every enemy, in turn.
    danger_steps: tuple[str, ...]

    def skill_limit(self, house: HouseRules) -> int: ...
    def teaching_field(self, house: HouseRules, skill: str) -> str:
        """The captain's rating that sets the ceiling for a skill."""

    def drill(self, state: State, captain: Officer) -> Setup: ...
    def trial(self, state: State, officer: Officer, asked: Trial, boost: Boost) -> tuple[Setup, Cost]: ...

    # A GM's table

    def attack_roll(self, attacker: Officer, target: Officer, attack: Attack) -> FreeRoll: ...
    def aid_roll(self, medic: Officer, patient: Officer) -> FreeRoll: ...
    def call_effort(self, state: State, call: Call, draw: Draw) -> tuple[Die, ...]:
        """Rolls the damage or Work of a pass; if the call has those dice already, rolls the blanks again."""

    def call_spends(self, state: State, call: Call) -> list[Spend]: ...
    def call_result(self, state: State, call: Call) -> tuple[Term, ...]:
        """The parts of the Work, the harm or the healing that a pass comes to."""

    def wound(self, person: Officer, harm: int, lethal: bool) -> tuple[Officer, str]:
        """The person afterwards, and what they took, in a few words."""

    def treated(self, person: Officer, amount: int) -> Officer: ...
