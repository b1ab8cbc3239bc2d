"""A screen of life between fights. It has a list with a selection, and a line beneath that explains or reports."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence

from bridge import resolver
from bridge.campaign import library
from bridge.model.commands import Command, PassTime
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.menu import Item, draw_item, draw_menu, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import draw_news
from bridge.ui.panels.shorthand import short_reason
from bridge.ui.panels.status import draw_calendar
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.picker import Picker
from bridge.ui.session import Session
from bridge.ui.shell import Shell


class Bay(Deck):
    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._selected = 0
        self._has_news = False

    @abstractmethod
    def menu(self) -> list[Item]: ...

    @property
    def settings(self) -> Hashable:
        """All that the menu depends on, apart from the board."""
        return None

    @property
    def items(self) -> list[Item]:
        return self.board.remember((type(self), self.settings), self.menu)

    @property
    def selected(self) -> int:
        return max(0, min(self._selected, len(self.items) - 1))

    def item(self, label: str, command: Command, binding: str = "", note: str = "", detail: str = "") -> Item:
        key, barred = self.shell.keymap.caption(binding), self.barred(command)
        return Item(
            label, action("send", command), key, note, barred=barred, detail=detail, short_barred=short_reason(barred)
        )

    def priced(self, item: Item, command: Command) -> Item:
        """With the supplies that the command would take as its note."""
        if item.barred:
            return item
        after = resolver.decide(self.view, command, self.session.seat, library.almanac, granted=True).state
        spent = self.view.supplies - after.supplies
        return item._replace(note=counted(spent, "supply", "supplies")) if spent > 0 else item

    def draw_bay(self, canvas: Canvas, hints: Sequence[Button], divide: int = 0) -> Rect:
        """Draws the frame, the calendar and the footnote, and returns the room between them."""
        common = [self.button("undo", "Undo", "button_alt"), self.button("line", "Order", "button_alt")]
        self.draw_frame(canvas, [*hints, *common], divide)
        body, gap = body_of(canvas), int(not is_compact(canvas))
        draw_calendar(canvas, body.row(0).indent(1), self.view)
        footnote, news = body.row(body.height - 1).indent(1), self.board.told(self.board.fresh) * self._has_news
        if news:
            draw_news(canvas, footnote, news)
        elif self.items:
            item = self.items[self.selected]
            canvas.left(footnote, item.barred or self.footnote(item), plain("bad" if item.barred else "bright"))
        return body.indent(1 - gap).below(1 + gap).split_bottom(1)[0]

    def footnote(self, item: Item) -> str:
        return item.detail

    def draw_items(self, canvas: Canvas, area: Rect, items: Sequence[Item] = ()) -> None:
        picks = [item._replace(press=action("pick", place)) for place, item in enumerate(items or self.items)]
        draw_menu(canvas, area, picks, self.selected)

    def draw_keys(self, canvas: Canvas, area: Rect, bindings: Sequence[tuple[str, str, bool]]) -> Rect:
        """A row for each binding with its label, dimmed if it is barred. Returns the area left below."""
        for row, (name, label, is_open) in enumerate(bindings[: area.height]):
            item = Item(label, Action(name), self.shell.keymap.caption(name), barred="" if is_open else "barred")
            draw_item(canvas, area.row(row), item, "button", 1, has_odds=False)
        return area.below(len(bindings))

    def confirm(self, label: str, command: Command, warning: str) -> None:
        self.require(command)
        self.ask(label, [self.item(label, command, detail=warning)])

    def ask(self, title: str, items: Sequence[Item]) -> None:
        """Opens a list of items whose presses are this screen's actions."""
        picks = [item._replace(press=action("pick", item.press)) for item in items]
        self.shell.open_dialog(Picker(self.shell, title, picks, self.perform))

    async def show_result(self) -> None:
        self._has_news = True
        await super().show_result()

    async def do_send(self, command: Command) -> None:
        await self.send(command)

    def do_select(self, place: int) -> None:
        self._selected, self._has_news = place, False

    async def do_pick(self, place: int) -> None:
        """One click selects, and a second takes it."""
        if place == self.selected:
            await self.do_confirm()
        else:
            self.do_select(place)

    def do_up(self) -> None:
        self.do_select(stepped(self.selected, -1, len(self.items)))

    def do_down(self) -> None:
        self.do_select(stepped(self.selected, 1, len(self.items)))

    async def do_confirm(self) -> None:
        if self.items:
            await self.take(self.items[self.selected])

    async def take(self, item: Item) -> None:
        if item.barred:
            raise Refusal(item.barred)
        await self.perform(item.press)

    async def do_wait(self) -> None:
        await self.send(PassTime())
