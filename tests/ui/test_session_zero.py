"""Session zero by keys."""

import re

import pytest

from bridge import content
from bridge.model.commands import Import
from bridge.model.sheets import SYSTEMS
from bridge.rulesets.d20.sheets import DISCIPLINES
from tests.ui.table import HELM


def answer(player, *answers):
    for text in answers:
        player.press(*text, "enter")


def test_a_newcomer_makes_a_character_and_the_gm_approves_it_with_one_key(gather):
    table = gather("2d20-2e", size=(80, 24))
    gm, player = table.seats("gm", "Newcomer 1")
    player.choose("Quick")
    answer(player, "Ila Renn", "Oruun", "e", "h", "c", "d", "f", "i", "p", "c")
    assert "This step cannot raise Control again" in player.press("c")
    answer(player, "f", "r", "con", "sci", "com", "sec", "m", "con", "Duty", "", "Pilot", "", "")
    player.press(*"your")
    answer(player, "Night eyes", "")
    player.choose("Hand in")
    assert "Night eyes (as text)" in " ".join(gm.text.replace("█", " ").split())
    gm.press("ctrl+y")
    ila = table.state.officers["Ila Renn"]
    assert (ila.ratings["control"], ila.ratings["conn"], ila.traits, ila.station) == (11, 5, ("Pilot",), "helm")
    assert player.app.session.seat == "Ila Renn"
    assert re.search(r"CONN +5", player.hear())


def test_escape_keeps_a_step_and_two_players_share_one_of_the_ships(gather):
    steps = "standard", "identity Wren", "frame tern", "profile envoy", "weapons pulse"
    table = gather("d10", *(f"build {step}" for step in steps))
    first, second = table.seats(HELM, "gm")
    for player in (first, second):
        player.press("ctrl+e")
        player.choose("A new ship")
        player.choose("Refits")
    first.press("h", "escape")
    second.press("down", "w", "escape")
    assert table.state.drafts["ship"].answers["refits"] == ("hull", "weapons")
    second.choose("Move the crew")
    assert table.state.ship == "Wren"


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_a_step_shows_every_total_under_its_whole_name(gather, size):
    table = gather("2d20-2e", "build standard", "build identity Wren, 2371", size=size)
    [gm] = table.seats("gm")
    gm.press("ctrl+e")
    gm.choose("A new ship")
    gm.choose("Frame")
    assert [word for word in (*SYSTEMS, *DISCIPLINES) if not re.search(f"{word.upper()} +0", gm.text)] == []


def test_the_gm_sees_who_is_making_a_character_and_only_their_latest_step(gather):
    gm, player = gather("2d20", "retire Dask", "retire Maru", "retire Okoro").seats("gm", "Newcomer 1")
    player.choose("Quick")
    answer(player, "Ila Renn", "Oruun", "lieutenant", "h")
    assert "Newcomer 1  making a character" in gm.text
    assert "drafts identity" in gm.text and "begins a character" not in gm.text
    assert gm.view.drafts["Newcomer 1"].answers["identity"][2] == "Lieutenant"


def test_a_newcomer_can_look_at_every_screen_in_a_fight_and_change_nothing(gather):
    table = gather("2d20", "engage impound")
    [player] = table.seats("Newcomer 1")
    before = table.state
    player.press("escape")
    for screen in "1234567":
        player.press(screen, "enter", "escape", "space", "escape")
    assert table.state == before
    assert "Lifepath" in player.press("ctrl+e")


def test_enter_goes_back_to_a_row_that_was_missed(gather):
    table = gather("2d20")
    [player] = table.seats("Newcomer 1")
    player.choose("Quick")
    answer(player, "Ila Renn", "Oruun", "", "h")
    assert "IDENTITY" in player.text
    answer(player, "e")
    assert table.state.drafts["Newcomer 1"].answers["identity"][2] == "Ensign"


def test_an_unfinished_step_says_what_it_lacks_and_opens_there(gather):
    table = gather("2d20-2e", "build standard", "build identity Wren")
    [player] = table.seats(HELM)
    player.press("ctrl+e")
    player.choose("A new ship")
    assert "Next: identity, which still needs: Year." in player.text
    player.choose("Carry on")
    answer(player, "2371")
    assert table.state.drafts["ship"].answers["identity"] == ("Wren", "2371")


def test_a_list_of_steps_does_not_offer_to_begin_again_once_the_draft_is_approved(gather):
    steps = "standard", "identity Wren", "frame tern", "profile envoy", "refits hull, weapons", "weapons pulse"
    table = gather("d10", *(f"build {step}" for step in steps))
    [player] = table.seats(HELM)
    player.press("ctrl+e")
    player.choose("A new ship")
    table.do("build done")
    assert "has been approved" in player.hear()
    player.press("enter")
    assert not player.dialogs and not table.state.drafts


def test_an_officer_with_no_ship_is_offered_one_before_a_replacement(gather):
    table = gather("2d20")
    table.bus.connect("gm").send(Import(ships=(content.opening("2d20", "", empty=True).ship,), own="Unnamed vessel"))
    [player] = table.seats(HELM)
    assert "THE SHIP" in player.press("ctrl+e", "enter")
