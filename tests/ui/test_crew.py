import pytest

from bridge.model.text import percent
from bridge.readouts import voyage
from tests.support import family
from tests.ui.player import line_with

CAPTAIN, HELM = "Imre Dask", "Suvi Okoro"


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
def test_a_sheet_shows_every_rating_and_all_its_words(in_port, rules, size):
    player = in_port(rules, size=size)
    text, officer = player.press("3"), player.view.officers[CAPTAIN]
    for word, value in officer.ratings.items():
        assert f"{word.upper()} {value}" in " ".join(text.split())
    words = (*officer.specialities, *officer.values, *officer.traits, *(talent.name for talent in officer.talents))
    assert all(each in text for each in words)
    assert ("STRESS" in text) == (rules != "d10")


def test_the_crew_has_a_sheet_of_its_own(in_port, rules):
    player = in_port(rules, "set crew morale -1", size=(80, 24))
    text = player.press("3", "up")
    assert all(skill.upper() in text for skill in player.view.own.crew.skills)
    assert f"Good, with {'9d' if rules == 'd10' else 9} of" in text
    assert "MORALE ▼ -1" in text
    player.press("enter", "enter")
    assert player.view.rolls == 1


def test_an_officer_is_recruited_edited_promoted_reassigned_and_retired(in_port, rules):
    player = in_port(rules)
    assert "NOR [B]VALE" in player.press("3", "n", *"Nor [b]Vale", "enter")
    player.press("e")
    player.fill("name", "Nor Vale")
    player.fill("engineering", "4")
    player.press("enter", "p", "enter", "a", "down", "enter")
    officer = player.view.officers["Nor Vale"]
    assert (officer.ratings["engineering"], officer.rank, officer.station) == (4, "Lieutenant Commander", "helm")
    assert "Promoted to Lieutenant" in player.text
    player.press("x", "escape")
    assert "Nor Vale" in player.view.officers
    player.press("x", "enter")
    assert "Nor Vale" not in player.view.officers


def test_one_bad_field_saves_none_and_keeps_the_form(in_port, rules):
    player = in_port(rules)
    before = player.view
    player.press("3", "e")
    player.fill("species", "Oruun")
    player.fill("science", "99")
    player.press("up", "enter")
    assert "Science cannot be 99" in player.notice
    assert (player.view, "99" in line_with(player.text, " SCIENCE  ")) == (before, True)


def test_a_gm_enters_training_that_is_under_way(in_port, rules):
    player = in_port(rules, seat="gm")
    player.press("3", "down", "e")
    player.fill("science-paid", "3")
    player.fill("command-due", "4")
    lessons = (player.press("enter"), player.view.officers[HELM].lessons)[1]
    assert (lessons["science"].paid, lessons["command"].due) == (3, 4)


def test_a_roll_from_a_sheet_shows_its_odds_and_who_is_best(in_port, rules):
    player = in_port(rules, size=(80, 24))
    player.press("3")
    player.click("ENGINEERING")
    words = {"2d20": ("presence", "engineering"), "d10": ("engineering",)}[family(rules)]
    best, *others = voyage.best_at(player.view, words, 2)
    assert best.who != CAPTAIN
    assert player.text.index(best.who) < min(player.text.index(each.who) for each in others)
    assert f"{percent(best.odds.success)} TO PASS" in line_with(player.click(best.who), "TO PASS")
    player.press("enter")
    assert (player.app.board.beats[0].roll.who, "ROLL: " in player.text) == (best.who, True)


def test_dice_bought_for_a_sheet_roll_take_momentum_first_and_then_threat(in_port):
    player = in_port("2d20", "set table momentum 1")
    player.press("3", "enter")
    assert "Costs 1 Momentum, 2 Threat" in player.fill("buy dice", "2")
    player.press("enter")
    assert player.view.pool("threat") >= 2


def test_an_officers_seat_opens_on_its_own_sheet_and_asks_for_promotion(in_port, rules):
    player = in_port(rules, seat=HELM)
    assert "LIEUTENANT SUVI OKORO" in player.press("3")
    player.press("p", "enter")
    assert [request.text.split()[0] for request in player.view.requests.values()] == ["promote"]
    assert player.view.officers[HELM].rank == "Lieutenant"


def test_a_recruit_is_trained_for_the_post_that_is_picked(in_port, rules):
    player = in_port(rules)
    player.press("3", "n", *"Ila", "down", *"sci", "enter")
    assert player.view.officers["Ila"].ratings["science"] > 1


def test_house_rules_come_in_groups_without_the_other_systems(in_port, rules):
    text = in_port(rules).press("O")
    assert ("THE DICE" in text, "SUCCESS FROM" in text, "KNOCKOUT" in text) == (True, rules == "d10", rules != "d10")


def test_a_long_value_is_shown_in_its_field_and_a_long_sheet_scrolls(in_port):
    values = "; ".join(f"Value number {number} of many" for number in range(12))
    player = in_port("2d20", f'set captain values "{values}"', size=(80, 24))
    assert "SERVICE" not in player.press("3")
    assert "SERVICE" in player.press("pagedown", "pagedown")
    assert "of many" in line_with(player.press("e"), "VALUES")


def test_house_rules_are_edited_in_a_form_or_read_from_a_file(in_port, rules, tmp_path):
    player = in_port(rules, size=(80, 24))
    player.press("O")
    player.fill("officer-wait", "1")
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
    assert "crew" in player.notice
    path.write_text("crew-wait = 2")
    player.press("enter")
    assert (player.view.house.officer_wait, player.view.house.crew_wait) == (1, 2)


def test_a_remote_seat_has_no_home_and_reads_no_file(in_port):
    player = in_port("d10", seat="gm")
    player.app.seat.is_local = False
    assert "HOME" not in player.press("0", "6")
    assert "LOAD A FILE" not in player.press("O", "ctrl+o")
    assert len(player.app.dialogs) == 1
