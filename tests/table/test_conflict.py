"""Zones, weapons, taking an injury, persuasion, and gated and timed challenges."""

import pytest

from bridge.language.zones import read_zones, write_zones
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.sheets import Sidearm
from bridge.readouts.scene import occupants, range_between
from bridge.readouts.voyage import roll_chance
from tests.support import Game

DECK = "zones Dock, Hold (cover 2), Stairs, Bridge; Hold, Gantry"
EDITIONS = pytest.mark.parametrize("rules", ["2d20", "2d20-2e"])


def staged(rules, *orders):
    cast = "npc Oru as soldier", "npc Krell as champion", "reveal Oru", "reveal Krell"
    return Game(rules).do("set table referee gm", "scene Freighter", *cast, *orders)


def refused(game, line):
    with pytest.raises(Refusal) as refusal:
        game.do(line)
    return str(refusal.value)


def passing(rules):
    return [9] * 30 if rules == "d10" else [1, 1]


def test_range_follows_the_zones_and_a_blow_needs_the_same_one(rules):
    game = staged(rules, DECK, "set Krell zone Gantry", "fight Ada vs Oru, Krell")
    assert [range_between(game.state, "Ada", name) for name in ("Oru", "Krell")] == ["Extreme", "Long"]
    assert "Krell is in Gantry, at Long range" in refused(game, "attack Krell by Ada melee")
    assert "can move to Hold." in refused(game, "act move Gantry by Ada")
    game.do("act move Hold by Ada", "fight pass Ada", "act move Hold by Krell")
    assert occupants(game.state)["Hold"] == ["Ada", "Krell"]
    assert "Hold, beside Dock and Stairs and Gantry, cover 2: Ada, Krell" in game.read("zones")
    game.do("attack Ada by Krell melee step")
    assert game.state.calls


def test_places_end_with_the_scene_and_zones_can_be_staged(rules):
    game = staged(rules, DECK, "act move Hold by Ada", "stage Next", "in Next zones Lift, Hold", "scene Next")
    assert "Ada" in occupants(game.state)["Lift"]


@pytest.mark.parametrize("text", [DECK[6:], "A, B, C, A", "A, B; A, C; A, D (cover 1), B", "A"])
def test_zones_are_written_as_they_are_read(text):
    assert read_zones(write_zones(read_zones(text))) == read_zones(text)


@pytest.mark.parametrize(
    ("text", "why"), [("A, B; C, D", "No way leads to C"), ("A (cover 9)", "from 0 to 4"), ("A (dark)", "such as")]
)
def test_a_bad_map_is_refused(text, why):
    assert why in refused(staged("2d20"), f"zones {text}")


@EDITIONS
def test_a_zone_gives_its_cover_until_it_is_left(rules):
    game = staged(rules, DECK, "act move Hold by Ada")
    assert game.state.people["Ada"].gauge("cover") == 2
    assert bool(game.read("attack Ada by Oru").against) == (rules == "2d20-2e")
    assert not game.do("act move Stairs by Ada").state.people["Ada"].gauge("cover")


@pytest.mark.parametrize(("rules", "reached"), [("2d20", "Hold"), ("2d20-2e", "Stairs")])
def test_a_sprint_goes_as_far_as_it_can(rules, reached):
    game = staged(rules, DECK).do("act sprint Stairs by Ada", dice=[19, 19])
    assert game.state.people["Ada"].zone == reached


@EDITIONS
def test_lying_prone_is_no_help_at_close_range(rules):
    game = staged(rules, DECK, "act prone by Oru")
    assert "Difficulty 3" in roll_chance(game.state, game.read("attack Oru by Ada")).formula
    game.do("set Ada zone Bridge")
    assert "Difficulty 2" in roll_chance(game.state, game.read("attack Oru by Ada")).formula


@pytest.mark.parametrize(("zone", "struck"), [("Bridge", ["Oru", "Krell"]), ("Stairs", ["Oru"])])
def test_an_area_attack_stays_in_its_zone(zone, struck):
    game = staged("2d20", DECK, f"set Krell zone {zone}", "set Ada weapons Grenade 1 (area)")
    game.do("attack Oru by Ada", dice=[9, 9], challenge=[5, 3, 3, 3, 3, 3])
    assert [each.person.name for each in game.all(ev.Wounded)] == struck


def test_anyone_can_be_given_weapons(rules):
    game = staged(rules, "set Ada weapons Boarding axe 3 (melee); phaser rifle")
    axe, rifle = game.state.people["Ada"].sidearms
    assert (axe, rifle.name) == (Sidearm("Boarding axe", 3, True), "Phaser rifle")
    assert game.read("attack Oru by Ada").attack.weapon == axe
    assert "the qualities melee" in refused(game, "set Oru weapons Axe 3 (shiny)")
    assert "damage up to 20" in refused(game, "set Oru weapons Axe 21")
    assert not game.do("set Ada weapons none").state.people["Ada"].sidearms


@pytest.mark.parametrize(
    ("rules", "prices"),
    [("2d20", ["pays 2 Momentum", "adds 2 Threat", "takes a Complication"]), ("2d20-2e", ["takes 5 Stress"])],
)
def test_an_injury_lists_its_prices_and_taking_it_ends_the_fight(rules, prices):
    game = staged(rules, "fight Oru vs Ada").do("attack Ada by Oru", dice=[9, 9], challenge=[2] * 7)
    assert all(f"Ada {price}." in game.read("orders") for price in prices)
    assert game.state.scene.fight
    assert not game.do("avoid no by Ada").state.scene.fight
    assert "has no" in refused(game, "avoid by Ada")


def test_an_npc_can_be_made_at_another_tier():
    assert staged("2d20", "npc Major Tull as guard tier notable").state.people["Major Tull"].tier == "notable"


def test_first_editions_tools_ease_a_persuasion():
    game = staged("2d20", "act evidence Krell by Ada", "act persuade Krell by Ada step")
    assert roll_chance(game.state, game.state.calls[1].command).formula.count("Difficulty 1")
    game = staged("2d20").do("act deceive Krell by Ada", dice=[19, 19, 1, 1])
    assert not game.state.people["Krell"].gauge("lies")
    assert game.do("act deceive Krell by Ada", dice=[1, 1, 19, 19]).state.people["Krell"].gauge("lies") == 1


def test_a_gated_task_waits_and_time_runs_out(rules):
    game = staged(rules, "track Panel once", "track Core once after Panel", "track Door once after Core", "countdown 4")
    roll = "roll Ada security on" if rules == "d10" else "roll Ada control security on"
    assert "Core waits until Panel is done" in refused(game, f"{roll} Core")
    assert "wait for itself" in refused(game, "track Panel after Door")
    game.do(f"{roll} Panel", dice=passing(rules))
    assert (game.state.scene.tracks["Panel"].finished, game.state.scene.countdown) == (True, 2)
    game.do(f"{roll} Core", dice=passing(rules))
    assert "Time has run out" in refused(game, f"{roll} Door")
    game.do("countdown 1").do(f"{roll} Door", dice=passing(rules))
    assert game.state.scene.countdown is None


@EDITIONS
def test_a_failure_takes_time_and_a_complication_more(rules):
    game = staged(rules, "track Panel once", "countdown 9").do("roll Ada control security on Panel", dice=[19, 20])
    assert (game.state.scene.tracks["Panel"].finished, game.state.scene.countdown) == (False, 6)
