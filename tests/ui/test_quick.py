"""Single encounters from the home screen, one after another."""

import pytest

from bridge.system.folders import saves_folder


@pytest.fixture
def beaten(seated, rules):
    """A player at the debrief of a duel in which nobody lifted a finger."""
    player = seated()
    player.press(*("de" if rules == "d10" else "e"))
    player.click("A Matter of Honour")
    player.press("enter")
    player.whole = player.view.own
    player.press_until("-", lambda: not player.view.fighting)
    return player


def is_whole(player):
    ship = player.view.own
    return (any(ship.breaches.values()), ship.gauge("hull"), ship.crew, player.view.turn) == (
        False,
        player.whole.gauge("hull"),
        player.whole.crew,
        1,
    )


def test_a_defeat_says_why_and_enter_tries_again_with_a_whole_ship(beaten):
    assert beaten.view.battle.ending.cause[:25] in beaten.text
    assert ("TRY AGAIN" in beaten.text, "ON WITH THE VOYAGE" in beaten.text) == (True, False)
    beaten.press("enter")
    assert (beaten.view.fighting, beaten.view.battle.name, is_whole(beaten)) == (True, "matter-of-honour", True)


def test_the_next_encounter_has_a_whole_ship_too(beaten):
    beaten.press("escape", "e")
    beaten.click("Cold Wake")
    assert (beaten.view.battle.name, is_whole(beaten)) == ("cold-wake", True)


def test_home_keeps_the_dice_and_says_where_play_was_left(seated):
    player = seated()
    assert "D10" in player.press("e", "d", "d")
    player.click("Cold Wake")
    player.press("enter", "0")
    again = seated()
    assert ("DICE: D10" in again.text, "Cold Wake, round 1" in again.text) == (True, True)


@pytest.mark.parametrize("damage", ["", "7", '["d6"]', "[1, 2, 3, 4]", "\ud7ff{"])
def test_a_damaged_bookmark_is_passed_over(seated, damage):
    saves_folder().mkdir(parents=True, exist_ok=True)
    (saves_folder() / "bookmark.json").write_text(damage, encoding="utf-8")
    assert "DICE: 2D20" in seated().text
