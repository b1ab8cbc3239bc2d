"""A campaign's whole log. Only the pages in sight are read, and the rest stand at a guessed height."""

from bisect import bisect_right
from itertools import accumulate

from textual.geometry import Size

from bridge import story
from bridge.model.errors import Refusal
from bridge.model.log import Entry
from bridge.ui.lcars.ink import DIM, Ink
from bridge.ui.panels.log import TONES, hanging, marked
from bridge.ui.widgets.lines import Lines, Row

# As many as the bus gives at once.
_RECORDS_A_PAGE = 50
_GUESSED_ROWS = 150
_WIDEST = 140


class LogLines(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._pages: dict[int, list[story.LogLine]] = {}
        self._rows: dict[int, list[tuple[str, Ink]]] = {}
        self._tops = [0]
        """The row at which each page starts, and the one after the last."""
        self._last = self._count = self._width = 0
        self._is_behind = False
        self._found: tuple[int, int, str] | None = None
        """The page and row of the last match, and what was sought."""

    @property
    def is_at_end(self) -> bool:
        return self.scroll_offset.y >= self.max_scroll_y

    def on_mount(self) -> None:
        self.watch(self.app, "board", self._hear, init=False)
        self.app.drawn[self] = self._follow_mask
        self._mask = self.app.look.mask

    def on_unmount(self) -> None:
        self.app.drawn.pop(self, None)

    def _follow_mask(self) -> None:
        """Text is masked whole, so going on air wraps it afresh."""
        if self._mask != self.app.look.mask:
            self._mask = self.app.look.mask
            self._rows = {page: self._wrapped(lines) for page, lines in self._pages.items()}
            self._measure()

    def on_resize(self) -> None:
        width = min(self.size.width - 2, _WIDEST)
        if width != self._width:
            was_at_end, self._width, self._found = self.is_at_end, width, None
            self._rows = {page: self._wrapped(lines) for page, lines in self._pages.items()}
            self._measure()
            self.app.attempt(self._start_over if was_at_end else self._fill)

    def _hear(self) -> None:
        """Someone who is reading back is left in their place until they return to the end."""
        self._is_behind = True
        if self.is_at_end or self.app.is_own_board:
            self.app.attempt(self._start_over)

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._is_behind and self.is_at_end:
            self.app.attempt(self._start_over)
        elif self._missing() is not None:
            self.app.attempt(self._fill)

    def row(self, place: int) -> Row:
        page, row = self._locate(place)
        return self._rows.get(page, [])[row : row + 1]

    def lit_span(self, place: int) -> tuple[int, int] | None:
        if self._found and self._found[:2] == self._locate(place) and not self.text_selection:
            start = self.text_of(place).lower().find(self._found[2])
            return (start, start + len(self._found[2])) if start >= 0 else None
        return super().lit_span(place)

    async def find(self, words: str) -> None:
        """Goes to the match before the last one, or else to the latest."""
        words = words.lower()
        is_again = self._found is not None and self._found[2] == words
        start, before = self._found[:2] if self._found and is_again else (self._count - 1, None)
        for page in range(start, -1, -1):
            rows = self._rows[page] if page in self._rows else self._wrapped(await self._read(page))
            rows = rows[: before if page == start else None]
            if matches := [row for row, (text, _) in enumerate(rows) if words in text.lower()]:
                await self._load(page)
                self._found = page, matches[-1], words
                self._go_to(self._tops[page] + matches[-1] - self.size.height // 2)
                self.refresh()
                return
        self._found = None
        self.refresh()
        raise Refusal(f"Nothing {'earlier ' if is_again else ''}in the log says that.")

    async def _start_over(self) -> None:
        if not self.is_attached:
            return
        self._is_behind, is_opening = False, not self._count
        latest = await self.app.session.history(None)
        self._last = latest[-1].seq if latest else 0
        self._count = (self._last - 1) // _RECORDS_A_PAGE + 1
        # An undo changes how earlier pages read.
        self._pages, self._rows, self._found = {}, {}, None
        self._measure()
        self._go_to(self.max_scroll_y)
        await self._fill()
        self.refresh()
        if is_opening:
            # Once the end is painted, the start is read, so that Home answers as quickly in a long log.
            self.call_after_refresh(self.app.attempt, self._load_first)

    async def _load_first(self) -> None:
        if self.is_attached:
            await self._load(0)

    async def _fill(self) -> None:
        while self.is_attached and (page := self._missing()) is not None:
            await self._load(page)

    def _missing(self) -> int | None:
        top = self.scroll_offset.y
        first, last = self._locate(top)[0], min(self._locate(top + self.size.height)[0], self._count - 1)
        return next((page for page in range(last, first - 1, -1) if page not in self._pages), None)

    async def _load(self, page: int) -> None:
        """What is in sight stays put as the page takes its true height."""
        if page in self._pages:
            return
        lines = await self._read(page)
        top, height = self.scroll_offset.y, self._tops[-1]
        keeps_foot = self.is_at_end or (top > self._tops[page] and top > 0)
        self._pages[page], self._rows[page] = lines, self._wrapped(lines)
        self._measure()
        self._go_to(top + self._tops[-1] - height if keeps_foot else top)
        self.refresh()

    async def _read(self, page: int) -> list[story.LogLine]:
        first = page * _RECORDS_A_PAGE + 1
        entries = await self.app.session.history(min(first + _RECORDS_A_PAGE, self._last + 1))
        return [line for entry in entries if entry.seq >= first and (line := self._told(entry))]

    def _told(self, entry: Entry) -> story.LogLine | None:
        line = story.tell(entry.event, self.app.session.board.view)
        return story.LogLine(f"(undone) {line.text}", "quiet") if line and entry.undone else line

    def _wrapped(self, lines: list[story.LogLine]) -> list[tuple[str, Ink]]:
        rows = []
        for line in self.app.look.mask.data(lines):
            if line.tone == "heading":
                rows.append(("", DIM))
            rows += hanging(marked(line), self._width, TONES[line.tone])
            if line.detail:
                rows += hanging(line.detail, self._width, DIM, "    ")
        return rows

    def _measure(self) -> None:
        heights = (len(self._rows[page]) if page in self._rows else _GUESSED_ROWS for page in range(self._count))
        self._tops = list(accumulate(heights, initial=0))
        self.virtual_size = Size(self._width, self._tops[-1])

    def _locate(self, place: int) -> tuple[int, int]:
        page = bisect_right(self._tops, place) - 1
        return page, place - self._tops[page]

    def _go_to(self, row: int) -> None:
        self.scroll_to(y=max(0, row), animate=False, immediate=True, force=True)
