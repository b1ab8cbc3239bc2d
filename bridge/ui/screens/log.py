"""The whole campaign's log."""

from textual import getters
from textual.app import ComposeResult
from textual.screen import Screen

from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.order_line import EntryLine
from bridge.ui.lcars.controls import Button
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.log_lines import LogLines


class LogScreen(Screen[None]):
    app = getters.app(ConsoleApp)
    BINDINGS = bind("back", "search")

    def compose(self) -> ComposeResult:
        self._lines = LogLines()
        self._sought: list[str] = []
        yield CampaignFrame(self._hints, Group(self._lines))

    def _hints(self) -> list[Button]:
        labels = {"page_up": "Earlier", "page_down": "Later", "last": "Latest", "search": "Find"}
        return [*(self.app.button(*each) for each in labels.items()), self.app.button("line", "Order", "button_alt")]

    async def action_search(self) -> None:
        advice = "Enter finds the latest match, then the one before. Esc stays there."
        await self.app.push_screen(EntryLine("Find", self._lines.find, self._sought, advice=advice))

    async def action_back(self) -> None:
        await play.turn_to(self.app, "tactical" if self.app.session.board.view.encounter else "voyage")
