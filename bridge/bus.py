"""The one way in: screens, scripts and seats send commands here, and each gets back only what it may see.

Calls that touch the campaign block until the disk has the command, and may come from any thread. They are settled one
at a time. `Bus.announce` and `Port.close` never wait for them, so an event loop may call those.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from bridge import library
from bridge.campaign import Campaign
from bridge.guards import check_unchanged
from bridge.model import events as ev
from bridge.model.commands import Command
from bridge.model.errors import Refusal
from bridge.model.log import Entry, Record
from bridge.model.seats import GM, SOLO, VIEWER
from bridge.model.state import View
from bridge.rules.seating import find_seat
from bridge.store import Store
from bridge.views import view_for

if TYPE_CHECKING:
    from bridge.orders.line import Library

RECENT_ORDERS = 3
_RECENT_NOTES = 12


class Company(Struct, frozen=True):
    """What is live, and no part of the log. `poll_closes` is on the clock of `time.monotonic`."""

    aboard: tuple[str, ...] = ()
    viewers: int = 0
    on_air: bool = False
    tally: tuple[int, ...] = ()
    poll_closes: float | None = None


class _Changes(TypedDict, total=False):
    viewers: int
    on_air: bool
    tally: tuple[int, ...]
    poll_closes: float | None


class Update(Struct, frozen=True):
    """`entries` are the newest record's, and `text` the answer to an order that only reads.

    `recent` is filled in for listeners. When only the company has changed, `view` is the same object as before.
    """

    view: View
    entries: tuple[Entry, ...] = ()
    text: str | None = None
    recent: tuple[Entry, ...] = ()
    company: Company = Company()


class Claim(Struct, frozen=True):
    """A seat as it was named at one record. It follows an officer who is renamed, and never passes to a namesake."""

    seat: str
    seq: int


# Called on whichever thread made the change, so it must only take note and return.
Listener = Callable[[Update], None]


def new_seed() -> str:
    return os.urandom(16).hex()


class Bus:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.company = Company()
        self.turnstile = RLock()
        self.ports: tuple[Port, ...] = ()
        self._holders: dict[Claim, str | None] = {}
        self._telling = RLock()
        self._is_closed = False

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
            self._is_closed = True
            self.campaign.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.campaign.store.path

    @property
    def default_seat(self) -> str:
        return GM if self.campaign.state.house.referee == GM else SOLO

    @contextmanager
    def turn(self) -> Iterator[Store]:
        with self.turnstile:
            if self._is_closed:
                raise Refusal("The campaign has been closed.")
            yield self.campaign.store

    def claim(self, typed: str) -> Claim:
        with self.turn() as store:
            return Claim(find_seat(store.state, typed), store.cursor.seq)

    def holder(self, claim: Claim) -> str | None:
        """What that seat is called now, or None if its officer has left the roster."""
        if claim.seat in (GM, SOLO, VIEWER):
            return claim.seat
        with self.turn() as store:
            if claim not in self._holders:
                standing = store.standing(claim.seq + 1)
                since = (record for record in store.records(claim.seq + 1) if record.seq in standing)
                self._holders[claim] = _successor(claim.seat, since)
            name = self._holders[claim]
            return name if name in store.state.officers else None

    def connect(self, seat: str | Claim, listener: Listener | None = None, *, is_local: bool = True) -> "Port":
        """A port that is not local can give no order that names a file."""
        with self.turn():
            claim = self.claim(seat) if isinstance(seat, str) else seat
            if not (name := self.holder(claim)):
                raise _left(claim)
            port = Port(self, claim, name, library if is_local else library.ShelvesOnly())
            if listener:
                port.listen(listener)
            with self._telling:
                self.ports += (port,)
            return port

    def disconnect(self, port: "Port") -> None:
        with self._telling:
            self.ports = tuple(other for other in self.ports if other is not port)
            self.announce()

    def announce(self, **changes: Unpack[_Changes]) -> None:
        """Changes the company, and tells every listener. Who is aboard follows from the ports."""
        with self._telling:
            company = replace(self.company, aboard=self._aboard(), **changes)
            if company != self.company:
                self.company = company
                for port in self.ports:
                    port.tell(replace(port.latest, entries=(), company=company))

    def submit(self, command: Command, seat: str) -> dict[str, Update]:
        """Returns what each seat was told."""
        with self.turn() as store:
            roster = tuple(store.state.officers)
            record = self.campaign.submit(command, seat)
            if roster != tuple(store.state.officers):
                self._holders.clear()
                for port in self.ports:
                    port.seat = self.holder(port.claim) or VIEWER
            recent = self.recent() if any(port.listener for port in self.ports) else []
            seats = {port.seat for port in self.ports}
            updates = {seat: self._update(seat, record, recent) for seat in seats}
            with self._telling:
                self.company = replace(self.company, aboard=self._aboard())
                for port in self.ports:
                    port.tell(replace(updates[port.seat], company=self.company))
            return updates

    def recent(self) -> list[Record]:
        """The last few orders that stand, and the latest of the notes among them."""
        with self.turn() as store:
            given = store.recent(RECENT_ORDERS)
            first = max(given[0].seq if given else 1, store.cursor.seq - _RECENT_NOTES + 1)
            known = {record.seq for record in given}
            others = (seq for seq in range(first, store.cursor.seq + 1) if seq not in known)
            notes = [record for seq in others for record in store.records(seq, seq) if record.kind == "note"]
            return sorted(given + notes, key=lambda record: record.seq)

    def _update(self, seat: str, record: Record, recent: Iterable[Record]) -> Update:
        entries = self.campaign.entries
        view = view_for(self.campaign.state, seat)
        return Update(view, tuple(entries([record], seat)), recent=tuple(entries(recent, seat)))

    def _aboard(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(port.seat for port in self.ports if port.is_aboard and port.seat != VIEWER))


def _successor(name: str, records: Iterable[Record]) -> str | None:
    """What an officer is called after those records, or None if they retired."""
    for record in records:
        for event in record.events:
            if isinstance(event, ev.Retired) and event.officer == name:
                return None
            if isinstance(event, ev.Edited) and event.who == name and event.officer:
                name = event.officer.name
    return name


def _left(claim: Claim) -> Refusal:
    return Refusal(f"{claim.seat} is no longer on the roster: ask the GM for another seat.")


class Port:
    """One seat's end of the bus. While its officer is off the roster, it is a viewer's."""

    def __init__(self, bus: Bus, claim: Claim, seat: str, shelves: "Library") -> None:
        self._bus, self._campaign, self._library = bus, bus.campaign, shelves
        self.claim, self.seat = claim, seat
        self.listener: Listener | None = None
        self.is_aboard = False
        self.latest = Update(view_for(bus.campaign.state, seat), company=bus.company)
        self._is_closed = False

    @property
    def view(self) -> View:
        return self.latest.view

    def listen(self, listener: Listener, *, is_aboard: bool = False) -> Update:
        """Returns how things stand, and the listener hears all that follows. `is_aboard` shows the seat as taken."""
        with self._bus.turn():
            self.latest = replace(self.latest, entries=(), recent=tuple(self.recent()))
            self.listener, self.is_aboard = listener, is_aboard
            self._bus.announce()
            return self.latest

    def tell(self, update: Update) -> None:
        self.latest = update
        if self.listener:
            self.listener(update)

    def close(self) -> None:
        self._is_closed = True
        self._bus.disconnect(self)

    def send(self, command: Command, seen: View | None = None) -> Update:
        """With the view that it was chosen from, a command whose terms have changed since is refused."""
        with self._bus.turn():
            if self._is_closed:
                raise Refusal("This seat has been closed.")
            if self.seat == VIEWER != self.claim.seat:
                raise _left(self.claim)
            if seen is not None:
                check_unchanged(command, seen, self.view)
            told = self._bus.submit(command, self.seat)
            return told.get(self.seat, self.latest)

    def run(self, line: str, seen: View | None = None) -> Update:
        """Carries out one line of the order language, which a console need not load until someone types one."""
        from bridge import orders

        with self._bus.turn() as store:
            if orders.only_reads(line):
                store.refresh()
            else:
                store.lock()
            view = view_for(store.state, self.seat)
            meant = orders.parse(line, view, self.seat, self._library)
            return Update(view, text=meant) if isinstance(meant, str) else self.send(meant, seen)

    def complete(self, line: str) -> list[str]:
        from bridge import orders

        return orders.complete(line, self.view, self._library, self.seat)

    def history(self, before: int | None = None, records: int = 50) -> list[Entry]:
        """A page of the log, oldest first, from before that record. It is empty only at the start of the log."""
        with self._bus.turn() as store:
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
        return list(self._campaign.entries(self._bus.recent(), self.seat))
