"""The log of records, and the states that it folds to.

Records that change the state form a tree, each building on a parent. Undo and redo are records too: they only move the
head. So any state is its nearest snapshot plus a short tail, however long the log has grown.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec

from bridge.model.errors import Refusal
from bridge.model.events import Event
from bridge.model.evolve import evolve
from bridge.model.log import Record, RecordKind
from bridge.model.state import State
from bridge.store import codec, database

EVENTS_PER_SNAPSHOT = 64
_BATCH = 500
_RECORD = "seq, kind, seat, checksum, events"
# What folding raises when an event does not fit the state before it.
MISFIT = (LookupError, AssertionError, ValueError, TypeError)


class Cursor(NamedTuple):
    """Where the log stands after a record."""

    seq: int = 0
    head: int = 0
    redo: int = 0


class Store:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._db = connection
        self._unlock: Callable[[], None] | None = None
        self.cursor = Cursor()
        self.state = State()

    @classmethod
    def open(cls, path: Path) -> "Store":
        store = cls(path, database.open_database(path))
        try:
            store.refresh()
        except Refusal:
            store.close()
            raise
        return store

    @classmethod
    def create(cls, path: Path, records: Iterable[Record]) -> None:
        def fill(connection: sqlite3.Connection) -> None:
            store = cls(path, connection)
            for record in records:
                store.cursor, store.state = store._write(record.kind, record.seat, record.events)

        database.create_database(path, fill)

    def close(self) -> None:
        self._db.close()
        if self._unlock:
            self._unlock()
            self._unlock = None

    def lock(self) -> None:
        if not self._unlock:
            unlock = database.lock(self.path)
            try:
                self.refresh()
            finally:
                self._unlock = unlock

    def refresh(self) -> None:
        """Catches up with another process's writes. There are none while this one holds the lock."""
        if self._unlock:
            return
        with database.explained(self.path):
            last = self._db.execute("SELECT seq, head, redo FROM records ORDER BY seq DESC LIMIT 1").fetchone()
            if not last:
                raise database.damaged(self.path)
            if last != self.cursor:
                self.state, self.cursor = self._state_at(last[1])[0], Cursor(*last)

    def append(self, kind: RecordKind, seat: str, events: tuple[Event, ...], state: State | None = None) -> Record:
        """Commits one record. `state` spares folding the events again, when the caller has it."""
        assert self._unlock, "only the holder of the lock writes"
        with database.explained(self.path), self._db:
            cursor, state = self._write(kind, seat, events, state)
        self.cursor, self.state = cursor, state
        return Record(cursor.seq, kind, seat, events)

    def _write(
        self, kind: RecordKind, seat: str, events: tuple[Event, ...], state: State | None = None
    ) -> tuple[Cursor, State]:
        seq, head, redo = self.cursor.seq + 1, self.cursor.head, self.cursor.redo
        parent = before = tail = None
        if kind == "note":
            state = self.state
        elif kind in ("undo", "redo"):
            head, redo = (self._undo_target(), seq) if kind == "undo" else self._redo_target()
            state, replayed = self._state_at(head)
            if replayed > 2 * EVENTS_PER_SNAPSHOT:
                self._snapshot(head, state)
        else:
            state = state or self._fold(self.state, events)
            parent, head, redo = head, seq, 0
            before = parent if kind == "order" else self._link("before", parent)
            if kind == "withdrawal":
                before = self._link("before", before)
            tail = self._link("tail", parent) + len(events)
            if tail >= EVENTS_PER_SNAPSHOT:
                self._snapshot(seq, state)
                tail = 0
        data = codec.encode(events)
        row = (seq, kind, seat, head, redo, parent, before, tail, crc32(data), data)
        self._db.execute("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return Cursor(seq, head, redo), state

    def _snapshot(self, seq: int, state: State) -> None:
        self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (seq, codec.shape(), codec.pack(state)))

    def _link(self, column: str, seq: int) -> int:
        row = self._db.execute(f"SELECT {column} FROM records WHERE seq = ?", (seq,)).fetchone()
        return int(row[0] or 0) if row else 0

    def _undo_target(self) -> int:
        if not (before := self._link("before", self.cursor.head)):
            raise Refusal("There is nothing to undo.")
        return before

    def _redo_target(self) -> tuple[int, int]:
        """Where the log stood just before the undo."""
        if not self.cursor.redo:
            raise Refusal("There is nothing to redo.")
        return self._link("head", self.cursor.redo - 1), self._link("redo", self.cursor.redo - 1)

    def _record(self, row: tuple[int, RecordKind, str, int, bytes]) -> Record:
        seq, kind, seat, checksum, data = row
        try:
            if crc32(data) == checksum:
                return Record(seq, kind, seat, codec.decode_events(data))
        except (msgspec.DecodeError, TypeError):
            pass
        raise database.damaged(self.path)

    def _ancestry(self, head: int) -> Iterator[Record]:
        """The records that lead to a state, the newest first."""
        while head:
            row = self._db.execute(f"SELECT parent, {_RECORD} FROM records WHERE seq = ?", (head,)).fetchone()
            if not row or not isinstance(row[0], int) or row[0] >= head:
                raise database.damaged(self.path)
            yield self._record(row[1:])
            head = row[0]

    def _state_at(self, head: int) -> tuple[State, int]:
        """The state, and how many events had to be folded for it."""
        state, tail = None, []
        for record in self._ancestry(head):
            query = "SELECT state FROM snapshots WHERE seq = ? AND shape = ?"
            found = self._db.execute(query, (record.seq, codec.shape())).fetchone()
            if found and (state := codec.unpack(found[0])):
                break
            tail.append(record)
        events = [event for record in reversed(tail) for event in record.events]
        try:
            return self._fold(state or State(), events), len(events)
        except MISFIT:
            raise database.damaged(self.path) from None

    @staticmethod
    def _fold(state: State, events: Iterable[Event]) -> State:
        for event in events:
            state = evolve(state, event)
        return state

    def step(self, kind: RecordKind) -> list[Record]:
        """The records, oldest first, that an undo would take back or a redo would bring back."""
        with database.explained(self.path):
            head = self._redo_target()[0] if kind == "redo" else self.cursor.head
            return self._since(head, self.cursor.head if kind == "redo" else self._undo_target())

    def recent(self, orders: int) -> list[Record]:
        """The records of the last few orders that stand."""
        with database.explained(self.path):
            floor = self.cursor.head
            for _ in range(orders):
                floor = self._link("before", floor)
            return self._since(self.cursor.head, floor)

    def _since(self, head: int, floor: int) -> list[Record]:
        records = []
        for record in self._ancestry(head):
            if record.seq <= floor:
                break
            records.append(record)
        return records[::-1]

    def standing(self, first: int) -> set[int]:
        """The records from `first` on whose changes hold now. Any other order or reply has been undone."""
        query = """
            WITH RECURSIVE chain(seq) AS (
                VALUES (?) UNION SELECT parent FROM records JOIN chain USING (seq) WHERE parent >= ?
            ) SELECT seq FROM chain"""
        with database.explained(self.path):
            return {seq for (seq,) in self._db.execute(query, (self.cursor.head, first))}

    def records(self, first: int = 1, last: int | None = None) -> Iterator[Record]:
        """Fetches in batches and lets go in between, since an open read would hold up the writer."""
        last = self.cursor.seq if last is None else last
        for start in range(first, last + 1, _BATCH):
            end = min(last, start + _BATCH - 1)
            with database.explained(self.path):
                rows = self._db.execute(
                    f"SELECT {_RECORD} FROM records WHERE seq BETWEEN ? AND ?", (start, end)
                ).fetchall()
            if len(rows) != end - start + 1:
                raise database.damaged(self.path)
            yield from map(self._record, rows)

    def verify(self) -> None:
        """Reads every page and every record, where opening reads only the last few."""
        with database.explained(self.path):
            if self._db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise database.damaged(self.path)
        for _ in self.records():
            pass
