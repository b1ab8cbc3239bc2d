"""A seat at an open campaign: the one place from which screens reach the bus."""

import asyncio
from collections.abc import Callable

from bridge.bus import Port, Update
from bridge.model.commands import Command
from bridge.model.log import Entry
from bridge.model.vessel import Vessel
from bridge.ui.board import Board


class Session:
    def __init__(self, port: Port) -> None:
        self._port = port
        self._target = ""
        self.board = Board(port.view, port.recent())
        self.typed: list[str] = []
        """The order line's history."""

    @property
    def target(self) -> Vessel | None:
        """The ship that the player picked, or else the one that the recommended order is aimed at."""
        contacts, advice = self.board.contacts, self.board.recommendation()
        pending = self.board.view.pending
        wanted = (pending and pending.action.order.target, self._target, advice and advice.offer.order.target)
        named = (vessel for name in wanted for vessel in contacts if vessel.name == name)
        return next(named, contacts[0] if contacts else None)

    def aim_at(self, name: str) -> None:
        self._target = name

    async def send(self, command: Command) -> None:
        await self._apply(lambda: self._port.send(command))

    async def run(self, line: str) -> str:
        """Run a typed order. One that only reads returns its answer."""
        return (await self._apply(lambda: self._port.run(line))).text

    def complete(self, line: str) -> list[str]:
        return self._port.complete(line)

    async def history(self, before: int | None) -> list[Entry]:
        return await asyncio.to_thread(self._port.history, before)

    async def _apply(self, call: Callable[[], Update]) -> Update:
        def commit() -> tuple[Update, list[Entry]]:
            return call(), self._port.recent()

        update, recent = await asyncio.to_thread(commit)
        self.board = Board(update.view, recent, update.entries)
        if not any(vessel.name == self._target and vessel.active for vessel in self.board.contacts):
            self._target = ""
        return update
