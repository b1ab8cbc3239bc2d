"""Keys in a decision, and what the dice panel and the order list say."""

import pytest

from bridge.model import events as ev
from bridge.model.dice import Die, Outcome
from bridge.readouts import every_order
from bridge.ui.config.keymap import default_keys
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.state.beats import Beat
from tests.ui.player import line_with

DUEL = "matter-of-honour"
ORDER_KEYS = [keys[0] for name, keys in default_keys(every_order().values()).items() if name.startswith("order.")]


def determination(player):
    return sum(officer.gauge("determination") for officer in player.view.officers.values())


def reach_the_spends(player):
    player.press("w", "r")
    player.press_until("enter", lambda: player.view.pending.step == "spend", most=3)


@pytest.fixture
def spending(seated, campaign):
    """A player at the spend prompt of a roll that passed."""
    player = seated(campaign(DUEL))
    reach_the_spends(player)
    return player


def test_no_order_key_or_click_spends_determination(spending):
    held = determination(spending)
    for key in ORDER_KEYS:
        before = spending.view
        spending.press(key)
        assert determination(spending) == held
        if spending.view != before:
            spending.press("u")
            reach_the_spends(spending)
    assert "ENTER spends Determination" in spending.press("D")
    spending.click("Determination")
    assert determination(spending) == held
    spending.press("enter")
    assert determination(spending) == held - 1


def test_the_commonest_orders_keys_spend_nothing(spending):
    before = spending.view
    for key in "ftemswdrpacl":
        assert "still under way" in spending.press(key)
    assert spending.view == before


def test_enter_alone_leaves_determination_and_offers_it_on_a_key(seated, campaign):
    player = seated(campaign(DUEL))
    player.press_until("enter", lambda: "D adds Determination" in player.text)
    player.press("D")
    assert player.view.pending.command.boost.determination
    player.press("escape")
    player.press_until("enter", lambda: not player.view.fighting)
    assert not any(isinstance(entry.event, ev.GaugeSpent) for entry in player.app.seat.bus.connect("gm").whole_log())


def test_a_choice_keeps_its_key_from_order_to_order(seated, campaign, rules):
    player, keys = seated(campaign(DUEL, rules)), {}
    for order in "fewr":
        player.press(order)
        items = player.app.screen.menu.items if player.view.pending else []
        assert len({item.key for item in items}) == len(items)
        for item in items:
            assert keys.setdefault(item.press.args[0], item.key) == item.key
        player.press("escape")
    assert (keys["roll"], keys["withdraw"]) == ("r", "-")


def test_the_enter_row_names_the_dice_that_it_buys(seated, campaign):
    player = seated(campaign(DUEL))
    player.press_until("enter", lambda: player.app.screen.menu.recommendation.offer.order.boost.dice)
    assert "bought di" in player.text


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_the_first_order_and_its_barred_choices_are_whole(seated, campaign, size):
    player = seated(campaign("first-contact"), size=size)
    assert "Evasive action" in line_with(player.text, "ENTER")
    assert "Costs 1 Power." in player.text
    player.press("enter")
    assert "at Raider Magpie" in line_with(player.text, "ENTER")
    assert "Tractor beam – not Close" in player.text


def test_a_hit_shows_its_outcome_first_and_its_whole_sum_on_a_key(seated, campaign):
    player = seated(campaign("first-contact"))
    player.press_until("enter", lambda: "WE HIT RAIDER MAGPIE FOR" in player.text, most=12)
    assert "or under" not in player.text
    sums = " ".join(player.press("=").split())
    assert ("or under" in sums, "Resistance" in sums, "THIS ROUND" in sums) == (True, True, True)


def drawn(view, outcome, shot=""):
    canvas = Canvas(46, 12)
    draw_beat(canvas, canvas.area, view, Beat(ev.Rolled(view.ship, 1, "Ada", "Fire", "", 0, outcome), shot, False), 1)
    return " ".join(str(canvas).split())


def test_dice_explain_wasted_help_and_an_opposed_score(in_port):
    view = in_port("2d20").view
    dice = (Die(20, 18, 0), Die(20, 19, 0), Die(20, 20, 0, mishap=True, owner="ship"))
    text = drawn(view, Outcome(dice, 0, 1, False))
    assert ("Help counts only if" in text, "ship+0!" in text) == (True, True)
    dodge = Outcome((Die(10, 7, 1),) * 2, 2, 0, True)
    assert "7 v 2 HIT" in drawn(view, Outcome((Die(10, 7, 1),) * 7, 7, 3, True, against=dodge), "Gannet")


def test_help_explains_the_shorthand_and_leaves_out_the_table_when_alone(seated, campaign):
    player = seated(campaign(DUEL), size=(200, 55))
    text = player.press("?") + player.press("pagedown")
    assert ("STR✕" in text, "2M 1T DET" in " ".join(text.split()), "Talk to the table" in text) == (True, True, False)


def test_the_gm_adjusts_an_open_call(gather, rules):
    table = gather(rules)
    gm, _ = table.seats("gm", "Suvi Okoro")
    assert "No roll is open" in gm.press("M")
    gm.press("c", "enter")
    gm.press("M", "right", "enter")
    assert table.state.calls[1].command.boost.adjustment.free_dice == 1


def test_the_strip_stays_on_a_shot_while_its_defence_is_rolled(seated, campaign):
    player = seated(campaign(rules="2d20-2e"))
    player.press("e")
    assert "▸FIRE" in player.press_until("enter", lambda: player.view.pending and player.view.pending.defending, 9)
    assert player.view.pending.step == "dice"
