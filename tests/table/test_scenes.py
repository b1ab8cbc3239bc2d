"""Scenes, and the GM's hand in an encounter."""

import msgspec
import pytest

from bridge.campaign import replies
from bridge.model import events as ev
from bridge.views import may_see, view_for
from tests.support import FOE, Game, family


def known_to(game, seat, events=()):
    return msgspec.json.encode([view_for(game.state, seat), [e for e in events if may_see(e, seat)]]).decode()


def test_a_staged_scene_is_secret_until_it_opens(table):
    table.do("stage Vault: It is empty.", "in vault trait Pitch-black", "in vault npc Keeper as guard count 2")
    assert "Keeper" in known_to(table, "gm")
    assert not any(word in known_to(table, "Ada", table.events) for word in ("Vault", "empty", "Pitch-black", "Keeper"))
    scene = view_for(table.do("scene vault").state, "Ada").scene
    assert (scene.text, scene.traits, list(scene.cast)) == ("It is empty.", ("Pitch-black",), ["Keeper 1", "Keeper 2"])
    assert not table.state.wings


def test_a_near_miss_does_not_open_a_staged_scene(table):
    table.do("stage Bridge ambush")
    assert "Type all of" in table.refusal("scene Bridge")
    assert table.do("scene Bridge: All quiet.").state.scene.title == "Bridge"


def test_a_scene_takes_one_momentum_with_it_and_gives_stress_back(table):
    table.given(momentum=3).do("scene One", "set ada stress-now 2", "trait Fire")
    assert table.state.pool("momentum") == 3
    state = table.do("scene Two").state
    assert (state.pool("momentum"), state.officers["Ada"].gauge("stress-taken"), state.scene.traits) == (2, 0, ())


def test_pools_and_determination(table):
    table.given(momentum=2).do("spend 2 for a lead", "spend determination for Cover", seat="Ada")
    table.do("ask bank 1", "ask threat 3", seat="Ada").do("grant", "grant")
    assert (table.state.pool("momentum"), table.state.pool("threat"), table.state.scene.traits) == (1, 3, ("Cover",))
    assert "the pool has 3" in table.refusal("spend 4 threat")
    assert table.do(*["award ada"] * 3).state.officers["Ada"].gauge("determination") == 3
    assert "the most" in table.refusal("award ada")


def test_d10_has_no_pools_to_spend(d10_table):
    assert "no such order" in d10_table.refusal("bank 1")


def test_a_whisper_reaches_its_two_ends_and_the_gm(table):
    said = table.do("whisper hob  it is  a trap", seat="Ada").one(ev.Said)
    assert said.text == "it is  a trap"
    assert [seat for seat in ("gm", "Ada", "Hob", "Tam", "solo", "viewer") if may_see(said, seat)] == [
        "gm",
        "Ada",
        "Hob",
    ]


def test_a_ship_added_hidden_is_unknown_to_the_crew_until_it_is_revealed(rules):
    game = Game(rules).given_house(referee="gm").fight()
    events = game.do("place Lurker as corsair at A1 hidden zealot", "set lurker zone C3").events
    events += game.do("sweep", dice=[1, 1, 1] if family(rules) == "2d20" else [10] * 9).events + game.end_round().events
    assert "Lurker" not in known_to(game, "Ada", events)
    assert "Lurker" in view_for(game.do("reveal lurker").state, "Ada").vessels
    assert "Lurker" not in view_for(game.do("hide lurker").state, "Ada").vessels


def test_a_hidden_ship_that_fires_is_seen(table):
    table.fight().do("hide foe").turn_of("enemy").do("fire banks")
    assert not table.foe.hidden and not table.foe.veiled


def test_goals_follow_the_gms_changes(table):
    table.fight().do("place Second as corsair at A1", "set foe status surrendered")
    assert table.state.fighting
    assert table.do("dismiss second", "end").state.battle.ending.result == "win"


def test_the_gm_ends_an_encounter_even_in_the_middle_of_a_roll(table):
    table.fight().do("fire banks step").do("end draw")
    assert (table.state.battle.ending.result, table.state.pending) == ("draw", None)


@pytest.mark.parametrize(("referee", "switch", "plays"), [("gm", "on", True), ("computer", "off", False)])
def test_the_gm_takes_over_a_ship_or_leaves_it_to_the_computer(rules, referee, switch, plays):
    game = Game(rules).given_house(referee=referee).fight().do("pass")
    assert bool(replies.play_on(game.state).events) != plays
    assert bool(replies.play_on(game.do(f"autopilot {FOE} {switch}").state).events) == plays


def test_a_poll_is_counted_and_its_winner_carried_out(table):
    table.fight().do("poll What now? | :fire banks | :evade | Run | 30s", seat="Ada")
    assert [option.text for option in table.state.poll.options][1:] == ["Evasive action", "Run"]
    assert "still voting" in table.refusal("poll accept", seat="Ada")
    assert "tied" in table.do("poll count 4,4,1").refusal("poll accept", seat="Ada")
    assert "most votes" in table.refusal("poll accept 3", seat="Ada")
    assert (table.do("poll accept 2", seat="Ada").one(ev.OrderGiven).actor, table.state.poll) == ("Hob", None)


@pytest.mark.parametrize("option", [":set ada reason 1", ":fire banks at Lurker", ":undo", ":ram Nobody"])
def test_a_poll_offers_only_what_the_crew_could_order(table, option):
    table.fight().do("place Lurker as corsair at A1 hidden")
    assert table.refusal(f"poll Well? | Wait | {option}")
    assert not table.state.poll


def test_an_npc_in_the_scene_shows_their_numbers_and_not_their_motives(table):
    table.do("npc Vask as spy", "set vask values Serves the enemy", "reveal vask")
    assert table.read("get vask security", seat="Ada") == "4"
    assert "Serves" not in known_to(table, "Ada")


def test_a_namesake_never_reads_what_was_whispered_to_the_officer_before_them(shell):
    shell.out("new", "c")
    shell.out("do", "c", "recruit Vek", "whisper vek first", "retire vek", "recruit Vek", "whisper vek second")
    log = shell.out("log", "c", "--as", "Vek")
    assert "second" in log and "first" not in log
