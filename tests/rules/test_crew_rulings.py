"""Pools that run out of dice, skills below zero, and Morale on officers' rolls."""

import pytest

from bridge.model import events as ev
from tests.support import Game


@pytest.mark.parametrize(("skill", "needed"), [(1, 5), (0, 6), (-1, 7), (-4, 10)])
def test_each_die_that_a_pool_lacks_raises_the_face_needed(skill, needed):
    game = Game("d10").do(f"set crew security {skill}")
    missed, scored = (game.do(f"roll crew security faces {face}").one(ev.Rolled) for face in (needed - 1, needed))
    assert (missed.outcome.passed, scored.outcome.passed) == (False, True)
    assert scored.chance == pytest.approx((11 - needed) / 10)
    assert (f"scoring from {needed}" in scored.formula) == (skill < 1)


def test_the_face_needed_never_passes_10():
    game = Game("d10").do("set crew security -4", "set crew morale -2", "roll crew security faces 10")
    assert game.one(ev.Rolled).scoring == "10 or over"


def test_a_crew_skill_below_zero_is_trained_back_at_once(rules):
    game = Game(rules).do("set crew security -3").given(training_pool=2).do("train crew security")
    assert (game.own.crew.skills["security"], game.state.training_pool) == (-2, 0)
    assert "-4" in game.refusal("set crew security -5")


def test_in_2d20_a_skill_below_zero_lowers_the_target_number():
    assert Game().do("set crew security -2", "roll crew security").one(ev.Rolled).scoring == "3 or under"


@pytest.mark.parametrize(("rule", "alone"), [("off", 6), ("on", 8)])
def test_by_table_rule_morale_counts_on_an_officers_own_roll_and_never_twice(rule, alone):
    game = Game("d10").do("set crew morale 2", "set crew health -1", f"set table morale-for-officers {rule}")
    lines = "roll ada engineering", "roll ada engineering assist crew repair"
    assert [len(game.do(line).one(ev.Rolled).outcome.dice) for line in lines] == [alone, 7]
