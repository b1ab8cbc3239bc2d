"""A newcomer's first game, from the home screen."""

import asyncio

import pytest

from bridge.model.events import OrderGiven
from bridge.ui.widgets.drawn import Drawn
from tests.ui.player import CHOOSE_RULES


@pytest.mark.parametrize("keys", [["enter", "enter"], ["enter", "f", "enter"]], ids=["recommended", "step by step"])
def test_a_newcomer_has_fired_within_five_keys(seated, rules, keys):
    player = seated()
    player.press(*CHOOSE_RULES[rules], "enter", "enter", *keys)
    assert player.view.rules == rules
    events = (entry.event for entry in player.run(player.app.session.history(None)))
    given = next(
        event for event in events if isinstance(event, OrderGiven) and event.attack and event.ship == "Meridian"
    )
    assert (given.kind, given.ship, given.target) == ("fire", "Meridian", "Raider Magpie")


@pytest.mark.parametrize(("rules", "size"), [("2d20", (120, 36)), ("d10", (80, 24))])
def test_the_tutorial_is_played_to_its_debrief_by_keys(seated, rules, size):
    player = seated(size=size)
    assert "Evasive action" in player.press(*CHOOSE_RULES[rules], "enter", "enter")
    assert "DEBRIEF: FIRST CONTACT" in player.press_until("enter", lambda: not player.view.fighting)
    assert "CHOOSE AN ENCOUNTER" in player.press("enter")


def test_continue_returns_to_the_same_half_made_roll(seated, rules):
    player = seated()
    # In second edition evasive action has no roll.
    order = ["Z"] if rules == "2d20-2e" else ["e"]
    for key in (*CHOOSE_RULES[rules], "enter", "enter", *order):
        player.press(key)
    left = player.view, player.text
    assert player.view.pending
    player.press("0")
    again = seated()
    again.press("enter")
    assert (again.view, again.text) == left


def test_pasted_markup_and_escapes_stay_text(seated):
    player = seated()
    player.press("enter", "enter", ":")
    player.paste("say [@click=app.quit]hi[/oops] \x1b[2J宇宙")
    assert "[@click=app.quit]hi[/oops] 宇宙" in player.press("enter", "6")
    assert "\x1b" not in player.text


def test_the_mouse_starts_the_tutorial_and_opens_a_roll(seated):
    player = seated()
    for label in ("TUTORIAL", "TO STATIONS", "Attack pattern"):
        player.click(label)
    assert player.view.pending.command.kind == "pattern"


def test_a_small_terminal_gets_one_sentence_until_it_is_enlarged(seated):
    player = seated(size=(79, 24))
    assert player.press("enter").split()[:4] == ["This", "terminal", "is", "79x24;"]
    assert "TUTORIAL" in player.resize(80, 24)


def test_dice_tumble_and_then_land(seated, campaign):
    player = seated(campaign())
    app, seen = player.app, []

    async def watch():
        await player.pilot.press("enter")
        await app.inputs.done()
        while app.motion.is_moving:
            seen.extend(str(each.canvas) for each in app.screen.query(Drawn))
            await asyncio.sleep(0.02)

    player.run(watch())
    assert "ROLLING" in "".join(seen) and "ROLLING" not in player.look()
