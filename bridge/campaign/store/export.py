"""A whole campaign as JSON Lines: a header, then one record a line."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from bridge.campaign.store import codec
from bridge.campaign.store.database import FORMAT
from bridge.campaign.store.faults import MISFIT
from bridge.campaign.store.journal import Store
from bridge.model import limits
from bridge.model.base import Data
from bridge.model.errors import Refusal
from bridge.model.events import CampaignBegan
from bridge.model.log import Record
from bridge.rules.registry import rule_set
from bridge.system.disk import explained, write_whole

# A record can hold a file of the largest size, or a whole battle.
_LINE_BYTES = 4 * limits.FILE_BYTES


class Header(Data, frozen=True, forbid_unknown_fields=False):
    kind: Literal["bridge-console campaign"]
    format: Annotated[int, msgspec.Meta(ge=1)]
    records: int


def export_lines(store: Store) -> Iterator[bytes]:
    header = Header("bridge-console campaign", FORMAT, store.cursor.seq)
    return (codec.encode(item) + b"\n" for item in chain([header], store.records()))


def export_to(store: Store, path: Path) -> None:
    write_whole(path, export_lines(store))


def _text(source: Path, line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{source} is not UTF-8 text: write it again with `bridge-console export --output`.") from None


def restore(source: Path, path: Path) -> None:
    """Makes a campaign from an export. A faulty one makes nothing."""
    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        with explained(source, "read"), source.open("rb") as file:
            while line := file.readline(_LINE_BYTES):
                number += 1
                if len(line) == _LINE_BYTES:
                    raise Refusal(f"{source}, line {number}, is too long to be part of a campaign's export.")
                if line.strip():
                    yield _text(source, line)

    if not source.is_file():
        raise Refusal(f"There is no export at {source}: make one with `bridge-console export`.")
    if source.stat().st_size > limits.CAMPAIGN_BYTES:
        raise Refusal(f"{source} is larger than the limit of 1 GB for an export.")
    try:
        Store.create(path, _records(source, lines()))
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"{source}, line {number}, is not part of a campaign's export: {error}.") from None
    except MISFIT:
        raise Refusal(f"{source}, line {number}, does not follow from the lines before it.") from None


def _migrated(lines: Iterator[str], stored: int) -> Iterator[str]:
    from bridge.campaign.migrations import migration

    migrate = migration(stored, FORMAT)
    for line in lines:
        migrate(record := msgspec.json.decode(line))
        yield codec.encode(record).decode()


def _records(source: Path, lines: Iterator[str]) -> Iterator[Record]:
    if not (first := next(lines, "")):
        raise Refusal(f"{source} is empty: make an export with `bridge-console export`.")
    header = msgspec.json.decode(first, type=Header)
    if header.format > FORMAT:
        raise Refusal(f"{source} was exported by a newer Bridge Console: upgrade to read it.")
    typed = msgspec.defstruct("StoredRecord", [("events", tuple[codec.ANY_EVENT, ...])], bases=(Record,), frozen=True)
    decoder = msgspec.json.Decoder(typed)
    count = 0
    for count, line in enumerate(lines if header.format == FORMAT else _migrated(lines, header.format), start=1):
        record = decoder.decode(line)
        assert isinstance(record, Record)
        began = [event for event in record.events if isinstance(event, CampaignBegan)]
        if record.seq != count or len(began) != (count == 1) or (began and record.kind != "order"):
            raise ValueError("out of order")
        for event in began:
            rule_set(event.rules)
        yield record
    if not count or count != header.records:
        raise Refusal(f"{source} is cut short: it has {count} of its {header.records} records.")
