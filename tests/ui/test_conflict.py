"""Zones, actions and forced choices, by keys."""

import pytest

from bridge.model.commands import Answer
from tests.ui.player import line_with
from tests.ui.table import GUNNER, HELM

USUAL = {"dice": "roll", "reroll": "keep", "spend": "done", "mishap": "none"}
BRAWL = ("scene Dock: Crates.", "npc Oru as soldier", "reveal Oru")


def test_the_gm_names_zones_and_a_player_moves(gather, rules):
    table = gather(rules, *BRAWL)
    gm, gunner = table.seats("gm", GUNNER)
    assert "Move" not in gunner.text
    assert ("Challenge" in gunner.text) == (rules == "2d20")
    gm.press("Z", *"Quay, Hold (cover), Loft", "enter")
    gunner.press("m", "a")
    assert "(cover) Vashti" in line_with(gm.text, "HOLD ")


@pytest.mark.parametrize("rules", ["2d20", "2d20-2e"])
def test_an_action_is_two_keys_and_an_injury_prompts_only_its_victim(gather, rules):
    table = gather(rules, *BRAWL, "fight Vashti, Okoro vs Oru")
    gm, gunner, helm = table.seats("gm", GUNNER, HELM)
    gunner.press("x", "a")
    assert "aiming" in line_with(helm.text, "Teor Vashti")
    table.do("fight pass Vashti")
    table.do("attack vashti by Oru damage 3 faces 1,1" + (" cd 2,2,2,2,2,2" if rules == "2d20" else ""))
    assert "TEOR VASHTI IS INJURED" in gunner.text
    assert not gm.dialogs
    assert not helm.dialogs
    gunner.press("a")
    assert table.state.officers[GUNNER].status == "injured"
    gunner.press("escape", "enter", "b" if rules == "2d20" else "a")
    assert table.state.officers[GUNNER].status == "fit"


def test_a_lost_persuasion_prompts_its_target(gather):
    table = gather("2d20-2e", *BRAWL)
    (gunner,) = table.seats(GUNNER)
    table.do("set Oru presence 20")
    table.do("set Oru command 5")
    table.do("set Vashti insight 1")
    table.do("set Vashti command 0")
    table.do("act persuade Vashti by Oru")
    for _ in range(8):
        for number, call in list(table.state.calls.items())[:1]:
            table.bus.connect("gm").send(Answer(USUAL[call.step], call=number))
    assert "TEOR VASHTI IS UNDER PRESSURE" in gunner.text
    gunner.press("b", "enter")
    assert table.state.officers[GUNNER].gauge("stress-taken")
