"""The right to write to a campaign, which the system frees if this process dies."""

import os
from pathlib import Path

from filelock import FileLock, Timeout

from bridge.campaign.store.faults import explained
from bridge.model.errors import Refusal


class WriteLock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = Path(f"{path.resolve()}.lock")
        self._lock = FileLock(self._file, timeout=0, thread_local=False)
        # Whether another writer could have come in since this one last wrote.
        self.has_lapsed = False
        self._take(f"{path} is already open in another console or command: close that one first.")

    def _take(self, if_held: str) -> None:
        with explained(self._path):
            try:
                self._lock.acquire()
            except Timeout:
                raise Refusal(if_held) from None
            self._held = self._file.stat()

    def _stands(self) -> bool:
        try:
            return self._lock.is_locked and os.path.samestat(self._held, self._file.stat())
        except FileNotFoundError:
            return False

    def renew(self) -> None:
        """A lock whose file was deleted keeps nobody out, so it is taken again."""
        if not self._stands():
            self.has_lapsed = True
            self.release()
            self._take(
                f"{self._path} was opened by another console or command after its lock file was deleted, "
                "so nothing was changed: close one of the two."
            )

    def release(self) -> None:
        self._lock.release()
