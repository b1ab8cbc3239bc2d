"""The GM's screen and the Scene screen, by keys and clicks."""

import pytest

from bridge.campaign import library
from bridge.model import events as ev
from tests.ui.player import line_with
from tests.ui.table import CAPTAIN, DOCTOR, GUNNER, HELM

BRAWL = ("scene Dock: Crates.", "npc Oru as guard", "reveal Oru")


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_a_scene_is_staged_in_secret_and_opened_for_all(gather, rules, size):
    table = gather(rules, size=size)
    gm, player, viewer = table.seats("gm", HELM, "viewer")
    player.press("3")
    gm.press("s", "a", *"Vault", "down", *"A cold round door.", "enter")
    gm.press("a", *"Frost", "enter", "b", *"Lock", "down", "6", "enter", "c", *"Warden", "down", *"sol", "enter")
    assert "SECRET: VAULT" in gm.text
    assert not any(word in each.text.upper() for word in ("VAULT", "FROST", "WARDEN") for each in (player, viewer))
    gm.choose("Open it now")
    for each in (player, viewer):
        assert all(words in each.text for words in ("A cold round door.", "FROST", "LOCK", "0/6", "Warden"))
    gm.press("t", "b", "k", "c", "s", "c")
    assert "No longer so: Frost." in [getattr(event, "note", "") for event in table.events]
    assert not table.state.scene.title
    assert "Warden" in gm.text.partition("IN THE WINGS")[2]


def test_an_npc_is_made_rolled_for_edited_revealed_and_dismissed(gather, rules):
    table = gather(rules)
    gm, player = table.seats("gm", HELM)
    gm.press("p", "a", *"Oru", "enter", "b", "b", "enter")
    assert (table.last(ev.Rolled).who, "Oru" in player.text) == ("Oru", False)
    gm.press("p", "b", "c")
    gm.fill("species", "Skerry")
    gm.press("enter", "p", "b", "a")
    assert table.state.scene.cast["Oru"].species == "Skerry"
    gm.click("◆ Oru")
    gm.choose("Dismiss")
    assert "Oru" not in table.state.people


def test_talk_reaches_only_those_it_is_for(gather):
    table = gather("2d20")
    gm, player, other = table.seats("gm", HELM, CAPTAIN)
    other.press("1")
    gm.press("n", *"The deck shakes.", "enter", "N", *"It is a mine.", "enter", "w", *"You saw it.", "enter")
    player.press("/", *"[b]brb", "enter")
    assert "(Okoro) [b]brb" in other.text.splitlines()[0]
    other.press("7")
    said = ("The deck shakes.", "SECRET It is a mine.", "GM whispers to Dask: You saw it.")
    assert [[words in each.text for words in said] for each in (gm, player, other)] == [
        [True, True, True],
        [True, False, False],
        [True, False, True],
    ]


def test_the_talk_outlasts_other_orders_and_loses_what_is_undone(gather):
    table = gather("2d20")
    gm, player = table.seats("gm", HELM)
    player.press("/", *"first words", "enter")
    gm.press(*"++++", "u")
    assert ("first words" in player.text, "Threat +1, to 3" in player.text) == (True, True)
    assert not any(line.strip().endswith("to 4.") and "Undo" not in line for line in player.text.splitlines())


def test_the_pools_determination_and_the_alert(gather):
    table = gather("2d20")
    gm, player = table.seats("gm", HELM)
    player.press("b", "3", "enter")
    gm.press("ctrl+y")
    player.press("s", "down", *"a guess", "enter", "D", *"Steady hands", "enter", "a")
    gm.press(*"++++-", "T", "2", "enter", "D", *"oko", "enter", "A", "a")
    state = table.state
    assert (state.pool("momentum"), state.pool("threat"), state.scene.traits) == (2, 1, ("Steady hands",))
    assert (state.officers[HELM].gauge("determination"), "RED ALERT" in player.text) == (1, True)


def test_rules_without_momentum_do_not_offer_it(gather):
    (player,) = gather("d10").seats(HELM)
    assert "Bank" not in player.text
    player.press("b")
    assert ("no such order" in player.notice, player.dialogs) == (True, [])


def test_an_away_team_fight_alternates(gather, rules):
    table = gather(rules, *BRAWL)
    gm, gunner, doctor = table.seats("gm", GUNNER, DOCTOR)
    gm.press("F", "enter")
    assert table.state.scene.fight.sides == ((GUNNER, DOCTOR), ("Oru",))
    assert ("YOUR TURN" in doctor.text, "Waiting for Vashti, Maru" in gm.text) == (True, True)
    doctor.press("e", "enter")
    assert "YOUR TURN: Oru" in gm.text
    gunner.press("a", "enter")
    assert "next is Oru" in gunner.notice
    gm.press("a", *"maru", "enter")
    gm.press_until("enter", lambda: not gm.dialogs)
    # A defence is its player's to roll, and what follows it is the GM's again.
    for _ in range(12):
        if table.state.calls:
            (doctor if "Your roll" in doctor.text else gm).press("enter")
    assert (table.last(ev.Rolled).who, "Oru" in table.state.scene.fight.acted) == ("Oru", True)
    gunner.press("enter")
    gunner.press_until("enter", lambda: not gunner.dialogs)
    assert table.last(ev.Rolled).title.startswith("Attack on Oru")


def test_an_injury_is_avoided_and_another_is_treated(gather):
    shot = "attack vashti by Oru damage 3 faces 1,1 cd 2,2,2,2,2"
    table = gather("2d20", *BRAWL, "bank 2", shot, "set maru real-dice on")
    gunner, doctor = table.seats(GUNNER, DOCTOR)
    assert "INJURED" in line_with(doctor.text, "● Teor")
    assert f"Press Enter to confirm. {GUNNER}" in gunner.press("a")
    gunner.press("enter")
    assert (table.state.officers[GUNNER].status, table.state.pool("momentum")) == ("fit", 0)
    table.do(shot)
    doctor.press("#", "f", "enter", "enter", *"1 1", "enter")
    doctor.press("+")
    doctor.press_until("enter", lambda: not doctor.dialogs)
    assert table.state.officers[GUNNER].status == "fit"


def test_empty_seats_are_covered_and_handed_back(gather, rules):
    table = gather(rules)
    gm, _ = table.seats("gm", HELM)
    assert "connected" in line_with(gm.press("o").partition("SEATS")[2], HELM)
    gm.choose("Cover every")
    assert [name for name, each in table.state.officers.items() if not each.autopilot] == [HELM]
    (late,) = table.seats(CAPTAIN)
    gm.press("o", "b")
    assert not table.state.officers[CAPTAIN].autopilot
    late.press("z")
    assert "Take back" in late.text
    late.press("z")
    assert not table.state.officers[CAPTAIN].autopilot


def test_a_lent_officers_sheet_and_calls_go_to_the_borrower(gather):
    table = gather("2d20")
    lender, borrower = table.seats(HELM, CAPTAIN)
    lender.press("l")
    lender.choose(f"Lend to {CAPTAIN}")
    assert "SUVI OKORO" in borrower.press("tab")
    table.do("call okoro daring conn")
    assert f"{HELM} rolls" in borrower.text.splitlines()[0]
    lender.press("l", "a")
    assert not table.state.officers[HELM].lent_to


def test_only_the_gm_has_the_gms_screen_and_it_switches_the_referee(gather):
    table = gather("2d20")
    gm, *others = table.seats("gm", HELM, "viewer")
    for each in others:
        assert "GAME MASTER" not in each.press("8")
        assert "GM's alone" in each.notice
    gm.press("R", "b")
    assert table.state.house.referee == "computer"


def test_someone_who_plays_alone_can_take_the_gms_seat(seated, campaign):
    player = seated(campaign(""))
    assert "IN THE WINGS" in player.press("8", "enter")
    assert (player.app.session.company.aboard, player.view.house.referee) == (("gm",), "gm")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_crowded_scene_keeps_whoever_is_due_in_sight_and_can_be_read_whole(gather, size):
    crowd = [f"trait Trait number {number}" for number in range(20)] + [f"track Job {number}" for number in "ABCDEF"]
    table = gather(
        "2d20", "stage Hall: " + "word " * 200 + "last.", "in hall npc Guard count 12", "scene Hall", *crowd, size=size
    )
    table.do("call maru reason medicine")
    (player,) = table.seats(HELM)
    assert all(words in player.look() for words in (f"▸○ {DOCTOR}", f"● {HELM}", "TRAIT NUMBER 19", "JOB A"))
    assert "last." in player.press("g")


def test_a_hidden_ships_turn_does_not_give_it_away(gather, rules):
    table = gather(rules, "engage cold-wake", "pass by dask")
    gm, player = table.seats("gm", HELM)
    assert ("SECRET: QUIET HOUR" in gm.text, "Unidentified" in gm.text) == (True, False)
    assert ("Waiting for the GM" in player.text, "QUIET" in player.text.upper()) == (True, False)


def test_the_end_of_the_tour_reaches_a_seat_that_is_not_on_the_voyage_screen(gather):
    table = gather("2d20", "set table referee computer")
    (player,) = table.seats(HELM)
    for _ in library.almanac("2d20").chapters:
        assert "THE END OF THE TOUR" not in player.text
        table.do("mission 1", "mission end")
    assert (player.station.name, "THE END OF THE TOUR" in player.text) == ("scene", True)


def test_every_key_of_both_screens_copes_with_an_empty_roster(gather, rules):
    table = gather(rules)
    table.do(*(f'retire "{name}"' for name in table.state.officers))
    (gm,) = table.seats("gm")
    for screen in "78":
        for key in [each.key for each in (gm.press(screen), gm.station.body.keys())[1]]:
            gm.press(key, "enter", *["escape"] * 3)
    assert gm.station.name == "gm"


def test_enter_attacks_on_ones_turn_and_leads_to_a_battle(gather, rules):
    table = gather(rules, "npc Oru as spy", "reveal Oru", "fight okoro vs Oru")
    gm, player = table.seats("gm", "Suvi Okoro")
    assert ("WEAPON" in player.press("enter"), "ENTER CALL" in gm.text) == (True, True)
    player.press("escape")
    table.do("fight pass okoro")
    assert "ENTER ATTACK" in gm.text
    table.do("fight end", "engage grain-run")
    player.press("escape", "7", "enter")
    assert player.station.name == "tactical"


def test_a_scenes_text_keeps_its_lines_and_narration_is_one_paragraph(gather):
    table = gather("2d20")
    (gm,) = table.seats("gm")
    gm.press("s", "b", *"Hall", "down", *"One.", "ctrl+j")
    gm.paste("[b]Two.\r\n\x1b[31mThree.")
    assert "␊" not in gm.press("enter")
    assert table.state.scene.text == "One.\n[b]Two.\nThree."
    gm.press("n")
    gm.paste("x" * 5000)
    assert "at most 4,000" in gm.press("enter")
    gm.press("escape", "n")
    gm.paste("The deck\nshakes.")
    gm.press("enter")
    assert table.last(ev.Said).text == "The deck shakes."


def test_the_talk_scrolls_back_and_stays_there_when_news_comes(gather):
    table = gather("2d20", *(f"say Line {number}." for number in range(40)))
    (player,) = table.seats(HELM)
    assert "Line 39." not in player.press("up")
    table.do("say Later.")
    assert "Later." not in player.text
    assert "Later." in player.press("end")


def test_the_keys_of_both_screens_can_be_clicked(gather):
    gm, player = gather("2d20").seats("gm", HELM)
    assert "The computer referees" in gm.click("REFEREE")
    assert "Take back" in player.click("Autopilot")
    assert "HOW MUCH" in player.click("Bank")
