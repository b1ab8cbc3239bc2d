"""Canvases as JSON for the web pages: the spans that changed, each as its row, its column and runs in one ink."""

from functools import cache

import msgspec

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import Ink
from bridge.ui.style.themes import ROLES, Colours
from bridge.ui.terminal.painter import changes


def encode_rows(canvas: Canvas, shown: Canvas | None, colours: Colours) -> bytes:
    """With nothing `shown`, the whole picture and its colours. Empty if there is nothing to say."""
    spans = [
        (y, start, [(_joined(cells), _number(ink)) for cells, ink in canvas.runs(y, start, end)])
        for y in range(canvas.height)
        for start, end in (changes(canvas, shown, y) if shown else [(0, canvas.width)])
    ]
    ballots = [(*area, *press.args) for area, press in canvas.pressable if press.name == "vote"]
    message: dict[str, object] = {"spans": spans, "ballots": ballots}
    if not shown:
        message["size"] = canvas.width, canvas.height
        message["colours"] = hex_colours(colours)
    return msgspec.json.encode(message) if spans else b""


def text_frame(data: bytes) -> bytes:
    """A WebSocket text frame (RFC 6455), made once for all. aiohttp would make one, in a task, for each viewer."""
    size = len(data)
    length = bytes([size]) if size < 126 else b"\x7e" + size.to_bytes(2) if size < 2**16 else b"\x7f" + size.to_bytes(8)
    return b"\x81" + length + data


def hex_colours(colours: Colours) -> dict[str, str]:
    return {role: f"#{bytes(colours[role]).hex()}" for role in ROLES}


def _joined(cells: list[str]) -> str | list[str]:
    """A run's cells are one string where each is one code point, and otherwise a list."""
    text = "".join(cells)
    return text if all(cells) and len(text) == len(cells) else cells


@cache
def _number(ink: Ink) -> int:
    """One bit for bold, then five each for the places of its two roles among the colours."""
    return ink.bold | ROLES.index(ink.fore) << 1 | ROLES.index(ink.back) << 6
