"""One picture in one encoding, and the viewers who get its bytes. Nothing is drawn or queued for any one viewer."""

from collections.abc import Callable
from typing import Literal, NamedTuple, Protocol

from bridge.net.air.rows import encode_rows
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.style.depth import Depth
from bridge.ui.style.themes import Colours
from bridge.ui.terminal.painter import Painter

Picture = Literal["full", "compact", "overlay", "too-small"]
Encoding = Depth | Literal["page"]

_CLEAR = "\x1b[m\x1b[2J"


class Sink(Protocol):
    """A viewer's connection. While it is stalled it is sent nothing, and its owner calls `catch_up` afterwards."""

    @property
    def is_stalled(self) -> bool: ...

    def write(self, data: bytes) -> None: ...


class Format(NamedTuple):
    """Without `has_motion`, dice appear already landed."""

    picture: Picture
    encoding: Encoding
    has_motion: bool


class Channel:
    def __init__(self, encoding: Encoding, canvas: Canvas, colours: Colours) -> None:
        self._encoding = encoding
        self._canvas, self._colours = canvas, colours
        self._encode = self._encoder()
        self._step = b""
        self._whole = b""
        self.version = 1
        self.audience: dict[Callable[[], None], None] = {}
        """For each viewer, what brings it up to date."""

    def show(self, canvas: Canvas, colours: Colours) -> bool:
        """Whether the picture has changed."""
        if colours != self._colours:
            self._colours = colours
            self._encode = self._encoder()
            step = self._encode(canvas, None)
        else:
            step = b"" if canvas is self._canvas else self._encode(canvas, self._canvas)
        self._canvas = canvas
        if step:
            self._step, self._whole = step, b""
            self.version += 1
        return bool(step)

    def since(self, version: int) -> bytes:
        """What brings a viewer from that version to this one. 0 is a screen that may hold anything."""
        if version and version == self.version - 1:
            return self._step
        if not self._whole:
            self._whole = (b"" if self._encoding == "page" else _CLEAR.encode()) + self._encode(self._canvas, None)
        return self._whole

    def _encoder(self) -> Callable[[Canvas, Canvas | None], bytes]:
        colours = self._colours
        if self._encoding == "page":
            return lambda canvas, shown: encode_rows(canvas, shown, colours)
        painter = Painter(colours, self._encoding, "blocks")
        return lambda canvas, shown: painter.paint(canvas, shown).encode()
