"""The whole campaign's log, fetched a page at a time as the player scrolls back."""

from bridge import story
from bridge.model.log import Entry
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.frame import body_of
from bridge.ui.lcars.ink import DIM, Ink
from bridge.ui.masking import NO_MASK, current_mask
from bridge.ui.panels.log import TONES, hanging, marked
from bridge.ui.screens.deck import Deck
from bridge.ui.session import Session
from bridge.ui.shell import LARGEST, Shell

_WHEEL_ROWS = 3
_WIDEST = 140


class Log(Deck):
    name = "log"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._lines: list[story.Line] = []
        """The newest first."""
        self._oldest: int | None = None
        self._has_all = self._is_behind = False
        self._rows: list[tuple[str, Ink]] = []
        self._mask = NO_MASK
        self._wrapped = self._width = self._page = self._back = 0

    async def catch_up(self) -> None:
        """Someone who is reading back is left in their place until they return to the end."""
        self._is_behind = bool(self._back)
        if not self._is_behind:
            await self._start_over()

    async def show_result(self) -> None:
        self._back = 0
        await super().show_result()

    async def _start_over(self) -> None:
        self._is_behind = False
        self._lines, self._oldest, self._has_all = [], None, False
        self._back = self._width = 0
        await self._scroll(0)

    def draw(self, canvas: Canvas) -> None:
        hints = [self.button(name, label) for name, label in (("page_up", "Earlier"), ("page_down", "Later"))]
        self.draw_frame(canvas, [*hints, self.button("last", "Latest"), self.button("line", "Order", "button_alt")])
        area = body_of(canvas).indent(1).below(1).split_bottom(1)[0]
        self._page = area.height - 1
        self._wrap(min(area.width, _WIDEST), self._back + area.height)
        self._back = max(0, min(self._back, len(self._rows) - area.height))
        for index, (text, ink) in enumerate(reversed(self._rows[self._back : self._back + area.height])):
            canvas.left(area.row(index), text, ink)

    async def do_up(self) -> None:
        await self._scroll(_WHEEL_ROWS)

    async def do_down(self) -> None:
        await self._scroll(-_WHEEL_ROWS)

    async def do_page_up(self) -> None:
        await self._scroll(self._page)

    async def do_page_down(self) -> None:
        await self._scroll(-self._page)

    async def do_first(self) -> None:
        await self._scroll(2**62)

    async def do_last(self) -> None:
        await self._scroll(-self._back)

    async def do_back(self) -> None:
        await self.do_screen("tactical" if self.view.encounter else "voyage")

    async def _scroll(self, rows: int) -> None:
        self._back = max(0, self._back + rows)
        if self._is_behind and not self._back:
            await self._start_over()
        while not self._has_all and len(self._lines) < self._back + LARGEST[1]:
            entries = await self.session.history(self._oldest)
            self._has_all = not entries
            self._oldest = entries[0].seq if entries else None
            self._lines += filter(None, map(self._told, reversed(entries)))

    def _told(self, entry: Entry) -> story.Line | None:
        line = story.tell(entry.event, self.view)
        return story.Line(f"(undone) {line.text}", "quiet") if line and entry.undone else line

    def _wrap(self, width: int, wanted: int) -> None:
        """Lay out only as far back as has been looked at."""
        if (width, current_mask()) != (self._width, self._mask):
            self._rows, self._wrapped, self._width, self._mask = [], 0, width, current_mask()
        while len(self._rows) < wanted and self._wrapped < len(self._lines):
            line = self._lines[self._wrapped]
            rows = [("", DIM)] * (line.tone == "heading") + hanging(marked(line), width, TONES[line.tone])
            self._rows += reversed(rows + (hanging(line.detail, width, DIM, "    ") if line.detail else []))
            self._wrapped += 1
