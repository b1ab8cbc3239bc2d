"""Prices, limits and waits, each at its boundary."""

import pytest

from bridge.model import events as ev
from bridge.model.sheets import CREW_SKILLS, Lesson
from bridge.model.voyage import Aim
from bridge.rules.voyage.plan import estimate
from bridge.rulesets.d10.sheets import STATS
from tests.support import family
from tests.voyage.kit import HIT, TEACHING

UNIT = {"2d20": "", "d10": "d"}


def cost(game, order):
    before = game.state.training_pool
    return before - game.do(order).state.training_pool


def spread(game, who, skills, dice):
    count = len(skills)
    return game.set(who, **{skill: dice // count + (place < dice % count) for place, skill in enumerate(skills)})


@pytest.mark.parametrize(("level", "price"), list(enumerate([2, 2, 1, 1, 1, 2, 4, 7, 12, 18, 25], -4)))
def test_d10_prices(d10, level, price):
    assert cost(d10.school().set("Hob", science=level), "train Hob science") == price


@pytest.mark.parametrize(("level", "price"), list(enumerate([1, 2, 4, 7, 12])))
def test_2d20_disciplines_cost_the_same(d20, level, price):
    assert cost(d20.school().set("Hob", science=level), "train Hob science") == price


@pytest.mark.parametrize(
    ("skill", "level", "price"),
    [("health", -3, 2), ("health", -2, 1), ("morale", -2, 1), ("morale", -1, 1), ("combat", 0, 1), ("combat", 3, 7)],
)
def test_the_crews_prices(game, skill, level, price):
    assert cost(game.school().set("crew", **{skill: level}), f"train crew {skill}") == price


def test_2d20_attributes_are_not_trained(d20):
    assert "daring" in d20.school().refusal("train Hob daring")


@pytest.mark.parametrize("spirit", ["morale", "health"])
def test_spirit_is_lifted_at_once_to_0_and_no_further(game, spirit):
    game.school().set("crew", gained=2, **{spirit: -2}).do(f"train crew {spirit}", f"train crew {spirit}")
    assert (game.get("crew", spirit), game.own.crew.gained, game.own.crew.lessons) == (0, 2, {})
    assert "0 and no further" in game.refusal(f"train crew {spirit}")


def test_a_step_from_below_zero_lands_at_once_past_every_limit(d10):
    d10.school().set("ship", facilities=0).set("Ada", training=-4).set("Hob", science=-1, gained=2)
    d10.given_house(officer_total_limit=1).do("train Hob science")
    assert (d10.get("Hob", "science"), d10.get("Hob", "gained")) == (0, 2)


def test_part_payment_is_kept_and_counts_toward_the_mission_of_the_last(game):
    game.school().set("Hob", science=3).given(training_pool=5).do("train Hob science")
    assert (game.get("Hob", "science-paid"), game.get("Hob", "gained"), game.state.training_pool) == (5, 0, 0)
    assert "empty" in game.refusal("train Hob science")
    game.do("turn 4", "mission end").given(training_pool=5)
    assert cost(game, "train Hob science") == 2
    assert game.get("Hob", "gained") == 1


def test_an_officers_die_lands_three_turns_later(game):
    game.school().set("Hob", science=1).do("train Hob science", "turn 2")
    assert game.get("Hob", "science") == 1
    assert "one at a time" in game.refusal("train Hob science")
    assert game.do("turn").get("Hob", "science") == 2
    assert game.state.officers["Hob"].record[-1] == "Turn 4: Trained Science to 2"


@pytest.mark.parametrize(("turns", "landed"), [(5, 0), (6, 1), (40, 1)])
def test_a_crew_die_lands_at_a_missions_end_six_turns_later(game, turns, landed):
    game.school().do("train crew combat", f"turn {turns}")
    assert game.get("crew", "combat") == 0
    assert game.do("mission end").get("crew", "combat") == landed
    assert game.do("turn", "mission end").get("crew", "combat") == 1


def test_a_crew_skill_stops_at_4(game):
    game.school().set("crew", combat=3, repair=4).do("train crew combat")
    assert f"limit of 4{UNIT[family(game.rules)]} " in game.refusal("train crew repair")


def test_the_crew_stops_at_30_with_dice_on_their_way(game):
    spread(game.school(), "crew", CREW_SKILLS, 29).do("train crew intelligence")
    assert f"limit of 30{UNIT[family(game.rules)]} " in game.refusal("train crew diplomacy")


@pytest.mark.parametrize("who", ["Ada", "Hob"])
def test_an_officers_skill_stops_at_7_or_a_discipline_at_5(game, who):
    most = {"d10": 7, "2d20": 5}[family(game.rules)]
    game.school().set(who, science=most - 1, engineering=most).do(f"train {who} science")
    assert f"limit of {most}{UNIT[family(game.rules)]} " in game.refusal(f"train {who} engineering")


@pytest.mark.parametrize(("who", "most"), [("Hob", 65), ("Ada", 70)])
def test_an_officer_stops_at_65_and_the_captain_at_70(d10, who, most):
    spread(d10.school(), who, STATS, most - 1).do(f"train {who} training")
    assert f"{most}d" in d10.refusal(f"train {who} intelligence")


@pytest.mark.parametrize("who", ["Ada", "Hob"])
def test_two_dice_a_mission(game, who):
    game.school().do(f"train {who} science", f"train {who} command", "turn 3")
    assert "two dice a mission" in game.refusal(f"train {who} science")
    game.do("train Tam science", "mission end", f"train {who} science")


def test_the_crew_gains_two_dice_a_mission_only_when_the_computer_referees(game):
    game.school().do("train crew combat", "train crew repair")
    assert "two dice a mission" in game.refusal("train crew science")
    game.set("table", referee="gm").do("train crew science")


def test_the_ceiling_is_the_captains_teaching_with_facilities_and_bonuses(game):
    game.school().set("ship", facilities=1).set("Ada", **{TEACHING[family(game.rules)]: 2})
    game.set("Hob", science=2, engineering=3).set("crew", combat=3).do("train Hob science")
    assert f"ceiling of 3{UNIT[family(game.rules)]} " in game.refusal("train Hob engineering")
    assert f"ceiling of 3{UNIT[family(game.rules)]} " in game.refusal("train crew combat")
    game.do("fit Training simulator", "train Hob engineering", "train crew combat")
    assert game.get("ship", "facilities") == 2


def test_a_captain_needs_a_facility_to_raise_their_own_teaching(game):
    order = f"train Ada {TEACHING[family(game.rules)]}"
    assert "ceiling" in game.school().set("ship", facilities=0).refusal(order)
    game.set("ship", facilities=1).do(order)


@pytest.mark.parametrize(
    ("skill", "taught_by"),
    [("repair", {"d10": "engineering", "2d20": "engineering"}), ("combat", {"d10": "tactics", "2d20": "security"})],
)
def test_by_table_rule_the_ceiling_uses_the_skill_being_taught(game, skill, taught_by):
    game.school().given_house(ceiling_by_skill=True).set("ship", facilities=0).set("crew", **{skill: 1})
    assert f"ceiling of 1{UNIT[family(game.rules)]} " in game.set("Ada", **{taught_by[family(game.rules)]: 1}).refusal(
        f"train crew {skill}"
    )
    game.set("Ada", **{taught_by[family(game.rules)]: 2}).do(f"train crew {skill}")


def test_the_dead_do_not_train(game):
    assert "dead" in game.school().given_officer("Hob", status="dead").refusal("train Hob science")


def test_a_gm_enters_part_payment_and_a_die_on_its_way(game):
    game.school().set("Hob", science=3, science_paid=6, command_due=3).set("crew", combat_due=1)
    assert cost(game, "train Hob science") == 1
    command = game.get("Hob", "command")
    assert game.do("turn 2", "mission end").get("Hob", "command") == command + 1
    assert game.get("crew", "combat") == 1


def test_d10_drill(d10):
    d10.set("ship", facilities=2).set("crew", morale=2, health=-1).do("drill", dice=[10, 5, 5, 1])
    assert (len(d10.roll.dice), d10.state.training_pool) == (4 + 2 + 2 - 1, 3)


@pytest.mark.parametrize(("facilities", "dice"), [(0, 2), (1, 3), (3, 5), (4, 5)])
def test_2d20_drill_is_presence_and_command_with_a_die_a_facility(d20, facilities, dice):
    d20.set("ship", facilities=facilities).do("drill", dice=[11, 1, 12, 20])
    assert (len(d20.roll.dice), d20.state.training_pool) == (dice, 3)
    assert (d20.state.pool("momentum"), d20.state.pool("threat")) == (0, 0)


def test_a_drill_takes_real_dice(game):
    count = len(game.do("drill").roll.dice)
    game.do("turn", f"drill faces {','.join([str(HIT[family(game.rules)])] * count)}")
    assert game.state.training_pool == count and game.one(ev.Rolled).typed


def test_one_drill_a_turn_by_a_captain_on_duty(game):
    assert "one drill a turn" in game.do("drill").refusal("drill")
    game.do("turn", "drill", "turn")
    assert "captain" in game.given_officer("Ada", status="injured").refusal("drill")


def test_drills_stop_filling_the_pool_at_30_unless_a_gm_referees(game):
    hits = [HIT[family(game.rules)]] * 3
    assert game.given(training_pool=29).do("drill", "turn", dice=hits).state.training_pool == 30
    assert "30" in game.refusal("drill")
    assert game.set("table", referee="gm").do("drill", dice=hits).state.training_pool == 33


@pytest.mark.parametrize("order", ["turn", "drill", "mission end", "train Hob science", "refit"])
def test_the_voyage_waits_for_the_encounter(game, order):
    assert "encounter is over" in game.fight().refusal(order)


def test_a_plan_drills_and_pays_each_turn_until_it_is_done(game):
    game.quiet().set("Hob", science=0).do("plan Hob science 2", "turn 8", dice=[HIT[family(game.rules)]] * 99)
    assert (game.get("Hob", "science"), game.state.plan) == (2, ())
    assert not game.do("turn").all(ev.Drilled)


def test_a_plan_passes_over_a_goal_that_must_wait(game):
    game.school().set("Hob", gained=2).do("plan Hob science", "plan Tam science", "turn")
    assert (game.state.officers["Hob"].lessons, game.state.officers["Tam"].lessons) == ({}, {"science": Lesson(due=4)})


def test_a_goal_past_a_lasting_limit_is_refused(game):
    assert f"limit of 4{UNIT[family(game.rules)]} " in game.school().refusal("plan crew combat 5")


def test_the_planner_agrees_with_play_when_the_pool_is_full(game):
    guess = estimate(game.school().set("Hob", science=1).state, Aim("Hob", "science", 3))
    assert (guess.turns, guess.successes) == (6, 6)
    assert game.do("plan Hob science 3", "turn 5").get("Hob", "science") == 2
    assert game.do("turn").get("Hob", "science") == 3
