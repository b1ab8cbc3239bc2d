"""The campaigns in the saves folder."""

from itertools import count
from pathlib import Path

from bridge.system.folders import saves_folder


def unused_path(stem: str) -> Path:
    paths = (saves_folder() / f"{stem}-{number}.bridge" for number in count(1))
    return next(path for path in paths if not path.exists())


def saved_campaigns() -> list[Path]:
    """The last played first."""
    saves = [path for path in saves_folder().glob("*.bridge") if path.is_file()]
    return sorted(saves, key=lambda path: path.stat().st_mtime_ns, reverse=True)
