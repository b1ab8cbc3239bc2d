"""An encounter at a table: the GM's ships, and each player's own station."""

import pytest

from bridge.model import events as ev
from tests.ui.table import CAPTAIN, GUNNER, HELM

# A key for an order of Helm's that takes a roll. In second edition evasive action has none.
ROLLED = {"2d20": "e", "2d20-2e": "Z", "d10": "e"}


@pytest.fixture
def fight(gather, rules):
    return gather(rules, "engage grain-run")


def test_a_ship_is_added_in_secret_moved_revealed_and_removed(fight):
    gm, player = fight.seats("gm", HELM)
    gm.press("G", "a", *"Shrike")
    gm.fill("zone", "c3")
    gm.fill("hidden", "y")
    gm.press("enter", "G")
    gm.choose("Shrike")
    gm.press("a", *"c4", "enter")
    assert ("▽SHR" in gm.text, "SHR" in player.text.upper()) == (True, False)
    for label in ("Reveal it", "Hide it", "Reveal it", "Take it off"):
        gm.press("G")
        gm.choose("Shrike")
        gm.choose(label)
        assert ("▼SHR" in player.text) == (label == "Reveal it")
    assert fight.state.vessels["Shrike"].status == "escaped"


def test_the_gm_plays_a_ship_by_suggestion_while_the_players_stand_by(fight):
    gm, player = fight.seats("gm", HELM)
    assert "YOUR TURN" in player.text
    player.press_until("enter", lambda: HELM in fight.state.battle.acted and not fight.state.pending)
    gm.press_until("enter", lambda: not fight.state.pending)
    assert ("YOUR TURN: Gannet" in gm.text, "Waiting for Gannet" in player.text) == (True, True)
    assert "GM is playing" in player.text
    suggested = gm.station.menu.recommendation.offer.order
    gm.press("enter")
    assert (fight.last(ev.OrderGiven).ship, fight.last(ev.OrderGiven).kind) == ("Gannet", suggested.kind)


def test_the_gm_gives_a_ship_another_order_or_leaves_it_to_the_computer(fight):
    (gm,) = fight.seats("gm")
    fight.do("pass by dask")
    gm.press("e")
    gm.press_until("enter", lambda: not fight.state.pending)
    assert (fight.last(ev.OrderGiven).ship, fight.last(ev.OrderGiven).kind) == ("Gannet", "evade")
    gm.press("G", "b")
    fight.do("pass by okoro")
    assert fight.state.battle.side == "crew"
    gm.press("G")
    gm.choose("Take over every ship")
    assert fight.state.vessels["Gannet"].autopilot is False


def test_help_on_an_order_is_offered_by_the_helper(fight, rules):
    helm, captain = fight.seats(HELM, CAPTAIN)
    helm.press(ROLLED[rules])
    assert (f"Waiting for {HELM}" in captain.text, "Withdraw" in captain.text) == (True, False)
    captain.press("enter", "escape")
    assert not fight.state.pending.command.boost.helpers
    captain.choose("Offer help")
    assert fight.state.pending.command.boost.helpers == (CAPTAIN,)


@pytest.mark.parametrize("screen", "12")
def test_a_seat_is_advised_for_its_own_officer_and_then_one_lent_to_it(fight, screen):
    fight.do("lend vashti to okoro", "autopilot enemies")
    (player,) = fight.seats(HELM)
    player.press(screen)
    assert (player.station.menu.recommendation.offer.order.actor, "Evasive action" in player.text) == (HELM, True)
    fight.do("pass by okoro")
    assert (player.station.menu.recommendation.offer.order.actor, f"YOUR TURN: {GUNNER}" in player.text) == (
        GUNNER,
        True,
    )


def test_the_gm_ends_it_and_everyone_goes_back_to_the_scene(fight):
    gm, player = fight.seats("gm", HELM)
    gm.press("G", "c", "c")
    assert fight.state.battle.ending.result == "draw"
    gm.press("enter")
    player.press("enter")
    assert (gm.station.name, player.station.name) == ("gm", "scene")


def test_enter_at_the_gms_seat_takes_no_connected_players_turn_or_decision(fight, rules):
    fight.do("autopilot enemies", 'autopilot "Patient Ox"')
    gm, helm = fight.seats("gm", HELM)
    gm.press(*["enter"] * 30)
    assert ("players have yet to act" in gm.notice, HELM in fight.state.battle.acted) == (True, False)
    helm.press(ROLLED[rules])
    gm.press("enter")
    assert fight.state.pending.step == "dice"
    gm.choose("Withdraw")
    assert not fight.state.pending


def test_only_the_gm_is_offered_success_at_a_cost(gather):
    gm, helm = gather("2d20", "engage grain-run").seats("gm", HELM)
    helm.press("e")
    assert [("at a cost" in each.text) for each in (gm, helm)] == [True, False]
