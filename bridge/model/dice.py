"""What is about to be rolled, its odds, and what was rolled."""

from msgspec import Struct

from bridge.model.base import Data

# One named part of a sum, such as ("Control", 10) or ("range", -2).
Term = tuple[str, int]


class Roller(Data, frozen=True):
    """Someone's numbers in a 2d20 task."""

    attribute: int
    discipline: int
    focus: bool = False
    name: str = ""


class Task(Data, frozen=True, tag="task"):
    """`dice` are the leader's rolled dice. `determination` is what a Determination die scores, or 0 for none."""

    leader: Roller
    difficulty: int
    dice: int = 2
    determination: int = 0
    complication_range: int = 1
    helpers: tuple[Roller, ...] = ()
    against: "Task | None" = None


class Pool(Data, frozen=True, tag="pool"):
    """A d10 pool against a target, or against another pool. `shift` is added to its successes."""

    dice: int
    target: int = 1
    shift: int = 0
    against: "Pool | None" = None
    success_from: int = 5


Check = Task | Pool


class Setup(Data, frozen=True):
    """A roll before it is made.

    `terms` are the ratings that it rests on, `modifiers` what makes it easier or harder, and `defence` the terms of an
    opposing pool.
    """

    check: Check
    terms: tuple[Term, ...]
    modifiers: tuple[Term, ...] = ()
    defence: tuple[Term, ...] = ()
    speciality: str = ""
    talents: tuple[str, ...] = ()
    rerolls: int = 0
    bonus: int = 0
    challenge_dice: int = 0


class Odds(Data, frozen=True):
    """Exact odds, as counts out of `outcomes`. `ways[n]` is the count for n successes."""

    outcomes: int
    passes: int
    mishaps: int
    ways: tuple[int, ...]
    total_surplus: int

    @property
    def success(self) -> float:
        return self.passes / self.outcomes

    @property
    def mishap(self) -> float:
        """The chance of at least one Complication or negative effect."""
        return self.mishaps / self.outcomes

    @property
    def successes(self) -> list[float]:
        return [count / self.outcomes for count in self.ways]

    @property
    def mean(self) -> float:
        return sum([successes * ways for successes, ways in enumerate(self.ways)]) / self.outcomes

    @property
    def surplus(self) -> float:
        """The mean Momentum or margin of a pass."""
        return self.total_surplus / self.passes if self.passes else 0.0


class Die(Struct, frozen=True, array_like=True):
    """`critical` is a die that scored 2, or an Effect. `owner` is empty for the leader's own dice."""

    sides: int
    face: int
    score: int
    critical: bool = False
    mishap: bool = False
    owner: str = ""


class Outcome(Data, frozen=True):
    """A scored roll. Each rule set fills only the counts that it has."""

    dice: tuple[Die, ...]
    successes: int
    needed: int
    passed: bool
    momentum: int = 0
    complications: int = 0
    margin: int = 0
    bonus_effects: int = 0
    negative_effects: int = 0
    against: "Outcome | None" = None
