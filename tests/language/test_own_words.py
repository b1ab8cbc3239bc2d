"""A campaign is offered only its own game's orders and words."""

import re

import pytest

from bridge import language
from bridge.campaign import library
from bridge.language.verbs import verbs
from tests.support.game import Game

ONLY_2D20 = re.compile(
    r"momentum|threat(?!en)|determination|talent|challenge|complication|\bbuy|5cd|2d20|focus$", re.I | re.M
)
LACKING_IN_D10 = ["spend 1", "bank 1", "threat 1", "award Ada", "avoid", "talent Ada Steady"]


def all_offered(rules):
    game = Game(rules)
    known = verbs(rules)
    texts = [game.read(line) for line in ("help", "house", "status", "orders all", *(f"help {verb}" for verb in known))]
    for start in ("", "set table ", "help ", *(f"{verb} {rest}" for verb in known for rest in ("", "Ada "))):
        texts += language.complete(start, game.state, library, "gm")
    return "\n".join(texts)


def test_d10_is_offered_no_word_of_2d20():
    assert ONLY_2D20.findall(all_offered("d10")) == []


def test_2d20_is_offered_its_own_words_and_no_house_rule_of_d10():
    offered = all_offered("2d20")
    assert {"momentum", "threat", "determination", "talent", "challenge", "buy"} <= set(ONLY_2D20.findall(offered))
    assert "knockout" in offered and "success-from" not in offered


@pytest.mark.parametrize("line", LACKING_IN_D10)
def test_an_order_that_the_game_lacks_is_refused_as_such(line):
    assert f"d10 pools have no such order as `{line.split()[0]}`" in Game("d10").refusal(line)


@pytest.mark.parametrize("who", ["Ada", "crew"])
def test_training_is_counted_in_dice_only_where_ratings_are_dice(who):
    assert re.search("[0-9]d of [0-9]+d", Game("d10").read(f"training {who}"))
    assert not re.search(r"[0-9]d\b", Game("2d20").read(f"training {who}"))
