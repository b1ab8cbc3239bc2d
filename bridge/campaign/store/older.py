"""A file of an older format: it is read as a copy in memory, and replaced by that copy at the first write."""

import filecmp
import shutil
import sqlite3
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import msgspec

from bridge.campaign.migrations import migration
from bridge.campaign.store import codec, database, faults
from bridge.campaign.store.rows import INSERT, checked
from bridge.system import disk


def migrated(path: Path, original: sqlite3.Connection, stored: int) -> sqlite3.Connection:
    """The same file always gives the same rows, so a reader can tell that another process only migrated it."""
    # All are fetched first, since an open read would hold up a writer.
    found = original.execute("SELECT * FROM records ORDER BY seq").fetchall()

    def rows() -> Iterator[tuple[object, ...]]:
        migrate = migration(stored, database.FORMAT)
        for seq, columns in enumerate(found, start=1):
            row = checked(path, columns)
            if row.seq != seq:
                raise faults.damaged(path)
            record = {"seq": seq, "kind": row.kind, "seat": row.seat, "events": msgspec.json.decode(row.events)}
            migrate(record)
            yield row._replace(events=codec.encode(record["events"])).sealed()

    copy = database.in_memory()
    try:
        with copy:
            copy.executemany(INSERT, rows())
    except BaseException as error:
        copy.close()
        if isinstance(error, faults.MISFIT):
            raise faults.damaged(path) from None
        raise
    return copy


def replace_file(path: Path, copy: sqlite3.Connection, stored: int, stamp: database.Stamp | None) -> None:
    """The path names the old file or the new one, whole, at every moment. The caller holds the write lock."""
    database.check_size(path, copy)
    with faults.explained(path), disk.drafted(path, replace=True) as draft:
        database.save_as(draft, copy)
        _keep_original(path.resolve(), stored)
        if database.stamp(path) != stamp:
            raise faults.replaced(path)


def _keep_original(path: Path, stored: int) -> None:
    for number in count(1):
        kept = path.with_name(f"{path.name}.format-{stored}" + (f".{number}" if number > 1 else ""))
        if kept.is_symlink():
            continue
        if not kept.exists():
            with disk.drafted(kept, private=True) as draft:
                shutil.copy2(path, draft)
            return
        # A migration that was cut short may have kept it already.
        if filecmp.cmp(path, kept, shallow=False):
            return
