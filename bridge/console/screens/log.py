"""The whole campaign's log."""

from textual import getters
from textual.app import ComposeResult
from textual.screen import Screen

from bridge.console import play
from bridge.console.app import ConsoleApp
from bridge.console.dialogs.order_line import EntryLine
from bridge.console.keys import bind
from bridge.console.widgets.campaign_frame import CampaignFrame
from bridge.console.widgets.frame import Group
from bridge.console.widgets.log_lines import LogLines
from bridge.ui.lcars.controls import Button


class Log(Screen[None]):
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
        advice = "Enter finds the latest match, and then the one before. Escape stays there."
        await self.app.push_screen(EntryLine("Find", self._lines.find, self._sought, advice=advice))

    async def action_back(self) -> None:
        await play.turn_to(self.app, "tactical" if self.app.session.board.view.encounter else "voyage")
