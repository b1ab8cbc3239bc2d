"""Personal weapons' qualities, actions and NPC tiers in first edition. The officers have Security 5 and 12 Stress."""

import pytest

from bridge.model import events as ev
from bridge.readouts.voyage import roll_chance
from tests.support import Game

HIT = [9, 9]


@pytest.fixture
def game():
    cast = "npc Oru as soldier", "npc Krell as champion", "npc Sly as spy", "reveal Oru", "reveal Krell", "reveal Sly"
    return Game().do("set table referee gm", "scene Hold", *cast)


def harm(game):
    return [sum(amount for _, amount in each.terms) for each in game.all(ev.Wounded)]


def formula(game, line):
    return roll_chance(game.state, game.read(line)).formula


def test_a_disruptor_rifle_is_vicious(game):
    assert harm(game.do("attack Ada by Oru", dice=HIT, challenge=[2, 1, 5, 6])) == [7]


def test_a_weapon_is_harder_to_use_the_other_way(game):
    lines = "with knife", "with knife lethal", "with unarmed", "with unarmed lethal"
    assert ["Difficulty 2" in formula(game, f"attack Oru by Ada {line}") for line in lines] == [
        True,
        False,
        False,
        True,
    ]


def test_knockdown_floors_and_both_stay_in_reach_until_one_moves(game):
    game.do("attack Krell by Ada with bludgeon", dice=HIT, challenge=[5])
    assert "Difficulty 4 (2, +1 enemy in Reach, +1 target prone)" in formula(game, "attack Krell by Ada")
    assert "Difficulty 2" in formula(game.do("act stand by Krell", "act move by Krell"), "attack Krell by Ada")


def test_cover_is_rolled_as_resistance(game):
    game.do(
        "act cover 2 by Ada",
        "attack Ada by Krell with disruptor pistol",
        dice=HIT,
        challenge=[2] * 3 + [3] * 5 + [2, 1],
    )
    assert harm(game) == [3]


@pytest.mark.parametrize(("weapon", "rerolled"), [("hand", 1), ("phaser rifle", 2)])
def test_an_aimed_shot_rerolls_a_die_or_any_if_accurate(game, weapon, rerolled):
    game.do("act aim by Ada", f"attack Oru by Ada with {weapon}", dice=[19, 19, 9, 9])
    assert game.all(ev.Rolled)[-1].outcome.successes == rerolled
    assert not game.state.officers["Ada"].gauge("aimed")


@pytest.mark.parametrize(("quality", "done"), [("vicious", [4]), ("piercing", [5]), ("area", [3, 4])])
def test_a_charge_adds_a_quality(game, quality, done):
    assert harm(game.do(f"act charge {quality} by Ada", "attack Krell by Ada", dice=HIT, challenge=[2, 2, 5])) == done


def test_intense_makes_an_injury_dearer_to_avoid(game):
    game.do("act charge intense by Ada", "attack Krell by Ada", dice=HIT, challenge=[2, 2, 2, 5, 5])
    assert game.given(threat=5).do("avoid by Krell").state.pool("threat") == 1


def test_an_officer_can_pay_in_threat_and_recovering_lets_them_avoid_again(game):
    game.given(threat=0).do("attack Ada by Oru", dice=HIT, challenge=[2, 2, 1]).do("avoid threat", seat="Ada")
    assert (game.state.officers["Ada"].status, game.state.pool("threat")) == ("fit", 2)
    game.do("act recover by Ada step", "answer roll", "answer more", dice=[1, 9])
    assert (game.state.officers["Ada"].gauge("stress-taken"), game.state.scene.avoided) == (3, ())


def test_a_minor_npc_never_avoids_an_injury_and_a_notable_one_only_for_threat(game):
    for name in ("Oru", "Sly"):
        game.do(f"attack {name} by Ada", dice=HIT, challenge=[2, 2, 2])
    assert "minor NPC never" in game.refusal("avoid by Oru")
    assert "only for 2 Threat" in game.refusal("avoid complication by Sly")
    assert game.do("avoid by Sly").state.people["Sly"].status == "fit"


@pytest.mark.parametrize(("spend", "status"), [("done", "injured"), ("more", "fit")])
def test_first_aid_makes_stable_and_2_momentum_bring_back(game, spend, status):
    game.given(momentum=2).given_officer("Ada", status="injured")
    game.do("treat Ada by Mei step", "answer roll", f"answer {spend}", dice=[9])
    assert game.state.officers["Ada"].status == status


def test_a_guard_lasts_until_that_persons_next_turn(game):
    assert "+1 target guarded" in formula(game.do("act guard by Ada"), "attack Ada by Oru")
    assert "guarded" not in formula(game.do("attack Oru by Ada"), "attack Ada by Oru")


def test_direct_is_once_a_scene(game):
    game.do("fight Ada, Hob vs Oru", "act direct Hob by Ada")
    assert "Ada 10 + 2" in formula(game, "attack Oru by Hob")
    assert "already" in game.refusal("act direct Hob by Ada")
