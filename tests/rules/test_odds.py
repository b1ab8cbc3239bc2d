"""Exact odds, against icepool working from the printed rules."""

import random
from fractions import Fraction
from itertools import product

import icepool
import pytest

from bridge.model.dice import Check, Roller
from bridge.rules.registry import rule_set
from bridge.rules.roll.faces import rollers
from bridge.rulesets.d10 import dice as d10
from bridge.rulesets.first_edition import challenge
from bridge.rulesets.first_edition.tasks import DICE


def d20_of(roller):
    attribute, discipline = roller.numbers
    doubles = max(1, discipline) if roller.focus else 1
    return icepool.d20.map(lambda face: 2 if face <= doubles else int(face <= attribute + discipline))


def successes_of(task):
    helping = sum((d20_of(helper) for helper in task.helpers), icepool.Die([0]))
    return (task.dice @ d20_of(task.leader) + task.sure).map(lambda own: own + helping if own else 0)


def net_of(pool):
    return pool.dice @ icepool.Die([-1, 0, 0, 0, 1, 1, 1, 1, 1, 2])


def some_task(seed):
    draw = random.Random(seed)

    def roller():
        return Roller((draw.randint(5, 14), draw.randint(0, 5)), draw.random() < 0.5)

    sure = draw.choice([0, 0, 1, 2])
    helpers = tuple(roller() for _ in range(draw.randint(0, 3)))
    against = Check(roller(), draw.randint(0, 3), draw.randint(2, 3)) if seed % 3 == 0 else None
    return Check(
        roller(), draw.randint(0, 6), draw.randint(2, 5 - bool(sure)), sure, draw.randint(1, 5), helpers, against
    )


def exact(odds, count):
    return Fraction(count, odds.outcomes)


def assert_same_spread(odds, die):
    spread = {successes: exact(odds, ways) for successes, ways in enumerate(odds.ways) if ways}
    assert spread == {successes: die.probability(successes) for successes in die.outcomes()}


@pytest.mark.parametrize("seed", range(30))
def test_a_task(seed):
    task = some_task(seed)
    odds, successes = DICE.odds(task), successes_of(task)
    momentum = successes - task.difficulty
    if task.against:
        momentum -= (successes_of(task.against) - task.against.difficulty).clip(0)
    complications = (task.dice + len(task.helpers)) @ icepool.d20.map(lambda face: int(face >= 21 - task.mishap_range))
    assert_same_spread(odds, successes)
    assert exact(odds, odds.passes) == momentum.probability(">=", 0)
    assert exact(odds, odds.total_surplus) == momentum.clip(0).mean()
    assert exact(odds, odds.mishaps) == complications.probability(">", 0)


@pytest.mark.parametrize(
    ("dice", "target", "shift"), [(1, 1, 0), (3, 0, 0), (7, 3, 0), (9, 4, -2), (5, 2, 1), (40, 25, 0)]
)
def test_a_pool(dice, target, shift):
    pool = d10.pool(dice, target, shift)
    odds, successes = d10.odds(pool), (net_of(pool).clip(0) + shift).clip(0)
    assert_same_spread(odds, successes)
    assert exact(odds, odds.passes) == successes.probability(">=", target)
    assert exact(odds, odds.mishaps) == net_of(pool).probability("<", 0)


@pytest.mark.parametrize(("attack", "defence"), [(1, 1), (9, 7), (3, 12)])
def test_an_opposed_pool(attack, defence):
    odds = d10.odds(d10.pool(attack, against=d10.pool(defence)))
    margin = net_of(d10.pool(attack)).clip(0) - net_of(d10.pool(defence)).clip(0)
    assert exact(odds, odds.passes) == margin.probability(">", 0)
    assert exact(odds, odds.total_surplus) == margin.clip(0).mean()


def test_challenge_dice():
    die = icepool.Die([icepool.Vector(face) for face in ((1, 0), (2, 0), (0, 0), (0, 0), (1, 1), (1, 1))])
    rolled = 6 @ die
    assert challenge.chances(6) == pytest.approx({tuple(each): float(rolled.probability(each)) for each in rolled})


@pytest.mark.parametrize(
    ("game", "check"),
    [
        ("2d20", Check(Roller((9, 3), True), 2, mishap_range=2, helpers=(Roller((8, 2)),))),
        ("d10", d10.pool(2, against=d10.pool(1))),
        ("d10", d10.pool(3, 2, success_from=7)),
    ],
)
def test_the_odds_count_exactly_the_rolls_that_pass(game, check):
    system = rule_set(game).dice
    every_roll = product(range(1, system.sides + 1), repeat=len(rollers(check)))
    outcomes, odds = [system.judge(check, faces) for faces in every_roll], system.odds(check)
    assert (odds.outcomes, odds.passes) == (len(outcomes), sum(each.passed for each in outcomes))
    assert odds.mishaps == sum(bool(each.mishaps) for each in outcomes)


def test_the_largest_pools_have_odds():
    odds = d10.odds(d10.pool(200, against=d10.pool(200)))
    assert sum(odds.ways) == odds.outcomes == 10**400
    assert 0.48 < odds.success < 0.5
