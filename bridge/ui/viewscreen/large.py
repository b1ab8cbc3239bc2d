"""Numerals and dice that can be read from across a room."""

import re
from collections.abc import Sequence
from functools import cache

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dice import BIG_ROWS, DieFace, big_width, draw_dice, draw_small_dice
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline, headline_width
from bridge.ui.lcars.ink import Role, block, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.shapes import picture, rounded, slanted
from bridge.ui.lcars.text import wrap

_DIE_ROWS = 7
# Pools of d10s are large, and their faces short.
_WIDTHS = {6: 7, 10: 7, 20: 11}


def draw_title(canvas: Canvas, area: Rect, title: str, role: Role, most_lines: int) -> Rect:
    """A title in tall letters if they can spell it in that room, or else in bold. Returns the area left below."""
    lines = wrap(title, (area.width + 1) // 4)
    if len(lines) > most_lines or " ".join(lines) != title or not re.fullmatch(r"[A-Za-z0-9 -]+", title):
        return canvas.paragraph(area, title.upper(), bold(role))
    for row, line in enumerate(lines):
        headline(canvas, area.x, area.y + row * HEADLINE_ROWS, line, plain(role))
    return area.below(len(lines) * HEADLINE_ROWS)


def counter(canvas: Canvas, area: Rect, label: str, value: int, role: Role) -> None:
    """A block under a thin gap, with its number in black."""
    canvas.fill(area.row(0), plain(role), "▆")
    canvas.fill(area.below(1), block(role))
    figure = f"{min(value, 999):02}"
    headline(canvas, area.right - 1 - headline_width(figure), area.bottom - 4, figure, block(role))
    canvas.right(Rect(area.x, area.bottom - 1, area.width - 1), label.upper(), block(role))


def _giant_width(dice: Sequence[DieFace]) -> int:
    return sum(_WIDTHS[die.sides] + 1 for die in dice) - 1


def draw_pool(canvas: Canvas, area: Rect, dice: Sequence[DieFace]) -> None:
    """At the largest size at which the whole pool fits."""
    half = (len(dice) + 1) // 2
    if area.height >= _DIE_ROWS and all(die.sides in _WIDTHS for die in dice) and _giant_width(dice) <= area.width:
        for die in dice:
            room, area = area.split_left(_WIDTHS[die.sides], gap=1)
            _giant_die(canvas, room, die)
    elif big_width(len(dice)) <= area.width and area.height >= BIG_ROWS:
        draw_dice(canvas, area.below((area.height - BIG_ROWS) // 2), dice)
    elif big_width(half) > area.width or area.height < 2 * BIG_ROWS - 1:
        draw_small_dice(canvas, area, dice)
    else:
        # Two rows leave no room for captions.
        bare = [die._replace(score="", note="") for die in dice]
        draw_dice(canvas, area, bare[:half])
        draw_dice(canvas, area.below(BIG_ROWS - 1), bare[half:])


def _giant_die(canvas: Canvas, area: Rect, die: DieFace) -> None:
    canvas.blit(area.x, area.y, _body(die.sides, die.role))
    if die.sides == 6:
        # A challenge die's face is a blank or a number, perhaps with the mark of an Effect.
        face = die.face.strip()
        headline(canvas, area.x + 2, area.y + 2, face[0], block(die.role))
        canvas.text(area.x + 5, area.y + 2, face[1:], block(die.role))
    elif die.sides == 10 and die.face == "10":
        for row, stroke in enumerate("██▀"):
            canvas.text(area.x + 1, area.y + 2 + row, stroke, block(die.role))
        headline(canvas, area.x + 3, area.y + 2, "0", block(die.role))
    else:
        headline(canvas, area.x + (area.width - headline_width(die.face)) // 2, area.y + 2, die.face, block(die.role))
    caption = f"{die.note[: area.width - len(die.score) - 1]} {die.score}".strip()
    canvas.centre(area.row(_DIE_ROWS - 1), caption.upper(), bold(die.role))


@cache
def _body(sides: int, role: Role) -> Canvas:
    """A hexagon, which for a d10 is tall and sharp, or a square for a d6."""
    width = _WIDTHS[sides]
    if sides == 6:
        return picture(width, _DIE_ROWS - 1, [(role, rounded(0, 1.25, width, 5.25, 0.4))])
    whole, tip = (0, width), (width / 2 - 0.4, width / 2 + 0.4)
    top = 0.25 if sides == 10 else 0.5
    shapes = [slanted(top, tip, 1.9, whole), rounded(0, 1.9, width, 4.6), slanted(4.6, whole, 6, tip)]
    return picture(width, _DIE_ROWS - 1, [(role, shape) for shape in shapes])
