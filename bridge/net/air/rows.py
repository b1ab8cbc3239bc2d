"""Canvases as JSON for the web pages: the rows that changed, as runs of cells in one ink."""

from itertools import groupby

import msgspec

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.themes import Colours


def encode_rows(canvas: Canvas, shown: Canvas | None, colours: Colours) -> bytes:
    """With nothing `shown`, the whole picture and its colours. Empty if there is nothing to say."""
    rows = {
        y: _runs(canvas, y)
        for y in range(canvas.height)
        if not shown or canvas.chars[y] != shown.chars[y] or canvas.inks[y] != shown.inks[y]
    }
    ballots = [(*area, *press.args) for area, press in canvas.pressable if press.name == "vote"]
    message: dict[str, object] = {"rows": rows, "ballots": ballots}
    if not shown:
        message["size"] = canvas.width, canvas.height
        message["colours"] = {role: f"#{bytes(rgb).hex()}" for role, rgb in colours.items()}
    return msgspec.json.encode(message) if rows else b""


def _runs(canvas: Canvas, y: int) -> list[tuple[str | list[str], str, str, int]]:
    """A run is one string where each cell is one code point, and otherwise a list of its cells."""
    runs: list[tuple[str | list[str], str, str, int]] = []
    start = 0
    for ink, run in groupby(canvas.inks[y]):
        cells = canvas.chars[y][start : start + len(list(run))]
        text = "".join(cells)
        runs.append((text if all(cells) and len(text) == len(cells) else cells, ink.fore, ink.back, int(ink.bold)))
        start += len(cells)
    return runs
