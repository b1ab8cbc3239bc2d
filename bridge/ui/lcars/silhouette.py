"""A ship in outline at any size, with her shields before her and her breaches marked."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from bridge.model.silhouette import HALF_BEAM, LENGTH, Part, Point, read_part
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dots import braille
from bridge.ui.lcars.ink import Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.shapes import Shape, draw_cell, ellipse, trace

COLUMNS_A_ROW = 4
SHIELD_COLUMNS = 3
# Where each system is hit.
_PLACES: Mapping[str, Point] = {
    "engines": (14, -18),
    "structure": (42, 0),
    "computers": (60, 9),
    "communications": (62, -9),
    "weapons": (78, 12),
    "sensors": (88, -3),
}
_MOST_MARKS = 3


class Livery(NamedTuple):
    hull: Role
    trim: Role
    glow: Role
    gap: Role = "ground"


class Figure(NamedTuple):
    """`shields` is the share of them that is up."""

    parts: tuple[str, ...]
    livery: Livery
    faces_left: bool = False
    shields: float = 0
    shield_role: Role = "friend"
    breaches: tuple[tuple[str, int], ...] = ()


def draw_figure(canvas: Canvas, area: Rect, figure: Figure) -> None:
    """The ship fills the area, apart from the columns at her bow, where her shields are drawn."""
    hull = area._replace(x=area.x + (SHIELD_COLUMNS if figure.faces_left else 0), width=area.width - SHIELD_COLUMNS)
    picture, solid = _painted(hull.width, hull.height, figure.parts, figure.livery, figure.faces_left)
    canvas.blit(hull.x, hull.y, picture)
    for (column, row), glyph in _arcs(area.height, ceil(figure.shields * 3), figure.faces_left).items():
        x, y = column + (area.x if figure.faces_left else area.right), area.y + row
        if canvas.area.holds(x, y) and canvas.chars[y][x] == " " and canvas.inks[y][x].back == "ground":
            canvas.text(x, y, glyph, plain(figure.shield_role))
    free = list(solid)
    for system, count in figure.breaches:
        across, down = _placed(_PLACES[system], hull.width, hull.height, figure.faces_left)
        free.sort(key=lambda cell: (cell[0] - across) ** 2 + 4 * (cell[1] + 0.5 - down) ** 2)
        marked, free = free[: min(count, _MOST_MARKS)], free[min(count, _MOST_MARKS) :]
        for x, y in marked:
            canvas.text(hull.x + x, hull.y + y, "✕", bold("bright"))


@lru_cache(maxsize=32)
def _arcs(height: int, count: int, faces_left: bool) -> dict[tuple[int, int], str]:
    """Cells are counted from the bow's edge of the area."""
    dots = []
    for y in range(4 * height):
        bend = round(min(height, 7) * ((y + 0.5) / (2 * height) - 1) ** 2)
        depths = [bend + 3 - arc for arc in range(count)]
        dots += [(depth if faces_left else -1 - depth, y) for depth in depths]
    return braille(dots)


@lru_cache(maxsize=32)
def _painted(
    width: int, height: int, parts: tuple[str, ...], livery: Livery, faces_left: bool
) -> tuple[Canvas, list[tuple[int, int]]]:
    """The ship's picture, and the cells that her hull fills completely."""
    canvas, solid = Canvas(width, height), []
    layers: list[tuple[Role, Shape]] = [
        (getattr(livery, part.paint), shape)
        for part in map(read_part, parts)
        for shape in _shapes(part, width, height, faces_left)
    ]
    ground: Role = "ground"
    for x, y, glyph, fore, back in trace(width, height, layers, ground):
        draw_cell(canvas, x, y, glyph, fore, back)
        if fore != ground and (glyph == "█" or back != ground):
            solid.append((x, y))
    return canvas, solid


def _placed(point: Point, width: int, height: int, faces_left: bool) -> tuple[float, float]:
    forward = point[0] / LENGTH
    return width * (1 - forward if faces_left else forward), height * (point[1] + HALF_BEAM) / (2 * HALF_BEAM)


def _shapes(part: Part, width: int, height: int, faces_left: bool) -> Iterator[Shape]:
    for side in (1,) if part.is_single else (1, -1):
        corners = [_placed((x, side * y), width, height, faces_left) for x, y in part.points]
        if part.is_oval:
            (x, y), (along, out) = corners[0], part.points[1]
            across, down = along * width / LENGTH, out * height / (2 * HALF_BEAM)
            yield ellipse(x - across, y - down, x + across, y + down)
        else:
            yield _polygon(corners)


def _polygon(corners: list[tuple[float, float]]) -> Shape:
    edges = list(pairwise([*corners, corners[0]]))
    top, bottom = min(y for _, y in corners), max(y for _, y in corners)

    def span(y: float) -> tuple[float, float] | None:
        if not top <= y < bottom:
            return None
        crossings = [x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 <= y) != (y1 <= y)]
        return min(crossings), max(crossings)

    return span
