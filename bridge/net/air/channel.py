"""One picture in one encoding, and the viewers who get its bytes. Nothing is drawn or queued for any one viewer."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

import msgspec

from bridge.net.air.rows import encode_rows, hex_colours, text_frame
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.style.depth import Depth
from bridge.ui.style.themes import Colours
from bridge.ui.terminal.painter import Painter
from bridge.ui.viewscreen.bulletin import Bulletin

Picture = Literal["full", "compact", "overlay", "story", "too-small"]
Encoding = Depth | Literal["page"]

_CLEAR = "\x1b[m\x1b[2J"


class Sink(Protocol):
    """A viewer's connection. While it is stalled it is sent nothing, and its owner calls `catch_up` afterwards."""

    @property
    def is_stalled(self) -> bool: ...

    def write(self, data: bytes, /) -> None: ...


class Format(NamedTuple):
    """Without `has_motion`, dice appear already landed."""

    picture: Picture
    encoding: Encoding
    has_motion: bool


class Channel:
    def __init__(self, encoding: Encoding, picture: Canvas | Bulletin, colours: Colours) -> None:
        self._encoding = encoding
        self._picture, self._colours = picture, colours
        self._painter = self._new_painter()
        self._step = b""
        self._whole = b""
        self.version = 1
        self.audience: dict[Callable[[], None], None] = {}
        """For each viewer, what brings it up to date."""
        self.in_step: dict[object, Callable[[bytes], None]] = {}
        """For each page that is up to date and not stalled, what writes to it."""

    def show(self, picture: Canvas | Bulletin, colours: Colours) -> bool:
        """Whether the picture has changed. If so, those in step have been sent it, and all must then catch up."""
        shown, self._picture = self._picture, picture
        if colours != self._colours:
            self._colours = colours
            self._painter = self._new_painter()
            step = self._encode(None)
        else:
            step = b"" if picture == shown else self._encode(shown if isinstance(shown, Canvas) else None)
        if step:
            self._step, self._whole = step, b""
            self.version += 1
            # The last of a crowd waits for all these writes, so nothing else is done between them.
            for write in self.in_step.values():
                write(step)
        return bool(step)

    def since(self, version: int) -> bytes:
        """The bytes that bring a viewer from that version to this one. Version 0 gets the whole picture."""
        if version == self.version:
            return b""
        if version and version == self.version - 1:
            return self._step
        if not self._whole:
            self._whole = (b"" if self._encoding == "page" else _CLEAR.encode()) + self._encode(None)
        return self._whole

    def _new_painter(self) -> Painter | None:
        return None if self._encoding == "page" else Painter(self._colours, self._encoding)

    def _encode(self, shown: Canvas | None) -> bytes:
        if not isinstance(self._picture, Canvas):
            return text_frame(msgspec.json.encode({"colours": hex_colours(self._colours), **self._picture}))
        if self._painter:
            return self._painter.paint(self._picture, shown).encode()
        rows = encode_rows(self._picture, shown, self._colours)
        return rows and text_frame(rows)
