"""Textual's driver for a terminal at the far end of a line. Only this module uses Textual's private input parser."""

import asyncio
import re
from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol

from textual import constants, events
from textual._xterm_parser import BRACKETED_PASTE_END, BRACKETED_PASTE_START, XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from bridge.system.rate_limit import RateLimit
from bridge.ui.app import ConsoleApp
from bridge.ui.inputs import spread_held_keys

# The alternate screen, with no cursor and no wrapping; and for a seat, the mouse and marked pastes.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l"
_LISTEN = b"\x1b[?1000h\x1b[?1003h\x1b[?1006h\x1b[?2004h"
LEAVE = b"\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1000l\x1b[m\x1b[?7h\x1b[?1049l\x1b[?25h"
# Textual resets the style after each run of text, and then sets the next. One sequence does both in fewer bytes.
_RESET_THEN_STYLE = re.compile(r"\x1b\[0m\x1b\[(?=[\d;]+m)")
LARGEST = 500, 200
_BYTES_AT_ONCE = 256
_BURST_SECONDS = 3.0
_LONGEST_PASTE = 65_536
# Input is looked for this often, so that a longer gap shows a stall. A remote seat does so only just after a key.
SECONDS_A_WAIT = 0.1
_TYPING_SECONDS = 2.0


class Terminal(Protocol):
    size: tuple[int, int]
    is_open: bool

    @property
    def is_stalled(self) -> bool: ...

    @property
    def has_input(self) -> bool: ...

    def take(self, most: int) -> bytes: ...

    def write(self, data: bytes) -> None: ...

    def stir(self) -> None: ...

    async def wait(self) -> None:
        """Until it is stirred, as input, a resize or the end of a stall does."""


class InputParser(XTermParser):
    """Textual's parser, but it survives a sequence that it cannot read, and keeps only the start of a huge paste."""

    _latest = ""
    _paste: list[str] | None = None

    @property
    def is_waiting(self) -> bool:
        """A lone Escape is known for one only by the silence after it."""
        return self._timeout_time is not None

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


def size_of(terminal: Terminal) -> Size:
    return Size(*map(min, terminal.size, LARGEST))


def driver_for(terminal: Terminal, app: Callable[[], ConsoleApp]) -> type[Driver]:
    """Textual makes its driver from a class, so each line has a class of its own."""

    class Bound(LineDriver):
        def __init__(self, *_: object, **__: object) -> None:
            super().__init__(app(), terminal)

    return Bound


class LineDriver(Driver):
    def __init__(self, app: ConsoleApp, terminal: Terminal) -> None:
        super().__init__(app, size=size_of(terminal))
        self._console, self._terminal = app, terminal
        self._shown_size = size_of(terminal)
        self._has_dropped_frames = False
        self._read_at = self._typed_at = float("-inf")
        self._next_read: asyncio.TimerHandle | None = None

    def start_application_mode(self) -> None:
        self._terminal.write(ENTER + _LISTEN)
        self._console.run_worker(self._listen(), group="line")

    def stop_application_mode(self) -> None:
        """Whoever ends the line sends `LEAVE`, however it ends."""

    def disable_input(self) -> None:
        """Reading ends with the app's workers."""

    def write(self, data: str) -> None:
        if self._terminal.is_stalled:
            self._has_dropped_frames = True
        elif self._terminal.is_open:
            self._terminal.write(_RESET_THEN_STYLE.sub("\x1b[0;", data).encode(errors="replace"))

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The stock driver would open it on the server."""

    def deliver_binary(self, *_: object, **__: object) -> None:
        """The stock driver would save it on the server."""

    async def _listen(self) -> None:
        app, terminal, loop = self._console, self._terminal, asyncio.get_running_loop()
        parser, decode = InputParser(), getincrementaldecoder("utf-8")("replace").decode
        pace, arrived = RateLimit(_BURST_SECONDS), None
        while terminal.is_open:
            await terminal.wait()
            self._keep_up()
            data = terminal.take(_BYTES_AT_ONCE)
            unread_seconds = self._time_unread(has_typed=bool(data))
            messages = list(parser.feed(decode(data)) if data else parser.tick())
            if parser.is_waiting:
                loop.call_later(constants.ESCAPE_DELAY, terminal.stir)
            # Keys are timed by when they came, however long a flood keeps them waiting.
            now = arrived or (messages[0].time if messages else None)
            for message in messages:
                message.time = now or message.time
            if not arrived and not terminal.has_input:
                spread_held_keys(messages, unread_seconds)
            arrived = now if terminal.has_input else None
            for message in messages:
                if terminal.is_open and isinstance(message, events.InputEvent | events.Paste):
                    async with pace.sharing():
                        app.take(message.set_sender(app))
                        await app.inputs.done()
        app.exit()

    def _time_unread(self, *, has_typed: bool) -> float:
        """How long input has gone unread, if that is being watched, and otherwise 0."""
        loop = asyncio.get_running_loop()
        now, unread = loop.time(), 0.0
        if self._next_read:
            self._next_read.cancel()
            unread = now - self._read_at
        self._read_at, self._typed_at = now, now if has_typed else self._typed_at
        is_typing = now - self._typed_at < _TYPING_SECONDS
        self._next_read = loop.call_later(SECONDS_A_WAIT, self._terminal.stir) if is_typing else None
        return unread

    def _keep_up(self) -> None:
        size = size_of(self._terminal)
        if size != self._shown_size:
            self._shown_size = size
            self._console.post_message(events.Resize(size, size))
        if self._has_dropped_frames and not self._terminal.is_stalled:
            self._has_dropped_frames = False
            self._console.call_later(self._console.action_repaint)
