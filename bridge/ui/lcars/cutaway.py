"""A ship seen from above with her six systems laid open, bow to the right."""

from functools import lru_cache
from typing import NamedTuple

from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.ink import Role, block
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.shapes import Shape, draw_cell, ellipse, rounded, slanted, trace

_GAP = ""
_COLUMNS_A_ROW = 4.2

# Where each system's label goes, in hundredths of the length and of the beam.
_LABELS = {
    "engines": ("ENG", 22, 11),
    "structure": ("STR", 30, 50),
    "communications": ("COM", 74, 39),
    "computers": ("CPU", 74, 61),
    "weapons": ("WPN", 74, 15),
    "sensors": ("SEN", 95, 50),
}


class Part(NamedTuple):
    """A click on its label asks for the action `system` with its name."""

    system: str
    role: Role
    breaches: int = 0


def system_tag(system: str, breaches: int) -> str:
    return _LABELS[system][0] + ("✕" * breaches if breaches < 3 else f"✕{breaches}")


def draw_cutaway(canvas: Canvas, area: Rect, parts: tuple[Part, ...], *, is_labelled: bool = True) -> None:
    height = min(area.height, int(area.width / _COLUMNS_A_ROW))
    room = area.centred(round(height * _COLUMNS_A_ROW), height)
    if height > 3:
        canvas.blit(room.x, room.y, _cutaway(room.width, room.height, parts, is_labelled))


@lru_cache(maxsize=16)
def _cutaway(width: int, height: int, parts: tuple[Part, ...], is_labelled: bool) -> Canvas:
    canvas = Canvas(width, height)
    roles: dict[str, Role] = {_GAP: "ground", **{part.system: part.role for part in parts}}
    for x, y, glyph, fore, back in _hull(width, height):
        draw_cell(canvas, x, y, glyph, roles[fore], roles[back])
    for part in parts if is_labelled else ():
        _, along, across = _LABELS[part.system]
        label = system_tag(part.system, part.breaches)
        spot = Rect(
            min(width - len(label), round(along * width / 100 - len(label) / 2)), across * height // 100, len(label)
        )
        canvas.left(spot, label, block(part.role))
        canvas.on_click(spot, action("system", part.system))
    return canvas


@lru_cache(maxsize=8)
def _hull(width: int, height: int) -> list[tuple[int, int, str, str, str]]:
    def scaled(shape: Shape) -> Shape:
        def span(y: float) -> tuple[float, float] | None:
            ends = shape(100 * y / height)
            return ends and (ends[0] * width / 100, ends[1] * width / 100)

        return span

    return list(trace(width, height, [(system, scaled(shape)) for system, shape in _plan()], _GAP))


def _plan() -> list[tuple[str, Shape]]:
    """The ship on a field of 100 by 100, from the keel up."""

    def ring(system: str, inset: float) -> tuple[str, Shape]:
        return system, ellipse(48 + inset * 0.52, inset, 100 - inset * 0.52, 100 - inset)

    def slice_of(shape: Shape, left: float, top: float, right: float, bottom: float) -> Shape:
        def span(y: float) -> tuple[float, float] | None:
            ends = shape(y) if top <= y < bottom else None
            return ends and (max(left, ends[0]), min(right, ends[1]))

        return span

    saucer, core = ring("", 0)[1], ring("", 27)[1]
    return [
        ("structure", slanted(18, (14, 21), 42, (24, 34))),
        ("structure", slanted(58, (24, 34), 82, (14, 21))),
        ("structure", rounded(12, 37, 62, 63, 13, 1.1)),
        ("engines", rounded(0, 4, 44, 19, 7.5, 0.55)),
        ("engines", rounded(0, 81, 44, 96, 7.5, 0.55)),
        (_GAP, rounded(37, 0, 38.2, 20)),
        (_GAP, rounded(37, 80, 38.2, 100)),
        ring(_GAP, -2.5),
        ring("structure", 0),
        ring(_GAP, 8),
        ring("weapons", 11),
        ring(_GAP, 21),
        (_GAP, rounded(50, 41, 64, 59)),
        ("structure", rounded(46, 44, 60, 56)),
        (_GAP, rounded(88, 30, 100, 70)),
        ("sensors", slice_of(saucer, 89.5, 33, 100, 67)),
        ("communications", slice_of(core, 0, 0, 100, 48.5)),
        ("computers", slice_of(core, 0, 51.5, 100, 100)),
    ]
