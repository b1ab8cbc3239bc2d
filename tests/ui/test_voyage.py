import pytest

from bridge.campaign import library
from bridge.model.text import percent
from bridge.readouts import voyage
from bridge.ui.screens.incident import IncidentDialog
from tests.ui.player import line_with


def to_an_incident(player):
    player.press("a")
    player.press_until("enter", lambda: isinstance(player.shell.top, IncidentDialog))
    return player.view.incident


def test_a_newcomer_plays_a_whole_mission_with_enter_alone(seated, rules):
    player = seated(size=(80, 24))
    player.press(*["d"] * (rules == "d10"), "n")
    assert "MISSION REPORT" in player.press_until("enter", lambda: player.shell.session and player.view.mission > 1)
    assert (player.view.rules, player.view.career.won + player.view.career.lost) == (rules, 1)


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_star_is_picked_on_the_chart_and_flown_to_at_the_chosen_speed(in_port, rules, size):
    player = in_port(rules, size=size)
    mission = player.view.board[1]
    assert f"ARRIVE BY turn {mission.deadline}" in player.click("★ b")
    was_cruising = player.shell.screen.pace == "cruise"
    player.press("s")
    player.click("★ b")
    assert player.view.assignment.mission == mission
    assert player.view.assignment.pace == ("max-cruise" if was_cruising else "cruise")


def test_an_incident_gives_each_options_odds_and_then_tells_what_came_of_it(in_port, rules):
    player = in_port(rules, size=(80, 24))
    incident = to_an_incident(player)
    option = next(option for option in incident.options if option.trial)
    best = voyage.option_chance(player.view, option)
    assert percent(best.odds.success) in line_with(player.text, option.text[:15])
    player.press_until("down", lambda: f"{best.who} rolls {best.formula[:20]}" in player.text)
    assert f"{best.who} rolls" not in player.press("right")
    player.press("enter")
    assert player.shell.screen.board.beats[0].roll.who != best.who
    assert "GO ON" in player.text


def test_an_incident_can_wait_and_comes_back_with_enter(in_port, rules):
    player = in_port(rules)
    incident = to_an_incident(player)
    player.press("escape", "4", "w")
    assert "needs a choice first" in player.shell.notice
    assert incident.options[0].text[:15] in player.press("5", "enter")


def test_abandoning_asks_first_and_the_last_mission_ends_the_tour(in_port, rules):
    player = in_port(rules)
    for _ in library.almanac(rules).chapters:
        player.press_until("enter", lambda: not player.shell.dialogs)
        player.press("a")
        player.press_until("enter", lambda: not player.shell.dialogs)
        player.press("x")
        assert player.view.assignment
        player.press("enter")
    assert player.view.career.ending[:30] in player.press("enter")
    assert "COMPLETE" in player.press("enter")


def test_house_rules_are_edited_in_a_form_or_read_from_a_file(in_port, rules, tmp_path):
    player = in_port(rules, size=(80, 24))
    player.press("O")
    player.fill("officer wait", "1")
    player.fill("grades", "5 10 20")
    player.press("enter")
    assert (player.view.house.officer_wait, player.view.house.grades, player.view.house.events) == (
        1,
        (5, 10, 20),
        None,
    )
    path = tmp_path / "house.toml"
    path.write_text("crew-wait = 200")
    player.press("O", "ctrl+o", *str(path), "enter")
    assert "crew" in player.shell.notice
    path.write_text("crew-wait = 2")
    player.press("enter")
    assert (player.view.house.officer_wait, player.view.house.crew_wait) == (1, 2)


def test_a_remote_seat_has_no_home_and_reads_no_file(in_port):
    player = in_port("d10", seat="gm")
    player.shell.is_local = False
    assert "HOME" not in player.press("0")
    assert "LOAD A FILE" not in player.press("O", "ctrl+o")
    assert len(player.shell.dialogs) == 1


def test_an_officers_seat_asks_to_set_out(in_port, rules):
    player = in_port(rules, seat="Suvi Okoro")
    player.press("5", "a")
    assert (player.view.assignment, [each.text for each in player.view.requests.values()]) == (None, ["mission 1"])
