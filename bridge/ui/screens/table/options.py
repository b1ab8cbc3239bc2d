"""Short lists of things to do, each on a letter, and a form that asks for a line of text."""

from collections.abc import Callable, Sequence
from inspect import isawaitable

from bridge.model.commands import Command
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Field
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.picker import Picker

SECRET = "SECRET"


def order(deck: Deck, label: str, command: Command, detail: str = "", note: str = "") -> Item:
    return Item(label, action("pick", command), note=note, barred=deck.barred(command), detail=detail)


def step(label: str, go_on: Callable[[], object], detail: str = "", note: str = "") -> Item:
    """An item that opens another dialog."""
    return Item(label, action("pick", go_on), note=note, detail=detail)


class Options(Picker):
    """Its list follows the table."""

    def __init__(self, deck: Deck, title: str, listing: Callable[[], Sequence[Item]]) -> None:
        self._deck, self._listing = deck, listing
        super().__init__(deck.shell, title, self._listed(), self._take)

    def open_unless_empty(self, refusal: str) -> None:
        if not self._listing():
            raise Refusal(refusal)
        self.open()

    async def do_choice(self, number: str) -> None:
        if int(number) <= len(self._items):
            self._selected = int(number) - 1
            await self.do_confirm()

    def _listed(self) -> list[Item]:
        caption = self._deck.shell.keymap.caption
        items = self._listing() or [step("Nothing is left to do here", self.do_back)]
        return [item._replace(key=caption(f"choice.{number}")) for number, item in enumerate(items, 1)]

    async def refresh(self) -> None:
        label, self._items = self._items[self._selected].label, self._listed()
        same = (place for place, item in enumerate(self._items) if item.label == label)
        self._selected = next(same, min(self._selected, len(self._items) - 1))

    async def _take(self, picked: Command | Callable[[], object]) -> None:
        if isinstance(picked, Command):
            await self._deck.send(picked)
        elif isawaitable(result := picked()):
            await result


def typed(editor: Editor, what: str) -> str:
    if not editor.text.strip():
        raise Refusal(f"Type {what} first.")
    return editor.text.strip()


def ask_text(deck: Deck, title: str, label: str, hint: str, make: Callable[[str], Command], then: Then = None) -> None:
    text = Editor(limit=ORDER_CHARACTERS)
    CommandForm(deck, title, "Done", [Field(label, text, hint)], lambda: make(text.text.strip()), then).open()
