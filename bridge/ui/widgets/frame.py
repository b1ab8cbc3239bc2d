"""The LCARS frame, which every screen is composed in."""

from collections.abc import Callable

from textual.widget import Widget

from bridge.ui.app import SMALLEST
from bridge.ui.lcars import frame
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.widgets.drawn import Drawn


class Group(Widget):
    """Lays out its children and paints nothing itself, so that the frame shows between them."""


class Frame(Drawn):
    """`describe` gives its titles, tabs and hints. It is split below the child of the class `above-divide`, if any."""

    def __init__(self, describe: Callable[[], frame.FrameParts], body: Widget, *over: Widget) -> None:
        super().__init__(self._draw_frame, body.add_class("body"), *over, TooSmall(), depends=self._described)
        self._describe = describe
        self._above_divide: list[Widget] | None = None

    def _described(self) -> frame.FrameParts:
        if self._above_divide is None:
            self._above_divide = list(self.query(".above-divide"))
        is_divided = self._above_divide and not self.app.is_compact
        return self._describe()._replace(divide=self._above_divide[0].region.bottom if is_divided else 0)

    def _draw_frame(self, canvas: Canvas, area: Rect) -> None:
        if area.width >= SMALLEST[0] and area.height >= SMALLEST[1]:
            frame.draw_frame(canvas, self._described())

    def on_resize(self) -> None:
        # The stylesheet's breakpoints may move the divide after the frame was first drawn at this size.
        self.call_after_refresh(self.redraw)


class TooSmall(Drawn):
    """The stylesheet lays it over everything in a terminal that is too small."""

    def __init__(self) -> None:
        super().__init__(self._draw_advice)

    def _draw_advice(self, canvas: Canvas, area: Rect) -> None:
        (width, height), needed = self.app.size, "x".join(map(str, SMALLEST))
        sentence = f"This terminal is {width}x{height}; enlarge it to at least {needed}, or press Ctrl+C to leave."
        canvas.paragraph(area, sentence, bold("active"))
