"""A list that keeps itself up to date. One click selects a row, and a second takes it."""

from collections.abc import Callable, Sequence

from textual import events

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.widgets.menu import Menu

DrawRow = Callable[[Canvas, Rect, int], object]


class Rows(Menu):
    """`source` is asked after every action. It posts `OptionHighlighted` only when the player moves the light."""

    def __init__(self, source: Callable[[], Sequence[Item]], draw_row: DrawRow | None = None) -> None:
        super().__init__()
        self._source, self._draw_row = source, draw_row
        with self.prevent(self.OptionHighlighted):
            self.offer(source())

    def on_mount(self) -> None:
        self.app.drawn[self] = self._refill
        self.call_after_refresh(self.scroll_to_highlight)

    def on_unmount(self) -> None:
        self.app.drawn.pop(self, None)

    def light(self, place: int | None) -> None:
        self._refill()
        with self.prevent(self.OptionHighlighted):
            self.highlighted = place

    def _refill(self) -> None:
        if (items := self._source()) is not self.items:
            with self.prevent(self.OptionHighlighted):
                self.fill(items, self.highlighted)

    def draw(self, canvas: Canvas, place: int) -> None:
        if not self._draw_row:
            super().draw(canvas, place)
        elif place < len(self._source()):
            self._draw_row(canvas, canvas.area, place)

    def on_click(self, event: events.Click) -> None:
        place = event.style.meta.get("option")
        if place is not None and place != self.highlighted:
            event.prevent_default()
            self.highlighted = place
