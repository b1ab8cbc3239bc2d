"""A dialog that tells what came of something: its dice, then its story."""

from collections.abc import Sequence

from textual.app import ComposeResult

from bridge import story
from bridge.model import events as ev
from bridge.model.commands import Command
from bridge.model.tour import Fallen
from bridge.story.tour import obituary
from bridge.ui import play
from bridge.ui.dialogs.reader import PageDialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.headline import HEADLINE_ROWS, can_headline, headline
from bridge.ui.lcars.ink import Role, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import TONES
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.panels.sheets import short_name
from bridge.ui.state.board import Board
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.lines import Row

_DICE_ROWS = 7
_FRAME_ROWS = 6
_BANNER_WIDTH = 66
_BANNERS: dict[str | None, tuple[str, Role]] = {"win": ("Success", "active"), "loss": ("Failure", "bad")}
_VOYAGE_POOLS = ("supplies", "training_pool")


class Report(PageDialog):
    """With `has_dice`, it shows the board's fresh roll. `banner` is a word to set in tall capitals, and its colour.

    With `onward`, Enter also sends those commands, for as long as nothing else has happened.
    """

    WIDTH = 74

    def __init__(
        self,
        title: str,
        lines: Sequence[story.LogLine],
        banner: tuple[str, Role] | None = None,
        *,
        has_dice: bool = False,
        onward: tuple[str, Sequence[Command]] | None = None,
    ) -> None:
        super().__init__(title)
        board = self.app.session.board
        self.lines, self._banner, self._view, self._onward = lines, banner, board.view, onward
        self._beat = next((beat for beat in board.beats if beat.is_fresh and has_dice), None)
        self._above = HEADLINE_ROWS + 1 if banner else _DICE_ROWS if self._beat else 0

    @property
    def rows(self) -> int:
        return self._above + super().rows

    def content(self) -> ComposeResult:
        yield Drawn(self._draw_picture, depends=lambda: self.app.motion.progress, rows=self._above)
        yield self.page

    def buttons(self) -> list[Button]:
        button = self.app.button
        more = [button("page_down", "More")] if self.rows > self.app.size.height - _FRAME_ROWS else []
        if self._onward:
            return [button("confirm", self._onward[0], "active"), *more, button("back", "Stay", "button_alt")]
        return [button("confirm", "Go on", "active"), *more]

    async def action_confirm(self) -> None:
        await self.close()
        if self._onward and self.app.session.board.view == self._view:
            await play.send_all(self.app, self._onward[1])

    def _lay_out(self, width: int) -> list[Row]:
        return [[(row, TONES[line.tone])] for line in self.lines for row in wrap(line.text, width) or [""]]

    def _draw_picture(self, canvas: Canvas, area: Rect) -> None:
        if self._banner:
            word, role = self._banner
            headline(canvas, area.x, area.y, word, plain(role), is_plain=self.app.seat.settings.glyphs == "ascii")
        elif self._beat:
            draw_beat(canvas, area, self._view, self._beat, self.app.motion.progress)


def _is_news(event: ev.Event) -> bool:
    """Not the dice's pools being reset, nor what the next dialog or the screen is about to show."""
    if isinstance(event, ev.PoolChanged):
        return event.pool in _VOYAGE_POOLS
    return not isinstance(event, ev.IncidentTold | ev.Rolled | ev.TourClosed | ev.BoardPosted | ev.OfferChanged)


def mission_report(board: Board, result: str | None) -> Report:
    """How it ended comes first, and each passage of the story opens a paragraph."""
    news = [entry for entry in board.fresh if _is_news(entry.event)]
    news.sort(key=lambda entry: not isinstance(entry.event, ev.MissionEnded))
    lines = []
    for entry in news:
        if isinstance(entry.event, ev.Narrated):
            lines.append(story.LogLine(""))
        lines += board.told([entry])
    return Report("Mission report", lines, _BANNERS.get(result, ("In port", "frame_alt")))


def in_memoriam(board: Board, fallen: Fallen) -> Report:
    name, lines = fallen.officer.name, obituary(board.view, fallen)
    for entry in board.fresh:
        if isinstance(entry.event, ev.OfficerChanged) and (entry.event.officer, entry.event.status) == (name, "dead"):
            lines.insert(1, story.LogLine(f"The cause: {entry.event.why}.", "bad"))
    lines.append(story.LogLine(f"The fleet's faith stands at {board.view.tour.faith}."))
    banner = short_name(name) if can_headline(short_name(name), _BANNER_WIDTH) else "Farewell"
    return Report("In memoriam", lines, (banner, "bad"))
