"""The campaign's log: one record for each command, and nothing is ever taken out."""

from typing import Literal

from bridge.model.base import Data
from bridge.model.events import Event

# An order starts something that undo can take back, and a reply joins it. A withdrawal is a reply that calls its order
# off. A note changes nothing, so undo passes over it.
RecordKind = Literal["order", "reply", "withdrawal", "note", "undo", "redo"]


class Record(Data, frozen=True):
    """A command's events, with those of the computer's replies to it."""

    seq: int
    kind: RecordKind
    seat: str
    events: tuple[Event, ...]


class Entry(Data, frozen=True):
    """One event as the log shows it. `seq` is its record's."""

    seq: int
    event: Event
    undone: bool = False
