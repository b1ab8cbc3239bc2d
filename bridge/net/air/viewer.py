"""One member of the audience. Voting is all that they can do."""

from collections.abc import Hashable
from contextlib import suppress
from typing import TYPE_CHECKING

from bridge.model.errors import Refusal
from bridge.net.air.channel import Encoding, Format, Picture, Sink
from bridge.ui.viewscreen.screen import COMPACT, FULL

if TYPE_CHECKING:
    from bridge.net.air.broadcast import Broadcast

_MARK_COLUMN = 24


def picture_for(width: int, height: int) -> Picture:
    if width >= FULL[0] and height >= FULL[1]:
        return "full"
    return "compact" if width >= COMPACT[0] and height >= COMPACT[1] else "too-small"


class Viewer:
    def __init__(self, broadcast: "Broadcast", sink: Sink, form: Format, voter: Hashable = None) -> None:
        """With no `voter` to be known by, its vote lasts only while it watches, so that coming back adds none."""
        self._broadcast, self._sink = broadcast, sink
        self._voter = voter or self
        self.format = form
        self._channel = broadcast.tune(self)
        self._seen = 0
        self._marked = 0
        self._is_closed = False

    def catch_up(self) -> None:
        """Sends what is needed to be up to date: a step, or the whole picture if any step was missed."""
        channel, choice = self._channel, self._broadcast.pollster.choice_of(self._voter)
        if self._is_closed or self._sink.is_stalled or (self._seen == channel.version and choice == self._marked):
            return
        encoding = self.format.encoding
        # Only a whole picture rubs a terminal's mark out.
        seen = 0 if self._marked and not choice else self._seen
        data = b"" if seen == channel.version else channel.since(seen)
        self._seen, self._marked = channel.version, choice
        self._sink.write(self._with_mark(data, choice, encoding) if choice else data)

    def resize(self, size: tuple[int, int]) -> None:
        if not self._is_closed:
            self._broadcast.untune(self)
            self.format = self.format._replace(picture=picture_for(*size))
            self._channel, self._seen = self._broadcast.tune(self), 0
            self.catch_up()

    def press(self, key: str) -> None:
        if not self._is_closed:
            with suppress(Refusal):
                self._broadcast.pollster.vote(self._voter, key)
                self.catch_up()

    def leave(self) -> None:
        if not self._is_closed:
            self._is_closed = True
            self._broadcast.pollster.withdraw(self)
            self._broadcast.untune(self)

    def _with_mark(self, data: bytes, choice: int, encoding: Encoding) -> bytes:
        """Adds the one thing that is this viewer's own: how they have voted."""
        if encoding == "page":
            return b'{"voted":%d%s' % (choice, b"," + data[1:] if data else b"}")
        row = FULL[1] if self.format.picture == "full" else COMPACT[1]
        return data + f"\x1b[{row};{_MARK_COLUMN}H\x1b[0;1m YOUR VOTE: {choice} \x1b[m".encode()
