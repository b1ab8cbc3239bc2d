"""Preparing, rating and ending a battle by keys; notes and the search; the ship's assist."""

import asyncio

from bridge.model import events as ev
from tests.ui.table import HELM


def comes_to_show(player, words):
    """For what a worker finds out."""
    for _ in range(300):
        if words in player.look():
            return True
        player.run(asyncio.sleep(0.1))
    return False


def test_a_battle_is_prepared_rated_engaged_and_ended_by_keys(gather, rules, monkeypatch):
    monkeypatch.setattr("bridge.pilots.rating._MOST_RUNS", 10)
    table = gather(rules)
    gm, player = table.seats("gm", HELM)
    gm.press(
        "e", "a", *"Trap", "enter", "a", *"Pike", "enter", "b", *"c3", "enter", "c", "tab", "right", "right", "enter"
    )
    battle = table.state.battles["Trap"]
    assert (list(battle.ships), battle.terrain, battle.goals[0].text) == (["Pike"], {"C3": "nebula"}, "Defeat Pike")
    gm.press("d")
    assert comes_to_show(gm, "the autopilot wins")
    assert "Trap" not in player.text
    gm.press("f", "enter")
    table.do("set Pike status destroyed")
    assert "END THE ENCOUNTER" in gm.text
    assert "END THE ENCOUNTER" not in player.text
    gm.press("enter")
    assert table.state.battle.ending.result == "win"


def test_the_stations_wait_for_the_gm_once_the_ship_is_out(gather):
    table = gather("2d20", "engage blank", "place Pike as corsair at D1", "surrender")
    for seat in table.seats("gm", HELM):
        seat.press("enter", "escape", "f", "space", "2", "enter", "escape", "7", "1", "G")
        assert not seat.app.fault
    assert table.state.fighting


def test_no_orders_key_hides_the_gms_list_of_ships(gather, rules):
    [gm] = gather(rules, "engage blank").seats("gm")
    assert "Add a ship" in gm.press("G")


def test_a_note_is_written_found_and_rewritten_by_keys(gather):
    table = gather("d10", "scene Dock")
    gm, player = table.seats("gm", HELM)
    player.press("N", *"The crates hum", "enter", "ctrl+k", "b", "b", "end", *" loudly", "enter")
    assert [(note.about, note.text) for note in table.bus.campaign.log.notebook(HELM).notes] == [
        ("Dock", "The crates hum loudly")
    ]
    assert "crates" not in gm.text
    player.press("escape", "ctrl+p", *"loudly")
    assert comes_to_show(player, "Note: The crates hum loudly")


def test_the_call_form_offers_the_ships_assist(gather, rules):
    table = gather(rules)
    [gm] = table.seats("gm")
    gm.press("c")
    gm.press_until("tab", lambda: gm.app.screen.form.field.name == "assisted by", 20)
    gm.press("right", "enter")
    assert [each.who for each in table.last(ev.Asked).roll.command.helpers] == [table.state.ship]
