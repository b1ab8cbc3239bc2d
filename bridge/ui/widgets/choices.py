"""The orders or answers that can be given now: a list, with the advice or the question drawn above it."""

from textual import events
from textual.geometry import Size

from bridge.ui.app import Pressed
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.masking import masking
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.menu import Menu
from bridge.ui.widgets.order_menu import OrderMenu
from bridge.ui.widgets.order_panels import draw_choices

_LEAST_WIDTH = 40
# The columns that an item's key and the scrollbar take from its aside.
_ASIDE_TRIM = 6


class Choices(Drawn, can_focus=True):
    """It holds the focus for the screen's whole body, since the arrows also steer the advice and the map."""

    def __init__(self, menu: OrderMenu) -> None:
        self._menu, self._list = menu, _OrderList(menu)
        super().__init__(self._draw_above, self._list, depends=lambda: menu.state, id="menu")

    def _draw_above(self, canvas: Canvas, area: Rect) -> None:
        if (rows := draw_choices(canvas, area, self._menu).height) != self._list.least_rows:
            self._list.least_rows = rows
            self._list.refresh(layout=True)

    def watch_has_focus(self, _: bool) -> None:
        """It looks the same with the focus as without, so it need not be styled again."""

    def redraw(self) -> None:
        super().redraw()
        self._list.catch_up()


class _OrderList(Menu, can_focus=False):
    def __init__(self, menu: OrderMenu) -> None:
        super().__init__(id="orders")
        self._menu, self._width, self._filled_for = menu, _LEAST_WIDTH, (0, 0)
        self.disable_messages(self.OptionHighlighted)
        self.catch_up()

    def catch_up(self) -> None:
        if self._menu.items is not self.items or self._filled_for != (self._width, self.least_rows):
            # Blank rows for a taller room would bring a scrollbar with nothing to scroll to.
            self._filled_for = self._width, self.least_rows
            self.fill(self._menu.items, self._menu.cursor)
        else:
            self.highlighted = self._menu.cursor

    def rows_of(self, item: Item) -> int:
        return 1 + len(wrap(item.aside, self._width - _ASIDE_TRIM)) if item.aside else 1

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        canvas, self._width = Canvas(*container), width
        with masking(self.app.look.mask):
            self.least_rows = draw_choices(canvas, canvas.area, self._menu).height
        self.catch_up()
        self.foresee_scrolling(Size(width, self.least_rows))
        return self.least_rows

    def on_resize(self) -> None:
        """A long footnote takes the list's last row, which may be the lit one."""
        self.scroll_to_highlight()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and (place := event.style.meta.get("option")) is not None:
            self.post_message(Pressed(self, self.items[place].press))

    def on_click(self, event: events.Click) -> None:
        """The press has already taken the item, and another may stand in its place."""
        event.prevent_default()
