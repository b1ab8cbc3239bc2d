import pytest

from bridge import readouts
from tests.ui.player import line_with

DUEL = "matter-of-honour"


def test_an_engineer_can_play_alone(seated, campaign, rules):
    player = seated(campaign(DUEL, rules))
    player.press("2", "z")
    assert [officer.station for officer in player.view.officers.values() if not officer.autopilot] == ["engineering"]
    assert "Party 2 to" not in player.press("k")
    player.press("b")
    assert "PARTY 2 POWER" in player.click("Party 2 to power")
    player.press("-")
    assert player.view.battle.round == 2


def test_it_shows_what_each_breach_costs(seated, campaign):
    player = seated(campaign("old-guard"))
    text = player.press("2")
    hurt = [report for report in readouts.systems(player.view, player.view.own) if report.cost]
    assert hurt
    assert all(report.cost[:30] in text for report in hurt)
    assert "CORE BREACH" in text


def test_power_is_routed_with_the_arrows_and_never_beyond_the_total(seated, campaign):
    player = seated(campaign(DUEL, "d10"))
    total = sum(player.view.own.routing.values())
    player.press("2", "l", "up", *["right"] * 9, "enter")
    routing = player.view.own.routing
    assert (max(routing, key=routing.get), sum(routing.values())) == ("engines", total)


def test_the_engineer_sees_the_enemy_and_what_it_did(seated, campaign, rules):
    player = seated(campaign(DUEL, rules))
    assert "LAST WORD" in player.press("2", "z")
    assert "Last Word hits Meridian" in player.press_until("-", lambda: "SINCE YOUR LAST TURN" in player.text, most=6)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_our_ship_stands_under_her_own_name(seated, campaign, size):
    player = seated(campaign(DUEL), size=size)
    player.press("2")
    ours, systems, theirs = (player.spot_of(f"▌{name}") for name in ("MERIDIAN", "SYSTEMS", "LAST WORD"))
    assert ours[0] < systems[0] == theirs[0]
    assert ours[1] == systems[1] < theirs[1]


def test_a_partys_odds_are_withheld_while_an_order_may_change_them(seated, campaign):
    player = seated(campaign(DUEL, orders=["set crew health -2", "party 1 sickbay"]))
    assert "% as the round ends" in line_with(player.press("2"), "SICKBAY")
    assert "%" not in line_with(player.press("p"), "SICKBAY").partition("SICKBAY")[2]


def test_a_station_that_is_not_in_play_yet_has_not_acted(campaign, seated, rules):
    player = seated(campaign("first-contact", rules))
    assert "✓" not in line_with(player.press("2"), "OTHER")
    assert "not in play yet" in line_with(player.text, readouts.holder(player.view, "engineering"))


def test_a_click_on_a_system_lists_the_ways_to_mend_it(seated, campaign):
    player = seated(campaign(DUEL, orders=["set ship sensors-breaches 1"]))
    player.press("2")
    player.click("SENSORS")
    assert {offer.order.subject for offer in player.app.station.menu.variants} == {"sensors"}
