"""Called tasks and real dice, by keys, with the GM and the players each at a console."""

import pytest

from bridge.model import events as ev
from bridge.model.commands import Participant
from tests.support import family
from tests.ui.player import line_with
from tests.ui.table import CAPTAIN, HELM, SCIENTIST

SKILL = {"2d20": "reason science", "d10": "science"}
SKILL_FIELD = {"2d20": "discipline", "2d20-2e": "department", "d10": "stat"}
HIT, MISS = {"2d20": "1", "d10": "9"}, {"2d20": "19", "d10": "2"}


def top_bar(player):
    return player.text.splitlines()[0]


def roll_real(player, face):
    """Answers the form that asks for faces with that one on every die."""
    count = int(player.app.screen.form.fields[0].label.partition("d")[0])
    return player.press(*" ".join([face] * count), "enter")


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_the_gm_calls_by_form_and_the_player_rolls_at_the_odds_that_both_saw(gather, rules, size):
    table = gather(rules, size=size)
    gm, player = table.seats("gm", SCIENTIST)
    gm.press("c", *"sor")
    if rules != "d10":
        gm.fill("attribute", "rea")
    gm.fill(SKILL_FIELD[rules], "sci")
    gm.fill("difficulty", "3")
    odds = line_with(gm.fill("for", "Read the log"), "TO PASS").split()[-3]
    gm.press("enter")
    assert table.state.calls[1].command.leader == Participant(
        SCIENTIST, tuple(SKILL[family(rules)].split()), difficulty=3
    )
    assert f"Your roll, {odds}: Read the log" in top_bar(player)
    assert "rolling" in line_with(gm.text, "▸●")
    player.press("enter", "enter")
    player.press_until("enter", lambda: not player.dialogs)
    assert (table.last(ev.Rolled).who, f"{table.last(ev.Rolled).chance:.0%}") == (SCIENTIST, odds)
    assert "READ THE LOG" in gm.text


@pytest.mark.parametrize("screen", "1234567")
def test_a_call_reaches_any_screen_and_takes_no_typing(gather, screen):
    table = gather("2d20")
    (player,) = table.seats(SCIENTIST)
    player.press(screen, "/", *"half a tho")
    table.do("call sorrel reason science")
    assert "Your roll" in top_bar(player)
    player.press(*"ught!", "enter")
    assert (table.last(ev.Said).text, table.state.rolls) == ("half a thought!", 0)
    assert "Buy a die" in player.press("!")


def test_a_helper_is_asked_and_picks_their_own_ratings(gather, rules):
    table = gather(rules)
    leader, helper = table.seats(SCIENTIST, HELM)
    table.do(f"call sorrel {SKILL[family(rules)]} difficulty 3")
    leader.press("!")
    before = line_with(leader.text, "TO PASS")
    leader.choose(f"Ask {HELM}")
    assert f"{SCIENTIST} asks for help" in top_bar(helper)
    helper.press("!", "enter")
    helper.fill(SKILL_FIELD[rules], "eng")
    helper.press("enter")
    assert table.state.calls[1].command.helpers[0].ratings[-1] == "engineering"
    assert (line_with(leader.text, "TO PASS") != before, helper.dialogs) == (True, [])


def test_the_ship_helps_and_a_player_offers_unasked(gather):
    table = gather("2d20")
    leader, other = table.seats(SCIENTIST, HELM)
    table.do("call sorrel reason science")
    leader.press("!")
    leader.choose("Other help")
    leader.press("enter")
    other.press("h", "enter", "enter")
    assert [each.who for each in table.state.calls[1].command.helpers] == [table.state.ship, HELM]
    assert "Do not roll" in leader.text


def test_dice_are_bought_and_momentum_buys_a_named_advantage(gather):
    table = gather("2d20", "bank 3", "set sorrel real-dice on")
    (player,) = table.seats(SCIENTIST)
    table.do("call sorrel reason science difficulty 1")
    player.press("!", "#")
    player.choose("Buy a die with 1 Momentum")
    assert "3D20" in player.choose("Roll ")
    roll_real(player, "5")
    player.choose("Create an Advantage")
    player.press(*"A clear trail", "enter", "enter")
    assert (table.state.scene.traits, table.state.pool("momentum"), table.state.calls) == (("A clear trail",), 2, {})
    assert table.last(ev.Rolled).typed


def test_a_failure_is_rolled_again_then_taken_at_a_cost_which_the_gm_settles(gather):
    table = gather("2d20", "set sorrel real-dice on")
    gm, player = table.seats("gm", SCIENTIST)
    table.do("call sorrel reason science at-cost")
    player.press("#", "!", "enter")
    roll_real(player, "19")
    player.choose("Re-roll the pool")
    assert not hasattr(player.app.screen, "form")
    assert "FOR WHICH VALUE?" in player.press("enter")
    player.choose("Look again")
    roll_real(player, "19")
    player.choose("Succeed at a cost")
    assert "has a Complication to settle" in top_bar(gm)
    gm.press("enter")
    gm.choose("Add a harmful trait")
    gm.press(*"Sparks", "enter")
    assert (table.state.scene.traits, table.state.officers[SCIENTIST].gauge("determination")) == (("Sparks",), 0)


def test_the_gm_answers_for_anyone_and_their_open_prompt_takes_no_stray_key(gather, rules):
    table = gather(rules)
    gm, player = table.seats("gm", HELM)
    gm.press("c", *"every", "enter")
    assert len(table.state.calls) == 6
    player.press("!")
    gm.press("enter", "b")
    assert f"For {HELM}." in gm.text
    gm.choose("Do not roll")
    assert "This is settled" in player.text
    player.press("enter")
    assert (len(table.state.calls), table.state.rolls, player.dialogs) == (5, 0, [])


def test_a_private_opposed_call_with_a_ruling_is_hidden_from_the_others(gather, rules):
    table = gather(rules, "npc Oru as spy", "reveal Oru")
    gm, player, other = table.seats("gm", HELM, CAPTAIN)
    gm.press("c", *"oko")
    for label, text in (("for", "Spot the lie"), ("opposed by", "oru"), ("private", "y"), ("free dice", "1")):
        gm.fill(label, text)
    gm.press("enter")
    roll = table.state.calls[1].command
    assert (roll.against.who, roll.boost.adjustment.free_dice) == ("Oru", 1)
    player.press("!", "enter")
    assert "PRIVATE" in player.text
    assert "spot the lie" not in other.text.lower()


def test_real_dice_need_leave_and_a_slip_can_be_put_right(gather, rules):
    table = gather(rules)
    gm, player = table.seats("gm", HELM)
    assert "has not let" in player.press("#")
    gm.click(HELM)
    gm.choose("Allow real dice")
    player.press("#", "r", "enter", "enter", *"99", "enter")
    assert "cannot show 99" in player.notice
    player.press("ctrl+u")
    roll_real(player, HIT[family(rules)])
    assert {str(die.face) for die in table.last(ev.Rolled).outcome.dice} == {HIT[family(rules)]}


def test_real_dice_in_a_drill_and_an_empty_answer_lets_the_console_roll(gather, rules):
    table = gather(rules)
    (gm,) = table.seats("gm")
    gm.press("#", "4", "d")
    roll_real(gm, MISS[family(rules)])
    assert (table.last(ev.Rolled).title, table.last(ev.Rolled).typed) == ("Drill", True)
    gm.press("8", "r", "enter", "enter")
    assert (table.last(ev.Rolled).who, table.last(ev.Rolled).typed) == ("crew", False)


def test_real_dice_for_a_shot_and_its_damage(gather):
    table = gather("2d20", "engage grain-run", "set Gannet zone B3")
    (gm,) = table.seats("gm")
    gm.press("escape", "#", "f")
    gm.press_until("enter", lambda: "REAL DICE:" in gm.text)
    roll_real(gm, "1")
    assert "D6" in gm.text
    roll_real(gm, "2")
    assert table.last(ev.Rolled).typed
    assert {die.face for die in table.last(ev.EffortRolled).dice} == {2}


def test_challenge_dice_land_on_every_screen(gather):
    table = gather("2d20")
    gm, player = table.seats("gm", HELM)
    gm.press("#", "d", "4", "down", *"Blast", "enter", *"1 2 3 6", "enter")
    assert "4, 1 EFFECT" in line_with(player.text, "BLAST")


def test_a_player_with_two_calls_picks_which_to_answer(gather):
    table = gather("d10")
    (player,) = table.seats(HELM)
    table.do("call okoro science for First", "call okoro command for Second")
    assert "(+1)" in top_bar(player)
    player.press("!", "b", "r")
    assert table.last(ev.Rolled).title == "Second"


def test_a_call_is_answered_by_mouse_alone(gather, rules):
    table = gather(rules, size=(80, 24))
    gm, player = table.seats("gm", HELM)
    for words in (HELM, "Call for a task", "ENTER CALL"):
        gm.click(words)
    for words in ("Your roll", " Roll "):
        player.click(words)
    assert table.last(ev.Rolled).who == HELM


def test_a_speciality_that_is_picked_is_named_in_the_sum(gather, rules):
    table = gather(rules)
    (player,) = table.seats(HELM)
    player.press("r")
    player.fill({"2d20": "focus", "d10": "subskill"}[family(rules)], "evas")
    player.press("enter", "enter")
    assert "Evasive manoeuvres" in table.last(ev.Rolled).formula


@pytest.mark.parametrize("seats", [("gm",), ("gm", CAPTAIN)])
def test_the_call_form_opens_on_someone_who_can_roll(gather, seats):
    gm, *_ = gather("2d20-2e", "set Dask status dying").seats(*seats)
    gm.press("c")
    assert gm.view.officers[gm.app.screen.values["who"]].status == "fit"
