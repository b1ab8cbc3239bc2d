"""The widget that shows whatever a function of the LCARS kit draws."""

from collections.abc import Callable
from functools import lru_cache

from textual import events, getters
from textual.content import Content
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from bridge.ui import routes
from bridge.ui.app import ConsoleApp, Pressed
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.masking import masking
from bridge.ui.lcars.rect import Rect
from bridge.ui.state.recent import Recent
from bridge.ui.style.look import Look
from bridge.ui.terminal.painter import changes

Draw = Callable[[Canvas, Rect], object]

_SHARED: Recent[Canvas] = Recent(16)


class Drawn(Widget):
    """It is drawn again after every action, and only the cells that differ are repainted.

    `depends` returns all that the picture follows from: while that stays equal, it is not even drawn. `rows` fixes its
    height, which is otherwise the stylesheet's. One that `is_shared` is drawn once for all the seats where its `id`,
    size, look and `depends` are equal, so its `depends` must also hold whatever it takes from the seat.
    """

    ALLOW_SELECT = False
    app = getters.app(ConsoleApp)

    def __init__(
        self,
        draw: Draw,
        *children: Widget,
        depends: Callable[[], object] = object,
        is_shared: bool = False,
        rows: int | None = None,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        super().__init__(*children, id=id, classes=classes)
        self.set_reactive(Widget.auto_links, False)
        if rows is not None:
            self.styles.height = rows
        self.canvas = Canvas(0, 0)
        self._draw, self._depends, self._is_shared = draw, depends, is_shared
        self._drawn_from: object = None
        self._look: Look | None = None
        self._strips: dict[int, Strip] = {}

    def on_mount(self) -> None:
        self.app.drawn[self] = self.redraw

    def on_unmount(self) -> None:
        self.app.drawn.pop(self, None)

    def redraw(self) -> None:
        # One that has yet to be shown is drawn when it is.
        if not self._look or not self.display:
            return
        shown, look, sources = self.canvas, self._look, self._depends()
        if sources == self._drawn_from and look is self.app.look:
            return
        self._draw_afresh(shown.width, shown.height, sources)
        if look is not self._look:
            self._strips.clear()
            self.refresh()
        elif regions := _changed_regions(self.canvas, shown):
            for region in regions:
                self._strips.pop(region.y, None)
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """A drawing has no border, padding or filter, so its strips go out as they are."""
        if self.size != (self.canvas.width, self.canvas.height) or not self._look:
            self._strips.clear()
            self._draw_afresh(*self.size, self._depends())
        strips = [self.render_line(y) for y in crop.line_range]
        return strips if crop.width == self.canvas.width else [strip.crop(*crop.column_span) for strip in strips]

    def render_line(self, y: int) -> Strip:
        if y not in self._strips:
            self._strips[y] = self.app.look.strip(self.canvas, y)
        return self._strips[y]

    def _draw_afresh(self, width: int, height: int, sources: object) -> None:
        look = self.app.look

        def draw() -> Canvas:
            canvas = Canvas(width, height)
            with masking(look.mask):
                self._draw(canvas, canvas.area)
            return canvas

        self._look, self._drawn_from = look, sources
        self.canvas = _SHARED.get((self.id, width, height, look, sources), draw) if self._is_shared else draw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._is_under(event) and event.button == 1 and (action := self.canvas.action_at(event.x, event.y)):
            self.post_message(Pressed(self, action))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_under(event) and self.canvas.area.holds(event.x, event.y):
            explain(self, self.app, "".join(cell[:1] or " " for cell in self.canvas.chars[event.y]), event.x)

    def _is_under(self, event: events.MouseEvent) -> bool:
        """A child's events bubble up with the child's own coordinates."""
        return event.screen_offset - event.offset == self.region.offset

    def on_leave(self) -> None:
        # Textual would show a parent's tooltip for children that have none.
        self.tooltip = None


@lru_cache(maxsize=16)
def _changed_regions(canvas: Canvas, shown: Canvas) -> list[Region]:
    """One for each row that differs. Seats that share both drawings compare them once."""
    rows = ((y, changes(canvas, shown, y)) for y in range(shown.height))
    return [Region(spans[0][0], y, spans[-1][1] - spans[0][0], 1) for y, spans in rows if spans]


def explain(widget: Widget, app: ConsoleApp, line: str, place: int) -> None:
    """Makes the widget's tooltip that of the term at that place in the line."""
    if app.board:
        meaning = routes.load("help.terms:explanation_at")(line, place, app.board.view.rules)
        widget.tooltip = Content(meaning) if meaning else None
