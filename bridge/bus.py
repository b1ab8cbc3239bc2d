"""The one way in: screens, scripts and seats send commands here, and each gets back only what it may see.

Calls that touch the campaign block until the disk has the command, and may come from any thread. They are settled one
at a time. `Bus.announce` and `Port.close` never wait for them, so an event loop may call those.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import RLock
from types import TracebackType
from typing import TYPE_CHECKING, Self, TypedDict, Unpack

from msgspec import Struct
from msgspec.structs import replace

from bridge.campaign import library
from bridge.campaign.stale import check_unchanged
from bridge.campaign.store import Store
from bridge.campaign.writer import Campaign
from bridge.model.commands import Command, LetChatFly
from bridge.model.errors import NeedsConsent, Refusal
from bridge.model.log import Entry, Record
from bridge.model.notebook import Notebook
from bridge.model.seats import GM, SOLO, VIEWER
from bridge.model.state import State, View
from bridge.publishing.chapters import recent_mission
from bridge.rules.authority import check_authority
from bridge.rules.polls import check_seconds
from bridge.rules.seating import find_seat
from bridge.views import view_for

if TYPE_CHECKING:
    from bridge.language.line import Library


class Company(Struct, frozen=True):
    """The live facts about a table, which are not in the log. `poll_closes` is a time by `time.monotonic`.

    `chat_seconds` is the length of each vote while chat flies the ship, 0 while it does not, and None with no host.
    `twitch` is the status of the connection to a Twitch chat, if there is one.
    """

    aboard: tuple[str, ...] = ()
    viewers: int = 0
    on_air: bool = False
    tally: tuple[int, ...] = ()
    poll_closes: float | None = None
    chat_seconds: int | None = None
    twitch: str = ""


class _Changes(TypedDict, total=False):
    viewers: int
    on_air: bool
    tally: tuple[int, ...]
    poll_closes: float | None
    chat_seconds: int | None
    twitch: str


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
    """A seat as it was named at one record. The badge makes it follow that officer through renames."""

    seat: str
    seq: int
    badge: str = ""


# Called on whichever thread made the change, so it must only take note and return.
Listener = Callable[[Update], None]


def new_seed() -> str:
    return os.urandom(16).hex()


class Bus:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.company = Company()
        self._lock = RLock()
        self.ports: tuple[Port, ...] = ()
        self.settled: tuple[State, Record] | None = None
        """The newest record, secrets and all, after the state that it was given in."""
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

    def take_lock(self) -> None:
        """For a bus that was opened without it. Its ports would not know of what was written in between."""
        with self.locked() as store:
            opened_at = store.cursor
            store.lock()
            if store.cursor != opened_at:
                raise Refusal(f"{self.path} was changed by another console or command as it opened: open it again.")

    def close(self) -> None:
        with self._lock:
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
        return self.campaign.state.referees_seat

    @contextmanager
    def locked(self) -> Iterator[Store]:
        """Holds the bus's lock, so that commands are settled one at a time."""
        with self._lock:
            if self._is_closed:
                raise Refusal("The campaign has been closed.")
            yield self.campaign.store

    def claim(self, typed: str) -> Claim:
        with self.locked() as store:
            seat = find_seat(store.state, typed)
            return Claim(seat, store.cursor.seq, store.state.badge(seat))

    def holder(self, claim: Claim) -> str | None:
        """What that seat is called now, or None if its officer has left the roster."""
        if claim.seat in (GM, SOLO, VIEWER):
            return claim.seat
        with self.locked() as store:
            return store.state.wearer(claim.badge or self.campaign.log.badge_at(claim.seat, claim.seq))

    def connect(
        self, seat: str | Claim, listener: Listener | None = None, *, is_local: bool = True, no_spoilers: bool = False
    ) -> "Port":
        """A port that is not local can give no order that names a file.

        With `no_spoilers`, the GM's port is shown only what the crew sees, for as long as the computer referees.
        So is any GM's port in a committed tour, until it ends.
        """
        with self.locked():
            claim = self.claim(seat) if isinstance(seat, str) else seat
            if not (name := self.holder(claim)):
                raise _left(claim)
            port = Port(self, claim, name, library if is_local else library.RemoteLibrary(), no_spoilers)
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
        """Returns how things stand for each seat. A port is not told of a record that changes nothing for it."""
        with self.locked() as store:
            store.lock()
            before, record = store.state, self.campaign.submit(command, seat, self._aboard())
            self.settled = before, record
            for port in self.ports:
                port.seat = self.holder(port.claim) or VIEWER
            listening = {port.shown_as for port in self.ports if port.listener}
            seats = {port.shown_as for port in self.ports}
            updates = {seat: self._update(seat, record, seat in listening) for seat in seats}
            with self._telling:
                self.company = replace(self.company, aboard=self._aboard())
                for port in self.ports:
                    update, last = replace(updates.get(port.shown_as, port.latest), company=self.company), port.latest
                    if update.entries or update.view != last.view or update.company != last.company:
                        port.tell(update)
            return updates

    def _update(self, seat: str, record: Record, with_recent: bool) -> Update:
        log = self.campaign.log
        recent = tuple(log.recent(seat)) if with_recent else ()
        return Update(view_for(self.campaign.state, seat), tuple(log.entries([record], seat)), recent=recent)

    def _aboard(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(port.seat for port in self.ports if port.is_aboard and port.seat != VIEWER))


def _left(claim: Claim) -> Refusal:
    return Refusal(f"{claim.seat} is no longer on the roster: ask the GM for another seat.")


class Port:
    """One seat's end of the bus. While its officer is off the roster, it is a viewer's."""

    def __init__(self, bus: Bus, claim: Claim, seat: str, content: "Library", no_spoilers: bool) -> None:
        self._bus, self._campaign, self._library = bus, bus.campaign, content
        self.claim, self.seat = claim, seat
        self._no_spoilers = no_spoilers and seat == GM
        self.listener: Listener | None = None
        self.is_aboard = False
        self.latest = Update(view_for(bus.campaign.state, self.shown_as), company=bus.company)
        self._is_closed = False

    @property
    def shown_as(self) -> str:
        """The seat whose view and log this port gets."""
        state = self._campaign.state
        is_at_stake = self.seat == GM and state.tour.committed and not state.tour.is_over
        return state.referees_seat if self._no_spoilers or is_at_stake else self.seat

    @property
    def view(self) -> View:
        return self.latest.view

    def listen(self, listener: Listener, *, is_aboard: bool = False) -> Update:
        """Returns how things stand, and the listener hears all that follows. `is_aboard` shows the seat as taken."""
        with self._bus.locked():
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
        """Sends a command. If `seen` is the view that it was chosen from, it is refused if its terms have changed."""
        with self._bus.locked():
            if self._is_closed:
                raise Refusal("This seat has been closed.")
            if self.seat == VIEWER != self.claim.seat:
                raise _left(self.claim)
            if isinstance(command, LetChatFly):
                return self._let_chat_fly(command)
            if seen is not None:
                check_unchanged(command, seen, self.view)
            told = self._bus.submit(command, self.seat)
            return told.get(self.shown_as, self.latest)

    def _let_chat_fly(self, command: LetChatFly) -> Update:
        """The switch is no record, so that an undo can never hand the ship back to chat."""
        check_authority(self._campaign.state, command, self.seat)
        if self._bus.company.chat_seconds is None:
            raise Refusal("Nobody can vote until this campaign is hosted: open the table first.")
        if command.seconds:
            check_seconds(command.seconds)
        self._bus.announce(chat_seconds=command.seconds)
        flying = f"Chat is flying the ship, with {command.seconds} seconds for each vote."
        return Update(self.view, text=flying if command.seconds else "The bridge has the ship.")

    def send_or_ask(self, command: Command, seen: View | None = None) -> Update:
        """For a key press: a command that needs consent becomes a request, if some line says just what it does."""
        with self._bus.locked():
            try:
                return self.send(command, seen)
            except NeedsConsent:
                from bridge import language

                if line := language.request_for(command, self.view, self.seat, self._library):
                    return self.run(line)
                raise

    def run(self, line: str, seen: View | None = None) -> Update:
        """Carries out one line of the order language, which a console need not load until someone types one."""
        from bridge import language

        with self._bus.locked() as store:
            only_reads = language.only_reads(line, store.state.rules)
            if only_reads:
                store.refresh()
            else:
                store.lock()
            view = view_for(store.state, self.shown_as)
            if not only_reads:
                return self._carry_out(self._read(line, view), view, seen)
        # An answer may take seconds to work out, and the table need not wait for it.
        return self._carry_out(language.parse(line, view, self.shown_as, self._library, self.notebook), view, seen)

    def _read(self, line: str, view: View) -> Command | str:
        from bridge import language

        if self.seat == self.shown_as:
            return language.parse(line, view, self.seat, self._library, self.notebook)
        try:
            return language.parse(
                line, view_for(self._campaign.state, self.seat), self.seat, self._library, self.notebook
            )
        except Refusal:
            # That refusal may name a secret. The one that the crew would get cannot.
            language.parse(line, view, self.seat, self._library)
            raise

    def _carry_out(self, meant: Command | str, view: View, seen: View | None) -> Update:
        return Update(view, text=meant) if isinstance(meant, str) else self.send(meant, seen)

    def complete(self, line: str) -> list[str]:
        from bridge import language

        return language.complete(line, self.view, self._library, self.seat)

    def history(self, before: int | None = None, records: int = 50) -> list[Entry]:
        """A page of the log, oldest first, from before that record. It is empty only at the start of the log."""
        with self._bus.locked():
            return self._campaign.log.page(self.shown_as, before, records)

    def notebook(self) -> Notebook:
        with self._bus.locked():
            return self._campaign.log.notebook(self.shown_as)

    def mission_log(self, number: int) -> list[Entry]:
        with self._bus.locked():
            return recent_mission(self.log_backwards(), number)

    def whole_log(self) -> Iterator[Entry]:
        return self._campaign.log.since(self.shown_as, 1)

    def log_backwards(self) -> Iterator[Entry]:
        return self._campaign.log.backwards(self.shown_as)

    def last_post(self) -> Entry | None:
        return self._campaign.log.last_post()

    def recent(self) -> list[Entry]:
        with self._bus.locked():
            return self._campaign.log.recent(self.shown_as)
