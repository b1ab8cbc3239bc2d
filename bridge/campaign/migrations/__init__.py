"""Brings the records of an older format up to date. Nothing else knows the old shapes.

A migration works on plain JSON data and imports nothing of the model, so a later change to the model cannot alter it.
It gives one record for each record, and one event for each event, so that every number in the log keeps its meaning.
"""

from collections.abc import Callable
from typing import Any

from bridge.campaign.migrations import format_1

# Takes each of one campaign's records in turn, and changes it in place.
Migration = Callable[[dict[str, Any]], None]

# From each format to the next.
_MIGRATIONS: dict[int, Callable[[], Migration]] = {1: format_1.Migration}


def migration(first: int, last: int) -> Migration:
    steps = [_MIGRATIONS[number]() for number in range(first, last)]

    def migrate(record: dict[str, Any]) -> None:
        for step in steps:
            step(record)

    return migrate
