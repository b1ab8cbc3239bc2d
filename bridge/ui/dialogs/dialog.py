"""What every dialog is: a small LCARS frame over the screen, which fades."""

from collections.abc import Callable, Sequence

from textual import events, getters, on
from textual.app import ComposeResult
from textual.filter import LineFilter
from textual.screen import ModalScreen

from bridge.model.errors import Refusal
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import button_bar, elbow, title_bar
from bridge.ui.lcars.ink import block, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.frame import Frame, Group, TooSmall

_SIDE = 4
_MARGIN = 2
# The columns and rows that the frame and its margin add.
_AROUND = _SIDE + 3 + 2 * _MARGIN, 6
_SIDEBAR = 19


class Dialog(ModalScreen[None]):
    """A subclass gives `content`, `buttons` and `action_confirm`. It stays open on a refusal, so nothing is lost."""

    app = getters.app(ConsoleApp)
    BINDINGS = bind("confirm", "back", grant="request", decline="request")
    CSS_PATH = "../style/stock.tcss"
    WIDTH = 76

    def __init__(self, title: str) -> None:
        super().__init__()
        self.heading = title

    @property
    def columns(self) -> int:
        """How wide its content is."""
        return min(self.WIDTH, self.app.size.width - _AROUND[0] - (0 if self.app.is_compact else _SIDEBAR))

    @property
    def rows(self) -> int:
        """How high its content would like to be."""
        raise NotImplementedError

    def content(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self) -> list[Button]:
        return [self.app.button("back", "Close", "active")]

    def compose(self) -> ComposeResult:
        self._content = Group(*self.content(), id="content")
        self._box = Drawn(self._draw_box, self._content, depends=self._labels, id="box")
        self.fit()
        yield self._box
        yield TooSmall()
        frames = self.app.station.query(Frame)
        if frames and frames[0].canvas.lit_rows:
            yield Drawn(lambda canvas, _: canvas.blit(0, 0, frames[0].canvas), id="banner")

    def fit(self) -> None:
        """Sizes the frame to `rows` and `columns`."""
        self._box.styles.width = self.app.size.width if self.app.is_compact else self.columns + _AROUND[0]
        self._box.styles.height = self.rows + _AROUND[1]
        self._content.styles.width = self.columns

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, though it has just mounted them."""
        event.refresh_styles = False

    def on_resize(self) -> None:
        self.fit()

    def get_line_filters(self) -> Sequence[LineFilter]:
        """A dialog's own lines are what shows of the screen beneath."""
        return (self.app.look.fade,)

    async def action_confirm(self) -> None:
        await self.action_back()

    async def action_back(self) -> None:
        await self.close()

    def action_request(self) -> None:
        """The top bar still offers these keys, but the dialog may hide what they would answer."""
        if self.app.board and self.app.session.request:
            raise Refusal(f"Close this first ({self.app.keymap.caption('back')}), so that you see the whole request.")

    async def close(self) -> None:
        if self.is_active:
            await self.app.pop_screen()

    def _labels(self) -> object:
        return self.heading, self.buttons()

    def _draw_box(self, canvas: Canvas, area: Rect) -> None:
        box = area.centred(self.columns + _AROUND[0] - 2 * _MARGIN, max(area.height - 2, 6))
        top, foot = elbow(_SIDE, "frame_alt", is_top=True), elbow(_SIDE, "frame_alt", is_top=False)
        canvas.fill(Rect(box.x, box.y, _SIDE, box.height), block("frame_alt"))
        canvas.blit(box.x, box.y, top)
        canvas.blit(box.x, box.bottom - foot.height, foot)
        title_bar(canvas, box.row(0).indent(top.width), self.heading, "", "frame_alt")
        # The bar pads its buttons by the size of the terminal that it is drawn on.
        bar = Canvas(*self.app.size)
        button_bar(bar, Rect(0, 0, box.width - top.width), self.buttons(), "frame_alt")
        bar.chars, bar.inks = [bar.chars[0][: box.width - top.width]], [bar.inks[0][: box.width - top.width]]
        canvas.blit(box.x + top.width, box.bottom - 1, bar)


def note(text: Callable[[], str], rows: int) -> Drawn:
    """A few bright lines about whatever is selected above them."""
    return Drawn(
        lambda canvas, area: canvas.paragraph(area, text(), plain("bright")), depends=text, rows=rows, classes="note"
    )
