"""A pool's dice. `score` is the one place that says what a face is worth, for rolls and for odds alike."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import comb

from msgspec.structs import replace

from bridge.model import limits
from bridge.model.dice import Check, Die, Odds, Outcome, Roller
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.rules.counting import convolve, tally

SIDES = 10
_NEGLIGIBLE = 1e-5


def score(face: int, success_from: int = 5) -> int:
    return 2 if face == 10 else -1 if face == 1 else int(face >= success_from)


@lru_cache
def _faces(success_from: int) -> tuple[Die, ...]:
    return tuple(Die(SIDES, face, score(face, success_from), face == 10, face == 1) for face in range(1, SIDES + 1))


def pool(dice: int, target: int = 1, shift: int = 0, against: Check | None = None, success_from: int = 5) -> Check:
    """`shift` is added to its successes."""
    return Check(Roller((success_from,)), target, dice, shift=shift, against=against)


def validate(pool: Check) -> Check:
    if not 1 <= pool.dice <= limits.POOL_DICE:
        raise Refusal(f"A pool holds from 1 to {limits.POOL_DICE} dice, not {pool.dice}.")
    if pool.difficulty < 0:
        raise Refusal("A target is 0 successes or more.")
    return pool


def results(outcome: Outcome) -> list[str]:
    counts = (outcome.earned, "bonus effect"), (outcome.mishaps, "negative effect")
    effects = [counted(count, word) for count, word in counts if count]
    return [f"margin {outcome.margin}", *effects] if outcome.margin and outcome.against else effects


def _successes(net: int, shift: int) -> int:
    return max(0, max(0, net) + shift)


def judge(pool: Check, faces: Sequence[int]) -> Outcome:
    own = list(faces[: pool.dice])
    dice = tuple(_faces(*pool.leader.numbers)[face - 1] for face in own)
    net = sum(die.score for die in dice)
    successes = _successes(net, pool.shift)
    against = judge(pool.against, faces[pool.dice :]) if pool.against else None
    needed = against.successes + 1 if against else pool.difficulty
    return Outcome(
        dice,
        successes,
        needed,
        passed=successes >= needed,
        margin=max(0, successes - (against.successes if against else needed)),
        earned=max(0, own.count(10) - own.count(1)),
        mishaps=max(0, -net),
        against=against and replace(against, passed=successes < needed, margin=0),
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
def margins(pool: Check) -> dict[int, int]:
    """The ways to pass by each margin."""
    ways, _ = _ways(pool.dice, pool.shift, *pool.leader.numbers)
    if not pool.against:
        return dict(enumerate(ways[pool.difficulty :]))
    rival, _ = _ways(pool.against.dice, pool.against.shift, *pool.against.leader.numbers)
    # Adding the rival's distribution backwards subtracts it.
    return dict(enumerate(convolve((ways, 1), (rival[::-1], 1))[len(rival) :], start=1))


@lru_cache(maxsize=512)
def passes(pool: Check) -> dict[tuple[int, int, int], float]:
    """The chance of each margin, number of 10s and number of bonus effects, for an opposed pool that passes."""
    assert pool.against
    rival, found = odds(pool.against).successes, defaultdict[tuple[int, int, int], float](float)
    for (successes, tens, earned), chance in _with_tens(pool.dice, pool.shift, *pool.leader.numbers).items():
        for theirs, their_chance in enumerate(rival[:successes]):
            found[successes - theirs, tens, earned] += chance * their_chance
    return found


@lru_cache(maxsize=128)
def _with_tens(dice: int, shift: int, success_from: int) -> dict[tuple[int, int, int], float]:
    plain, found = (SIDES - success_from) / (SIDES - 2), defaultdict[tuple[int, int, int], float](float)
    for tens in range(dice + 1):
        for ones in range(dice - tens + 1):
            rest = dice - tens - ones
            chance = comb(dice, tens) * comb(dice - tens, ones) * (SIDES - 2) ** rest / SIDES**dice
            for hits in range(rest + 1):
                key = _successes(2 * tens + hits - ones, shift), tens, max(0, tens - ones)
                found[key] += chance * comb(rest, hits) * plain**hits * (1 - plain) ** (rest - hits)
    return {key: chance for key, chance in found.items() if chance > _NEGLIGIBLE}


@lru_cache(maxsize=4096)
def odds(pool: Check) -> Odds:
    ways, mishaps = _ways(pool.dice, pool.shift, *pool.leader.numbers)
    rival_outcomes = SIDES**pool.against.dice if pool.against else 1
    passing = margins(pool)
    return Odds(
        outcomes=SIDES**pool.dice * rival_outcomes,
        passes=sum(passing.values()),
        mishaps=mishaps * rival_outcomes,
        ways=tuple(count * rival_outcomes for count in ways),
        total_surplus=sum(margin * count for margin, count in passing.items()),
    )
