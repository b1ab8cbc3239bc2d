"""What a process and its descendants use, from /proc."""

import re
from collections.abc import Iterator
from pathlib import Path


def _family(pid: int) -> Iterator[Path]:
    folder = Path(f"/proc/{pid}")
    yield folder
    for listed in folder.glob("task/*/children"):
        for child in listed.read_text().split():
            yield from _family(int(child))


def memory(pid: int) -> int:
    """In bytes, with each shared page split among those who share it."""
    rollups = ((folder / "smaps_rollup").read_text() for folder in _family(pid))
    return sum(1024 * int(re.findall(r"^Pss: +(\d+)", rollup, re.MULTILINE)[0]) for rollup in rollups)


def cpu_seconds(pid: int) -> float:
    threads = (thread for folder in _family(pid) for thread in folder.glob("task/*/schedstat"))
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
