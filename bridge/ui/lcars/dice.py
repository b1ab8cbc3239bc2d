"""Dice that show their face and what they scored. A pool too large for its room is drawn a row high."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM, Role, block, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.shapes import picture, rounded, slanted
from bridge.ui.lcars.text import shorten, width_of

_WIDTH = 6
_PITCH = _WIDTH + 1
_SMALL_PITCH = 3
_MORE_SLOTS = 3
BIG_ROWS = 4


class DieFace(NamedTuple):
    sides: int
    face: str
    score: str
    """What it counted for, in two or three cells."""
    role: Role
    note: str = ""


def tumbling(dice: Sequence[DieFace], progress: float) -> list[DieFace]:
    """The pool part of the way through its roll: dice land from the left, and the rest show passing faces."""
    step = round(progress * 97)
    return [
        die
        if progress * len(dice) >= place + 1
        else DieFace(die.sides, str(1 + (step + 7 * place) % die.sides), "", "dim")
        for place, die in enumerate(dice)
    ]


def big_width(count: int) -> int:
    return count * _PITCH - 1


def small_rows(width: int, count: int) -> int:
    return -(-count // max(1, (width + 1) // _SMALL_PITCH))


def draw_dice(canvas: Canvas, area: Rect, dice: Sequence[DieFace]) -> Rect:
    """Returns the area left below them."""
    if area.height >= BIG_ROWS and big_width(len(dice)) <= area.width:
        for place, die in enumerate(dice):
            _big_die(canvas, Rect(area.x + place * _PITCH, area.y, _WIDTH, BIG_ROWS), die)
        return area.below(BIG_ROWS)
    return draw_small_dice(canvas, area, dice)


def draw_small_dice(canvas: Canvas, area: Rect, dice: Sequence[DieFace]) -> Rect:
    """Chips, with their scores beneath them if there is room. Any that do not fit are counted."""
    across = max(1, (area.width + 1) // _SMALL_PITCH)
    rows = small_rows(area.width, len(dice))
    pitch = 2 if 2 * rows <= area.height else 1
    room = across * area.height
    shown = dice if len(dice) <= room else dice[: max(0, room - _MORE_SLOTS)]
    for place, die in enumerate(shown):
        x, y = area.x + place % across * _SMALL_PITCH, area.y + place // across * pitch
        canvas.text(x, y, die.face.rjust(2), block(die.role))
        if pitch == 2:
            canvas.text(x, y + 1, die.score, plain(die.role))
    if room and len(shown) < len(dice):
        line = area.row(area.height - 1).indent(max(0, across - _MORE_SLOTS) * _SMALL_PITCH)
        canvas.left(line, f"…{len(dice) - len(shown)} more", DIM)
    return area.below(min(area.height, rows * pitch))


def _big_die(canvas: Canvas, area: Rect, die: DieFace) -> None:
    canvas.blit(area.x, area.y, _body(die.sides, die.role))
    canvas.centre(area.row(1), die.face.zfill(2), block(die.role))
    # A caption may run on into the gap before the next die.
    caption = shorten(die.note, _WIDTH - min(2, len(die.score))) + die.score
    canvas.centre(area.row(3)._replace(width=max(_WIDTH, width_of(caption))), caption, plain(die.role))


@cache
def _body(sides: int, role: Role) -> Canvas:
    """A hexagon for a d20, a kite for a d10 and a square for a d6."""
    whole, middle = (0, _WIDTH), (_WIDTH / 2 - 0.4, _WIDTH / 2 + 0.4)
    shapes = {
        20: [slanted(0.1, middle, 0.9, whole), rounded(0, 0.9, _WIDTH, 2.1), slanted(2.1, whole, 2.9, middle)],
        10: [slanted(0, middle, 1.7, whole), rounded(0, 1.7, _WIDTH, 2), slanted(2, whole, 2.9, middle)],
    }.get(sides, [rounded(0, 0.25, _WIDTH, 2.75, 0.4)])
    return picture(_WIDTH, 3, [(role, shape) for shape in shapes])
