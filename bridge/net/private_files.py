"""The hosting folder, which only its owner can read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from bridge.folders import config_folder
from bridge.model.errors import Refusal

_PATIENCE = 10


def hosting_folder() -> Path:
    return config_folder() / "hosting"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path} cannot be used ({error.strerror or error}): check it and try again.") from None


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Holds off other processes between reading a file and writing it back."""
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=_PATIENCE):
            yield


def write_private(path: Path, data: bytes) -> None:
    """Inside `changing`. A reader finds the old file or the new one, whole."""
    draft = path.with_suffix(".draft")
    with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
