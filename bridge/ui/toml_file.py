"""Checks on the console's own TOML files, with every fault as a sentence."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from bridge.content.reading import Fault, not_among
from bridge.model.errors import Refusal


def fault(path: Path, key: str, expected: str) -> Refusal:
    return Fault(key, f"expected {expected}.").within(path)


def table(path: Path, key: str, value: object, names: Collection[str]) -> dict[str, Any]:
    """`value`, which must be a table that holds only keys from `names`."""
    if not isinstance(value, dict):
        raise fault(path, key, "a table")
    for name in value:
        if name not in names:
            raise not_among(key, name, names, "a known key").within(path)
    return value
