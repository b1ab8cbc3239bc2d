"""Rolls, names and text as people type them."""

import pytest

from bridge.model import events as ev
from tests.support import Game


@pytest.fixture
def game():
    return Game("d10", crew={"science": 1}).given_officer("Ada", specialities=("Stellar drift",), rank="Captain")


@pytest.mark.parametrize(
    ("line", "formula"),
    [
        ("roll ada operations -1d", "3d (Operations 4 - 1), target 1"),
        ("roll ada operations +1d - 2d", "3d (Operations 4 + 1 - 2), target 1"),
        ("roll 5d-1", "4d, target 1"),
        ("roll 1d -3d", "1d, scoring from 8, target 1"),
        ("roll ada science stellar drift", "3d (Science 2 + Stellar drift 1), target 1"),
        ("roll ada science subskill", "3d (Science 2 + subskill 1), target 1"),
        (
            "roll ada science + ship sensors + crew science",
            "6d (Science 2 + ship Sensors 3 + crew Science 1), target 1",
        ),
        ("roll ada science assist hob", "4d (Science 2 + Hob Science 2), target 1"),
        ("roll ada science for Calm the envoy target 2", "2d (Science 2), target 2"),
    ],
)
def test_a_pool_is_the_sum_that_was_typed(game, line, formula):
    assert game.do(line).one(ev.Rolled).formula == formula


def test_quotation_marks_inside_text_stay(game):
    game.do('roll 4d for Ask "why"', 'scene The "Tellun"', 'trait Marked "hostile"')
    assert game.one(ev.Rolled).title == 'Ask "why"'
    assert (game.state.scene.title, game.state.scene.traits) == ('The "Tellun"', ('Marked "hostile"',))


@pytest.mark.parametrize(("typed", "name"), [("zoe", "Zoë Lark"), ('"Captain Ada"', "Ada"), ("helm", "Hob")])
def test_an_officer_is_found_without_accents_by_rank_or_by_station(game, typed, name):
    assert game.do("recruit Zoë Lark").read(f"get {typed} name") == name


def test_an_enemy_cannot_do_the_crews_work(rules):
    game = Game(rules).given_house(referee="gm").do("engage impound").turn_of("enemy")
    assert "not an order for" in game.refusal("work")


def test_a_gm_who_takes_over_starts_with_two_threat_a_player():
    assert Game("2d20").do("set table referee gm").state.pool("threat") == 12
    assert Game("2d20").do("set table threat 3", "set table referee gm").state.pool("threat") == 3


def test_a_missions_end_takes_one_momentum():
    assert Game("2d20").given(momentum=6).do("mission end").state.pool("momentum") == 5


def test_the_log_says_which_house_rules_were_adopted(game, tmp_path):
    (tmp_path / "h.toml").write_text("officer-wait = 2\nhealing = false\ncrew-wait = 6\n")
    assert game.do(f"adopt {tmp_path / 'h.toml'}").one(ev.Edited).value == "officer-wait 2; healing off"


def test_auto_between_fights_steps_only_when_told_to(shell):
    shell.out("new", "c")
    assert "auto next" in shell.error("do", "c", "auto")
    before = shell.json("show", "c")
    shell.out("do", "c", "auto next")
    assert shell.json("show", "c") != before
