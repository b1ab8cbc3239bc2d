"""Canvases as terminal bytes: only the cells that changed, and only the colours that change between them.

A painter belongs to one terminal, or to one broadcast, and needs no Textual app.
"""

from collections.abc import Iterator
from itertools import compress, groupby
from operator import ne, or_

from rich.color import Color

from bridge.ui.glyphs import SUBSTITUTES, Glyphs
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import Ink
from bridge.ui.lcars.text import TAIL
from bridge.ui.palette import Depth, Pen, pen_for
from bridge.ui.themes import Colours

_WORTH_A_JUMP = 6

_Codes = tuple[str, str, str, str]


class Painter:
    def __init__(self, colours: Colours, depth: Depth, glyphs: Glyphs) -> None:
        self._colours = colours
        self._depth = depth
        self._substitutes = SUBSTITUTES[glyphs]
        self._codes: dict[Ink, _Codes] = {}

    def pen(self, ink: Ink) -> Pen:
        return pen_for(ink, self._colours, self._depth)

    def runs(self, canvas: Canvas, y: int, start: int, end: int) -> Iterator[tuple[str, Ink]]:
        chars = canvas.chars[y]
        for ink, run in groupby(canvas.inks[y][start:end]):
            stop = start + len(list(run))
            yield "".join(chars[start:stop]).translate(self._substitutes), ink
            start = stop

    def paint(self, canvas: Canvas, shown: Canvas | None = None) -> str:
        """What turns a terminal that shows `shown`, or anything at all if that is None, into `canvas`."""
        if shown and shown.area != canvas.area:
            shown = None
        output: list[str] = []
        held: _Codes = ("22", "27", "", "")
        for y in range(canvas.height):
            for start, end in changes(canvas, shown, y) if shown else [(0, canvas.width)]:
                output.append(f"\x1b[{y + 1};{start + 1}H")
                for text, ink in self.runs(canvas, y, start, end):
                    wanted = self._codes.get(ink) or self._learn(ink)
                    if text.isspace():
                        # Blanks show neither weight nor foreground.
                        wanted = held[0], wanted[1], held[2], wanted[3]
                    if wanted != held:
                        output.append(f"\x1b[{';'.join(compress(wanted, map(ne, wanted, held)))}m")
                        held = wanted
                    output.append(text)
        return f"\x1b[m{''.join(output)}\x1b[m" if output else ""

    def _learn(self, ink: Ink) -> _Codes:
        pen = self.pen(ink)
        weight, video = "1" if pen.bold else "22", "7" if pen.reverse else "27"
        self._codes[ink] = weight, video, _code(pen.fore, is_fore=True), _code(pen.back, is_fore=False)
        return self._codes[ink]


def _code(colour: Color | None, *, is_fore: bool) -> str:
    return ";".join(colour.get_ansi_codes(is_fore)) if colour else ""


def changes(canvas: Canvas, shown: Canvas, y: int) -> list[tuple[int, int]]:
    """The spans of a row that look different, each from its first column to the one after its last."""
    chars, inks, old_chars, old_inks = canvas.chars[y], canvas.inks[y], shown.chars[y], shown.inks[y]
    if chars == old_chars and inks == old_inks:
        return []
    spans: list[tuple[int, int]] = []
    for x in compress(range(canvas.width), map(or_, map(ne, chars, old_chars), map(ne, inks, old_inks))):
        if chars[x] == old_chars[x] == " " and inks[x].back == old_inks[x].back:
            continue
        start = spans.pop()[0] if spans and x - spans[-1][1] < _WORTH_A_JUMP else x - (chars[x] == TAIL)
        spans.append((start, x + 1))
    return spans
