"""The campaign file itself: its format, its lock, and what its faults mean to a user."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bridge.model import limits
from bridge.model.errors import Refusal, did_you_mean

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"BRDG")
# `head` is the record whose state holds after this one, and `redo` the undo that can be taken back. For a record that
# changes the state, `parent` is the one it builds on, `before` the head that undoing it leads to, and `tail` how many
# events lie between it and a snapshot. `checksum` covers the rest of the row.
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE records (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, seat TEXT NOT NULL,
    head INTEGER NOT NULL, redo INTEGER NOT NULL, parent INTEGER NOT NULL, before INTEGER NOT NULL,
    tail INTEGER NOT NULL, checksum INTEGER NOT NULL, events BLOB NOT NULL
);
CREATE TABLE snapshots (seq INTEGER PRIMARY KEY, shape INTEGER NOT NULL, state BLOB NOT NULL);
"""


def damaged(path: Path) -> Refusal:
    return Refusal(f"{path} is damaged or cut short, and was left as it is: restore it from a copy or an export.")


def _foreign(path: Path) -> Refusal:
    return Refusal(f"{path} is not a Bridge Console campaign, and was left as it is.")


def _unusable(path: Path, cause: str) -> Refusal:
    return Refusal(
        f"{path} cannot be used ({cause}), so nothing was changed: "
        "check that its disk has room and its folder can be written, then try again."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns a fault of the file or the disk into a sentence."""
    try:
        yield
    except sqlite3.Error as error:
        name = getattr(error, "sqlite_errorname", "")
        if name == "SQLITE_NOTADB":
            raise _foreign(path) from None
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_ERROR", "SQLITE_CONSTRAINT")):
            raise damaged(path) from None
        if name == "SQLITE_BUSY":
            raise Refusal(f"{path} is held by another program, so nothing was changed: close that one.") from None
        raise _unusable(path, str(error)) from None
    except UnicodeDecodeError:
        # A damaged schema reaches Python as a message or a column's name that is not text.
        raise damaged(path) from None
    except OSError as error:
        raise _unusable(path, error.strerror or str(error)) from None


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])


def _connect(path: Path) -> sqlite3.Connection:
    # Even a reader needs to write, to roll back what a killed writer left.
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, check_same_thread=False, timeout=10)
    try:
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON;")
        # A campaign must never grow past the size that can be opened.
        connection.execute(f"PRAGMA max_page_count = {limits.CAMPAIGN_BYTES // _pragma(connection, 'page_size')}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def open_database(path: Path) -> sqlite3.Connection:
    with explained(path):
        if not path.is_file():
            near = did_you_mean(path.stem, (other.stem for other in path.parent.glob(f"*{path.suffix}")))
            raise Refusal(f"There is no campaign at {path}: start one with `bridge-console new`.{near}")
        if path.stat().st_size > limits.CAMPAIGN_BYTES:
            raise Refusal(f"{path} is larger than the limit of 1 GB for a campaign, and was left as it is.")
        connection = _connect(path)
        try:
            _check(path, connection)
        except BaseException:
            connection.close()
            raise
    return connection


def _check(path: Path, connection: sqlite3.Connection) -> None:
    if _pragma(connection, "application_id") != _APPLICATION_ID:
        raise _foreign(path)
    if _pragma(connection, "user_version") > FORMAT:
        raise Refusal(f"{path} was saved by a newer Bridge Console, and was left as it is: upgrade to open it.")
    if _pragma(connection, "page_count") * _pragma(connection, "page_size") > path.stat().st_size:
        raise damaged(path)


def create_database(path: Path, fill: Callable[[sqlite3.Connection], None]) -> None:
    """The file appears whole or not at all, and never over another."""
    taken = Refusal(f"{path} already exists: choose another name.")
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    with explained(path):
        if path.exists():
            raise taken
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(b"")
            with closing(_connect(draft)) as connection, connection:
                connection.executescript(f"BEGIN; {_SCHEMA}")
                fill(connection)
            path.touch(exist_ok=False)
            draft.replace(path)
        except FileExistsError:
            raise taken from None
        finally:
            draft.unlink(missing_ok=True)


def lock(path: Path) -> Callable[[], None]:
    """Takes the right to write, which the system frees if this process dies. Returns what gives it up."""
    from filelock import FileLock, Timeout

    held = FileLock(f"{path.resolve()}.lock", timeout=0, thread_local=False)
    with explained(path):
        try:
            held.acquire()
        except Timeout:
            raise Refusal(f"{path} is already open in another console or command: close that one first.") from None
    return held.release
