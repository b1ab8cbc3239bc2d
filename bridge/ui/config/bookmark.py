"""Where play was last left, kept beside the saves so that Home can say so without loading the engine."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from bridge.model.errors import Refusal
from bridge.model.rule_sets import DEFAULT_RULES, RULE_SETS
from bridge.system.disk import write_whole
from bridge.system.folders import saves_folder


class Bookmark(NamedTuple):
    rules: str = DEFAULT_RULES
    save: str = ""
    """The campaign's file as it was then: see `stamp`."""
    place: str = ""


def stamp(path: Path) -> str:
    return f"{path.name} {path.stat().st_mtime_ns}"


def _file() -> Path:
    return saves_folder() / "bookmark.json"


def read_bookmark() -> Bookmark:
    """It is only a convenience, so one that is missing or damaged counts as none."""
    with suppress(OSError, ValueError):
        found = msgspec.json.decode(_file().read_bytes(), type=Bookmark)
        if found.rules in RULE_SETS:
            return found
    return Bookmark()


def keep_bookmark(path: Path, rules: str, place: str) -> None:
    with suppress(OSError, Refusal):
        data = msgspec.json.encode(Bookmark(rules, stamp(path), place))
        write_whole(_file(), [data], replace=True, durable=False)
