import pytest

from bridge.bus import Bus
from bridge.campaign import library
from bridge.model.text import percent
from bridge.readouts import voyage
from bridge.ui.config.settings import Settings
from bridge.ui.dialogs.incident import IncidentDialog
from bridge.ui.dialogs.report import Report
from bridge.ui.state.seat import Seat
from bridge.ui.state.session import Session
from tests.ui.player import CHOOSE_RULES, line_with


def to_an_incident(player):
    player.press("a")
    player.press_until("enter", lambda: isinstance(player.app.screen, IncidentDialog))
    return player.view.incident


def test_a_newcomer_plays_a_whole_mission_with_enter_alone(seated, rules):
    player = seated(size=(80, 24))
    player.press(*CHOOSE_RULES[rules], "n")
    assert "MISSION REPORT" in player.press_until("enter", lambda: player.app.seat.session and player.view.mission > 1)
    assert (player.view.rules, player.view.career.won + player.view.career.lost) == (rules, 1)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_star_is_picked_on_the_chart_and_flown_to_at_the_chosen_speed(in_port, rules, size):
    player = in_port(rules, size=size)
    mission = player.view.board[1]
    assert f"ARRIVE BY turn {mission.deadline}" in player.click("★ b")
    was_cruising = player.app.station.pace == "cruise"
    player.press("s")
    player.click("★ b")
    assert player.view.assignment.mission == mission
    assert player.view.assignment.pace == ("max-cruise" if was_cruising else "cruise")


def test_an_incident_gives_each_options_odds_and_then_tells_what_came_of_it(in_port, rules):
    player = in_port(rules, size=(80, 24))
    while not any(option.trial and not option.by for option in to_an_incident(player).options):
        player.press_until("enter", lambda: not player.view.incident and not player.app.dialogs)
    option = next(option for option in player.view.incident.options if option.trial and not option.by)
    best = voyage.option_chance(player.view, option)
    assert percent(best.odds.success) in line_with(player.text, option.text[:15])
    player.press_until("down", lambda: f"{best.who} rolls {best.formula[:20]}" in " ".join(player.text.split()))
    assert f"{best.who} rolls" not in player.press("right")
    assert ("Buy a die" in player.press("+" if "ROLL OPTIONS" in player.text else "enter")) == (rules != "d10")
    player.press_until("enter", lambda: not player.view.calls)
    assert player.app.station.board.beats[0].roll.who != best.who
    assert isinstance(player.app.screen, Report)


def test_an_incident_can_wait_and_comes_back_with_enter(in_port, rules):
    player = in_port(rules)
    incident = to_an_incident(player)
    player.press("escape", "4", "w")
    assert "needs a choice first" in player.notice
    assert incident.options[0].text[:15] in player.press("5", "enter")


def test_abandoning_asks_first_and_the_last_mission_ends_the_tour(in_port, rules):
    player = in_port(rules)
    for _ in library.almanac(rules).chapters:
        player.press_until("enter", lambda: not player.app.dialogs)
        player.press("a")
        player.press_until("enter", lambda: not player.app.dialogs)
        player.press("x")
        assert player.view.assignment
        player.press("enter")
    assert player.view.career.ending[:30] in player.press("enter")
    assert "WHAT BECAME OF THEM" in player.press("enter")
    assert "Missions missed" in player.press("enter")
    assert "COMPLETE" in player.press("enter")


def test_an_officers_seat_asks_to_set_out(in_port, rules):
    player = in_port(rules, seat="Suvi Okoro")
    player.press("5", "a")
    [request] = player.view.requests.values()
    assert not player.view.assignment and request.text.removesuffix(" max-cruise") == "mission 1"


def test_flying_on_stops_for_a_finished_draft(in_port, rules):
    player = in_port(
        rules, "set table events off", "set table idle-limits off", "project weapons drafting 7", "mission 1"
    )
    turn = player.view.turn
    player.press(".")
    assert (player.view.projects["weapons"].stage, player.view.turn) == ("review", turn + 1)
    assert player.view.assignment.left
    player.press_until(".", lambda: not player.view.assignment.left)


def test_the_arrows_go_round_the_list_and_the_step_on_top(in_port):
    player = in_port("2d20")
    assert "Prices, limits" in player.press("up")
    assert "Set out for" in player.press("down", "down")
    assert "ENTER" in line_with(player.press("up"), player.app.station.advice.title)


def test_an_incident_comes_up_on_every_seat_and_goes_when_one_settles_it(seated, campaign):
    with Bus.open(campaign("", orders=["mission 1"])) as bus:
        seat = Seat(Settings(), {}, is_local=False)
        seat.sit(Session(bus.connect("Suvi Okoro")))
        player, solo = seated(taken=seat), bus.connect("solo")
        player.press("4")
        solo.run("turn 99")
        player.hear()
        assert isinstance(player.app.screen, IncidentDialog)
        solo.run("auto next")
        assert "GO ON" in player.hear()
        assert not any(isinstance(each, IncidentDialog) for each in player.app.dialogs)


def test_an_officers_seat_is_not_offered_undo(in_port):
    assert "UNDO" not in in_port("2d20", seat="Suvi Okoro").press("5")
