"""The crew: its ranges, its grade, and how it rolls."""

import pytest

from bridge.model.commands import Boost
from bridge.model.sheets import CREW_SKILLS
from bridge.model.voyage import Trial
from bridge.rules.registry import rule_set
from bridge.rules.sheets import even_crew
from bridge.rulesets.d20.sheets import crew_roller


def with_total(game, dice):
    return game.set("crew", **{skill: dice // 9 + (place < dice % 9) for place, skill in enumerate(CREW_SKILLS)})


def check(game, **trial):
    return (
        rule_set(game.rules)
        .voyage.trial(game.state, game.state.captain, Trial("engineering", **trial), Boost())[0]
        .check
    )


@pytest.mark.parametrize(("field", "low", "high"), [("morale", -2, 2), ("health", -3, 0), ("combat", -4, 4)])
def test_ranges(game, field, low, high):
    for value in (low, high):
        assert game.set("crew", **{field: value}).get("crew", field) == value
    for value in (low - 1, high + 1):
        assert f"from {low} to {high}" in game.refusal(f"set crew {field} {value}")


def test_there_are_nine_skills(game):
    words = "engineering operations science medical repair security combat diplomacy intelligence"
    assert list(game.own.crew.skills) == words.split()


@pytest.mark.parametrize(
    ("dice", "grade"),
    [(0, "average"), (7, "average"), (8, "good"), (15, "good"), (16, "superior"), (24, "superior"), (25, "elite")],
)
def test_the_grade_follows_the_total(game, dice, grade):
    assert with_total(game, dice).get("crew", "grade") == grade


def test_a_house_may_move_the_grades(game):
    assert with_total(game, 7).set("table", grades="2,4,6").get("crew", "grade") == "elite"


def test_d10_morale_and_health_are_dice_only_where_the_crew_takes_part(d10):
    d10.set("crew", repair=2, morale=2, health=-1)
    assert (check(d10, crew="repair").dice, check(d10, crew="repair").shift) == (6 + 2 + 2 - 1, 0)
    assert check(d10).dice == 6


def test_d10_morale_and_health_are_successes_by_table_rule(d10):
    pool = check(d10.set("crew", repair=2, morale=2, health=-1).given_house(morale_as_successes=True), crew="repair")
    assert (pool.dice, pool.shift) == (8, 1)


@pytest.mark.parametrize(("dice", "published"), [(1, (8, 1)), (2, (9, 2)), (3, (10, 3)), (4, (11, 4))])
def test_2d20_crews_are_the_published_ones(dice, published):
    roller = crew_roller(even_crew(dice), "science")
    assert (*roller.numbers, roller.focus) == (*published, True)


def test_2d20_morale_and_health_move_the_crews_number_and_not_an_officers(d20):
    task = check(d20.set("crew", repair=2, morale=1, health=-3), crew="repair")
    assert sum(task.helpers[0].numbers) == 9 + 2 + 1 - 3
    assert sum(task.leader.numbers) == 10 + 4


def test_the_crew_stands_an_empty_station(game):
    offer = game.do("retire Tam").fight().offer("fire Foe")
    assert not offer.barred and offer.order.actor not in game.state.officers


def test_a_retired_officer_hands_on_projects_and_leaves_the_plan(game):
    game.do("plan Eno science", "project weapons by Eno", "retire Eno", "turn")
    assert not game.state.plan and game.state.projects["weapons"].officer in game.state.officers


def test_a_renamed_officer_keeps_goals_and_projects(game):
    game.do("plan Eno science", "project weapons by Eno", "set Eno name Una", "turn")
    assert (game.state.plan[0].who, game.state.projects["weapons"].officer) == ("Una", "Una")
