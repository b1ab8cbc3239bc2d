"""A dialog of text that scrolls."""

from collections.abc import Sequence
from itertools import takewhile

from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.ink import TEXT, bold
from bridge.ui.lcars.text import width_of, wrap
from bridge.ui.shell import Shell

_WIDTH = 88
_WIDEST_TERM = 22


class Scrolling(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._top = self._page = 0

    def window(self, count: int, height: int) -> slice:
        """Which of so many rows are in sight."""
        self._page = max(1, height - 1)
        self._top = max(0, min(self._top, count - height))
        return slice(self._top, self._top + height)

    def do_up(self) -> None:
        self._top -= 1

    def do_down(self) -> None:
        self._top += 1

    def do_page_up(self) -> None:
        self._top -= self._page

    def do_page_down(self) -> None:
        self._top += self._page

    def do_confirm(self) -> None:
        self.do_back()

    do_help = do_confirm


class Reader(Scrolling):
    """Each passage is a term and its text. Text alone is a paragraph, and a term alone a heading."""

    def __init__(self, shell: Shell, title: str, passages: Sequence[tuple[str, str]]) -> None:
        super().__init__(shell)
        self._title, self._passages = title, passages

    def draw(self, canvas: Canvas) -> None:
        rows = self._rows(dialog_width(canvas, _WIDTH))
        buttons = [self.button("back", "Close", "active")]
        if len(rows) > canvas.height - 8:
            buttons += [self.button("page_up", "Back"), self.button("page_down", "More")]
        area = draw_dialog(canvas, self._title, _WIDTH, len(rows), buttons)
        for index, (term, indent, text) in enumerate(rows[self.window(len(rows), area.height)]):
            line = area.row(index)
            if term and not text:
                header(canvas, line, term)
            else:
                canvas.left(line._replace(width=indent - 1), term, bold("active"))
                canvas.left(line.indent(indent), text, TEXT)

    def _rows(self, width: int) -> list[tuple[str, int, str]]:
        rows: list[tuple[str, int, str]] = []
        column = 0
        for place, (term, text) in enumerate(self._passages):
            if term and not text:
                section = takewhile(all, self._passages[place + 1 :])
                column = min(_WIDEST_TERM, max((width_of(name) for name, _ in section), default=0)) + 2
                rows.append(("", 0, ""))
            indent = column * bool(term)
            # A line that fits keeps its spacing, since an order's answer may be a table.
            lines = [text] if width_of(text) <= width - indent else wrap(text, width - indent)
            rows += [("" if row else term, indent, line) for row, line in enumerate(lines)]
        return rows
