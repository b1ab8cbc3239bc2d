"""Values and Directives, supporting characters, and what a mission's end brings."""

import pytest

from bridge import resolver
from bridge.model import events as ev
from bridge.model.growth import ValueUse
from bridge.model.scene import Scene
from bridge.readouts import character
from bridge.views import view_for
from tests.support import Game

DUTY, TRUTH = "Duty before comfort", "The truth will out"
ROLL = "roll hob reason science determination"


def table_for(rules):
    game = Game(rules).given_house(referee="gm")
    return game.given_officer("Hob", values=(DUTY, TRUTH), specialities=("Chess",), rank="Ensign")


@pytest.fixture(params=["2d20", "2d20-2e"])
def table(request):
    return table_for(request.param)


@pytest.fixture
def first():
    return table_for("2d20")


@pytest.fixture
def second():
    return table_for("2d20-2e")


def hob(game):
    return game.state.officers["Hob"]


def uses(game):
    return hob(game).growth.this_mission.uses


def a_mission_on(game, value):
    return game.do(f"{ROLL} value {value}", seat="Hob", dice=[2, 2]).do("mission end")


# Values and Directives


def test_determination_is_spent_on_the_value_that_is_named(table):
    table.do(f"{ROLL} value truth", seat="Hob")
    assert TRUTH in table.one(ev.GaugeSpent).note
    assert uses(table) == (ValueUse(TRUTH),)


def test_the_value_waits_with_a_called_roll_and_goes_with_a_reroll(table):
    table.given_officer("Hob", determination=2).do("directive Hold fire", "call hob reason science difficulty 4")
    table.do("answer determination value duty", "answer roll", seat="Hob", dice=[19, 19])
    table.do("answer determination value hold", seat="Hob")
    assert uses(table) == (ValueUse(DUTY), ValueUse("Hold fire"))


def test_a_roll_is_not_stuck_when_its_directive_is_withdrawn(table):
    table.do("directive Hold fire", "call hob reason science", "answer determination value hold", "directive drop hold")
    assert not table.do("autopilot hob").state.calls


def test_a_ships_order_names_its_value(table):
    table.given_officer("Tam", values=("Strike first", "Never twice")).fight().do(
        "fire banks determination value never"
    )
    assert table.state.officers["Tam"].growth.this_mission.uses == (ValueUse("Never twice"),)


def test_an_order_that_names_no_value_still_works_and_invents_none(table):
    table.do(f"{ROLL} for the value of duty", seat="Hob")
    assert table.all(ev.Rolled)[0].title == "the value of duty"
    assert uses(table) == (ValueUse(""),)


def test_only_a_gms_table_is_asked_or_recorded(table):
    command = table.read(ROLL)
    assert character.values_to_ask(view_for(table.state, "Hob"), command) == (DUTY, TRUTH)
    table.given_house(referee="computer")
    assert not character.values_to_ask(view_for(table.state, "solo"), command)
    assert not uses(table.do(command, seat="solo"))


def test_a_talent_that_costs_determination_asks_for_its_value(table):
    view = view_for(table.do("talent hob Spirit of Discovery").state, "Hob")
    assert character.values_to_ask(view, table.read("use hob spirit")) == (DUTY, TRUTH)
    assert uses(table.do("use hob spirit value truth", seat="Hob")) == (ValueUse(TRUTH),)


def test_a_talent_on_anothers_roll_does_not_call_on_the_rollers_value(table):
    table.given_officer("Tam", values=("Strike first",)).do("talent tam Follow My Lead")
    table.do(f"{ROLL} value duty talent follow")
    assert uses(table) == (ValueUse(DUTY),)
    assert table.state.officers["Tam"].growth.this_mission.uses == (ValueUse("Strike first"),)


def test_another_officers_value_is_refused(table):
    table.given_officer("Tam", values=("Strike first",))
    assert "Value or Directive" in table.refusal(f"{ROLL} value strike")


def test_a_complication_from_a_value_gives_determination_and_a_trait(table):
    table.do("value complication duty for Left behind", seat="Hob")
    assert (hob(table).gauge("determination"), table.state.scene.traits) == (2, ("Left behind",))


def test_a_challenged_value_is_crossed_out_until_it_is_rewritten_after_the_mission(table):
    table.do("value challenge duty", seat="Hob")
    assert hob(table).gauge("determination") == 2
    assert f"{DUTY} (crossed out)" in table.read("sheet hob")
    assert "already" in table.refusal("value challenge truth", "Hob")
    assert "no milestone" in table.refusal("advance value People first replacing duty", "Hob")
    table.do("mission end")
    assert "crossed out" in table.refusal(f"{ROLL} value duty", "Hob")
    table.do("advance value People first replacing duty", f"{ROLL} value people", seat="Hob")
    assert hob(table).values == ("People first", TRUTH)
    assert len(hob(table).growth.owed) == 1


def test_directives_last_for_their_mission(rules):
    game = table_for(rules).do("directive Drop the cargo", "directive Hold fire", "directive drop hold")
    assert "Directive: Drop the cargo" in game.read("status", "Hob")
    assert not game.do("mission end").state.directives
    assert "Directives: Drop the cargo\n" in game.read("debrief", "Hob") + "\n"


# Supporting characters


def test_a_supporting_character_has_the_printed_ratings(table):
    table.do("support Pike as science species Andorian plus daring focuses Botany, Maps", seat="Hob")
    pike = table.state.officers["Pike"]
    assert sum(pike.ratings.values()) == 67
    assert [pike.ratings[word] for word in ("reason", "daring", "science", "engineering")] == [11, 9, 4, 3]
    assert (pike.lent_to, pike.specialities, pike.gauge("determination")) == ("Hob", ("Botany", "Maps"), 0)


def test_crew_support_is_paid_once_a_mission_for_each(rules):
    game = table_for(rules).do("set ship scale 2", "scene Bay", "support Pike as helm", "support Quill as medical")
    assert "has 0 left" in game.refusal("support Roe as helm", "Hob")
    game.do("scene Cave")
    assert "Pike" not in game.state.officers
    assert game.do("support pike", seat="Tam").state.officers["Pike"].lent_to == "Tam"
    game.do("mission end", "support pike")
    assert character.crew_support(view_for(game.state, "gm")) == (1, 2)


def test_crew_support_can_be_set(table):
    assert "0 left" in table.do("set ship crew-support 0").refusal("support Pike as helm")


def test_a_supervisor_costs_two_and_only_in_second_edition(first, second):
    order = "support Pike as helm supervisor value Steady hands"
    assert "no supervisors" in first.refusal(order)
    assert (second.do(order).state.support_spent, second.state.officers["Pike"].gauge("determination")) == (2, 1)


def test_each_return_brings_one_improvement(table):
    table.do("support Pike as helm by hob", "support pike off", "support pike by hob")
    assert "no milestone" in table.refusal("advance fitness by pike", "Hob")
    table.do("mission end", "support pike by hob").do("advance fitness by pike", seat="Hob")
    assert table.state.officers["Pike"].ratings["fitness"] == 9
    table.do("mission end", "support pike by hob")
    assert table.refusal("advance daring by pike", "Hob")
    assert table.do("advance value Fly true by pike", seat="Hob").state.officers["Pike"].values == ("Fly true",)


def test_a_name_is_kept_for_one_who_is_away_until_they_are_dismissed(table):
    assert "taken" in table.do("support Pike as helm", "support pike off").refusal("recruit Pike")
    assert not table.do("dismiss pike", "recruit Pike").state.supporting


def test_a_player_cannot_drop_a_roll_by_sending_its_roller_off(table):
    table.do("support Pike as helm by hob", "call pike reason science")
    assert "roll to finish" in table.refusal("support pike off", "Hob")


def test_only_those_in_the_scene_are_offered_as_helpers(table):
    def helpers():
        [asked] = resolver.prompts_for(view_for(table.do("call hob reason science").state, "Hob"), "Hob")
        return {each.key.removeprefix("assist:") for each in asked.choices if each.key.startswith("assist:")}

    table.do("scene Cave", "support Pike as helm", "present hob, tam, pike")
    assert helpers() == {"Tam", "Pike"}
    table.do("scene Bridge")
    assert helpers() == table.state.officers.keys() - {"Hob", "Pike"} > {"Tam"}


# Milestones


def test_a_normal_milestone_moves_a_discipline_point(first):
    a_mission_on(first.do("set hob conn 2", "set hob science 3", "set hob medicine 1"), "duty")
    assert not first.state.officers["Tam"].growth.owed
    assert "no lower than 1" in first.refusal("advance science from medicine", "Hob")
    assert "No milestone" in first.refusal("advance science", "Hob")
    first.do("advance science from conn", seat="Hob")
    assert (hob(first).ratings["science"], hob(first).ratings["conn"], hob(first).growth.owed) == (4, 1, ())


def test_two_spotlights_make_an_arc_and_then_three(first):
    first.do(*["milestone hob spotlight"] * 5)
    assert [place for place, each in enumerate(hob(first).growth.owed) if each == "arc"] == [2, 6]


def test_an_arc_can_go_to_the_ship_or_to_a_working_talent(table):
    was = table.own.sheet.ratings["sensors"]
    table.do("milestone hob arc", "milestone hob arc").do(
        "advance ship sensors", "advance ship talent Ablative Armor", seat="Hob"
    )
    assert table.own.sheet.ratings["sensors"] == was + 1
    assert [(each.name, each.is_text) for each in table.own.sheet.talents] == [("Ablative Armor", False)]


def test_linked_logs_earn_a_milestone_and_then_an_arc(second):
    earned = [
        hob(a_mission_on(second, value)).growth.last_mission.milestones for value in ("duty", "truth", "duty", "duty")
    ]
    assert earned == [("adjustment",), ("adjustment",), ("adjustment", "milestone"), ("adjustment", "arc")]


def test_recalling_a_log_gives_determination_once_a_mission(second):
    a_mission_on(second, "duty")
    assert [hob(second.do(f"{ROLL} value duty")).gauge("determination") for _ in range(2)] == [1, 0]


def test_a_milestone_raises_each_attribute_once(second):
    second.do("set hob daring 8", "milestone hob milestone", "milestone hob milestone", "advance daring by hob")
    assert "as often as" in second.refusal("advance daring by hob")


def test_the_next_mission_does_not_open_in_the_last_ones_scene(table):
    table.do("scene Hold").do("trait Dark").do("npc Oru as guard").do("reveal Oru").do("bank 3").do("mission end")
    assert (table.state.scene, table.state.pool("momentum")) == (Scene(), 2)
    assert "Oru" in table.state.wings[""].cast


# Reputation


def test_second_edition_reputation_earns_acclaim_which_buys_a_promotion(second):
    second.do("reputation hob good 4 bad 1", dice=[2, 9, 11, 20])
    assert (second.one(ev.Rolled).outcome.successes, hob(second).growth.acclaim) == (3, 2)
    assert "already" in second.refusal("reputation hob good 4")
    assert "takes 3 Acclaim" in second.refusal("reputation hob spend promotion")
    second.do("mission end").do("reputation hob good 1", dice=[3]).do("reputation hob spend promotion")
    assert (hob(second).rank, hob(second).growth.acclaim) == ("Lieutenant Junior Grade", 1)


def test_reprimands_widen_their_own_range(second):
    assert hob(second.do("reputation hob good 2 bad 1", dice=[19, 20])).growth.reprimands == 2
    assert hob(second.do("mission end").do("reputation hob good 2 bad 1", dice=[17, 18])).growth.reprimands == 4
    assert second.do("reputation spend fall", seat="Hob").read("get hob reputation") == "2"


@pytest.mark.parametrize(("faces", "after"), [([3, 10, 9], "11"), ([3, 11, 20], "6")])
def test_first_edition_reputation_rises_and_falls(first, faces, after):
    assert first.do("reputation hob good 3 bad 2", dice=faces).read("get hob reputation") == after
