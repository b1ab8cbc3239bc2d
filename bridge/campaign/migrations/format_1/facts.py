"""What format 2 puts in an event, and format 1 left to the state."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]


@dataclass
class Facts:
    """How things stand at one record. A copy shares its values, so they are replaced and never changed."""

    rules: str = ""
    ship: str = ""
    vessels: frozenset[str] = frozenset()
    # By each officer's present name.
    badges: dict[str, str] = field(default_factory=dict)
    # The latest roll's event, and the number of the roll of the order that waits.
    rolled: Json = field(default_factory=dict)
    waiting: int = 0
    # The record, and the event's place in it.
    seq: int = 0
    place: int = 0
    # The record in which this order was given, and what undoing it leads to.
    first: int = 0
    before: "Facts | None" = None

    @property
    def is_d10(self) -> bool:
        return self.rules == "d10"


def rename(data: Json, **names: str) -> None:
    for old, new in names.items():
        if old in data:
            data[new] = data.pop(old)
