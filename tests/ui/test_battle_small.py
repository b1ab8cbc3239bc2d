"""On the smallest screen, a fight still says what matters, and no key has a meaning that it does not show."""

import pytest

from bridge.model.commands import Boost, Order
from bridge.model.offers import Choice, Prompt
from bridge.readouts.round import Turn
from bridge.ui.config.keymap import Keymap
from bridge.ui.panels.choices import choice_items
from bridge.ui.panels.orders import outlay
from bridge.ui.panels.round import draw_round
from tests.ui.test_battle_pictures import drawn, session

__all__ = ["session"]

SMALL = 80, 24


def test_the_goal_counts_those_left_to_rescue(seated, campaign, rules):
    player = seated(campaign("lifeboats", rules))
    left = player.view.vessels["Evening Star"].survivors
    assert left and f"Evening Star: {left} left" in player.text and f"{left} to rescue" in player.text


@pytest.mark.parametrize("key", ["-", "r"])
def test_a_list_of_ways_to_give_an_order_takes_no_other_order(seated, campaign, key):
    player = seated(campaign("matter-of-honour"), size=SMALL)
    before = player.view
    player.press("j", key)
    assert player.view == before and "Choose from this list" in player.notice


def test_the_system_aimed_at_is_named(seated, campaign):
    player = seated(campaign("honest-cargo", "d10"), size=SMALL)
    assert "Aiming for Communications." in player.press("f", "x")


def test_the_spend_step_is_told_whole_and_can_be_left_from_the_bar(seated, campaign):
    player = seated(campaign("honest-cargo", "d10"), size=SMALL)
    player.press("w", "r")
    assert player.app.board.prompt.step == "spend" and "…" not in player.text
    player.click("g GO ON")
    assert "Anwe Sorrel" in player.view.battle.acted and not player.view.pending


def test_a_free_choice_is_called_free_in_short_too():
    prompt = Prompt("reroll", "Dask", "Rally", "", (Choice("free", "Re-roll 1 die (Level Voice)", "nothing"),), "free")
    [item] = choice_items(Keymap({}), prompt, [])
    assert (item.short_label, item.short_note) == ("Re-roll 1 die", "free")


def test_a_spoiled_turn_is_named_for_the_order_that_was_lost(session):
    turn = Turn("done", "Last Word", "enemy", "Scan for weakness: Meridian", kind="pass", spoiled="It loses the turn.")
    assert "✕SCAN" in drawn((20, 2), draw_round, session("matter-of-honour").board.view, [turn])


def test_a_move_that_loses_the_fight_is_marked(session):
    turn = Turn("coming", "Fair Dealing", "enemy", "Maneuver to G2", kind="move", loses_goal=True)
    assert "we lose" in drawn((72, 2), draw_round, session("honest-cargo").board.view, [turn])


def test_a_spends_row_keeps_the_warning_that_ends_its_result():
    result = "9 damage (12 - 3 Resistance), 2 breaches, 1 half hit, may destroy her, may lose a goal"
    choices = Choice("damage", "+1 damage", "1 Momentum", result), Choice("done", "Go on")
    items = choice_items(Keymap({}), Prompt("spend", "Vashti", "Fire", "8 damage, 1 breach.", choices, "done"), [])
    assert items[0].aside == "→ 9 damage, may lose a goal"


def test_a_long_order_has_a_short_form_with_its_whole_cost(session):
    board = session("matter-of-honour").board
    offer = board.offer(Order("fire", actor="Keth Maru", aim="engines", boost=Boost(dice=1, threat=1)))
    assert outlay(board.view, offer, is_short=True) == "By Maru, aimed at Engines, with 1 bought die. Costs 1P 1T"


def test_a_danger_to_an_escorted_ship_is_told_and_her_spoiled_plan_is_not(campaign, seated):
    orders = 'set "Patient Ox" shields-now 0', 'set "Patient Ox" hull-now 3'
    player = seated(campaign("grain-run", "d10", orders), size=(80, 24))
    assert any(turn.spoiled and turn.side == "friend" for turn in player.app.session.board.turns)
    assert "shot could stop Patient Ox" in player.text and "plan is spoiled" not in player.text
