"""What a fight tells each seat is whole, is said once, and is true."""

import pytest
from msgspec.structs import replace

from bridge import readouts, story
from bridge.model import events as ev
from bridge.model.commands import Boost, Order
from bridge.model.talents import Adjustment, Talent
from bridge.resolver import Planner
from bridge.rules.encounter.effects import effect_kind
from bridge.rules.talents.vocabulary import GAINS
from bridge.ui import play
from tests.ui.table import DOCTOR, HELM
from tests.ui.test_battle_pictures import session

__all__ = ["session"]

SMALL = 80, 24


def words_in(player, *panels):
    """What those panels show, as one line."""
    rows, regions = player.text.splitlines(), [player.app.screen.query_one(each).region for each in panels]
    return " ".join(word for at in regions for y in at.line_range for word in rows[y][at.x : at.right].split())


def test_every_orders_footnote_is_whole(seated, campaign, rules):
    player = seated(campaign("line-in-the-dust", rules), size=SMALL)
    menu, listed, lengths = player.app.screen.menu, player.app.screen.query_one("#orders"), set()
    for _ in menu.tabs:
        player.press("right")
        for _ in menu.items:
            item = menu.items[menu.cursor]
            assert (item.barred or item.detail) == words_in(player, "#long-footnote", "#footnote")
            assert menu.cursor < listed.scroll_offset.y + listed.size.height
            lengths.add(player.app.screen.query_one("#long-footnote").display)
            player.press("down")
    assert lengths == {False, True}


def test_a_list_that_fits_has_no_scrollbar_as_a_long_footnote_comes_and_goes(seated, campaign, rules):
    player = seated(campaign("matter-of-honour", rules), size=SMALL)
    listed = player.app.screen.query_one("#orders")
    for key in ["j", "down", "escape", "j", "enter", "escape", "w", "down", "escape"] * 2:
        player.press(key)
        assert listed.show_vertical_scrollbar == (len(listed.items) > listed.size.height)
        assert words_in(player, "#orders").count("%") >= min(1, sum(bool(item.chance) for item in listed.items))


def test_a_parleys_remarks_are_whole(seated, campaign, rules):
    player = seated(campaign("line-in-the-dust", rules, ['set "Due Process" shields-now 0']), size=SMALL)
    player.press("h", "down", "down", "down", "down", "up")
    assert "Offends them. She is hurt: +1. Failure provokes" in words_in(player, "#orders")


def test_a_long_orders_target_is_named_below_its_header(seated, campaign):
    player = seated(campaign("first-contact"), size=SMALL)
    player.press("t", "enter")
    assert player.app.board.prompt and "At Raider Magpie." in player.text


def test_a_tasks_name_is_whole(seated, campaign, rules):
    assert "READ THE WRECKAGE" in seated(campaign("line-in-the-dust", rules), size=SMALL).text


def test_the_tutorials_advice_leaves_the_ships_in_the_picture(seated, campaign, rules):
    player = seated(campaign("first-contact", rules), size=SMALL)
    for _ in range(8):
        assert player.view.battle.coach in words_in(player, "#dice")
        if not any(turn.spoiled and turn.when != "done" for turn in player.app.board.turns):
            assert player.spot_of("SHIELDS")[1] - player.spot_of("MERIDIAN")[1] > 3
        player.press("enter")


def test_the_sums_name_what_adjusts_a_roll(session, rules):
    view = session("matter-of-honour", rules).board.view
    talent = Talent("Steady hands", orders=("fire",), adjustment=Adjustment(difficulty=-1, free_dice=1), on=True)
    own = replace(view.own, sheet=replace(view.own.sheet, talents=(talent,)))
    view = replace(view, vessels={**view.vessels, view.ship: own})
    offer = Planner(view).offer(Order("fire", boost=Boost(adjustment=Adjustment(difficulty=2))))
    parts = ("+ Steady hands 1", "- ruling 2") if rules == "d10" else ("-1 Steady hands", "+2 ruling")
    assert all(part in readouts.formula(view, offer) for part in parts)


def test_what_a_talent_gains_the_ship_is_told_once(gather, rules):
    table = gather(rules, "set table supplies 20", "fit Plotting room", "engage matter-of-honour")
    used, gained = table.last(ev.TalentUsed), table.last(ev.EffectGained)
    assert used.note == "Meridian uses Ambush." and story.tell(gained, table.state).text.startswith("Meridian has an")
    assert all(effect_kind(readouts.rule_set(rules), key).gained for key in GAINS)


def test_a_minor_action_is_in_the_fights_log(seated, campaign, rules):
    player = seated(campaign("matter-of-honour", rules))
    offers = (offer for offer in player.app.board.offers if not offer.barred)
    offer = next(offer for offer in offers if readouts.kinds(player.view)[offer.order.kind].takes == "minor")
    told = f"{offer.order.actor}: {player.app.board.title(offer)}"
    player.do(lambda app: play.send(app, offer.order))
    assert told in words_in(player, "#dice")


@pytest.mark.parametrize("size", [SMALL, (120, 36)])
def test_the_crews_turn_is_not_called_the_gms(gather, rules, size):
    gm, player = gather(rules, "engage matter-of-honour", size=size).seats("gm", HELM)
    gm.press("1"), player.press("1")
    assert "CREW'S" in words_in(gm, "#round") and "YOUR" not in gm.text
    assert "YOUR" in words_in(player, "#round")
    assert "Your turn" not in gm.press("=")


def test_nobody_is_said_to_be_awaited_once_the_last_enemy_has_gone(gather, rules):
    table = gather(rules, "engage matter-of-honour", f'pass by "{DOCTOR}"', size=SMALL)
    gm, done, due = table.seats("gm", DOCTOR, HELM)
    assert "Waiting for Last Word" in done.text
    table.do('set "Last Word" status escaped')
    assert "No enemy in sight: the GM may end it" in done.text and "No enemy in sight: you may end it" in gm.text
    assert "to end the fight" not in due.press("1")
