"""A GM's own battles: blank or prepared, rated, and ended only by the GM."""

import json

import pytest

from bridge.model import events as ev
from bridge.views import view_for
from tests.support import Game

AMBUSH = (
    "battle Ambush large start C3: The beacon was bait.",
    "in ambush place Pike as corsair at E3 crew 3",
    "in ambush place Shrike as corsair at F2 hidden",
    "in ambush place Heron as dart at G1 round 2",
    "in ambush place Tern as dart at G2 reserve",
    "in ambush terrain debris D4, D5",
    "in ambush goal Find who set the trap: defeat Shrike",
)


@pytest.fixture
def table(rules):
    return Game(rules).do("set table referee gm")


@pytest.fixture
def run(shell, rules):
    shell.out("new", "c", "--rules", rules, "--gm", "--seed", 1)
    return lambda *orders: shell.out("do", "c", *orders)


def test_a_blank_battle_has_no_plot_and_lasts_until_the_gm_ends_it(table):
    table.do("engage blank")
    assert (len(table.state.vessels), table.state.battle.goals, table.all(ev.Narrated)) == (1, (), [])
    table.do("place Pike as corsair at D1", "set Pike status destroyed").end_round()
    assert table.state.fighting
    assert table.do("end win").state.battle.ending.result == "win"


def test_a_battle_with_no_goal_suggests_a_win_whenever_no_enemy_is_left(table):
    table.do("battle Trap", "in trap place Pike as corsair at D1", "in trap place Carp as dart at D2 reserve")
    assert not table.do("engage trap", "set Pike status destroyed").state.battle.script.suggested
    assert table.do("reveal Carp", "set Carp status disabled").state.battle.script.suggested.kind == "disabling"
    assert not table.do("place Eel as dart at D1").state.battle.script.suggested
    assert table.do("set Eel status destroyed", "end").state.battle.ending.result == "win"


def test_only_the_gm_can_engage_a_battle_that_only_a_gm_could_end(rules):
    assert "Only the GM" in Game(rules).refusal("engage blank", "solo")


def test_a_scenario_only_suggests_its_ending(table):
    table.do("engage matter-of-honour", "place Second as corsair at D1")
    first = list(table.state.vessels)[1]
    table.do(f'set "{first}" status destroyed')
    assert table.state.fighting
    assert table.one(ev.EndingSuggested).secret
    assert view_for(table.state, "Ada").battle.script.suggested is None
    assert not table.end_round().all(ev.EndingSuggested)
    assert table.do("end").state.battle.ending.result == "win"


def test_the_gm_can_overrule_the_suggestion_or_play_past_the_last_round(table):
    table.do("battle Brief rounds 1", "engage brief").end_round()
    assert (table.state.battle.round, table.state.battle.script.suggested.kind) == (2, "timeout")
    assert table.do("end loss").state.battle.ending.kind == "called"


def test_with_the_ship_out_of_it_the_battle_waits_for_the_gms_word(table):
    table.do("engage blank", "place Pike as corsair at D1", "surrender")
    assert table.state.fighting
    for seat in ("gm", "Ada"):
        for told in (table.refusal("pass", seat), table.read("orders", seat), table.read("status", seat)):
            assert "out of the fight" in told and "`end`" in told and "Your turn" not in told
    assert table.do("end draw").state.battle.ending.result == "draw"


def test_the_computer_takes_up_an_ending_that_the_gm_left(table):
    table.do("engage blank", "place Pike as corsair at D1", "goal : defeat pike", "set Pike status destroyed")
    assert table.do("set table referee computer").state.battle.ending.result == "win"


def test_a_prepared_battle_is_secret_and_begins_as_it_was_prepared(table):
    before = view_for(table.state, "Ada")
    assert all(event.secret for event in table.do(*AMBUSH).events)
    assert view_for(table.state, "Ada") == before
    assert "Type all of" in table.refusal("engage amb")
    state = table.do("engage ambush").state
    assert (state.battle.radius, len(state.battle.terrain), state.battles) == (3, 2, {})
    assert list(state.battle.script.reserves) == ["Heron", "Tern"]
    seen = repr(view_for(state, "Ada"))
    assert "Pike" in seen
    assert not any(name in seen for name in ("Shrike", "Heron", "Tern"))
    assert list(table.end_round().state.battle.script.reserves) == ["Tern"]
    assert "Tern" in table.do("reveal tern").state.vessels


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("battle Ambush small", "no zone"),
        ("in ambush dismiss shrike", "needs Shrike"),
        ("in ambush terrain nebula Z9", "no zone"),
        ("in ambush goal : reach Z9", "no zone"),
        ("in ambush place Ada as dart at A1", "taken"),
        ("in ambush goal met 1", "under way"),
        ("battle blank", "taken"),
        ("stage Ambush", "taken"),
    ],
)
def test_a_prepared_battle_is_never_left_unplayable(order, reason):
    assert reason in Game().do(*AMBUSH).refusal(order)


def test_goals_and_terrain_change_during_a_battle(table):
    table.do("engage blank", "goal Get the envoy aboard", "terrain nebula C3 C4", "terrain clear C4", "goal met 1")
    assert (len(table.state.battle.terrain), table.state.battle.script.suggested.result) == (1, "win")
    assert table.do("goal open 1").state.battle.script.suggested is None
    assert table.do("goal drop 1").state.battle.goals == ()


def test_a_ships_crew_and_turns_can_be_read_and_its_crew_set(table):
    table.do("engage blank", "place Pike as corsair at D1 crew 4")
    assert table.read("get Pike crew") == "4"
    assert table.do("set Pike crew 1").read("get Pike crew") == "1"
    assert f"{table.end_round().state.vessels['Pike'].turns} turn" in table.read("status")


def test_the_autopilot_stops_in_a_battle_that_nobody_ends(run, shell):
    run("engage blank", "autopilot all")
    assert json.loads(shell.out("show", "c", "--json"))["encounter"]["round"] <= 3


def test_a_rating_tells_a_skirmish_from_a_massacre_and_changes_nothing(run, monkeypatch):
    monkeypatch.setattr("bridge.pilots.rating._MOST_RUNS", 10)
    cruisers = (f"in doom place C{number} as blade-cruiser at C3 crew 4 zealot" for number in range(5))
    run("battle Gnat", "in gnat place Gnat as dart at C3 crew 0 zealot", "battle Doom", *cruisers)
    before = run("status", "wings")
    assert run("rate gnat").startswith("Easy")
    assert run("rate doom").startswith(("Very hard", "Nearly hopeless"))
    assert run("status", "wings") == before
