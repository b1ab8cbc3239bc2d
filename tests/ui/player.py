"""Someone at the console, who presses keys through Textual's pilot and reads the screen. Tests need not be async."""

import asyncio
import contextvars
import re
from itertools import count

from textual import events
from textual.keys import _character_to_key, key_to_character
from textual.widgets import DirectoryTree

from bridge.ui.app import ConsoleApp
from bridge.ui.play import NEWS_SECONDS
from bridge.ui.terminal.local import open_seat

# The keys that pick each rule set on the home screen.
CHOOSE_RULES = {"2d20": [], "2d20-2e": ["d"], "d10": ["d", "d"]}


def line_with(text, words):
    return next(line for line in text.splitlines() if words in line)


async def settle(pilot):
    """Until the keys are spent, the dice have landed and the screen is painted."""
    app = pilot.app
    app.inputs.put(lambda: app.attempt(app.motion.finish))
    await app.inputs.done()
    await pilot.pause(0)
    for tree in app.screen.query(DirectoryTree):
        # A folder is read in a thread.
        await tree._load_queue.join()
        await pilot.pause(0)
    app.inputs.put(lambda: None)
    await app.inputs.done()


class Player:
    """Players that are given one loop can sit at one table: give each a `taken=Seat(...)` on the same bus."""

    def __init__(self, loop, campaign=None, size=(120, 36), taken=None, **options):
        self._loop, self._context, self._clock = loop, contextvars.copy_context(), count()
        self.app = ConsoleApp(taken or open_seat(campaign, **options))
        self.app.TOOLTIP_DELAY = 0.01
        self._running = self.app.run_test(size=size, tooltips=True, notifications=True)
        self.pilot = self.run(self._running.__aenter__())
        self.look()

    @property
    def view(self):
        return self.app.session.board.view

    @property
    def notice(self):
        return self.app.notice

    def run(self, work):
        """Runs a coroutine to its end. A crash of the app fails the test with its own exception."""

        async def guarded():
            task = asyncio.ensure_future(work)
            for _ in range(3000):
                if (await asyncio.wait([task], timeout=0.01))[0]:
                    return task.result()
                if self.app.fault:
                    task.cancel()
                    raise self.app.fault
            raise AssertionError("The console hung.")

        if not hasattr(self, "pilot"):
            return self._loop.run_until_complete(self._loop.create_task(work, context=self._context))
        return self._loop.run_until_complete(self._loop.create_task(guarded(), context=self._context))

    def do(self, work):
        """Runs `work(app)` as an action would be run."""
        self.app.inputs.put(lambda: self.app.attempt(lambda: work(self.app)))
        return self.look()

    def look(self):
        async def read():
            await settle(self.pilot)
            app = self.app
            self.strips = app.screen._compositor.render_update(True, app._background_screens).strips
            return "\n".join("".join(strip.text for strip in row) for row in self.strips)

        self.text = self.run(read())
        return self.text

    def press(self, *keys, is_pasted=False):
        """They are all typed ahead, at a hand's pace by their own clocks unless they are pasted."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            event = events.Key(name, key if len(key) == 1 else key_to_character(name))
            event.time = -1 if is_pasted else next(self._clock)
            self.app.take(event.set_sender(self.app))
        return self.look()

    def paste(self, text):
        self.app.take(events.Paste(text).set_sender(self.app))
        return self.look()

    def press_until(self, key, is_done, most=400):
        for _ in range(most):
            if is_done():
                return self.text
            self.press(key)
            assert not self.notice
        raise AssertionError(f"{key} led nowhere:\n{self.text}")

    def fill(self, name, text):
        """Replaces what a form's field holds."""
        form = self.app.screen.form
        self.press_until("tab", lambda: form.field.name == name, len(form.fields) + 1)
        return self.press("end", "ctrl+u", *text)

    def order(self, line):
        return self.press(":", *line, "enter")

    def choose(self, label):
        """Takes the row of a list that says so, by its letter."""
        return self.press(re.search(r"▐(\S)\W+" + re.escape(label), self.text)[1])

    def spot_of(self, text):
        return next((line.index(text), y) for y, line in enumerate(self.text.splitlines()) if text in line)

    def click(self, text):
        return self.click_at(*self.spot_of(text))

    def click_at(self, x, y):
        self.run(self.pilot.click(offset=(x, y)))
        return self.look()

    def resize(self, width, height):
        self.run(self.pilot.resize_terminal(width, height))
        return self.look()

    def hover(self, text):
        self.run(self.pilot.hover(offset=self.spot_of(text)))
        self.run(asyncio.sleep(self.app.TOOLTIP_DELAY * 3))
        return self.look()

    def hear(self):
        """Lets news of other seats' orders arrive."""
        self.run(asyncio.sleep(2 * NEWS_SECONDS))
        return self.look()

    def leave(self):
        with self.app.seat.held:
            self._loop.run_until_complete(
                self._loop.create_task(self._running.__aexit__(None, None, None), context=self._context)
            )
