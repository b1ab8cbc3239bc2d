"""The whole campaign's log."""

from textual.app import ComposeResult

from bridge.ui import play
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.order_line import EntryLine
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.space import draw_space
from bridge.ui.panels.systems import draw_ship, draw_systems
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.log_lines import LogLines
from bridge.ui.widgets.screen import ConsoleScreen

_GAUGE_ROWS = 4


class LogScreen(ConsoleScreen):
    BINDINGS = bind("back", "search")

    def compose(self) -> ComposeResult:
        self._lines = LogLines()
        self._sought: list[str] = []
        present = Drawn(self._draw_present, depends=lambda: self.app.session.board, classes="extra")
        yield CampaignFrame(self._hints, Group(self._lines, present, id="log"))

    def _draw_present(self, canvas: Canvas, area: Rect) -> None:
        """Where all that the log tells of has left the ship."""
        board = self.app.session.board
        gauges, area = area.split_top(_GAUGE_ROWS)
        ship, area = area.split_top(area.height // 3, gap=1)
        draw_own_ship(canvas, gauges, board.view)
        draw_ship(canvas, ship, board.view)
        if board.view.fighting:
            draw_space(canvas, area, board.view, None, (), None, board.turns)
        else:
            draw_systems(canvas, area, board.view)

    def _hints(self) -> list[Button]:
        labels = {"page_up": "Earlier", "page_down": "Later", "last": "Latest", "search": "Find"}
        return [*(self.app.button(*each) for each in labels.items()), self.app.button("line", "Order", "button_alt")]

    async def action_search(self) -> None:
        advice = "Enter finds the latest match, then the one before. Esc stays there."
        await self.app.push_screen(EntryLine("Find", self._lines.find, self._sought, advice=advice))

    async def action_back(self) -> None:
        await play.turn_to(self.app, "tactical" if self.app.session.board.view.encounter else "voyage")
