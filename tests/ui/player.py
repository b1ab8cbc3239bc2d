"""Someone at the console, who presses keys and reads the screen without a terminal in between."""

import asyncio
import re

from bridge.ui import open_shell


def spot_of(canvas, text):
    """The first cell of some text on screen."""
    return next((line.index(text), y) for y, line in enumerate(str(canvas).splitlines()) if text in line)


def line_with(text, words):
    return next(line for line in text.splitlines() if words in line)


class Player:
    def __init__(self, campaign=None, size=(120, 36), shell=None, **options):
        self.shell, self.size = shell or open_shell(campaign, **options), size
        self.look()

    @property
    def view(self):
        return self.shell.screen.view

    def look(self):
        self.canvas = self.shell.draw(*self.size)
        self.text = str(self.canvas)
        return self.text

    def press(self, *keys):
        for key in keys:
            self._settle(self.shell.press(key))
        return self.text

    def press_until(self, key, is_done, most=400):
        for _ in range(most):
            if is_done():
                return self.text
            self.press(key)
            assert not self.shell.notice
        raise AssertionError(f"{key} led nowhere:\n{self.text}")

    def fill(self, label, text):
        """Replaces what a form's field holds."""
        form = self.shell.top.form
        self.press_until("down", lambda: form.fields[form.focus].label.lower() == label)
        return self.press("ctrl+u", *text)

    def order(self, line):
        return self.press(":", *line, "enter")

    def choose(self, label):
        """Takes the row of a list that says so, by its letter."""
        return self.press(re.search(r"\ue0b6(\S)\W+" + re.escape(label), self.text)[1])

    def click(self, text):
        return self.click_at(*spot_of(self.canvas, text))

    def click_at(self, x, y):
        return self._settle(self.shell.click(x, y))

    def hear(self):
        return self._settle(self.shell.hear())

    def leave(self):
        self.shell.held.close()

    def _settle(self, work):
        asyncio.run(work)
        while self.shell.is_moving:
            self.shell.advance()
        return self.look()
