"""A shell on a terminal at the far end of a line. It needs no Textual app: only an input parser and its painter."""

import asyncio
from codecs import getincrementaldecoder
from collections.abc import Mapping
from functools import partial
from typing import Protocol

from bridge.bus import Port
from bridge.system.rate_limit import RateLimit
from bridge.ui.screens.deck import opening_screen
from bridge.ui.session import Session
from bridge.ui.settings import Settings
from bridge.ui.shell import Shell

# The alternate screen, with no cursor and no wrapping; and for a seat, clicks, the wheel and marked pastes.
ENTER = b"\x1b[?1049h\x1b[?25l\x1b[?7l"
_LISTEN = b"\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = b"\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[m\x1b[?7h\x1b[?1049l\x1b[?25h"
_BYTES_AT_ONCE = 256
_BURST_SECONDS = 3.0
# Dice tumble for as long as on a local console, in fewer pictures: each costs a whole draw.
_FRAMES_A_STEP = 3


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


async def seat(port: Port, settings: Settings, environ: Mapping[str, str]) -> Shell:
    shell = Shell(settings, environ, is_local=False)
    session = await asyncio.to_thread(Session, port)
    shell.follow(session, shell.held)
    shell.show(opening_screen(shell, session))
    await shell.screen.refresh()
    return shell


async def attend(shell: Shell, terminal: Terminal) -> None:
    """Until the player quits or the line ends."""
    from bridge.ui.app import InputParser, deliver

    loop = asyncio.get_running_loop()
    shell.wake = partial(loop.call_soon_threadsafe, terminal.stir)
    parser, decode = InputParser(), getincrementaldecoder("utf-8")("replace").decode
    display, pace = _Display(shell, terminal), RateLimit(_BURST_SECONDS)
    terminal.write(ENTER + _LISTEN)
    while terminal.is_open and not shell.has_quit:
        if not terminal.is_stalled:
            # Keys that are waiting were pressed at the old picture, and the bus must judge them by that.
            if not terminal.has_input:
                await shell.hear()
            display.draw()
        if seconds := parser.seconds_to_tick:
            loop.call_later(seconds, terminal.stir)
        await terminal.wait()
        data = terminal.take(_BYTES_AT_ONCE)
        for event in list(parser.feed(decode(data)) if data else parser.tick()):
            if terminal.is_open and not shell.has_quit:
                async with pace.sharing():
                    await deliver(event, shell)
                display.is_stale = True


class _Display:
    """Sends what differs from the last frame sent, so frames that a stall skipped are never missed."""

    def __init__(self, shell: Shell, terminal: Terminal) -> None:
        self._shell, self._terminal = shell, terminal
        self._size = terminal.size
        self._timer: asyncio.TimerHandle | None = None
        self._drawn_from: object = None
        self.is_stale = True

    def draw(self) -> None:
        shell, size = self._shell, self._terminal.size
        sources = size, shell.company, shell.session and shell.session.board
        if sources == self._drawn_from and not self.is_stale:
            return
        self._drawn_from, self.is_stale = sources, False
        if size != self._size:
            self._size = size
            shell.glass.forget()
        self._terminal.write(shell.glass.show(shell.draw(*size), shell.painter).encode(errors="replace"))
        if seconds := shell.next_frame:
            seconds *= _FRAMES_A_STEP if shell.is_moving else 1
            loop = asyncio.get_running_loop()
            if not self._timer or self._timer.when() > loop.time() + seconds:
                if self._timer:
                    self._timer.cancel()
                self._timer = loop.call_later(seconds, self._advance)

    def _advance(self) -> None:
        self._timer, self.is_stale = None, True
        for _ in range(_FRAMES_A_STEP):
            self._shell.advance()
        self._terminal.stir()
