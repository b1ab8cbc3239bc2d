"""Every screen, with its help, shows only the campaign's own game's words."""

from tests.support.words import foreign_words
from tests.ui.player import line_with

SIZE = (160, 50)
TABLE = ("set table referee gm", "scene Hold", "npc Oru as soldier", "reveal Oru", "track Cut the lock")


def toured(player, keys):
    shown = []
    for key in keys:
        shown += [player.press(key), player.press("?")]
        player.press("escape")
    # Labels are drawn in capitals.
    return [*shown, *(text.title() for text in shown if "HELP" not in text)]


def test_in_a_fight(rules, campaign, seated):
    player = seated(campaign("matter-of-honour", rules, ("auto round",)), size=SIZE)
    assert foreign_words(rules, toured(player, "1236")) == {}


def test_in_port(rules, in_port):
    player = in_port(rules, "drill", size=SIZE)
    shown = toured(player, "23456")
    player.press("2")
    shown += [player.press("right") for _ in range(5)]
    assert any("ODDS ON A USUAL TASK" in text for text in shown)
    assert foreign_words(rules, shown) == {}


def test_at_a_table(rules, in_port):
    player = in_port(rules, *TABLE, "attack Oru by Vashti", seat="gm", size=SIZE)
    assert foreign_words(rules, toured(player, "78")) == {}


def test_a_persons_damage_is_not_called_work(in_port):
    player = in_port("2d20", *TABLE, "attack Oru by Vashti faces 3,3", seat="gm", size=SIZE)
    assert line_with(player.press("7"), "DMG")


def test_one_key_offers_a_focus_only_where_none_applies(campaign, seated):
    player = seated(campaign("matter-of-honour", orders=("fire step",)), size=SIZE)
    assert "Use the Focus" not in player.text
    player.press("escape")
    player.order("fire by Maru step")
    assert "Use the Focus" in player.text
    player.press("F")
    assert player.view.pending.command.boost.speciality == player.view.officers["Keth Maru"].specialities[0]
