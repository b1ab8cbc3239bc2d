"""A dialog that picks one thing from a list."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from bridge.model.errors import Refusal
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.shell import Shell

_DETAIL_ROWS = 3


class Picker(Dialog):
    """Each item asks for the action `pick`, whose argument goes to `on_pick`."""

    def __init__(
        self, shell: Shell, title: str, items: Sequence[Item], on_pick: Callable[[Any], Awaitable[None]]
    ) -> None:
        super().__init__(shell)
        self._title, self._items, self._on_pick = title, items, on_pick
        self._selected = 0

    def buttons(self) -> list[Button]:
        return [self.button("confirm", "Select", "active"), self.button("back", "Back")]

    def detail(self) -> str:
        return self._items[self._selected].barred or self._items[self._selected].detail

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, self._title, 76, len(self._items) + 1 + _DETAIL_ROWS, self.buttons())
        menu, detail = area.split_bottom(_DETAIL_ROWS, gap=1)
        draw_menu(canvas, menu, self._items, self._selected)
        canvas.paragraph(detail, self.detail(), plain("bright"))

    def do_up(self) -> None:
        self._selected = stepped(self._selected, -1, len(self._items))

    def do_down(self) -> None:
        self._selected = stepped(self._selected, 1, len(self._items))

    async def do_confirm(self) -> None:
        item = self._items[self._selected]
        if item.barred:
            raise Refusal(item.barred)
        await self.perform(item.press)

    async def do_pick(self, value: object) -> None:
        await self._on_pick(value)
