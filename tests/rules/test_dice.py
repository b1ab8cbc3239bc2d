"""What faces score, in both dice systems."""

from collections import Counter

import pytest

from bridge.model.dice import Check, Roller
from bridge.model.errors import Refusal
from bridge.rules import chance
from bridge.rulesets.d10 import dice as d10
from bridge.rulesets.d20 import dice as d20
from bridge.rulesets.first_edition import challenge
from bridge.rulesets.first_edition.tasks import DICE


def ship(system, department):
    return (Roller((system, department), True, "ship"),)


@pytest.mark.parametrize(
    ("task", "faces", "successes", "passed", "momentum", "complications"),
    [
        (Check(Roller((10, 4), True), 2), [12, 3], 3, True, 1, 0),
        (Check(Roller((10, 4)), 2), [12, 3], 2, True, 0, 0),
        (Check(Roller((10, 4), True), 2), [1, 20], 2, True, 0, 1),
        (Check(Roller((10, 4)), 3, sure=2), [15, 14], 3, True, 0, 0),
        (Check(Roller((9, 3)), 1, helpers=ship(9, 2)), [18, 19, 1], 0, False, 0, 0),
        (Check(Roller((11, 4)), 2, helpers=ship(5, 1)), [9, 17, 10], 1, False, 0, 0),
        (Check(Roller((12, 5)), 1, mishap_range=5), [16, 18], 1, True, 0, 2),
        pytest.param(Check(Roller((10, 4), True), 0), [1, 4], 4, True, 4, 0, id="no die scores 3"),
        pytest.param(Check(Roller((10, 4)), 0), [19, 19], 0, True, 0, 0, id="Difficulty 0 always passes"),
        pytest.param(Check(Roller((9, 3)), 1, helpers=ship(9, 2)), [18, 19, 20], 0, False, 0, 1, id="a helper's 20"),
        pytest.param(Check(Roller((9, 3)), 1, helpers=ship(9, 2)), [12, 19, 2], 3, True, 2, 0, id="a helper's Focus"),
        pytest.param(Check(Roller((9, 3)), 1, 2, 2, helpers=ship(9, 2)), [18, 19, 11], 3, True, 2, 0, id="a sure lead"),
        pytest.param(Check(Roller((10, 4)), 3, sure=1), [15, 14], 2, False, 0, 0, id="the table rule"),
    ],
)
def test_a_task(task, faces, successes, passed, momentum, complications):
    outcome = DICE.judge(task, faces)
    assert (outcome.successes, outcome.passed) == (successes, passed)
    assert (outcome.earned, outcome.mishaps) == (momentum, complications)


@pytest.mark.parametrize(
    ("faces", "passed", "momentum"),
    [
        pytest.param([1, 1, 1, 5], True, 2, id="more Momentum wins, less the loser's"),
        pytest.param([5, 5, 1, 5], True, 0, id="the active side wins a tie"),
        pytest.param([5, 5, 1, 1], False, 0, id="less Momentum loses"),
        pytest.param([5, 5, 19, 19], True, 1, id="only the active side passes"),
        pytest.param([19, 19, 19, 19], False, 0, id="both fail"),
    ],
)
def test_an_opposed_task(faces, passed, momentum):
    outcome = DICE.judge(Check(Roller((10, 2)), 1, against=Check(Roller((10, 2)), 2)), faces)
    assert (outcome.passed, outcome.earned) == (passed, momentum)


def test_success_at_a_cost_passes_a_failure_with_one_more_complication():
    task = Check(Roller((10, 2)), 2)
    bought = DICE.judge(task, [5, 20]).at_a_cost()
    assert (bought.passed, bought.earned, bought.mishaps) == (True, 0, 2)
    assert DICE.judge(task, [5, 5]).at_a_cost() == DICE.judge(task, [5, 5])


@pytest.mark.parametrize(
    "changes",
    [
        {"dice": 6},
        {"dice": 5, "sure": 2},
        {"dice": 1},
        {"mishap_range": 0},
        {"mishap_range": 6},
        {"difficulty": -1},
    ],
)
def test_an_impossible_task_is_refused(changes):
    with pytest.raises(Refusal):
        d20.validate(Check(Roller((10, 2)), **{"difficulty": 1} | changes))


def test_challenge_dice():
    dice = challenge.challenge_dice(range(1, 7))
    assert [die.score for die in dice] == [1, 2, 0, 0, 1, 1]
    assert [die.face for die in dice if die.critical] == [5, 6]


@pytest.mark.parametrize(
    ("faces", "successes", "bonus", "negative"),
    [
        ([1, 4, 3], 0, 0, 1),
        ([1, 6, 4], 0, 0, 0),
        ([2, 6, 4], 1, 0, 0),
        ([10, 6, 4], 3, 1, 0),
        ([10, 6, 1], 2, 0, 0),
        ([1, 1, 6], 0, 0, 1),
        ([10, 10, 1], 3, 1, 0),
        ([10, 1, 1], 0, 0, 0),
        ([5, 9, 4], 2, 0, 0),
    ],
)
def test_a_pool(faces, successes, bonus, negative):
    outcome = d10.judge(d10.pool(3), faces)
    assert (outcome.successes, outcome.earned, outcome.mishaps) == (successes, bonus, negative)
    assert outcome.passed == (successes >= 1)


@pytest.mark.parametrize(
    ("faces", "passed", "margin"),
    [([10, 5, 5, 2], True, 2), ([5, 2, 5, 2], False, 0), ([2, 2, 1, 1], False, 0), ([5, 2, 1, 1], True, 1)],
)
def test_an_opposed_pool_needs_more_successes(faces, passed, margin):
    outcome = d10.judge(d10.pool(2, against=d10.pool(2)), faces)
    assert (outcome.passed, outcome.margin) == (passed, margin)


@pytest.mark.parametrize(("sides", "critical_value"), [(6, 20.5), (10, 27.9), (20, 43.8)])
def test_dice_are_fair(sides, critical_value):
    """Chi-squared, at one in a thousand."""
    counts = Counter(chance.face("seed", sides, number) for number in range(300 * sides))
    assert sorted(counts) == list(range(1, sides + 1))
    assert sum((count - 300) ** 2 / 300 for count in counts.values()) < critical_value
