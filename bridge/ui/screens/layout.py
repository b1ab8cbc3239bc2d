"""The four panels of a screen that has a picture above and a menu below."""

from typing import NamedTuple

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.rect import Rect


class Layout(NamedTuple):
    left: Rect
    right: Rect
    """The two upper panels, which the screen fills."""
    menu: Rect
    dice: Rect
    divide: int

    @classmethod
    def of(cls, canvas: Canvas) -> "Layout":
        body, is_small = body_of(canvas).below(1).split_bottom(1)[0], is_compact(canvas)
        if is_small:
            upper, lower = body.split_bottom(max(9, body.height * 9 // 20))
            return cls(*upper.split_left(max(31, body.width - 48), 1), *lower.split_left(body.width * 5 // 9, 1), 0)
        upper, lower = body.split_bottom(min(20, body.height * 13 // 32), gap=3)
        split = body.width * 9 // 17
        return cls(*upper.split_left(split, 2), *lower.split_left(split, 2), upper.bottom)
