"""Prompts ask only what matters, and the log says each thing once and truly."""

from bridge.model import events as ev
from bridge.model.sheets import Weapon
from bridge.model.vessel import Effect
from bridge.resolver import prompt
from bridge.story import tell
from tests.support import Game, plain_ship


def log(game):
    return [line.text for event in game.events if (line := tell(event, game.state))]


def labels(game):
    return {choice.key: choice.label for choice in prompt(game.state).choices}


def versatile():
    weapons = (Weapon("Gun", "bank", qualities={"versatile": 2}),)
    return Game("d10", ship=plain_ship("d10", weapons=weapons)).fight()


def test_a_hit_on_lowered_shields_does_not_count_them(game):
    game.given_ship("Foe", effects={"lowered": Effect()}).act("fire banks", dice=[9, 9], challenge=[2] * 3)
    assert "Plover hits Foe for 2: its shields are down." in log(game)


def test_a_bonus_names_its_source_and_like_spends_are_one_line():
    game = versatile().do("fire step", "answer roll", dice=[10, 10])
    assert prompt(game.state).text.endswith("To spend: 2 earned, 1 from Versatile.")
    assert prompt(game.state).choices[0].cost == "3 bonus effects"
    assert log(game.do("answer"))[0] == "Tam spends 3 bonus effects (1 from Versatile): +2 damage x3."
    assert dict(game.one(ev.Struck).terms)["bonus effect"] == 6


def test_like_breaches_are_one_line():
    game = Game("d10").fight().given_ship("Foe", shields=0).act("fire banks", dice=[9] * 5)
    assert game.foe.breaches == {"communications": 2}
    assert [line for line in log(game) if "reach" in line] == [
        "2 breaches on Foe: Communications, now damaged (hull damage)."
    ]


def test_a_ship_that_is_out_is_not_drained():
    game = versatile().given_ship("Foe", shields=0, hull=3, power=2).act("fire", "drain", dice=[9])
    assert (game.foe.status, game.foe.gauge("power")) == ("disabled", 2)


def test_a_full_pool_is_not_offered_more(game):
    game.given(momentum=5).do("rally step", "answer roll", dice=[1, 5])
    assert labels(game)["done"] == "Bank 1 Momentum and go on (pool full: 2 lost)"
    assert labels(game.given(momentum=6))["done"] == "Go on (pool full: 3 lost)"


def test_a_failure_asks_once_and_its_spends_stay_within_reach(game):
    failed = game.do("scan step", "answer roll").state
    assert game.do("answer keep").state.pending is None
    game.state = failed
    assert game.do("answer spend", "answer determined-again").state.battle.extra.actor == "Sif"


def test_an_order_with_nothing_to_choose_rolls_at_once_unless_a_gm_may_adjust_it():
    def last_to_act(referee):
        game = Game("d10").given_house(referee=referee).fight()
        for name in ("Ada", "Tam", "Sif", "Eno", "Mei"):
            game.turn_of("crew").do(f"pass by {name}")
        return game.turn_of("crew").do("evade step")

    assert last_to_act("computer").all(ev.Rolled)
    assert last_to_act("gm").state.pending.step == "dice"


def test_a_roll_says_which_faces_score(game):
    assert game.act("fire banks").one(ev.Rolled).scoring == "15 or under; ship 13"
    assert Game("d10").fight().act("fire banks").one(ev.Rolled).scoring == "5 or over"


def test_a_roll_with_nothing_to_beat_gives_its_mean():
    game = Game("d10").do("drill")
    detail = tell(game.one(ev.Rolled), game.state).detail
    assert "target" not in detail and detail.endswith("; 3 successes on average")


def test_a_house_rule_is_told_as_one():
    assert log(Game().do("set table dice-a-mission 1")) == ["House rule: dice a mission is now 1."]
