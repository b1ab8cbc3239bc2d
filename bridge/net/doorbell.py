"""How another process tells a host that its invites have changed, so that the host need not poll.

The ring is a datagram on loopback. It carries no authority: the host only reads the invites again.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bridge.net.private_files import changing, write_private

_LOOPBACK = "127.0.0.1"


class _Bell(asyncio.DatagramProtocol):
    def __init__(self, on_ring: Callable[[], None]) -> None:
        self._on_ring = on_ring

    def datagram_received(self, data: bytes, addr: object) -> None:
        self._on_ring()


def _at_home(path: Path) -> FileLock:
    return FileLock(f"{path}.held", timeout=0, thread_local=False)


@asynccontextmanager
async def answering(path: Path, on_ring: Callable[[], None]) -> AsyncIterator[None]:
    bell, _ = await asyncio.get_running_loop().create_datagram_endpoint(lambda: _Bell(on_ring), (_LOOPBACK, 0))
    at_home = _at_home(path)
    try:
        with changing(path):
            write_private(path, b"%d" % bell.get_extra_info("sockname")[1])
            at_home.acquire()
        yield
    finally:
        at_home.release()
        bell.close()


def ring(path: Path) -> None:
    """A host that was killed holds no lock, so whatever has its old port is left alone."""
    with changing(path):
        try:
            with _at_home(path):
                return
        except Timeout:
            with socket.socket(type=socket.SOCK_DGRAM) as caller:
                caller.sendto(b"!", (_LOOPBACK, int(path.read_bytes())))
