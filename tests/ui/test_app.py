"""The console inside Textual, driven by its pilot."""

import asyncio

import pytest
from textual import events

from bridge.model.events import OrderGiven
from bridge.ui import open_shell
from bridge.ui.app import ConsoleApp
from tests.ui.player import spot_of

CHOOSE_RULES = {"2d20": [], "d10": ["d"]}


def play(script, size=(120, 36), app_type=ConsoleApp):
    async def run():
        app = app_type(open_shell())
        with app.shell.held:
            async with app.run_test(size=size) as pilot:
                return await script(app, pilot)

    return asyncio.run(run())


@pytest.mark.parametrize("keys", [["enter"], ["f", "enter"]], ids=["recommended", "step by step"])
@pytest.mark.parametrize("rules", CHOOSE_RULES)
def test_a_newcomer_has_fired_within_five_keys(rules, keys):
    async def script(app, pilot):
        await pilot.press(*CHOOSE_RULES[rules], "enter", "enter", *keys)
        assert app.shell.screen.view.rules == rules
        return await app.shell.screen.session.history(None)

    given = [entry.event for entry in play(script) if isinstance(entry.event, OrderGiven)]
    assert (given[0].kind, given[0].ship, given[0].target) == ("fire", "Meridian", "Raider Magpie")


@pytest.mark.parametrize(("rules", "size"), [("2d20", (120, 36)), ("d10", (80, 24))])
def test_the_tutorial_is_played_to_its_debrief_by_keys(config, rules, size):
    (config / "settings.toml").write_text("motion = false")

    async def script(app, pilot):
        await pilot.press(*CHOOSE_RULES[rules], "enter", "enter")
        assert "Fire on the raider" in str(app.canvas)
        for _ in range(150):
            if not app.shell.screen.view.fighting:
                break
            await pilot.press("enter")
        assert "DEBRIEF: FIRST CONTACT" in str(app.canvas)
        await pilot.press("enter")
        assert "CHOOSE AN ENCOUNTER" in str(app.canvas)

    play(script, size)


@pytest.mark.parametrize("rules", CHOOSE_RULES)
def test_continue_returns_to_the_same_half_made_roll(rules):
    async def quit_mid_roll(app, pilot):
        await pilot.press(*CHOOSE_RULES[rules], "enter", "enter", "enter", "m", "enter")
        app.shell.animate(0)
        left = app.shell.screen.view, str(app.shell.draw(*app.size))
        assert left[0].pending
        await pilot.press("q")
        assert app.return_code == 0
        return left

    async def resume(app, pilot):
        await pilot.press("enter")
        return app.shell.screen.view, str(app.canvas)

    assert play(quit_mid_roll) == play(resume)


def test_keys_pressed_before_the_first_frame_are_taken_in_order():
    class Hasty(ConsoleApp):
        def on_load(self):
            for key in ("enter", "enter", "f"):
                self.post_message(events.Key(key, key if len(key) == 1 else None))

    async def script(app, pilot):
        await pilot.press("down")
        return app.shell.screen.view.pending.action.order.kind

    assert play(script, app_type=Hasty) == "fire"


def test_pasted_markup_and_escapes_stay_text():
    async def script(app, pilot):
        await pilot.press("enter", "enter", ":")
        app.post_message(events.Paste("say [@click=app.quit]hi[/oops] \x1b[2J宇宙"))
        await pilot.press("enter", "6")
        assert "[@click=app.quit]hi[/oops] 宇宙" in str(app.canvas)
        assert "\x1b" not in app.export_screenshot()

    play(script)


def test_the_mouse_starts_the_tutorial_and_opens_a_roll():
    async def script(app, pilot):
        for label in ("TUTORIAL", "TO STATIONS", "Modulate shields"):
            x, y = spot_of(app.canvas, label)
            app.post_message(events.MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await pilot.press("f12")
        return app.shell.screen.view.pending.action.order.kind

    assert play(script) == "modulate"


def test_a_small_terminal_gets_one_sentence_until_it_is_enlarged():
    async def script(app, pilot):
        await pilot.press("enter")
        assert str(app.canvas).split()[:4] == ["This", "terminal", "is", "79x24;"]
        await pilot.resize_terminal(80, 24)
        assert "TUTORIAL" in str(app.canvas)

    play(script, (79, 24))


def test_dice_tumble_then_land_and_leave_no_timer_running():
    async def script(app, pilot):
        seen, draw = [], app.shell.draw
        app.shell.draw = lambda *size: seen.append(draw(*size)) or seen[-1]
        await pilot.press("enter", "enter", "enter")
        while app.shell.is_moving:
            await pilot.pause(0.02)
        assert any("ROLLING" in str(canvas) for canvas in seen)
        assert "ROLLING" not in str(app.canvas)
        assert app._next_frame is None

    play(script)
