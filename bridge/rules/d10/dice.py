"""A pool's dice. `score` is the one place that says what a face is worth, for rolls and for odds alike."""

from collections.abc import Sequence
from functools import lru_cache

from bridge.model import limits
from bridge.model.dice import Check, Die, Odds, Outcome, Pool
from bridge.model.errors import Refusal
from bridge.rules.counting import convolve, tally

SIDES = 10


def score(face: int, success_from: int = 5) -> int:
    return 2 if face == 10 else -1 if face == 1 else int(face >= success_from)


@lru_cache
def _faces(success_from: int) -> tuple[Die, ...]:
    return tuple(Die(SIDES, face, score(face, success_from), face == 10, face == 1) for face in range(1, SIDES + 1))


def validate(pool: Pool) -> Pool:
    if not 1 <= pool.dice <= limits.POOL_DICE:
        raise Refusal(f"A pool holds from 1 to {limits.POOL_DICE} dice, not {pool.dice}.")
    if pool.target < 0:
        raise Refusal("A target is 0 successes or more.")
    return pool


def rollers(pool: Check) -> list[str]:
    """Who rolls each die, in the order that `judge` takes their faces. The active side has no name here."""
    assert isinstance(pool, Pool)
    return [""] * pool.dice + ["against"] * (pool.against.dice if pool.against else 0)


def scoring(pool: Check) -> str:
    assert isinstance(pool, Pool)
    return f"{pool.success_from} or over"


def _successes(net: int, shift: int) -> int:
    return max(0, max(0, net) + shift)


def judge(pool: Check, faces: Sequence[int]) -> Outcome:
    assert isinstance(pool, Pool)
    own = list(faces[: pool.dice])
    dice = tuple(_faces(pool.success_from)[face - 1] for face in own)
    net = sum(die.score for die in dice)
    successes = _successes(net, pool.shift)
    against = judge(pool.against, faces[pool.dice :]) if pool.against else None
    needed = against.successes + 1 if against else pool.target
    return Outcome(
        dice,
        successes,
        needed,
        passed=successes >= needed,
        margin=max(0, successes - (against.successes if against else needed)),
        bonus_effects=max(0, own.count(10) - own.count(1)),
        negative_effects=max(0, -net),
        against=against,
    )


@lru_cache(maxsize=512)
def _ways(dice: int, shift: int, success_from: int) -> tuple[list[int], int]:
    """The ways to roll each number of successes, and the ways to roll a negative effect."""
    # Scores are shifted up by one, so that a 1 counts from zero.
    nets = convolve((tally(die.score + 1 for die in _faces(success_from)), dice))
    ways = [0] * (_successes(len(nets) - 1 - dice, shift) + 1)
    for index, count in enumerate(nets):
        ways[_successes(index - dice, shift)] += count
    return ways, sum(nets[:dice])


@lru_cache(maxsize=4096)
def margins(pool: Pool) -> dict[int, int]:
    """The ways to pass by each margin."""
    ways, _ = _ways(pool.dice, pool.shift, pool.success_from)
    if not pool.against:
        return dict(enumerate(ways[pool.target :]))
    rival, _ = _ways(pool.against.dice, pool.against.shift, pool.against.success_from)
    # Adding the rival's distribution backwards subtracts it.
    return dict(enumerate(convolve((ways, 1), (rival[::-1], 1))[len(rival) :], start=1))


@lru_cache(maxsize=4096)
def odds(pool: Check) -> Odds:
    assert isinstance(pool, Pool)
    ways, mishaps = _ways(pool.dice, pool.shift, pool.success_from)
    rival_outcomes = SIDES**pool.against.dice if pool.against else 1
    passing = margins(pool)
    return Odds(
        outcomes=SIDES**pool.dice * rival_outcomes,
        passes=sum(passing.values()),
        mishaps=mishaps * rival_outcomes,
        ways=tuple(count * rival_outcomes for count in ways),
        total_surplus=sum(margin * count for margin, count in passing.items()),
    )
