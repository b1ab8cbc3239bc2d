"""The one way in: screens, scripts and seats send commands here, and each gets back only what it may see.

Calls block until the disk has the command, and may come from any thread. They are settled one at a time.
"""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import RLock
from types import TracebackType
from typing import Self

from msgspec import Struct

from bridge import library, orders
from bridge.campaign import Campaign
from bridge.model.commands import Command
from bridge.model.log import Entry, Record
from bridge.model.seats import GM, SOLO
from bridge.model.state import View
from bridge.rules.authority import find_seat
from bridge.store import Store
from bridge.views import view_for

RECENT_ORDERS = 3


class Update(Struct, frozen=True):
    """`text` is the answer to an order that only reads."""

    view: View
    entries: tuple[Entry, ...] = ()
    text: str = ""


Listener = Callable[[Update], None]


def new_seed() -> str:
    return os.urandom(16).hex()


class Bus:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.turnstile = RLock()
        self.ports: list[Port] = []

    create = staticmethod(Campaign.create)

    @classmethod
    def open(cls, path: Path, *, lock: bool = True) -> Self:
        """Without `lock`, the lock is not taken until a command needs to write."""
        store = Store.open(path)
        try:
            if lock:
                store.lock()
        except BaseException:
            store.close()
            raise
        return cls(Campaign(store))

    def close(self) -> None:
        with self.turnstile:
            self.campaign.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @property
    def default_seat(self) -> str:
        return GM if self.campaign.state.house.referee == GM else SOLO

    def connect(self, seat: str, listener: Listener | None = None) -> "Port":
        with self.turnstile:
            port = Port(self, find_seat(self.campaign.state, seat), listener)
            self.ports.append(port)
            return port

    def publish(self, record: Record) -> None:
        for port in self.ports:
            port.latest = Update(
                view_for(self.campaign.state, port.seat), tuple(self.campaign.entries([record], port.seat))
            )
        for port in self.ports:
            if port.listener:
                port.listener(port.latest)


class Port:
    """One seat's end of the bus."""

    def __init__(self, bus: Bus, seat: str, listener: Listener | None) -> None:
        self._bus, self._campaign = bus, bus.campaign
        self.seat, self.listener = seat, listener
        self.latest = Update(view_for(bus.campaign.state, seat))

    @property
    def view(self) -> View:
        return self.latest.view

    def send(self, command: Command) -> Update:
        with self._bus.turnstile:
            self._bus.publish(self._campaign.submit(command, self.seat))
            return self.latest

    def run(self, line: str) -> Update:
        """Carries out one line of the order language."""
        store = self._campaign.store
        with self._bus.turnstile:
            if orders.only_reads(line):
                store.refresh()
            else:
                store.lock()
            view = view_for(store.state, self.seat)
            meant = orders.parse(line, view, self.seat, library)
            return Update(view, text=meant) if isinstance(meant, str) else self.send(meant)

    def complete(self, line: str) -> list[str]:
        return orders.complete(line, self.view, library)

    def history(self, before: int | None = None, records: int = 50) -> list[Entry]:
        """A page of the log, oldest first, from before that record. It is empty only at the start of the log."""
        store = self._campaign.store
        with self._bus.turnstile:
            last = store.cursor.seq if before is None else before - 1
            while last > 0:
                first = max(1, last - records + 1)
                if page := list(self._campaign.entries(store.records(first, last), self.seat, store.standing(first))):
                    return page
                last = first - 1
            return []

    def whole_log(self) -> Iterator[Entry]:
        store = self._campaign.store
        yield from self._campaign.entries(store.records(), self.seat, store.standing(1))

    def recent(self) -> list[Entry]:
        with self._bus.turnstile:
            return list(self._campaign.entries(self._campaign.store.recent(RECENT_ORDERS), self.seat))
