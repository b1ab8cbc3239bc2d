"""The log of records, and the states that it folds to.

Records that change the state form a tree, each building on a parent. Undo and redo are records too: they only move the
head. So any state is its nearest snapshot plus a short tail, however long the log has grown.
"""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import msgspec

from bridge.model.errors import Refusal
from bridge.model.events import Event
from bridge.model.evolve import evolve
from bridge.model.log import Record, RecordKind
from bridge.model.state import State
from bridge.store import codec, database

EVENTS_PER_SNAPSHOT = 48
_BATCH = 500
_RECENT_STATES = 32
# After a long replay, so many of its last snapshots are kept, for the next opening and for undo.
_REBUILT_SNAPSHOTS = 16
# What folding raises when an event does not fit the state before it.
MISFIT = (LookupError, AssertionError, AttributeError, ValueError, TypeError)


class Cursor(NamedTuple):
    """Where the log stands after a record."""

    seq: int = 0
    head: int = 0
    redo: int = 0


class _Row(NamedTuple):
    """The columns of `records`."""

    seq: int
    kind: RecordKind
    seat: str
    head: int
    redo: int
    parent: int
    before: int
    tail: int
    checksum: int
    events: bytes

    def digest(self) -> int:
        return crc32(self.events, crc32(codec.encode(self[:-2])))


# What the first record builds on.
_ORIGIN = _Row(0, "order", "", 0, 0, 0, 0, 0, 0, b"")


class Store:
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._db = connection
        self._unlock: Callable[[], None] | None = None
        self.cursor = Cursor()
        self.state = State()
        # Snapshots that a long replay made, which wait for the next write.
        self._rebuilt: deque[tuple[int, State]] = deque(maxlen=_REBUILT_SNAPSHOTS)
        # The latest heads with their states, so that undoing what was just done replays nothing.
        self._left: deque[tuple[int, State]] = deque(maxlen=_RECENT_STATES)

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
            except BaseException:
                unlock()
                raise
            self._unlock = unlock

    def refresh(self) -> None:
        """Catches up with another process's writes. There are none while this one holds the lock."""
        if self._unlock:
            return
        with database.explained(self.path):
            last = self._checked(self._db.execute("SELECT * FROM records ORDER BY seq DESC LIMIT 1").fetchone())
            if last.seq != self.cursor.seq:
                self.state, self.cursor = self._state_at(last.head), Cursor(last.seq, last.head, last.redo)

    def append(self, kind: RecordKind, seat: str, events: tuple[Event, ...], state: State | None = None) -> Record:
        """Commits one record. `state` spares folding the events again, when the caller has it."""
        assert self._unlock, "only the holder of the lock writes"
        with database.explained(self.path), self._db:
            cursor, state = self._write(kind, seat, events, state)
        if cursor.head != self.cursor.head:
            self._left.append((self.cursor.head, self.state))
        self.cursor, self.state = cursor, state
        self._rebuilt.clear()
        return Record(cursor.seq, kind, seat, events)

    def _write(
        self, kind: RecordKind, seat: str, events: tuple[Event, ...], state: State | None = None
    ) -> tuple[Cursor, State]:
        seq, head, redo = self.cursor.seq + 1, self.cursor.head, self.cursor.redo
        parent = before = tail = 0
        if kind == "note":
            state = self.state
        elif kind in ("undo", "redo"):
            head, redo = (self._undo_target(), seq) if kind == "undo" else self._redo_target()
            state = dict(self._left).get(head) or self._state_at(head)
        else:
            state = state or self._fold(self.state, events)
            built_on = self._row(head)
            parent, head, redo = head, seq, 0
            before = parent if kind == "order" else built_on.before
            if kind == "withdrawal":
                before = self._row(before).before
            tail = built_on.tail + len(events)
            if tail >= EVENTS_PER_SNAPSHOT:
                self._snapshot(seq, state)
                tail = 0
        row = _Row(seq, kind, seat, head, redo, parent, before, tail, 0, codec.encode(events))
        self._db.execute(
            "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row._replace(checksum=row.digest())
        )
        for rebuilt in self._rebuilt:
            self._snapshot(*rebuilt)
        return Cursor(seq, head, redo), state

    def _snapshot(self, seq: int, state: State) -> None:
        self._db.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", (seq, codec.shape(), codec.pack(state)))

    def _checked(self, columns: Sequence[Any] | None) -> _Row:
        with suppress(TypeError):
            if columns and (row := _Row(*columns)).checksum == row.digest():
                return row
        raise database.damaged(self.path)

    def _row(self, seq: int) -> _Row:
        if not seq:
            return _ORIGIN
        return self._checked(self._db.execute("SELECT * FROM records WHERE seq = ?", (seq,)).fetchone())

    def _undo_target(self) -> int:
        if not (before := self._row(self.cursor.head).before):
            raise Refusal("There is nothing to undo.")
        return before

    def _redo_target(self) -> tuple[int, int]:
        """Where the log stood just before the undo."""
        if not self.cursor.redo:
            raise Refusal("There is nothing to redo.")
        row = self._row(self.cursor.redo - 1)
        return row.head, row.redo

    def _record(self, row: _Row) -> Record:
        try:
            return Record(row.seq, row.kind, row.seat, codec.decode_events(row.events))
        except msgspec.DecodeError:
            raise database.damaged(self.path) from None

    def _ancestry(self, head: int) -> Iterator[_Row]:
        """The rows that lead to a state, the newest first."""
        while head:
            row = self._row(head)
            if row.parent >= head:
                raise database.damaged(self.path)
            yield row
            head = row.parent

    def _state_at(self, head: int) -> State:
        state, tail = State(), []
        for row in self._ancestry(head):
            query = "SELECT state FROM snapshots WHERE seq = ? AND shape = ?"
            found = None if row.tail else self._db.execute(query, (row.seq, codec.shape())).fetchone()
            if found and (snapshot := codec.unpack(found[0])):
                state = snapshot
                break
            tail.append(row)
        try:
            for row in reversed(tail):
                state = self._fold(state, self._record(row).events)
                if not row.tail:
                    self._rebuilt.append((row.seq, state))
        except MISFIT:
            raise database.damaged(self.path) from None
        return state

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
                floor = self._row(floor).before
            return self._since(self.cursor.head, floor)

    def _since(self, head: int, floor: int) -> list[Record]:
        return [self._record(row) for row in takewhile(lambda row: row.seq > floor, self._ancestry(head))][::-1]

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
                rows = self._db.execute("SELECT * FROM records WHERE seq BETWEEN ? AND ?", (start, end)).fetchall()
            if len(rows) != end - start + 1:
                raise database.damaged(self.path)
            yield from (self._record(self._checked(columns)) for columns in rows)

    def verify(self) -> None:
        """Reads every page and every record, where opening reads only the last few."""
        with database.explained(self.path):
            if self._db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise database.damaged(self.path)
        for _ in self.records():
            pass
