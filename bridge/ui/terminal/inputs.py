"""Input and news, taken one at a time.

Textual hands a key to whatever has the focus when it arrives, so keys typed ahead of a dialog would go to the screen
beneath it. Here each waits until all that came of the one before has been done.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from textual import events
from textual.app import App
from textual.message_pump import MessagePump

Work = Callable[[], Awaitable[object] | object]

# No hand types this fast.
_BURST_SECONDS = 0.015
# A widget that never falls quiet must not hold the keys for ever.
_MOST_PASSES = 50
_LONGEST_LAYOUT = 0.25
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")


class Inputs:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._waiting: asyncio.Queue[Work] = asyncio.Queue()

    def put(self, work: Work) -> None:
        self._waiting.put_nowait(work)

    async def done(self) -> None:
        await self._waiting.join()

    async def serve(self) -> None:
        while True:
            work, before = await self._waiting.get(), self._app.screen_stack
            self._app.call_later(work)
            await self._settle()
            if self._app.screen_stack and self._app.screen not in before:
                await _laid_out(self._app.screen)
                await self._settle()
            self._waiting.task_done()

    async def _settle(self) -> None:
        """Follows the path that a key bubbles along, until no message is left on it or on its screen."""
        app = self._app
        await _caught_up(app)
        for _ in range(_MOST_PASSES):
            if not app.screen_stack:
                return
            screen = app.screen
            for node in (screen.focused or screen).ancestors_with_self:
                await _caught_up(node)
            nodes = (app, *screen.walk_children(with_self=True))
            if app.screen_stack[-1:] == [screen] and not any(node.message_queue_size for node in nodes):
                return


async def _caught_up(node: MessagePump) -> None:
    """Until it has handled all that it holds now, or has been removed."""
    reached = asyncio.get_running_loop().create_future()
    # Textual reads a callback's signature, which is slow for a built-in method.
    if node.is_running and node.call_later(lambda: reached.set_result(None)):
        endings = () if isinstance(node, App) else (node.task,)
        await asyncio.wait((reached, *endings), return_when=asyncio.FIRST_COMPLETED)


async def _laid_out(screen: MessagePump) -> None:
    """A key that scrolls a new screen needs its size. One that is covered at once may never be painted."""
    painted = asyncio.get_running_loop().create_future()
    screen.call_after_refresh(lambda: painted.set_result(None))
    await asyncio.wait([painted], timeout=_LONGEST_LAYOUT)


def is_modifier(key: events.Key) -> bool:
    """Under kitty's keyboard protocol, Shift or Ctrl alone is reported as a key."""
    name = key.key.rpartition("+")[2]
    return "_" in name and name.rpartition("_")[2] in _MODIFIERS


class UnmarkedPaste:
    """Knows the later lines of a paste, where the terminal sends no marks: they follow an Enter faster than a hand."""

    def __init__(self) -> None:
        self._last_time = float("-inf")
        self._has_ended_a_line = False

    def spills(self, key: events.Key, *, is_in_field: bool, opens_field: bool) -> bool:
        """Whether the key is pasted text that has run on past its field, and must not be played."""
        is_in_burst = abs(key.time - self._last_time) < _BURST_SECONDS
        self._last_time = key.time
        if is_in_burst and self._has_ended_a_line and not opens_field:
            return True
        self._has_ended_a_line = is_in_burst and is_in_field and key.key in ("enter", "ctrl+j")
        return False
