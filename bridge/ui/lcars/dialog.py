"""A small LCARS frame laid over a screen."""

from collections.abc import Sequence
from functools import cache

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import body_of, button_bar, elbow, is_compact, title_bar
from bridge.ui.lcars.ink import Ink, Role, block, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap

_SIDE = 4
_MARGIN = 2
_LONGEST_NOTICE = 6


def dialog_width(canvas: Canvas, wanted: int) -> int:
    """The columns that a dialog's content gets when it asks for `wanted`."""
    return min(wanted, canvas.width - _SIDE - 3 - 2 * _MARGIN)


def draw_dialog(
    canvas: Canvas, title: str, width: int, height: int, buttons: Sequence[Button], role: Role = "frame_alt"
) -> Rect:
    """Frame room for content of about that size, and return it. What lies beneath fades."""
    outer_width, outer_height = dialog_width(canvas, width) + _SIDE + 3 + 2 * _MARGIN, height + 6
    if is_compact(canvas):
        clearing = canvas.area.centred(canvas.width, outer_height)
    else:
        clearing = body_of(canvas).centred(outer_width, outer_height)
    _fade(canvas)
    canvas.fill(clearing.below(max(0, canvas.lit_rows - clearing.y)))
    box = clearing.centred(min(outer_width, clearing.width) - 2 * _MARGIN, max(clearing.height - 2, 6))
    top, foot = elbow(_SIDE, role, is_top=True), elbow(_SIDE, role, is_top=False)
    canvas.fill(Rect(box.x, box.y, _SIDE, box.height), block(role))
    canvas.blit(box.x, box.y, top)
    canvas.blit(box.x, box.bottom - foot.height, foot)
    title_bar(canvas, box.row(0).indent(top.width), title, "", role)
    button_bar(canvas, box.row(box.height - 1).indent(top.width), buttons, role)
    return Rect(box.x + _SIDE + 2, box.y + 2, box.width - _SIDE - 3, box.height - 4)


def _fade(canvas: Canvas) -> None:
    canvas.inks[canvas.lit_rows :] = [list(map(_faded, row)) for row in canvas.inks[canvas.lit_rows :]]


@cache
def _faded(ink: Ink) -> Ink:
    return Ink("ground" if ink.fore == "ground" else "shade", "ground" if ink.back == "ground" else "shade")


def draw_notice(canvas: Canvas, sentence: str) -> None:
    """A refusal, just above the bottom bar."""
    body = body_of(canvas)
    _, area = body.split_bottom(min(len(wrap(sentence, body.width - 4)), _LONGEST_NOTICE))
    canvas.fill(area)
    canvas.fill(Rect(area.x + 1, area.y, 2, area.height), block("bad"))
    canvas.text(area.x + 1, area.y, "!", block("bad"))
    canvas.paragraph(area.indent(4), sentence, bold("bright"))
