import pytest

from bridge.model.voyage import Aim
from bridge.readouts import voyage
from tests.ui.player import line_with

HELM = "Suvi Okoro"


def test_enter_drills_when_the_pool_is_empty_and_then_spends(in_port, rules):
    player = in_port(rules, size=(80, 24))
    assert f"MEAN {voyage.per_drill(player.view):.1f}" in player.press("4")
    player.press("enter")
    pool = player.view.training_pool
    assert (player.view.drilled, pool > 0) == (1, True)
    player.press("enter")
    assert player.view.training_pool == max(0, pool - 2)


def test_a_die_that_is_paid_for_is_shown_on_its_way_until_it_lands(in_port, rules):
    player = in_port(rules, "set table pool 9")
    player.press("4")
    player.click("OKORO")
    place = [step.skill for step in voyage.steps(player.view, HELM)].index("science")
    assert "0 + 4 of 4" in player.press(*["down"] * place)
    assert "turn 4" in line_with(player.press("enter"), "Okoro: Science")
    player.press("w", "w", "w")
    assert player.view.officers[HELM].ratings["science"] == 3


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_the_limit_that_bars_a_step_is_named(in_port, rules, size):
    player = in_port(rules, "set crew engineering 4", "set table pool 9", size=size)
    assert ("4d limit" if rules == "d10" else "4 limit") in player.press("4")
    player.press("enter")
    assert ("limit of 4" in player.notice, player.view.training_pool) == (True, 9)


def test_the_planner_sets_a_goal_that_the_turns_then_pay_for(in_port, rules):
    player = in_port(rules)
    goal = Aim("crew", "engineering", 3)
    assert f"about {voyage.estimate(player.view, goal).turns} turns" in player.press("4", "+")
    player.press("p", "down", "p")
    assert player.view.plan == (goal, Aim("crew", "operations", 2))
    player.press("p")
    assert player.view.plan[1] == goal
    player.press("x", "w", "w")
    assert (player.view.plan, list(player.view.own.crew.lessons)) == ((goal,), ["engineering"])


def test_an_officers_seat_trains_only_that_officer(in_port, rules):
    player = in_port(rules, "set table pool 2", seat=HELM)
    player.press("4", "right", "enter")
    assert player.view.requests and player.view.training_pool == 2
    player.press("left", "enter")
    assert player.view.officers[HELM].lessons


def test_a_click_moves_to_the_other_list_and_a_second_pays(in_port, rules):
    player = in_port(rules, "set table pool 1")
    captain = next(iter(player.view.officers))
    player.press("4")
    player.click("TACTICS" if rules == "d10" else "COMMAND")
    assert (player.app.station.who, player.view.training_pool) == (captain, 1)
    skill = next(step.skill for step in voyage.steps(player.view, captain) if not step.barred)
    player.press_until(
        "down", lambda: f"toward {skill.title()}" in player.text or f"for {skill.title()}" in player.text, most=12
    )
    player.click("▸")
    assert list(player.view.officers[captain].lessons) == [skill]


def test_the_planners_goal_stays_after_it_is_planned(in_port):
    player = in_port("d10")
    player.press("4", "+", "p", "p")
    assert player.view.plan == (Aim("crew", "engineering", 3),)


def test_the_selection_survives_a_change_of_size(in_port):
    player = in_port("2d20")
    player.press("4", "right", "down")
    player.run(player.pilot.resize_terminal(80, 24))
    assert "ENGINEERING 2 → 3" in player.press("down")
