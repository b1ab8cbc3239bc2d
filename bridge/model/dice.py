"""What is about to be rolled, its odds, and what was rolled."""

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.base import Data
from bridge.model.talents import Use

# One named part of a sum, such as ("Control", 10) or ("range", -2).
Term = tuple[str, int]


class Roller(Data, frozen=True):
    """The numbers that someone's dice are read against. What they mean is for the rule set to say."""

    numbers: tuple[int, ...]
    focus: bool = False
    name: str = ""


class Check(Data, frozen=True, cache_hash=True):
    """One side's dice: so many for the leader, and one for each helper. `difficulty` is the successes needed.

    `sure` is what a die that is set, and not rolled, scores. `shift` is added to the successes, and `hinders` to the
    other side's difficulty. So many `rerolls` go to the leader's misses, and with `rerolls_ship` any that is left to
    the ship's. So many mishaps are `ignored`.
    """

    leader: Roller
    difficulty: int
    dice: int = 2
    sure: int = 0
    mishap_range: int = 1
    helpers: tuple[Roller, ...] = ()
    against: "Check | None" = None
    shift: int = 0
    # Whether one more helper's die is set to its best face, at the price of doubling the mishaps.
    surges: bool = False
    hinders: int = 0
    rerolls: int = 0
    rerolls_ship: bool = False
    ignored: int = 0
    # What a helper's die that is set scores. As with any help, the leader must score too.
    sure_help: int = 0


class Setup(Data, frozen=True):
    """A roll before it is made.

    `terms` are the ratings that it rests on, `modifiers` what makes it easier or harder, and `defence` the terms of the
    other side, which `defender` names if it is a ship. `effort` is the number of dice for a pass's damage or Work.
    """

    check: Check
    terms: tuple[Term, ...]
    modifiers: tuple[Term, ...] = ()
    defence: tuple[Term, ...] = ()
    speciality: str = ""
    talents: tuple[str, ...] = ()
    rerolls: int = 0
    bonus: int = 0
    effort: int = 0
    defender: str = ""
    # The parts of the `bonus` that come from neither a weapon nor a Talent.
    bonuses: tuple[Term, ...] = ()
    # The Talents that bear on it, the sum of their effects, and those that could still be switched on or off.
    uses: tuple[Use, ...] = ()
    effects: dict[str, int] = {}
    options: tuple[Use, ...] = ()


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
        """The chance of at least one mishap."""
        return self.mishaps / self.outcomes

    @property
    def successes(self) -> list[float]:
        return [count / self.outcomes for count in self.ways]

    @property
    def mean(self) -> float:
        return sum([successes * ways for successes, ways in enumerate(self.ways)]) / self.outcomes

    @property
    def surplus(self) -> float:
        """The mean number of successes that a passing roll has to spare."""
        return self.total_surplus / self.passes if self.passes else 0.0


class Die(Struct, frozen=True, array_like=True):
    """`critical` is a die that did its best. `owner` is empty for the leader's own dice."""

    sides: int
    face: int
    score: int
    critical: bool = False
    mishap: bool = False
    owner: str = ""


class Outcome(Data, frozen=True):
    """A scored roll. `earned` is what it gives to spend, and `margin` how far it beat the other side or its target."""

    dice: tuple[Die, ...]
    successes: int
    needed: int
    passed: bool
    earned: int = 0
    mishaps: int = 0
    margin: int = 0
    against: "Outcome | None" = None

    def at_a_cost(self) -> "Outcome":
        """The same outcome with success at a cost: a failure becomes a pass, with one more mishap."""
        if self.passed:
            return self
        against = self.against and replace(self.against, passed=False, earned=0)
        return replace(self, passed=True, mishaps=self.mishaps + 1, against=against)

    def reversed(self) -> "Outcome":
        """An opposed roll as the other side has it."""
        assert self.against
        return replace(self.against, against=replace(self, against=None))
