"""One member of the audience. Voting is all that they can do."""

import asyncio
from collections.abc import Callable
from typing import Protocol

import msgspec

from bridge.model.errors import Refusal
from bridge.net.air.ballot_box import Voter
from bridge.net.air.channel import Channel, Format, Picture, Sink
from bridge.net.air.polling import Pollster
from bridge.net.air.rows import text_frame
from bridge.ui.viewscreen.screen import COMPACT, FULL

_MARK_COLUMN = 24
_REFUSAL_SECONDS = 5


def picture_for(width: int, height: int) -> Picture:
    if width >= FULL[0] and height >= FULL[1]:
        return "full"
    return "compact" if width >= COMPACT[0] and height >= COMPACT[1] else "too-small"


class Source(Protocol):
    """What a viewer needs of the broadcast."""

    pollster: Pollster

    def subscribe(self, viewer: "Viewer") -> Channel: ...

    def unsubscribe(self, viewer: "Viewer") -> None: ...


class Viewer:
    def __init__(
        self,
        broadcast: Source,
        sink: Sink,
        form: Format,
        voter: Voter,
        on_leave: Callable[[], None] = lambda: None,
    ) -> None:
        self._broadcast, self._sink, self._voter, self._on_leave = broadcast, sink, voter, on_leave
        self.format = form
        self._channel = broadcast.subscribe(self)
        self._seen = 0
        self._marked = 0, ""
        self._refusal = ""
        self._refusal_ends: asyncio.TimerHandle | None = None
        self._is_closed = False

    def catch_up(self) -> None:
        """Sends the latest change to the picture, or the whole picture if this viewer has missed an earlier one."""
        channel = self._channel
        if channel.in_step.pop(self, None):
            self._seen = channel.version
        if self._is_closed or self._sink.is_stalled:
            return
        mark = self._broadcast.pollster.choice_of(self._voter), self._refusal
        is_page = self.format.encoding == "page"
        if self._seen != channel.version or mark != self._marked:
            self._sink.write(self._for_page(*mark) if is_page else self._for_terminal(*mark))
            self._seen, self._marked = channel.version, mark
        if is_page and not self._sink.is_stalled:
            channel.in_step[self] = self._sink.write

    def resize(self, size: tuple[int, int]) -> None:
        if not self._is_closed:
            self._broadcast.unsubscribe(self)
            self.format = self.format._replace(picture=picture_for(*size))
            self._channel, self._seen = self._broadcast.subscribe(self), 0
            self.catch_up()

    def press(self, key: str) -> None:
        if self._is_closed:
            return
        try:
            self._broadcast.pollster.vote(self._voter, key)
        except Refusal as refusal:
            self.tell(str(refusal))
        else:
            self.tell("")

    def tell(self, refusal: str) -> None:
        """Shows for a few seconds why a vote was not counted."""
        if self._refusal_ends:
            self._refusal_ends.cancel()
        self._refusal = refusal
        self._refusal_ends = asyncio.get_running_loop().call_later(_REFUSAL_SECONDS, self.tell, "") if refusal else None
        self.catch_up()

    def leave(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._on_leave()
            self._broadcast.unsubscribe(self)

    def _for_page(self, choice: int, refusal: str) -> bytes:
        """The one thing that is a viewer's own is what became of their vote. A page keeps that until it changes."""
        data = self._channel.since(self._seen)
        if (choice, refusal) != self._marked:
            data += text_frame(msgspec.json.encode({"voted": choice, "refused": refusal}))
        return data

    def _for_terminal(self, choice: int, refusal: str) -> bytes:
        """A terminal has it written over each frame, and only a whole picture rubs it out."""
        was_choice, was_refusal = self._marked
        is_stale = (was_choice and not choice) or was_refusal not in ("", refusal)
        data = self._channel.since(0 if is_stale else self._seen)
        if choice or refusal:
            row = FULL[1] if self.format.picture == "full" else COMPACT[1]
            data += f"\x1b[{row};{_MARK_COLUMN}H\x1b[0;1m {refusal or f'YOUR VOTE: {choice}'} \x1b[m".encode()
        return data
