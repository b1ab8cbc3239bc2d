"""Textual's option list, with each row drawn as an LCARS menu item."""

from collections.abc import Sequence

from textual import events, getters
from textual.content import Content
from textual.filter import LineFilter
from textual.geometry import Region, Size
from textual.reactive import reactive
from textual.strip import Strip
from textual.widgets import OptionList

from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM, Role, plain
from bridge.ui.lcars.masking import masking
from bridge.ui.lcars.menu import Item, draw_item
from bridge.ui.lcars.text import width_of
from bridge.ui.widgets.drawn import explain

_ROLES: tuple[Role, ...] = ("button", "button_alt")


class Menu(OptionList, inherit_bindings=False):
    """It posts the option list's own messages, and `item` is the one that is lit."""

    app = getters.app(ConsoleApp)
    BINDINGS = bind("first", "last", "page_up", "page_down", up="cursor_up", down="cursor_down")
    highlighted: reactive[int | None] = reactive(None, repaint=False)
    is_blank = reactive(False)
    """A blank menu shows nothing, but keeps the focus."""
    least_rows = 0
    """Blank rows make a short list up to this many, since each change of length lays the screen out again."""

    def __init__(self, items: Sequence[Item] = (), *, id: str | None = None) -> None:
        self._painted: dict[int, Strip] = {}
        super().__init__(id=id, compact=True, markup=False)
        self.items: Sequence[Item] = ()
        self._item_lines: list[tuple[int, int]] = []
        self._heights_given: list[int] = []
        self._strips: dict[object, list[Strip]] = {}
        self.offer(items)

    @property
    def item(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def offer(self, items: Sequence[Item]) -> None:
        """The light stays where it is, as far as it can."""
        self.fill(items, self.highlighted or 0)

    def fill(self, items: Sequence[Item], lit: int | None) -> None:
        self.items = items
        self._key_width = max((width_of(item.key) for item in items), default=0)
        self._has_odds = any(item.chance is not None for item in items)
        self._strips.clear()
        self._item_lines = [(place, row) for place, item in enumerate(items) for row in range(self.rows_of(item))]
        heights = [*map(self.rows_of, items), *[1] * (self.least_rows - len(self._item_lines))]
        if heights != self._heights_given:
            # The list keeps each item's place and height, and `draw` gives its picture.
            self._heights_given = heights
            self.set_options(Content("\n".join(" " * rows)) for rows in heights)
        self.highlighted = min(lit, len(items) - 1) if items and lit is not None else None
        self._repaint_changes()

    def follow(self, items: Sequence[Item]) -> None:
        """The light stays on its item, wherever that now is."""
        lit, labels = self.item, [item.label for item in items]
        self.offer(items)
        if lit and lit.label in labels:
            self.highlighted = labels.index(lit.label)

    def foresee_scrolling(self, room: Size) -> None:
        """The option list finds its length only as it is painted, and would then be laid out and painted again."""
        rows = sum(self._heights_given)
        scrolls = rows > room.height
        self.set_reactive(OptionList.show_vertical_scrollbar, scrolls)
        self.set_reactive(OptionList.virtual_size, Size(room.width - scrolls, rows))

    def rows_of(self, item: Item) -> int:
        return 1

    def role_of(self, place: int) -> Role:
        return "active" if place == self.highlighted else _ROLES[place % 2]

    def draw(self, canvas: Canvas, place: int) -> None:
        item, line = self.items[place], canvas.area.row(0)
        draw_item(canvas, line, item, self.role_of(place), self._key_width, has_odds=self._has_odds)
        aside = canvas.area.below(1).indent(self._key_width + 3)
        canvas.paragraph(aside, item.aside, plain("bright") if place == self.highlighted else DIM)

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        self._repaint_changes()

    def _repaint_changes(self) -> None:
        """The option list would repaint all of its rows."""
        width = self.scrollable_content_region.width if self._painted else 0
        if changed := [y for y, strip in self._painted.items() if self._strip_at(y, width) != strip]:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        strip = self._painted[y] = self._strip_at(y, self.scrollable_content_region.width)
        line = self.scroll_offset.y + y
        is_on_item = line < len(self._item_lines) and not self.is_blank
        return strip.apply_meta({"option": self._item_lines[line][0]}) if is_on_item else strip

    def _strip_at(self, y: int, width: int) -> Strip:
        line, look = self.scroll_offset.y + y, self.app.look
        if line >= len(self._item_lines) or self.is_blank:
            return look.strip(Canvas(width, 1), 0)
        place, row = self._item_lines[line]
        if (key := (place, place == self.highlighted, width, look)) not in self._strips:
            canvas = Canvas(width - self.show_vertical_scrollbar, self.rows_of(self.items[place]))
            with masking(look.mask):
                self.draw(canvas, place)
            if self.show_vertical_scrollbar:
                # A blank column keeps the scrollbar off the figures.
                drawn, canvas = canvas, Canvas(width, canvas.height)
                canvas.blit(0, 0, drawn)
            self._strips[key] = [look.strip(canvas, y) for y in range(canvas.height)]
        return self._strips[key][row]

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.y in self._painted:
            explain(self, self.app, self._painted[event.y].text, event.x)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return ()
