"""A form that puts a roll together beside its odds, which follow every key."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress

from bridge.model.commands import Command, FreeRoll
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.form import Field
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_chance
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.form_dialog import FormDialog

_WIDTH = 90


class RollForm(FormDialog):
    least_rows = 10

    def __init__(self, deck: Deck, title: str, verb: str) -> None:
        self.deck = deck
        super().__init__(deck.shell, title, verb, self.rows())

    @property
    def view(self) -> View:
        return self.deck.view

    @abstractmethod
    def rows(self) -> Sequence[Field]:
        """Asked again after each key, since one answer may change what else there is to ask."""

    @abstractmethod
    def roll(self) -> FreeRoll: ...

    @abstractmethod
    def after(self) -> None:
        """What follows once the command has gone."""

    def command(self) -> Command:
        return self.roll()

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, self.title, _WIDTH, max(self.least_rows, len(self.form.fields)) + 2, self.buttons())
        area, hint = area.split_bottom(1, gap=area.height > len(self.form.fields) + 1)
        fields, odds = area.split_left(area.width * 5 // 9, gap=2)
        self.form.draw(canvas, fields)
        try:
            barred = self.deck.barred(self.command())
        except Refusal as reason:
            canvas.paragraph(odds, str(reason), plain("bad"))
        else:
            with suppress(Refusal):
                self.draw_odds(canvas, canvas.paragraph(odds, barred, plain("bad")))
        canvas.left(hint, self.hint(), plain("bright"))

    def draw_odds(self, canvas: Canvas, area: Rect) -> None:
        draw_chance(canvas, area, self.view, self.roll())

    def edit(self, key: str) -> bool:
        was_taken = super().edit(key)
        self.form.replace(self.rows())
        return was_taken

    async def refresh(self) -> None:
        self.form.replace(self.rows())

    def do_field(self, index: int, key: str = "", option: str = "") -> None:
        super().do_field(index, key, option)
        self.form.replace(self.rows())

    async def do_confirm(self) -> None:
        await self.deck.send(self.command(), self.after)
