"""A dialog that tells what came of something: its dice, then its story."""

from collections.abc import Sequence

from textual.app import ComposeResult

from bridge import story
from bridge.ui.dialogs.dialog import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import TONES
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.lines import Page

_DICE_ROWS = 7


class Report(Dialog):
    """With `has_dice`, it shows the board's fresh roll. `banner` is a word to set in tall capitals, and its colour."""

    WIDTH = 74

    def __init__(
        self,
        title: str,
        lines: Sequence[story.LogLine],
        banner: tuple[str, Role] | None = None,
        *,
        has_dice: bool = False,
    ) -> None:
        super().__init__(title)
        board = self.app.session.board
        self._banner, self._view = banner, board.view
        self._beat = next((beat for beat in board.beats if beat.is_fresh and has_dice), None)
        self._above = HEADLINE_ROWS + 1 if banner else _DICE_ROWS if self._beat else 0
        self._page = Page(lambda width: [[(row, TONES[each.tone])] for each in lines for row in wrap(each.text, width)])

    @property
    def rows(self) -> int:
        return self._above + len(self._page.rows_at(self.columns))

    def content(self) -> ComposeResult:
        picture = Drawn(self._draw_picture, depends=lambda: self.app.motion.progress)
        picture.styles.height = self._above
        yield picture
        yield self._page

    def buttons(self) -> list[Button]:
        return [self.app.button("confirm", "Go on", "active")]

    def _draw_picture(self, canvas: Canvas, area: Rect) -> None:
        if self._banner:
            headline(canvas, area.x, area.y, *self._banner, is_plain=self.app.seat.settings.glyphs == "ascii")
        elif self._beat:
            draw_beat(canvas, area, self._view, self._beat, self.app.motion.progress)
