"""Canvases as terminal bytes: only the cells that changed, and only the colours that change between them.

A painter belongs to one terminal, or to one broadcast, and needs no Textual app.
"""

from collections.abc import Iterator
from copy import copy
from functools import cache
from itertools import compress, count, groupby
from operator import ne

from rich.color import Color

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import Ink
from bridge.ui.lcars.text import TAIL
from bridge.ui.style.depth import Depth, Pen, pen_for
from bridge.ui.style.glyphs import SUBSTITUTES, Glyphs
from bridge.ui.style.themes import Colours

_WORTH_A_JUMP = 6
_IN_NO_CANVAS = "\0"

_Codes = tuple[str, str, str, str]


class Painter:
    def __init__(self, colours: Colours, depth: Depth, glyphs: Glyphs) -> None:
        self._colours = colours
        self._depth = depth
        self._substitutes = SUBSTITUTES[glyphs]
        self._codes_of = cache(self._spell)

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
                    wanted = self._codes_of(ink)
                    if text.isspace():
                        # Blanks show neither weight nor foreground.
                        wanted = held[0], wanted[1], held[2], wanted[3]
                    if wanted != held:
                        output.append(f"\x1b[{';'.join(compress(wanted, map(ne, wanted, held)))}m")
                        held = wanted
                    output.append(text)
        return f"\x1b[m{''.join(output)}\x1b[m" if output else ""

    def take_over(self, shown: Canvas, earlier: "Painter") -> Canvas | None:
        """What another painter has shown, less the cells that this one would paint in other colours."""
        if self._substitutes != earlier._substitutes:
            return None
        stale = {ink for ink in set().union(*shown.inks) if self._codes_of(ink) != earlier._codes_of(ink)}
        kept = copy(shown)
        kept.chars = [
            [_IN_NO_CANVAS if ink in stale else char for char, ink in zip(chars, inks, strict=True)]
            for chars, inks in zip(shown.chars, shown.inks, strict=True)
        ]
        return kept

    def _spell(self, ink: Ink) -> _Codes:
        pen = self.pen(ink)
        weight, video = "1" if pen.bold else "22", "7" if pen.reverse else "27"
        return weight, video, _code(pen.fore, is_fore=True), _code(pen.back, is_fore=False)


class ShownPicture:
    """What one terminal is showing."""

    def __init__(self) -> None:
        self._shown: tuple[Canvas, Painter] | None = None

    def show(self, canvas: Canvas, painter: Painter) -> str:
        shown = None
        if self._shown:
            shown = self._shown[0] if self._shown[1] is painter else painter.take_over(*self._shown)
        self._shown = canvas, painter
        return painter.paint(canvas, shown)


def _code(colour: Color | None, *, is_fore: bool) -> str:
    return ";".join(colour.get_ansi_codes(is_fore)) if colour else ""


def changes(canvas: Canvas, shown: Canvas, y: int) -> list[tuple[int, int]]:
    """The spans of a row that look different, each from its first column to the one after its last."""
    chars, inks, old_chars, old_inks = canvas.chars[y], canvas.inks[y], shown.chars[y], shown.inks[y]
    if chars == old_chars and inks == old_inks:
        return []
    spans: list[tuple[int, int]] = []
    start, end = 0, -_WORTH_A_JUMP
    for x, char, old_char, ink, old_ink in zip(count(), chars, old_chars, inks, old_inks):
        if char != old_char or (ink is not old_ink and (ink.back != old_ink.back if char == " " else ink != old_ink)):
            if x - end >= _WORTH_A_JUMP:
                spans.append((start, end))
                start = x - (char == TAIL)
            end = x + 1
    # The first is only the empty span that the search began with.
    return [*spans, (start, end)][1:]
