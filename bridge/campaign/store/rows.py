"""A record as the file holds it."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from bridge.campaign.store import codec, faults
from bridge.model.log import RecordKind

INSERT = "INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"


class StoredRow(NamedTuple):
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

    def sealed(self) -> "StoredRow":
        return self._replace(checksum=self.digest())


# What the first record builds on.
ORIGIN = StoredRow(0, "order", "", 0, 0, 0, 0, 0, 0, b"")


def checked(path: Path, columns: Sequence[Any] | None) -> StoredRow:
    with suppress(TypeError):
        if columns and (row := StoredRow(*columns)).checksum == row.digest():
            return row
    raise faults.damaged(path)
