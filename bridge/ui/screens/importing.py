"""The local console's import: pick files, read the report, and then let it land."""

import asyncio
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bridge import importers
from bridge.model.errors import Refusal
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.ink import DIM, TEXT, Ink, bold, plain
from bridge.ui.lcars.text import wrap
from bridge.ui.screens.file_picker import FilePicker
from bridge.ui.screens.reader import Scrolling

if TYPE_CHECKING:
    from bridge.ui.screens.deck import Deck

_WIDTH = 88
_INKS = {"read": TEXT, "derived": plain("bright"), "skipped": DIM}


def open_import(deck: "Deck") -> None:
    if not deck.shell.is_local:
        raise Refusal("Files can be imported only at the host's own console.")

    async def report(paths: list[Path]) -> None:
        deck.shell.open_dialog(ImportReport(deck, paths, await _planned(deck, paths, own=False)))

    deck.shell.open_dialog(FilePicker(deck.shell, "Import sheets", importers.SUFFIXES, report))


async def _planned(deck: "Deck", paths: list[Path], own: bool) -> importers.Plan:
    """Names that are there already are allowed, since the report says so before anything lands."""
    return await asyncio.to_thread(importers.plan, paths, deck.view, replace=True, own=own)


@lru_cache(maxsize=1)
def _rows(report: tuple[str, ...], replaced: tuple[str, ...], width: int) -> list[tuple[int, str, Ink]]:
    rows = [(0, text, bold("bad")) for text in wrap(f"This replaces {', '.join(replaced)}.", width) if replaced]
    for line in report:
        words = line.lstrip()
        indent = len(line) - len(words)
        ink = _INKS.get(words.partition(":")[0], bold("active") if indent else plain("heading"))
        rows += [(indent + 2 * bool(row), text, ink) for row, text in enumerate(wrap(words, width - indent - 2))]
    return rows


class ImportReport(Scrolling):
    def __init__(self, deck: "Deck", paths: list[Path], plan: importers.Plan) -> None:
        super().__init__(deck.shell)
        self._deck, self._paths, self._plan = deck, paths, plan

    def _buttons(self, scrolls: bool) -> list[Button]:
        command = self._plan.command
        buttons = [self.button("confirm", "Replace" if self._plan.replaced else "Import", "active")]
        if command.ships and command.ships[0].name != self._deck.view.ship:
            buttons.append(self.button("next", "Keep on file" if command.own else "Take command", "button_alt"))
        return [*buttons, self.button("back", "Back"), *[self.button("page_down", "More")] * scrolls]

    def draw(self, canvas: Canvas) -> None:
        rows = _rows(self._plan.report, self._plan.replaced, dialog_width(canvas, _WIDTH))
        area = draw_dialog(canvas, "Import report", _WIDTH, len(rows), self._buttons(len(rows) > canvas.height - 10))
        for place, (indent, text, ink) in enumerate(rows[self.window(len(rows), area.height)]):
            canvas.left(area.row(place).indent(indent), text, ink)

    async def do_next(self) -> None:
        if self._plan.command.ships:
            self._plan = await _planned(self._deck, self._paths, own=not self._plan.command.own)

    async def do_confirm(self) -> None:  # type: ignore[override]
        await self._deck.send(self._plan.command)
