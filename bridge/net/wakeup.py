"""How another process tells a host that its invites have changed, so that the host need not poll.

It is a datagram on loopback. It carries no authority: the host only reads the invites again.
"""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bridge.net.private_files import changing, write_private

_LOOPBACK = "127.0.0.1"


class _Listener(asyncio.DatagramProtocol):
    def __init__(self, on_wake: Callable[[], None]) -> None:
        self._on_wake = on_wake

    def datagram_received(self, data: bytes, addr: object) -> None:
        self._on_wake()


def _host_lock(path: Path) -> FileLock:
    return FileLock(f"{path}.held", timeout=0, thread_local=False)


@asynccontextmanager
async def listening(path: Path, on_wake: Callable[[], None]) -> AsyncIterator[None]:
    endpoint, _ = await asyncio.get_running_loop().create_datagram_endpoint(lambda: _Listener(on_wake), (_LOOPBACK, 0))
    lock = _host_lock(path)
    try:
        with changing(path):
            write_private(path, b"%d" % endpoint.get_extra_info("sockname")[1])
            lock.acquire()
        yield
    finally:
        lock.release()
        endpoint.close()


def wake(path: Path) -> None:
    """A host that was killed holds no lock, so whatever has its old port is left alone."""
    with changing(path):
        try:
            with _host_lock(path):
                return
        except Timeout:
            with socket.socket(type=socket.SOCK_DGRAM) as sender:
                sender.sendto(b"!", (_LOOPBACK, int(path.read_bytes())))
