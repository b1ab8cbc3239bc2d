"""A dialog that tells what came of something: its dice, then its story."""

from collections.abc import Sequence

from bridge import story
from bridge.ui.board import Board
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, Role
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import TONES
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.screens.reader import Scrolling
from bridge.ui.shell import Shell

_WIDTH = 72
_DICE_ROWS = 7


class Report(Scrolling):
    """With `has_dice`, it shows the board's fresh roll. `banner` is a word to set in tall capitals, and its colour."""

    def __init__(
        self,
        shell: Shell,
        board: Board,
        title: str,
        lines: Sequence[story.Line],
        banner: tuple[str, Role] | None = None,
        *,
        has_dice: bool = False,
    ) -> None:
        super().__init__(shell)
        self._title, self._lines, self._banner, self._view = title, lines, banner, board.view
        self._beat = next((beat for beat in board.beats if beat.is_fresh and has_dice), None)

    def draw(self, canvas: Canvas) -> None:
        width = dialog_width(canvas, _WIDTH)
        rows = [(text, TONES[line.tone]) for line in self._lines for text in wrap(line.text, width)]
        above = HEADLINE_ROWS + 1 if self._banner else _DICE_ROWS * bool(self._beat)
        area = draw_dialog(canvas, self._title, _WIDTH, above + len(rows), [self.button("confirm", "Go on", "active")])
        picture, area = area.split_top(above)
        if self._banner:
            headline(canvas, picture.x, picture.y, *self._banner)
        elif self._beat:
            draw_beat(canvas, picture, self._view, self._beat, self.shell.progress)
            if self.shell.is_moving:
                return
        shown = self.window(len(rows), area.height - (len(rows) > area.height))
        for index, (text, ink) in enumerate(rows[shown]):
            canvas.left(area.row(index), text, ink)
        if shown.stop < len(rows):
            canvas.left(area.row(area.height - 1), "↓ more", DIM)
