import os
import subprocess
import sys

import pytest

from bridge import readouts
from bridge.bus import Bus
from bridge.model.errors import Refusal
from bridge.model.zones import named_zones
from bridge.ui.app import ConsoleApp
from bridge.ui.config.keymap import default_keys
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import FrameParts, draw_frame
from bridge.ui.lcars.ink import block
from bridge.ui.widgets.campaign_frame import CampaignFrame
from tests.ui.player import line_with

DUEL = "matter-of-honour"


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 55)])
@pytest.mark.parametrize("rules", ["2d20", "2d20-2e", "d10"])
def test_a_fights_first_frame_is_already_its_whole_picture(seated, campaign, monkeypatch, rules, size):
    frames = []

    def note(app):
        if app.station.name:
            frames.append([strip.text for strip in app.screen._compositor.render_strips()])

    monkeypatch.setattr(ConsoleApp, "post_display_hook", note)
    player = seated(campaign(DUEL, rules), size)
    assert frames[0] == player.text.split("\n")


def test_home_is_drawn_before_the_engine_is_imported():
    code = """
import sys
from bridge.ui.app import ConsoleApp

async def leave(pilot):
    await pilot.pause()
    pilot.app.exit(pilot.app.station.name)

assert ConsoleApp().run(headless=True, auto_pilot=leave) == "home" and "bridge.resolver" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_each_orders_key_is_its_own(rules):
    bound = [
        keys[0]
        for name, keys in default_keys(readouts.rule_set(rules).orders.kinds.values()).items()
        if name.startswith("order.")
    ]
    assert len(bound) == len(set(bound)) > 20


def test_the_form_begins_a_campaign_and_never_overwrites_one(seated):
    player = seated()
    player.press("n", *"Far Reach", "down", "right", "right", "enter")
    assert (player.view.rules, "THE TOUR" in player.text) == ("d10", True)
    player.press("0", "n", *"Far Reach", "enter")
    assert "Far Reach" in player.notice
    assert "NEW CAMPAIGN" in player.text


def test_a_quick_encounter_takes_the_chosen_ship_and_difficulty(seated):
    player = seated()
    player.press("e", "down", "right", "enter")
    assert player.view.battle.name.startswith("random-fair-")
    assert player.view.ship != "Meridian"


def test_a_campaign_open_elsewhere_is_refused_in_a_sentence(seated):
    seated().press("enter")
    second = seated()
    second.press("c")
    assert "MAIN BRIDGE" in second.text
    assert second.notice[:20] in second.text
    assert "open" in second.notice


def test_an_unknown_seat_is_refused_and_leaves_the_campaign_free(seated, campaign):
    path = campaign(DUEL)
    with pytest.raises(Refusal, match="no seat"):
        seated(path, seat="nobody")
    Bus.open(path).close()


def test_a_bought_die_shows_its_odds_first_and_escape_withdraws_for_free(seated, campaign):
    player = seated(campaign("first-contact", orders=["evade"]))
    before = player.view
    promised = line_with(player.press("f"), "Buy a die with 1 Threat")[:72].split()[-1]
    assert f"{promised} TO PASS" not in player.text
    assert f"{promised} TO PASS" in player.click("Buy a die with 1 Threat")
    player.press("escape")
    assert (player.view.pending, player.view.pool("threat"), player.view.own) == (
        None,
        before.pool("threat"),
        before.own,
    )


def test_a_barred_order_says_why_and_changes_nothing(seated, campaign):
    player = seated(campaign("first-contact"))
    before = player.view
    assert "Science is not in play yet." in player.press("s")
    assert player.view == before


def test_undo_and_redo_restore_the_board(seated, campaign):
    player = seated(campaign("first-contact"))
    before = player.view
    player.press("enter")
    after = player.view
    assert after != before
    player.press("u")
    assert player.view == before
    assert "(undone)" in player.press("6")
    player.press("U")
    assert player.view == after


def test_arrows_and_clicks_pick_a_zone(seated, campaign):
    player = seated(campaign(DUEL))
    q, r = player.view.own.zone
    player.press("m")
    player.click("C5")
    player.press("left", "enter")
    assert player.view.pending.command.zone == named_zones(2)["B4"] != (q, r)
    player.press("escape")
    spot = player.spot_of("C1")
    player.click_at(*spot)
    assert not player.view.pending
    player.click_at(*spot)
    assert player.view.pending.command.zone == named_zones(2)["C1"]


def test_orders_are_aimed_at_the_target_that_tab_picks(seated, campaign):
    player = seated(campaign("needles-eye"))
    targets = set()
    for _ in range(2):
        player.press("tab", "s")
        targets.add(player.view.pending.command.target)
        player.press("escape")
    assert len(targets) == 2


def test_the_autopilot_takes_one_officer_or_the_round(seated, campaign):
    player = seated(campaign(DUEL))
    player.click("SCI")
    player.press("space")
    assert "science" not in readouts.waiting(player.view).values()
    assert "tactical" in readouts.waiting(player.view).values()
    player.press(".")
    assert player.view.battle.round == 2


def test_the_order_line_completes_recalls_and_keeps_a_slip(seated, campaign):
    player = seated(campaign(DUEL))
    assert ": get ship" in player.press(":", *"get sh", "tab")
    player.press(*" scael", "enter")
    assert 'Did you mean "scale"' in player.text
    player.press("backspace", "backspace", *"le", "enter")
    assert "GET SHIP SCALE" in player.text
    assert ": get ship scale" in player.press("escape", ":", "up")


def test_the_log_pages_back_to_the_start(seated, campaign):
    path = campaign(DUEL)
    with Bus.open(path) as bus:
        port = bus.connect("solo")
        for number in range(260):
            port.run(f"say entry {number:03}")
    player = seated(path)
    assert "entry 259" in player.press("6")
    assert "entry 000" in player.press("home")
    assert "entry 259" in player.press("end")


def test_a_rebound_key_works_and_is_shown(config, seated, campaign):
    (config / "settings.toml").write_text('[keys]\norder.fire = "x"')
    player = seated(campaign("first-contact", orders=["evade"]))
    assert "x▌ Fire" in player.text
    player.press("f")
    assert not player.view.pending
    player.press("x")
    assert player.view.pending


def test_an_edited_theme_is_picked_up_and_a_broken_one_is_reported(config, seated):
    path = config / "themes" / "mine.toml"
    path.write_text('[colours]\nframe = "#111111"')
    player = seated(theme="mine")
    for stamp, colour in enumerate(["#222222", "grey"]):
        path.write_text(f'[colours]\nframe = "{colour}"')
        os.utime(path, (stamp, stamp))
        player.press("down")
        assert player.app.look.style(block("frame")).bgcolor.triplet == (0x22, 0x22, 0x22)
    assert "colours.frame" in player.notice


def test_an_officers_seat_gives_only_its_own_orders_and_then_waits(seated, campaign, rules):
    player = seated(campaign(DUEL, rules), seat="Suvi Okoro")
    assert "Evasive action" in player.text
    player.press("s")
    assert player.view.pending.command.actor == "Suvi Okoro"
    player.press("escape", "space")
    assert "Suvi Okoro" not in readouts.waiting(player.view)
    assert "Yet to act: Imre Dask" in player.text
    player.press("enter")
    assert "no turn to take" in player.notice


def test_an_officers_seat_can_look_at_tactical_between_fights(in_port):
    assert "AWAITING ORDERS" in in_port("d10", seat="Suvi Okoro").press("1", "down")


def test_another_seats_order_leaves_a_reader_of_the_log_in_place(seated, campaign):
    player = seated(campaign(DUEL), size=(80, 24))
    gm = player.app.seat.bus.connect("gm")
    for number in range(40):
        gm.run(f"say entry {number:03}")
    player.hear()
    page = player.press("6", "pageup")
    gm.run("say the latest")
    assert player.hear().splitlines()[1:] == page.splitlines()[1:]
    assert "the latest" in player.press("end")


def test_a_fight_that_another_seat_begins_takes_nobodys_typing(in_port):
    player = in_port("2d20")
    player.press("3", ":", *"say half")
    player.app.seat.bus.connect("gm").run(f"engage {DUEL}")
    player.hear()
    assert "say half done" in player.press("space", *"done")
    assert "TO STATIONS" in player.press("escape")
    assert player.app.station.name == "crew"
    player.press("enter")
    assert player.app.station.name == "tactical"


def test_a_seat_goes_on_to_the_officer_who_is_lent_to_it(seated, campaign):
    player = seated(campaign(DUEL), seat="Suvi Okoro")
    player.app.seat.bus.connect("gm").run("lend vashti to okoro")
    player.hear()
    player.press("space", "space")
    assert not {"Suvi Okoro", "Teor Vashti"} & set(readouts.waiting(player.view))


@pytest.mark.parametrize(("size", "divide"), [((80, 24), 0), ((110, 32), 16), ((120, 36), 18), ((200, 55), 30)])
def test_the_sidebar_has_room_for_eight_tabs_and_help(size, divide):
    canvas = Canvas(*size)
    tabs = tuple(Button(str(number), f"Tab{number}", None) for number in range(1, 9))
    tools = tuple(Button("?", word, None) for word in ("Help", "Home", "Host", "Quit"))
    draw_frame(canvas, FrameParts("", "", tabs, tools, Button("", "In port", None), (), divide))
    assert all(button.label.upper() in str(canvas) for button in (*tabs, tools[0]))


def test_the_ships_stat_block_can_be_read_in_a_fight(seated, campaign, rules):
    player = seated(campaign("grain-run", rules))
    assert player.view.own.sheet.weapons[0].name in player.press("K")


@pytest.mark.parametrize("size", [(110, 32), (120, 35), (120, 36), (140, 49), (140, 50), (200, 55)])
def test_the_sidebars_buttons_never_move(in_port, size):
    player = in_port("2d20", size=size, seat="gm")

    def spots():
        canvas = player.app.screen.query_one(CampaignFrame).canvas
        found = {canvas.action_at(x, y): (x, y) for x in (0, 14) for y in range(size[1])}
        return {press: spot for press, spot in found.items() if press}

    first = spots()
    assert len(first) == 12
    for tab in "1234567":
        player.press(tab)
        assert spots() == first


def test_a_console_that_opens_on_the_scene_has_the_talk_and_whole_words(in_port, rules):
    talk = ["say Well met", *(f"roll crew combat for Try {number}" for number in range(4))]
    player = in_port(rules, *talk, seat="Suvi Okoro", size=(200, 55))
    assert "Well met" in player.text
    player.resize(80, 24)
    words = [word for group in readouts.rule_set(rules).sheets.officer_groups.values() for word in group]
    assert all(word.upper() in player.look() for word in words)


def test_a_d10_roll_says_which_faces_score(campaign, seated):
    player = seated(campaign(DUEL, "d10"))
    player.order("rally")
    assert "Scores on 5 or over" in " ".join(player.press("=").split())
