"""Momentum, Threat, Determination, helpers, Talents and Complications."""

import pytest

from bridge.model import events as ev
from bridge.model.dice import Roller
from bridge.model.sheets import Crew, Weapon
from bridge.model.talents import Adjustment, Talent
from bridge.resolver import prompt
from tests.support import Game, plain_ship


def choices(game):
    return [choice.key for choice in prompt(game.state).choices if not choice.barred]


@pytest.mark.parametrize(
    ("buying", "dice", "momentum", "threat"),
    [
        ("buy 1", 3, 5, 0),
        ("buy 2", 4, 3, 0),
        ("buy 3", 5, 0, 0),
        ("buy 3 threat", 5, 6, 6),
        ("buy 3 threat 2", 5, 2, 2),
    ],
)
def test_dice_cost_one_then_two_then_three_in_any_mix(game, buying, dice, momentum, threat):
    game.given(momentum=6).act(f"rally {buying}")
    assert (len(game.one(ev.Rolled).outcome.dice), game.state.pool("momentum"), game.state.pool("threat")) == (
        dice,
        momentum,
        threat,
    )


@pytest.mark.parametrize("buying", ["buy 4 threat", "buy 3 threat determination"])
def test_there_is_no_sixth_die(game, buying):
    assert "at most five dice" in game.refusal(f"rally {buying}")


def test_momentum_that_is_not_there_buys_nothing(game):
    assert "takes 3 Momentum and the pool has 2" in game.given(momentum=2).refusal("rally buy 2")


@pytest.mark.parametrize("score", [2, 1])
def test_determination_adds_a_sure_die_that_raises_no_price_and_calls_on_a_value(game, score):
    game.given_house(determination_score=score).given_officer("Ada", values=("Hold fast",))
    game.act("rally buy 1 threat determination")
    assert (game.one(ev.Rolled).outcome.successes, game.state.pool("threat")) == (score, 1)
    assert game.one(ev.GaugeSpent).note.endswith('"Hold fast"')
    assert "no Determination" in game.end_round().refusal("rally determination")


@pytest.mark.parametrize("first", [[19, 19], [1, 20]])
def test_determination_rerolls_a_pool_that_failed_or_went_wrong(game, first):
    game.do("power step", "answer roll", dice=first).do("answer determination", dice=[5, 6])
    assert [die.face for die in game.one(ev.Rolled).outcome.dice] == [5, 6]
    assert (game.state.rolls, game.state.officers["Eno"].gauge("determination")) == (1, 0)


@pytest.mark.parametrize(("spend", "harder", "momentum"), [("again", 1, 0), ("determined-again", 0, 2)])
def test_a_second_task(game, spend, harder, momentum):
    game.act("rally", spend, dice=[1])
    assert (game.state.battle.side, game.state.pool("momentum")) == ("crew", momentum)
    assert game.offer("advantage").setup.check.difficulty == 2 + harder + 1  # Command is used again.


@pytest.mark.parametrize(("spend", "momentum"), [("advantage", 0), ("determined-advantage", 2)])
def test_creating_an_advantage(game, spend, momentum):
    game.act("rally", spend, dice=[1])
    assert ("advantage" in game.own.effects, game.state.pool("momentum")) == (True, momentum)


def test_two_momentum_keep_the_initiative(game):
    game.act("rally", "initiative", dice=[1])
    assert (game.state.battle.side, game.state.pool("momentum")) == ("crew", 0)


def test_one_momentum_asks_a_question(game):
    game.act("scan", "read", dice=[1, 5])
    assert "read" in game.state.vessels["Foe"].effects and game.state.pool("momentum") == 0


def test_the_pool_holds_six_and_loses_one_as_the_scene_ends(game):
    assert game.given(momentum=5).act("rally", dice=[1, 1]).state.pool("momentum") == 6
    assert game.given_ship("Foe", power=0).act("escape 1").state.pool("momentum") == 5


def test_bonus_momentum_is_spent_first_and_never_banked():
    game = Game(ship=plain_ship("2d20", weapons=(Weapon("Gun", "bank", qualities={"versatile": 2}),))).fight()
    assert game.act("fire gun", "damage", dice=[1, 5]).state.pool("momentum") == 1
    game.end_round().given(momentum=0).do("fire gun step", "answer roll", "answer spend")
    assert "damage" not in choices(game) and game.state.pending.bonus == 0


def test_enemies_pay_from_threat_and_bank_to_it(game):
    assert "1 Threat" in game.offer("fire tubes", "enemy").barred
    assert game.given(threat=5).act("fire tubes buy 2", side="enemy").state.pool("threat") == 5 - 1 - 3
    assert game.act("sweep", side="enemy", dice=[1, 1, 1]).state.pool("threat") == 1 + 6
    assert game.state.pool("momentum") == 0


def test_a_scenario_limits_the_threat_spent_in_a_round():
    game = Game().fight(threat=9, threat_per_round=3).act("sweep buy 2", side="enemy")
    assert game.offer("evade buy 1", "enemy").barred
    assert not game.end_round().offer("evade buy 1", "enemy").barred


def test_a_helper_rolls_one_die_outside_the_five_and_gives_up_their_turn(game):
    game.given_officer("Sif", specialities=("Targeting",)).act("fire banks buy 3 threat assist Sif")
    assert [die.owner for die in game.one(ev.Rolled).outcome.dice] == [""] * 5 + ["Sif", "ship"]
    assert "Sif has acted" in game.turn_of("crew").refusal("sweep by Sif")
    assert "At most 2" in game.refusal("power assist Ada assist Hob assist Mei")


def test_a_focus_applies_where_it_fits(game):
    game.given_officer("Tam", specialities=("Phaser gunnery",))
    assert [game.offer(line).setup.check.leader.focus for line in ("fire banks", "modulate")] == [True, False]


@pytest.mark.parametrize(("skill", "morale", "health", "attribute"), [(1, 0, 0, 8), (4, 0, 0, 11), (2, 1, -2, 8)])
def test_the_crew_stands_an_empty_station(game, skill, morale, health, attribute):
    game.given_ship(crew=Crew({"combat": skill}, morale, health))
    assert game.offer("fire banks").setup.check.leader == Roller((10, 5))
    offer = game.given_officer("Tam", status="injured").offer("fire banks")
    assert (offer.order.actor, offer.setup.check.leader) == ("Tactical crew", Roller((attribute, skill), True))


def test_any_roll_takes_adjustments(game):
    offer = game.offer("fire banks free 1 buy 1 threat harder 2 challenge 1 bonus 2 using daring conn")
    setup = offer.setup
    assert (setup.check.dice, offer.cost.get("threat", 0), setup.check.difficulty) == (4, 1, 4)
    assert (setup.effort, setup.bonus, setup.check.leader) == (9, 2, Roller((11, 3)))


def test_a_talent_is_a_stored_adjustment_that_can_be_toggled(game):
    game.given_officer("Tam", talents=(Talent("Steady", orders=("fire",), adjustment=Adjustment(free_dice=1)),))
    lines = ("fire banks", "fire banks talent steady", "modulate", "modulate talent steady")
    assert [game.offer(line).setup.check.dice for line in lines] == [3, 2, 2, 3]
    assert "Steady" in game.act("fire banks").one(ev.Rolled).formula


def test_a_reroll_takes_the_chosen_dice(game):
    game.do("power rerolls 1 step", "answer roll", dice=[18, 19])
    assert "up to 1" in game.refusal("answer reroll 1,2")
    assert [die.face for die in game.do("answer reroll 1", dice=[2, 3]).one(ev.Rolled).outcome.dice] == [2, 19]


def test_with_no_gm_each_complication_does_something(game):
    game.act("fire banks", dice=[20, 19, 20])
    assert len(game.all(ev.MishapStruck)) == 2
    assert game.own.jolted or game.own.effects or game.own.gauge("power") < 7 or game.state.pool("threat")


@pytest.mark.parametrize(("side", "threat"), [("crew", 5), ("enemy", 1)])
def test_a_gm_settles_a_complication_and_may_take_two_threat(game, side, threat):
    game.given_house(referee="gm").given(threat=3).act("sweep", side=side, dice=[20])
    assert game.state.pending.owner == "gm"
    assert "GM" in game.refusal("answer threat", seat="Sif")
    assert game.do("answer threat").state.pool("threat") == threat


@pytest.mark.parametrize(
    ("line", "choice", "happened"),
    [
        ("rally", "setback", lambda game: game.offer("power").setup.check.difficulty == 3),
        ("evade", "exposed", lambda game: game.offer("fire banks", "enemy").setup.check.difficulty == 1),
        ("fire banks", "jolt", lambda game: game.own.jolted == ("weapons",)),
        ("power", "drain", lambda game: game.own.gauge("power") == 7),
        ("power", "injury", lambda game: game.state.officers["Eno"].status == "injured"),
        ("power", "core", lambda game: game.own.effects["core-breach"].amount == 0),
        ("brace", "casualties", lambda game: game.own.crew.health == -1),
    ],
)
def test_what_complications_do(game, line, choice, happened):
    game.given_house(referee="gm").given_ship(breaches={"engines": 2}).act(line, dice=[20])
    assert happened(game.do(f"answer {choice}"))
