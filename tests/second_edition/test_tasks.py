"""Tasks, traits and extended tasks."""

import json
from fractions import Fraction

import pytest
from icepool import d20

from bridge.model import events as ev
from bridge.model.dice import Check, Roller
from bridge.model.scenario import ExtendedTask
from bridge.rulesets.second_edition.dice import odds
from tests.support import Game

TASK = "2d20-2e --attribute 10 --department 4 "


def rolled(game):
    outcome = game.all(ev.Rolled)[-1].outcome
    return outcome.successes, outcome.passed, outcome.earned, outcome.mishaps


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (TASK + "--difficulty 2 --focus --faces 12,3", (3, True, 1, 0)),
        (TASK + "--difficulty 3 --determination --faces 15", (2, False, 0, 0)),
        (TASK + "--difficulty 3 --determination --dice 3 --faces 15,14", (3, True, 0, 0)),
        ("2d20-2e --attribute 9 --discipline 3 --difficulty 2 --assist 10+3 10+3 --faces 11,19,13,20", (2, True, 0, 1)),
        (TASK + "--against 10+3 --faces 5,15,5,14", (1, True, 0, 0)),
        (TASK + "--against 10+3 --modifier 1 --faces 5,15,5,14", (1, False, 0, 0)),
    ],
)
def test_roll(shell, options, expected):
    shown = json.loads(shell.out("roll", *options.split(), "--json"))
    assert (shown["successes"], shown["success"], shown["momentum"], shown["complications"]) == expected


def test_a_defender_gains_the_shortfall(shell, scene):
    line = "roll 2d20-2e --attribute 9 --department 4 --against 10+3 --faces 13,17,5,12 --json"
    shown = json.loads(shell.out(*line.split()))
    assert (shown["success"], shown["against"], shown["against_momentum"]) == (False, 2, 1)
    assert scene.do("roll Krell control security vs Ada control conn", dice=[13, 17, 5, 12]).state.pool("momentum") == 1


def test_determination_sets_a_die_of_the_pool(scene):
    assert rolled(scene.do("roll Ada control engineering difficulty 3 determination faces 15")) == (2, False, 0, 0)
    scene.given(momentum=6).do("roll Hob control engineering determination buy 3 faces 15,15,15,15")
    assert len(scene.one(ev.Rolled).outcome.dice) == 5


def test_determination_re_rolls_only_the_poor_dice_by_default(scene):
    scene.do("call Ada control engineering difficulty 2", "answer roll", dice=[5, 18])
    assert [die.face for die in scene.do("answer determination", dice=[9, 9]).one(ev.Rolled).outcome.dice] == [5, 9]


@pytest.mark.parametrize(
    ("helpers", "momentum", "counts", "pools"),
    [
        ("assist Hob", 2, False, (2, 0)),
        ("assist Hob assist Tam", 2, False, (1, 0)),
        ("assist Hob assist Tam assist Sif", 1, False, (0, 1)),
        ("assist Hob assist ship sensors science", 2, False, (2, 0)),
        ("assist Hob assist ship sensors science", 2, True, (1, 0)),
    ],
)
def test_helpers_after_the_first_cost_1(scene, helpers, momentum, counts, pools):
    scene.given(momentum=momentum).given_house(ship_counts_as_helper=counts).do(f"roll Ada control conn {helpers}")
    assert (scene.state.pool("momentum"), scene.state.pool("threat")) == pools


def test_a_rerouted_system_shows_a_1_and_doubles_complications(game):
    game.given_officer("Tam", ratings=game.state.officers["Tam"].ratings | {"security": 4}).act("reroute weapons")
    assert rolled(game.act("fire banks", dice=[9, 20])) == (3, True, 1, 2)
    assert not game.own.gauge("power") and "rerouted" not in game.own.effects


def test_determination_borrows_a_talent_for_the_scene(scene):
    scene.do("spend determination by Ada for Cautious (Conn)").given(momentum=1)
    assert len(scene.do("roll Ada control conn buy 1").all(ev.Rolled)) == 2
    assert scene.do("scene end").state.officers["Ada"].talents == ()


def scores(target, critical=1):
    return d20.map(lambda face: 2 if face <= critical else int(face <= target))


def side(target, dice, sure=0, help=0):
    return (dice @ scores(target, 4) + sure).map(lambda own: own + help if own else 0)


@pytest.mark.parametrize("sure", [0, 2])
@pytest.mark.parametrize("surges", [False, True])
@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (1, 0), (-1, 0), (0, 1), (2, -1)])
def test_opposed_odds_match_icepool(sure, surges, ours, theirs):
    defence = Check(Roller((9, 4), True), theirs, 3, helpers=(Roller((8, 2)),))
    found = odds(Check(Roller((10, 4), True), ours, 2, sure, against=defence, surges=surges))
    needed = side(13, 3, help=scores(10)).map(lambda scored: max(0, max(0, scored - theirs) + ours))
    expected = (side(14, 2, sure, 2 if surges else 0) >= needed).probability(True)
    assert Fraction(found.passes, found.outcomes) == expected
    assert Fraction(found.mishaps, found.outcomes) == 1 - Fraction(19, 20) ** 2


def test_the_odds_command_counts_the_set_die_in_the_pool(shell):
    shown = json.loads(shell.out("odds", *TASK.split(), "--difficulty", "4", "--focus", "--determination", "--json"))
    assert shown["success"] == pytest.approx(float((side(14, 1, 2) >= 4).probability(True)))


def needed(game, line):
    return game.do(line).all(ev.Rolled)[0].outcome.needed


def test_a_trait_counts_for_its_potency(scene):
    scene.do("trait Smoke potency 2", "trait Handholds")
    assert needed(scene, "roll Ada control conn difficulty 1 hindered smoke") == 3
    assert needed(scene, "roll Ada control conn difficulty 1 hindered smoke helped hand") == 2
    assert "only once" in scene.refusal("roll Ada control conn helped smoke helped smoke")
    assert "Smoke (Potency 2)" in scene.read("status")
    assert "from 1 to 9" in scene.refusal("trait Smoke potency 10")


def test_a_task_or_a_spend_changes_a_trait(scene):
    scene.do("act create by Ada for Smoke", "act create by Hob for Smoke", dice=[5] * 4)
    assert scene.state.scene.potency_of("Smoke") == 2
    scene.do("act weaken by Ada for smoke", dice=[5, 5])
    assert scene.state.scene.potency_of("Smoke") == 1
    scene.do("call Ada control conn difficulty 0", "answer roll", "answer weaken Smoke", dice=[5, 5])
    assert scene.state.scene.traits == ()


def test_first_edition_takes_the_word_potency_as_text():
    assert Game().do("trait Smoke potency 2").state.scene.traits == ("Smoke potency 2",)


def worked(scene, *spends, dice=(5, 5)):
    scene.do("call Eno control engineering on Relay", "answer roll", dice=dice)
    scene.do(*(["answer keep"] if any(call.step == "reroll" for call in scene.state.calls.values()) else []))
    scene.do(*(f"answer {spend}" for spend in spends))
    scene.do(*(["answer done"] if scene.state.calls else []))
    track = scene.state.scene.tracks["Relay"]
    return track.work, track.breakthroughs


def test_impact_fills_a_track_with_breakthroughs_at_half_and_three_quarters(scene):
    scene.do("track Relay length 12 resistance 1 difficulty 2").given(momentum=2)
    assert [worked(scene), worked(scene, "more"), worked(scene)] == [(3, 0), (7, 1), (10, 2)]
    assert needed(scene, "roll Eno control engineering on Relay") == 0
    assert scene.state.scene.tracks["Relay"].finished


@pytest.mark.parametrize(("spend", "next_pass"), [("soften", 10), ("press", 11)])
def test_a_breakthrough_can_be_traded(scene, spend, next_pass):
    scene.do("track Relay length 12 resistance 1 difficulty 2")
    worked(scene)
    worked(scene, spend)
    assert needed(scene, "roll Eno control engineering on Relay") == 2
    assert worked(scene)[0] == next_pass


def test_a_complication_lowers_impact_but_not_below_1(scene):
    scene.do("track Relay length 30 difficulty 1")
    assert worked(scene, dice=(5, 20)) == (3, 0) and not scene.state.calls
    assert worked(scene.do("track Relay resistance 9")) == (4, 0)


@pytest.mark.parametrize(("work", "magnitude", "length"), [(12, 2, 8), (4, 3, 9), (20, 2, 10)])
def test_a_first_edition_task_converts_and_the_ships_department_can_count(work, magnitude, length):
    game = Game("2d20-2e").fight(tasks=(ExtendedTask("Survey", "science", work, magnitude),))
    track = game.act("work", dice=[5, 5]).state.battle.tracks["Survey"]
    assert (track.task.work, track.work) == (length, 5)
