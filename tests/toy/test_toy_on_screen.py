"""The console plays a rule set from outside the product, by keys, and in that game's own words."""

import re

import pytest

from bridge.model.notebook import Notebook
from bridge.ui.dialogs.palette import entries
from tests.toy.test_toy import assert_native
from tests.ui.conftest import campaign, full_colour_and_fixed_dice, seated  # noqa: F401


@pytest.fixture(params=[(120, 36), (80, 24)], ids=["120x36", "80x24"])
def player(request, seated, campaign):  # noqa: F811
    return seated(campaign("impound", "toy", ["set ship timbers-now 5"]), size=request.param)


def test_its_own_order_has_its_own_key_and_mends_the_gauge_that_is_drawn(player):
    assert re.search(r"TIMBERS\W+5\b", player.text)
    assert "Caulk the seams" in player.press("2")
    assert "sixes" in player.press("K")
    player.press("escape")
    player.press_until("enter", lambda: player.view.own.gauge("timbers") > 5)
    assert re.search(rf"TIMBERS\W+{player.view.own.gauge('timbers')}\b", player.press("1"))


def test_every_screen_and_its_help_are_in_its_own_words(player):
    for screen in "123456":
        assert_native(player.press(screen))
        for key in ("?", "f2"):
            assert_native(player.press(key))
            for _ in range(3):
                assert_native(player.press("pagedown"))
            player.run(player.app.close_dialogs())
    assert_native("\n".join(f"{each.title} {each.about}" for each in entries(player.app, Notebook())))


def test_a_fight_is_played_to_its_end_and_an_officer_rolls(player):
    while player.view.fighting:
        assert_native(player.press("enter"))
        assert not player.notice
    assert_native(player.press("escape", "3", "e"))
    assert "WITS" in player.text.upper()
    assert "sixes" in player.press("escape", "enter")
    assert_native(player.press("enter"))
