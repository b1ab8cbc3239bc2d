"""One officer's whole sheet, or the crew's."""

from collections.abc import Callable

from bridge.model.state import View
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.headline import HEADLINE_ROWS, can_headline, headline
from bridge.ui.lcars.ink import LABEL, TEXT, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import sheets
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.lines import Page, Row

_APTITUDE_ROWS = 6
_NAME_WIDTH = 16


class SheetPanel(Drawn):
    """Its words scroll, between the ratings above and whatever has room below. `passages` gives them by term."""

    def __init__(self, who: Callable[[], str], passages: Callable[[], list[tuple[str, str]]]) -> None:
        self.words = Page(self._lay_out)
        self.words.can_focus = False
        super().__init__(self._draw_sheet, self.words, depends=lambda: (self.app.session.board, who()))
        self._who, self._passages = who, passages
        self._fitted_to: object = None
        self._room = 0

    def redraw(self) -> None:
        sources = self.app.session.board, self.size, self._passages(), self.app.look
        if sources != self._fitted_to and self.size:
            self._fitted_to, scratch = sources, Canvas(*self.size)
            room = self._draw_ratings(scratch, scratch.area, self.app.session.board.view)
            self._room, self.words.styles.margin = room.height, (room.y, 0, 0, 0)
            self.words.styles.height = min(room.height, len(self.words.rows_at(room.width)))
            self.words.on_resize()
        super().redraw()

    def on_resize(self) -> None:
        self.redraw()

    def _lay_out(self, width: int) -> list[Row]:
        """Words that need no scrollbar have its columns too."""
        rows = sheets.flowed(self._passages(), self.size.width)
        if len(rows) > self._room:
            rows = sheets.flowed(self._passages(), width)
        return [[(term.upper().ljust(sheets.TERM_WIDTH), LABEL), (text, TEXT)] for term, text in rows]

    def _draw_sheet(self, canvas: Canvas, area: Rect) -> None:
        board, who = self.app.session.board, self._who()
        area = self._draw_ratings(canvas, area, board.view).below(len(self.words.rows_at(area.width)) + 1)
        officer = board.view.officers.get(who)
        if officer and officer.status == "fit" and area.height > _APTITUDE_ROWS:
            odds = board.remember(("aptitudes", who), lambda: sheets.aptitudes(board.view, who))
            area = sheets.draw_aptitudes(canvas, area, odds).below(1)
        self._draw_others(canvas, area, board.view)

    def _draw_ratings(self, canvas: Canvas, area: Rect, view: View) -> Rect:
        who, gap = self._who(), 0 if self.app.is_compact else 1
        if gap and can_headline(sheets.short_name(who), area.width):
            is_plain = self.app.seat.settings.glyphs == "ascii"
            headline(canvas, area.x, area.y, sheets.short_name(who), plain("frame_alt"), is_plain=is_plain)
            area = area.below(HEADLINE_ROWS)
        if officer := view.officers.get(who):
            area = header(canvas, area, f"{officer.rank} {officer.name}".strip(), "frame_alt")
            post = f"{officer.station.title()} station" if officer.station else "Off watch"
            canvas.left(area, ", ".join(filter(None, (officer.species, post))), TEXT)
            sheets.draw_condition(canvas, area.row(1), view, officer)
        else:
            area = header(canvas, area, view.ship, "frame_alt", voyage.grade(view.house, view.own.crew).upper())
            canvas.left(area, "Everyone aboard who is not a named officer", TEXT)
            sheets.draw_spirits(canvas, area.row(1), view)
        groups = sheets.rating_groups(view, who)
        return sheets.draw_groups(canvas, area.below(2 + gap), groups, is_headed=bool(gap)).below(gap)

    def _draw_others(self, canvas: Canvas, area: Rect, view: View) -> None:
        """Only where they all have room."""
        others = [name for name, officer in view.officers.items() if name != self._who() and officer.station]
        room = area.width - _NAME_WIDTH
        rows = sheets.lines_for_ratings(sheets.all_ratings(view, others[0]), room) if others else 0
        if 0 < rows * len(others) < area.height:
            area = header(canvas, area, "The others on watch", "button")
            pitch = rows + 1 if (rows + 1) * len(others) <= area.height + 1 else rows
            for place, name in enumerate(others):
                label, ratings = area.row(place * pitch)._replace(height=rows).split_left(_NAME_WIDTH - 1, gap=1)
                canvas.left(label, name, TEXT)
                sheets.draw_ratings_in_lines(canvas, ratings, sheets.all_ratings(view, name))
                canvas.on_click(area.row(place * pitch)._replace(height=rows), action("open", name))
