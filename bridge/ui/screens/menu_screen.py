"""What the screens between fights share: the calendar, a list, and a line beneath that explains or reports."""

from collections.abc import Callable, Hashable, Sequence
from pathlib import Path

from textual.app import ComposeResult

from bridge import resolver
from bridge.campaign import library
from bridge.model.commands import Command, PassTime
from bridge.model.errors import Refusal
from bridge.model.seats import GM, SOLO
from bridge.model.state import View
from bridge.model.text import counted
from bridge.ui import play
from bridge.ui.app import Pressed
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.picker import Picker
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.ink import Role, plain
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import draw_news, draw_recent
from bridge.ui.panels.shorthand import short_reason
from bridge.ui.panels.status import draw_calendar
from bridge.ui.state.board import Board
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Draw, Drawn
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.rows import Rows
from bridge.ui.widgets.screen import ConsoleScreen


class MenuScreen(ConsoleScreen):
    """A subclass gives `menu`, `panels` and `hints`. If it has a list, that is `rows`."""

    BINDINGS = bind("confirm", "wait")
    CSS_PATH = [Path(__file__).parents[1] / "style" / name for name in ("stock.tcss", "menu_screen.tcss")]
    AUTO_FOCUS = "Rows"
    rows: Rows | None = None
    has_news = False

    def menu(self) -> list[Item]:
        raise NotImplementedError

    def panels(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> dict[str, str]:
        """Labels by binding, with Enter's first."""
        raise NotImplementedError

    @property
    def board(self) -> Board:
        return self.app.session.board

    @property
    def view(self) -> View:
        return self.board.view

    @property
    def settings(self) -> Hashable:
        """All that the menu and the panels follow from, apart from the board and the selection."""
        return None

    @property
    def items(self) -> list[Item]:
        return self.board.remember((type(self), self.settings), self.menu)

    @property
    def selected(self) -> int:
        return min(self.rows.highlighted or 0, len(self.items) - 1) if self.rows else 0

    def compose(self) -> ComposeResult:
        footnote = Drawn(self._draw_footnote, id="footnote")
        body = Group(self.of_view(draw_calendar, "calendar"), Group(*self.panels(), id="page"), footnote)
        yield CampaignFrame(self._buttons, body)

    def _buttons(self) -> list[Button]:
        button = self.app.button
        own = [button(name, label, "active" if name == "confirm" else "button") for name, label in self.hints().items()]
        undo = [button("undo", "Undo", "button_alt")] if self.app.session.seat in (GM, SOLO) else []
        return [*own, *undo, button("line", "Order", "button_alt")]

    def panel(self, draw: Draw, classes: str = "") -> Drawn:
        motion = self.app.motion
        return Drawn(draw, depends=lambda: (self.board, self.settings, self.selected, motion.progress), classes=classes)

    def of_view(self, draw: Callable[[Canvas, Rect, View], object], classes: str = "") -> Drawn:
        return Drawn(lambda canvas, area: draw(canvas, area, self.view), depends=lambda: self.board, classes=classes)

    def heading(self, title: str, role: Role, note: str = "") -> Drawn:
        return self.of_view(lambda canvas, line, _: header(canvas, line, title, role, note), "line")

    def recent(self, classes: str = "") -> Drawn:
        return self.of_view(lambda canvas, area, _: draw_recent(canvas, area, self.board.lines), classes)

    def footnote(self, item: Item) -> str:
        return item.detail

    def _draw_footnote(self, canvas: Canvas, line: Rect) -> None:
        item = self.items[self.selected]
        if self.has_news and (news := self.board.told(self.board.fresh)):
            draw_news(canvas, line.indent(1), news)
        else:
            canvas.left(line.indent(1), item.barred or self.footnote(item), plain("bad" if item.barred else "bright"))

    def item(self, label: str, command: Command, binding: str = "", note: str = "", detail: str = "") -> Item:
        key, barred = self.app.keymap.caption(binding), play.barred(self.app.session, command)
        return Item(
            label, action("send", command), key, note, barred=barred, detail=detail, short_barred=short_reason(barred)
        )

    def priced(self, label: str, command: Command, detail: str) -> Item:
        """With the supplies that the command would take as its note."""
        item = self.item(label, command, detail=detail)
        if item.barred:
            return item
        after = resolver.decide(self.view, command, self.app.session.seat, library.almanac, granted=True).state
        spent = self.view.supplies - after.supplies
        return item._replace(note=counted(spent, "supply", "supplies")) if spent > 0 else item

    async def ask(self, title: str, items: Sequence[Item]) -> None:
        """Opens a list of items whose presses are this screen's actions."""
        picks = [item._replace(press=action("pick", item.press)) for item in items]
        await self.app.push_screen(Picker(title, picks, self._perform))

    async def action_ask_first(self, label: str, command: Command, warning: str) -> None:
        play.require(self.app.session, command)
        await self.ask(label, [self.item(label, command, detail=warning)])

    def require_editing(self) -> None:
        if reason := play.withheld(self.app.session, "edit"):
            raise Refusal(reason)

    async def take(self, item: Item) -> None:
        if item.barred:
            raise Refusal(item.barred)
        await self._perform(item.press)

    async def _perform(self, press: Action) -> None:
        await self.app.on_pressed(Pressed(self, press))

    def select(self, place: int) -> None:
        self.has_news = False
        if self.rows:
            self.rows.light(place)

    def on_mount(self) -> None:
        self.watch(self.app, "board", self.hear, init=False)

    def hear(self) -> None:
        self.has_news |= self.app.is_own_board

    def on_option_list_option_highlighted(self, event: Rows.OptionHighlighted) -> None:
        self.app.attempt(lambda: self.select(self.selected))

    def on_option_list_option_selected(self) -> None:
        self.app.attempt(self.action_confirm)

    def action_down(self) -> None:
        if self.rows:
            self.rows.action_cursor_down()

    async def action_pick(self, place: int) -> None:
        """For a picture of an item: one click selects it, and a second takes it."""
        if place == self.selected:
            await self.action_confirm()
        else:
            self.select(place)

    async def action_confirm(self) -> None:
        await self.take(self.items[self.selected])

    async def action_send(self, command: Command) -> None:
        await play.send(self.app, command)

    async def action_wait(self) -> None:
        await self.action_send(PassTime())
