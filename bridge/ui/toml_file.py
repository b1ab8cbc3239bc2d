"""Reading the console's own TOML files, with every fault as a sentence."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from bridge.model.errors import Refusal

_LARGEST = 16 * 1024 * 1024


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) > _LARGEST:
            raise Refusal(f"{path} is larger than the limit of 16 MB.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from error


def fault(path: Path, key: str, expected: str) -> Refusal:
    return Refusal(f"{path}: at {key}, expected {expected}.")


def table(path: Path, key: str, value: object, names: Collection[str]) -> dict[str, Any]:
    """`value`, which must be a table that holds only keys from `names`."""
    if not isinstance(value, dict):
        raise fault(path, key, "a table")
    for name in value:
        if name not in names:
            raise fault(path, f"{key}.{name}".lstrip("."), f"one of {', '.join(names)}")
    return value
