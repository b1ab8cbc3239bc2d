"""The local console's import: pick files, read the report, and then let it land."""

import asyncio
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from bridge import importers
from bridge.model.commands import Assign
from bridge.model.errors import Refusal
from bridge.model.sheets import STATIONS
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import dialog_width, draw_dialog
from bridge.ui.lcars.ink import DIM, TEXT, Ink, bold, plain
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.text import wrap
from bridge.ui.screens.file_picker import FilePicker
from bridge.ui.screens.reader import Scrolling
from bridge.ui.screens.table.options import Options, step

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
        newcomers = [each.name for each in self._plan.command.officers if each.name not in self._deck.view.officers]
        await self._deck.send(self._plan.command, partial(_offer_stations, self._deck, newcomers))


def _offer_stations(deck: "Deck", newcomers: list[str]) -> None:
    """A crew that is brought in is usually meant to take over the bridge."""

    def waiting() -> list[Item]:
        off_watch = [name for name, each in deck.view.officers.items() if name in newcomers and not each.station]
        detail = "Pick a station, and whoever has it goes off watch. The Crew Roster can do this later."
        return [step(name, Options(deck, f"Post {name}", partial(stations, name)).open, detail) for name in off_watch]

    def stations(name: str) -> list[Item]:
        holders = {each.station: each.name for each in deck.view.officers.values()}
        return [
            Item(station.title(), action("pick", partial(post, Assign(name, station))), note=holders.get(station, ""))
            for station in STATIONS
        ]

    async def post(command: Assign) -> None:
        await deck.send(command, partial(_offer_stations, deck, newcomers))

    if waiting():
        Options(deck, "Give them stations", waiting).open()
