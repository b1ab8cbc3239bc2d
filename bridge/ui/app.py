"""The Textual app that gives a shell a terminal. All use of Textual, and of its private names, is in this module.

Textual supplies the driver, the input parser and the test pilot. Output goes through our own painter: Textual resends a
changed row from its first column with every colour spelled out, and holds a quick second frame back for its timer.
"""

import sys
import traceback
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import constants, events
from textual._compositor import LayoutUpdate
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.app import App
from textual.binding import BindingType
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.painter import Painter
from bridge.ui.shell import Shell

_LEFT_BUTTON = 1
_LONGEST_PASTE = 65_536


class InputParser(XTermParser):
    """Textual's parser, but it survives a sequence that it cannot read, and keeps only the start of a huge paste."""

    _latest = ""
    _paste: list[str] | None = None

    @property
    def seconds_to_tick(self) -> float | None:
        """A lone Escape is known for one only by the silence after it."""
        return None if self._timeout_time is None else constants.ESCAPE_DELAY

    def feed(self, data: str) -> Iterator[Message]:
        for char in data:
            self._latest = (self._latest + char)[-len(BRACKETED_PASTE_END) :]
            if self._paste is None:
                yield from self._read(char)
            elif self._latest == BRACKETED_PASTE_END:
                text, self._paste = "".join(self._paste).removesuffix(BRACKETED_PASTE_END[:-1]), None
                yield events.Paste(text)
            elif len(self._paste) < _LONGEST_PASTE:
                self._paste.append(char)

    def _read(self, char: str) -> list[Message]:
        if self._latest == BRACKETED_PASTE_START:
            self._paste = []
        else:
            with suppress(Exception):
                return list(super().feed(char))
        super().__init__()
        return []


def harden_driver() -> None:
    """After a tmux reattach, mouse reports may not be UTF-8, and the stock driver's strict decoder dies of them."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        forgiving = partial(getincrementaldecoder("utf-8"), "replace")
        vars(linux_driver).update(XTermParser=InputParser, getincrementaldecoder=lambda _: forgiving)


async def deliver(event: Message, shell: Shell) -> bool:
    """Whether it was input that a shell takes."""
    if isinstance(event, events.Key):
        await shell.press(event.character if event.character and _is_character(event) else event.key)
    elif isinstance(event, events.Paste):
        shell.top.paste(event.text)
    elif isinstance(event, events.MouseDown) and event.button == _LEFT_BUTTON:
        await shell.click(event.x, event.y)
    elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
        await shell.perform(Action("up" if isinstance(event, events.MouseScrollUp) else "down"))
    elif isinstance(event, events.AppFocus):
        shell.reload_theme()
    else:
        return False
    return True


class News(events.Event):
    """Another seat has done something."""


class CanvasScreen(Screen[None], inherit_bindings=False, inherit_css=False):
    """Textual's own view of the canvas, which its screenshots are made from."""

    def __init__(self, console: "ConsoleApp") -> None:
        super().__init__()
        self._console_app = console

    def render_lines(self, crop: Region) -> list[Strip]:
        app = self._console_app
        if not app.is_headless:
            return [Strip.blank(crop.width)] * crop.height
        return [self._strip(app.canvas, app.shell.painter, y).crop(crop.x, crop.right) for y in crop.line_range]

    @staticmethod
    def _strip(canvas: Canvas, painter: Painter, y: int) -> Strip:
        runs = painter.runs(canvas, y, 0, canvas.width) if y < canvas.height else ()
        pens = ((text, painter.pen(ink)) for text, ink in runs)
        return Strip(
            Segment(text, Style(color=pen.fore, bgcolor=pen.back, bold=pen.bold, reverse=pen.reverse))
            for text, pen in pens
        )


class ConsoleApp(App[None], inherit_bindings=False, inherit_css=False):
    TITLE = "Bridge Console"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = []

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self.shell = shell
        self.canvas = Canvas(0, 0)
        self._next_frame: Timer | None = None
        self._frame_seconds = 0.0
        self._has_news = False
        shell.wake = self._wake

    def get_default_screen(self) -> CanvasScreen:
        return CanvasScreen(self)

    async def on_event(self, event: events.Event) -> None:
        """Input and news are handled here, one at a time, so keys typed ahead of a slow order wait their turn."""
        if not isinstance(event, News | events.InputEvent | events.Paste | events.AppFocus | events.AppBlur):
            await super().on_event(event)
            return
        try:
            await self._handle(event)
        except Exception:
            if not self.shell.is_hosting:
                raise
            await self.shell.recover()
            self.redraw()

    async def _handle(self, event: events.Event) -> None:
        shell = self.shell
        if isinstance(event, News):
            self._has_news = False
            await shell.hear()
        elif not await deliver(event, shell):
            return
        if shell.clipboard:
            self.copy_to_clipboard(shell.clipboard)
            shell.clipboard = ""
        if shell.has_quit:
            self.exit()
        else:
            self.redraw()

    def redraw(self) -> None:
        self.canvas = self.shell.draw(*self.size)
        self._send()
        if seconds := self.shell.next_frame:
            if self._next_frame and self._frame_seconds > seconds:
                self._next_frame.stop()
                self._next_frame = None
            if not self._next_frame:
                self._next_frame, self._frame_seconds = self.set_timer(seconds, self._advance), seconds

    def _advance(self) -> None:
        self._next_frame = None
        self.shell.advance()
        self.redraw()

    def _wake(self) -> None:
        if not self._has_news:
            self._has_news = True
            self.post_message(News())

    def _display(self, screen: Screen[object], renderable: RenderableType | None) -> None:
        # Textual lays out afresh at the start and after a resize, when the terminal may hold anything.
        if isinstance(renderable, LayoutUpdate) and self._running and not self._batch_count:
            self.shell.glass.forget()
            self.redraw()

    def _fatal_error(self) -> None:
        # Textual's own report prints every local variable, and so a campaign's seed and secrets.
        self._exit_renderables.append(Text(traceback.format_exc()))
        self._close_messages_no_wait()

    def _send(self) -> None:
        if self.is_headless or not self._driver:
            return
        if output := self.shell.glass.show(self.canvas, self.shell.painter):
            self._begin_update()
            self._driver.write(output)
            self._end_update()
            self._driver.flush()


def _is_character(event: events.Key) -> bool:
    return event.is_printable and event.key != "space" and not event.key.startswith(("ctrl+", "alt+"))
