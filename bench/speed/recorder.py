"""A process that only notes when bytes arrive, on sockets and terminals alike: `recorder.py DESCRIPTOR...`.

It looks often and never waits on them. A sender on loopback would otherwise pay for waking it, as it does not for a
reader on another machine, and that doubles the cost of a send. It stops when its input closes.
"""

import os
import pickle
import select
import sys
import time

_SECONDS_A_LOOK = 0.0002


def record(descriptors: list[int]) -> list[tuple[int, float, bytes]]:
    watched, chunks = select.epoll(), []
    for descriptor in (sys.stdin.fileno(), *descriptors):
        watched.register(descriptor, select.EPOLLIN)
    print(flush=True)
    while True:
        ready, now = watched.poll(0, len(descriptors)), time.perf_counter()
        for descriptor, _ in ready:
            if not (data := os.read(descriptor, 1 << 16)):
                return chunks
            chunks.append((descriptor, now, data))
        if not ready:
            time.sleep(_SECONDS_A_LOOK)


if __name__ == "__main__":
    pickle.dump(record(list(map(int, sys.argv[1:]))), sys.stdout.buffer)
