"""The local console's import: pick files or paste a sheet, read the report, and then let it land."""

import asyncio
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge import importers
from bridge.model.commands import Assign
from bridge.model.errors import Refusal
from bridge.model.sheets import NPC_TIERS, STATIONS, Tier
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.files import FileDialog
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.dialogs.options import Options, step
from bridge.ui.dialogs.reader import PageDialog
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import DIM, TEXT, bold, plain
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.text import wrap
from bridge.ui.widgets.fields import Prose
from bridge.ui.widgets.lines import Row

Planner = Callable[[View, bool, Tier], importers.ImportPlan]
"""From the campaign, whether the first ship is to become its own, and which tier of NPC the people are, if any."""

_INKS = {"read": TEXT, "derived": plain("bright"), "skipped": DIM}
_LONGEST_PASTE = 60_000


async def open_import(app: ConsoleApp) -> None:
    await app.push_screen(
        SheetPicker("Import sheets", importers.SUFFIXES, lambda paths: _report(app, partial(_plan_files, paths)))
    )


class SheetPicker(FileDialog):
    BINDINGS = bind("paste")

    def buttons(self) -> list[Button]:
        return [*super().buttons(), self.app.button("paste", "Paste text", "button_alt")]

    async def action_paste(self) -> None:
        app = self.app

        async def read(values: Values) -> None:
            await _report(app, partial(_plan_text, values["sheet"]))

        hint = "Paste stat blocks, or a crew as CSV."
        await app.push_screen(
            FormDialog("Paste a sheet", "Read", [Prose("sheet", "", _LONGEST_PASTE, 12, hint=hint)], read)
        )


def _plan_files(paths: list[Path], view: View, own: bool, npc: Tier) -> importers.ImportPlan:
    """Names that are there already are allowed, since the report says so before anything lands."""
    plan, folder = importers.plan(paths, view, replace=True, own=own, npc=npc), f"{paths[0].parent}{os.sep}"
    return plan._replace(report=tuple(line.removeprefix(folder) for line in plan.report))


def _plan_text(text: str, view: View, own: bool, npc: Tier) -> importers.ImportPlan:
    """The importer reads files, and names them in all that it says."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "The pasted text")
        path.write_text(text, encoding="utf-8")
        try:
            return _plan_files([path], view, own, npc)
        except Refusal as refusal:
            raise Refusal(str(refusal).replace(folder + os.sep, "")) from None


async def _report(app: ConsoleApp, planner: Planner) -> None:
    await app.push_screen(ImportReport(planner, await asyncio.to_thread(planner, app.session.board.view, False, "")))


class ImportReport(PageDialog):
    BINDINGS = bind("next", "npcs")
    WIDTH = 90

    def __init__(self, planner: Planner, plan: importers.ImportPlan) -> None:
        super().__init__("Import report")
        self._planner, self._plan = planner, plan
        self._npc: Tier = ""

    def buttons(self) -> list[Button]:
        command, button = self._plan.command, self.app.button
        buttons = [button("confirm", "Replace" if self._plan.replaced else "Import", "active")]
        if command.ships and command.ships[0].name != self.app.session.board.view.ship:
            buttons.append(button("next", "Keep on file" if command.own else "Take command", "button_alt"))
        if command.officers:
            buttons.append(button("npcs", f"As {self._next_tier} NPCs" if self._next_tier else "As read", "button_alt"))
        return [*buttons, button("back", "Back")]

    async def action_next(self) -> None:
        if self._plan.command.ships:
            await self._plan_again(not self._plan.command.own, self._npc)

    @property
    def _next_tier(self) -> Tier:
        cycle: tuple[Tier, ...] = ("", *NPC_TIERS, "")
        return cycle[cycle.index(self._npc) + 1]

    async def action_npcs(self) -> None:
        await self._plan_again(bool(self._plan.command.own), self._next_tier)

    async def _plan_again(self, own: bool, npc: Tier) -> None:
        self._plan = await asyncio.to_thread(self._planner, self.app.session.board.view, own, npc)
        self._npc = npc
        self.fit()
        self.page.on_resize()

    async def action_confirm(self) -> None:
        app, command = self.app, self._plan.command
        newcomers = [each.name for each in command.officers if each.name not in app.session.board.view.officers]
        await play.send(app, command, partial(_offer_stations, app, newcomers))

    def _lay_out(self, width: int) -> list[Row]:
        replaced = self._plan.replaced
        rows: list[Row] = [
            [(row, bold("bad"))] for row in wrap(f"This replaces {', '.join(replaced)}.", width) if replaced
        ]
        for line in self._plan.report:
            words = line.lstrip()
            indent = len(line) - len(words)
            ink = _INKS.get(words.partition(":")[0], bold("active") if indent else plain("heading"))
            for place, row in enumerate(wrap(words, width - indent - 2)):
                rows.append([(" " * (indent + 2 if place else indent) + row, ink)])
        return rows


async def _offer_stations(app: ConsoleApp, newcomers: list[str]) -> None:
    """A crew that is brought in is usually meant to take over the bridge."""

    def waiting() -> list[Item]:
        officers = app.session.board.view.officers
        detail = "Pick a station, and whoever has it goes off watch. The Crew Roster can do this later."
        off_watch = [name for name in newcomers if name in officers and not officers[name].station]
        return [step(name, partial(ask, name), detail) for name in off_watch]

    async def ask(name: str) -> None:
        await app.push_screen(Options(f"Post {name}", partial(stations, name)))

    def stations(name: str) -> list[Item]:
        holders = {each.station: each.name for each in app.session.board.view.officers.values()}
        go_on = partial(_offer_stations, app, newcomers)
        return [
            step(post.title(), partial(play.send, app, Assign(name, post), go_on), note=holders.get(post, ""))
            for post in STATIONS
        ]

    if waiting():
        await app.push_screen(Options("Give them stations", waiting))
