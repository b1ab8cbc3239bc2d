"""A dialog that picks one thing from a list."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult

from bridge.model.errors import Refusal
from bridge.ui.dialogs.dialog import Dialog, note
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.menu import Item
from bridge.ui.widgets.menu import Menu


class Picker(Dialog):
    """Each item's action has one argument, which goes to `on_pick`. An item that has a key is also picked by it."""

    DETAIL_ROWS = 3

    def __init__(self, title: str, items: Sequence[Item], on_pick: Callable[[Any], Awaitable[object]]) -> None:
        super().__init__(title)
        self.menu, self._pick = Menu(items), on_pick

    @property
    def rows(self) -> int:
        return len(self.menu.items) + 1 + self.DETAIL_ROWS

    def content(self) -> ComposeResult:
        yield self.menu
        yield note(self.detail, self.DETAIL_ROWS)

    def buttons(self) -> list[Button]:
        return [self.app.button("confirm", "Select", "active"), self.app.button("back", "Back")]

    def detail(self) -> str:
        item = self.menu.item
        if not item:
            return ""
        return item.barred or (f"Press Enter to confirm. {item.detail}" if self.is_guarded(item) else item.detail)

    def is_guarded(self, item: Item) -> bool:
        """Whether its key or a click only lights it, so that Enter must follow."""
        return False

    def on_option_list_option_selected(self) -> None:
        item = self.menu.item
        self.app.attempt(self.action_confirm if item and not self.is_guarded(item) else lambda: None)

    def on_key(self, event: events.Key) -> None:
        keys = [item.key for item in self.menu.items]
        if event.character and event.character in keys:
            event.stop()
            self.menu.highlighted = keys.index(event.character)
            self.on_option_list_option_selected()

    async def action_confirm(self) -> None:
        if item := self.menu.item:
            if item.barred:
                raise Refusal(item.barred)
            await self._pick(*item.press.args)
