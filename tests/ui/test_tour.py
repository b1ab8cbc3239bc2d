"""A committed tour on the console, from the form that begins it to the record on Home."""

from msgspec.structs import replace

from bridge import content
from bridge.bus import Bus
from bridge.readouts import voyage


def test_a_committed_tour_offers_no_edits_and_ends_on_the_record(seated):
    player = seated(size=(80, 24))
    opening = player.press("n", "tab", "tab", "tab", "right", "tab", "right", "enter")
    assert "COMMITTED, HARD" in opening and "FAITH" in opening
    assert "UNDO" not in opening and "House rules" not in opening
    player.press("u")
    assert "no undo" in player.notice
    assert "EDIT" not in player.press("3")
    assert "missed or abandoned" in player.press("5", "t")
    player.press("enter")
    while not player.view.tour.closing:
        player.press_until("enter", lambda: not player.app.dialogs)
        player.press_until("w", lambda: player.app.dialogs)
    player.press_until("enter", lambda: "THE SCORE" in player.text)
    after = player.press("enter")
    assert "How the tour ended" in after and "IN PORT" not in after and "◆○" not in after
    assert "MISSION --" in after
    assert "1 flown" in player.press("0")
    assert "Relieved" in player.press("p")


def test_the_yard_offers_no_edits_in_a_committed_tour(seated):
    player = seated()
    player.press("n", "tab", "tab", "tab", "right", "enter")
    assert "EDIT" not in player.press("2")
    assert "YOUR OWN" not in player.press("enter", "right")
    assert "BY HAND" not in player.press("right")
    player.press("left", "e")
    assert "nobody edits" in player.notice and not player.app.dialogs


def test_a_committed_tours_briefing_says_what_an_injury_risks(seated):
    player = seated(size=(80, 24))
    player.press("n", "tab", "tab", "tab", "right", "enter")
    briefing = player.press_until("enter", lambda: "TO STATIONS" in player.text)
    assert "ends a fight injured" in " ".join(briefing.split()) and "GOALS" in briefing


def test_a_death_is_mourned_and_the_debrief_leads_straight_to_port(in_port, rules):
    player = in_port(rules, "set table events off", "mission 1", size=(80, 24))
    player.press_until("enter", lambda: player.view.fighting)
    player.press("enter", ":", *"set tolliver status dead", "enter")
    player.press_until(".", lambda: player.app.dialogs)
    assert "Bram Tolliver died" in player.text and "takes the empty chair" in player.text
    assert "DEBRIEF" in player.press(*["enter"] * len(player.view.tour.fallen))
    report = player.press("enter")
    assert "MISSION REPORT" in report and "Threat" not in report and player.view.mission == 2


def test_enter_on_a_result_flies_on(in_port):
    player = in_port("d10", "set table events off", "set table supplies 0", "plan crew combat 2")
    assert "ENTER TRAVEL ON" in player.press("a").replace("▐", "")
    player.press("enter")
    assert player.view.turn > 1


def test_the_gms_screen_offers_only_what_a_committed_tour_allows(seated, tmp_path):
    path = tmp_path / "tour.bridge"
    Bus.create(path, replace(content.opening("2d20", "console"), committed=True))
    gm = seated(path, seat="gm")
    screen = gm.text.casefold()
    assert all(tool in screen for tool in ("narrate", "whisper", "seats"))
    assert not [tool for tool in ("call task", "npcs", "traits", "award", "engage", "referee") if f" {tool} " in screen]
    gm.press(gm.app.keymap.caption("npcs").lower())
    assert "nobody edits" in gm.notice and not gm.app.dialogs
    assert "Stage, open" not in gm.press("?") and "Narrate, whisper" in gm.text


def test_the_advice_says_what_a_project_would_do(in_port):
    player = in_port("d10", "set table events off", "set table supplies 4", "plan crew combat 2", "mission 1")
    player.press("5")
    report = next(each for each in voyage.items(player.view) if f"Start the {each.next}" in player.text)
    assert f"In play: {voyage.project_gain(player.view, report)[:16]}" in player.text


def test_setting_out_starts_every_advised_project_with_one_key_as_the_autopilot_would(in_port, rules):
    player = in_port(rules, "set table events off", "plan crew combat 2", size=(80, 24))
    player.press("a")
    page = " ".join(player.press_until("enter", lambda: "START 3 PROJECTS" in player.text).split())
    before, reports = player.view, {each.item: each for each in voyage.items(player.view)}
    assert "That takes 9 of your 10 supplies" in page and not before.projects
    assert "Start 3 projects" in player.press("escape") and not player.view.projects
    assert "Travel on" in player.press("enter", "enter")
    started = player.view.projects
    assert all(
        f"{reports[item].next} In play: {voyage.project_gain(before, reports[item])}." in page for item in started
    )
    player.press("u", "u", "u", *[":", *"auto next", "enter"] * 3)
    assert player.view.projects == started and len(started) == 3


def test_a_small_screen_gives_the_whole_reason_for_the_advice(in_port, rules):
    player = in_port(rules, size=(80, 24))
    while not player.view.assignment:
        rows = player.text.splitlines()[player.spot_of("ENTER")[1] + 1 :]
        assert player.app.screen.items[0].detail in " ".join(" ".join(row[8:48] for row in rows).split())
        player.press("enter")
