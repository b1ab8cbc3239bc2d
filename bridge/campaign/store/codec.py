"""Events and snapshots as bytes."""

import zlib
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any

import msgspec

from bridge import model
from bridge.model.events import Event, event_types
from bridge.model.state import State

ANY_EVENT: Any = reduce(or_, event_types())
encode = msgspec.json.encode


@cache
def _events_decoder() -> msgspec.json.Decoder[tuple[Event, ...]]:
    return msgspec.json.Decoder(tuple[ANY_EVENT, ...])


def decode_events(data: bytes) -> tuple[Event, ...]:
    return _events_decoder().decode(data)


@cache
def shape() -> int:
    """Changes with the model's source, so that a snapshot is never read by code that would have folded another."""
    return zlib.crc32(b"".join(source.read_bytes() for source in sorted(Path(model.__file__).parent.rglob("*.py"))))


def pack(state: State) -> bytes:
    return zlib.compress(encode(state), 1)


def unpack(data: bytes) -> State | None:
    """A snapshot is only a cache, so one that cannot be read is simply not there."""
    try:
        return msgspec.json.decode(zlib.decompress(data), type=State)
    except (zlib.error, msgspec.DecodeError, TypeError):
        return None
