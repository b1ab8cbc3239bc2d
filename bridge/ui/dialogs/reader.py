"""A dialog of text that scrolls."""

from collections.abc import Sequence
from itertools import takewhile

from textual.app import ComposeResult

from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.dialog import Dialog
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import LABEL, TEXT, bold
from bridge.ui.lcars.text import shorten, width_of, wrap
from bridge.ui.widgets.lines import Page, Row

_WIDEST_TERM = 22


class PageDialog(Dialog):
    """A dialog that is one page of rows, which a subclass lays out."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.page = Page(self._lay_out)

    @property
    def rows(self) -> int:
        return len(self.page.rows_at(self.columns))

    def content(self) -> ComposeResult:
        yield self.page

    def _lay_out(self, width: int) -> list[Row]:
        raise NotImplementedError


class Reader(PageDialog):
    """Each passage is a term and its text. Text alone is a paragraph, and a term alone a heading."""

    BINDINGS = bind(help="back")
    WIDTH = 90

    def __init__(self, title: str, passages: Sequence[tuple[str, str]]) -> None:
        super().__init__(title)
        self._passages = passages
        self._is_long = self.rows > self.app.size.height - 8

    def buttons(self) -> list[Button]:
        paging = [self.app.button("page_up", "Back"), self.app.button("page_down", "More")]
        return super().buttons() + (paging if self._is_long else [])

    def _lay_out(self, width: int) -> list[Row]:
        rows: list[Row] = []
        column = 0
        for place, (term, text) in enumerate(self._passages):
            if term and not text:
                section = takewhile(all, self._passages[place + 1 :])
                column = min(_WIDEST_TERM, max((width_of(name) for name, _ in section), default=0)) + 2
                rule = "━" * (width - width_of(term) - 3)
                rows += [(), [("█▌", LABEL), (term.upper(), bold("heading")), (f" {rule}", LABEL)]]
                continue
            indent = column if term else 0
            # A line that fits keeps its spacing, since an order's answer may be a table.
            lines = [text] if width_of(text) <= width - indent else wrap(text, width - indent)
            for row, line in enumerate(lines):
                name = "" if row else shorten(term, indent - 1)
                rows.append([(name + " " * (indent - width_of(name)), bold("active")), (line, TEXT)])
        return rows
