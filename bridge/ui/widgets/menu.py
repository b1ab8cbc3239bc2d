"""Textual's option list, with each row drawn as an LCARS menu item."""

from collections.abc import Sequence

from textual import getters
from textual.content import Content
from textual.filter import LineFilter
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import OptionList

from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.masking import masking
from bridge.ui.lcars.menu import Item, draw_item
from bridge.ui.lcars.text import inert, width_of

_ROLES: tuple[Role, ...] = ("button", "button_alt")


class Menu(OptionList, inherit_bindings=False):
    """It posts the option list's own messages, and `item` is the one that is lit."""

    app = getters.app(ConsoleApp)
    BINDINGS = bind("first", "last", "page_up", "page_down", up="cursor_up", down="cursor_down")
    is_veiled = reactive(False)
    """A veiled menu shows nothing, but keeps the focus."""

    def __init__(self, items: Sequence[Item] = (), *, id: str | None = None) -> None:
        super().__init__(id=id, compact=True, markup=False)
        self.items: Sequence[Item] = ()
        self.offer(items)

    @property
    def item(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def offer(self, items: Sequence[Item]) -> None:
        """The light stays where it is, as far as it can."""
        place, self.items = self.highlighted or 0, items
        self._key_width = max((width_of(item.key) for item in items), default=0)
        self._has_odds = any(item.chance is not None for item in items)
        self.set_options(Content(inert(item.label)) for item in items)
        self.highlighted = min(place, len(items) - 1) if items else None

    def follow(self, items: Sequence[Item]) -> None:
        """The light stays on its item, wherever that now is."""
        lit, labels = self.item, [item.label for item in items]
        self.offer(items)
        if lit and lit.label in labels:
            self.highlighted = labels.index(lit.label)

    def render_line(self, y: int) -> Strip:
        place, canvas = self.scroll_offset.y + y, Canvas(self.scrollable_content_region.width, 1)
        if place >= len(self.items) or self.is_veiled:
            return self.app.look.strip(canvas, 0)
        role = "active" if place == self.highlighted else _ROLES[place % 2]
        with masking(self.app.look.mask):
            draw_item(canvas, canvas.area, self.items[place], role, self._key_width, has_odds=self._has_odds)
        return self.app.look.strip(canvas, 0).apply_meta({"option": place})

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()
