"""Checks on the console's own TOML files, and changes to them, with every fault as a sentence."""

from collections.abc import Collection, Mapping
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


def save_keys(path: Path, values: Mapping[str, object]) -> None:
    """Sets top-level keys, and keeps the rest of the file as it was written, comments too."""
    import tomlkit

    target = path.resolve()
    draft = target.with_suffix(".draft")
    try:
        document = tomlkit.parse(target.read_text(encoding="utf-8-sig") if target.exists() else "")
        document.update(values)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.write_text(tomlkit.dumps(document), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        raise Refusal(f"{path} cannot be saved: {error.strerror}.") from error
    except ValueError as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from error
