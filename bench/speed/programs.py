"""Real processes: on a pseudo-terminal, left to serve, or run to their end."""

import asyncio
import os
import subprocess
import termios
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import perf_counter

from bench.speed.tape import COLUMNS, PATIENCE, ROWS, Tape

# Longer than any pause while a program starts or dice tumble, and shorter than a cursor's blink.
SETTLED = 0.25


@contextmanager
def taped(descriptor: int) -> Iterator[Tape]:
    loop, tape = asyncio.get_running_loop(), Tape(lambda data: os.write(descriptor, data))

    def read() -> None:
        try:
            data = os.read(descriptor, 1 << 16)
        except OSError:
            data = b""
        if data:
            tape.record(data)
        else:
            loop.remove_reader(descriptor)

    loop.add_reader(descriptor, read)
    try:
        yield tape
    finally:
        loop.remove_reader(descriptor)


@asynccontextmanager
async def on_terminal(*command: object, showing: str = "", settle: float = SETTLED) -> AsyncIterator[tuple[Tape, int]]:
    """Gives its tape and its process id, once it has shown that text and fallen quiet."""
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
    with os.fdopen(ours, "rb", buffering=0), taped(ours) as tape:
        process = subprocess.Popen(
            list(map(str, command)), stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True
        )
        os.close(theirs)
        try:
            await tape.until(showing)
            await tape.quiet(settle)
            yield tape, process.pid
        finally:
            process.terminate()
            await asyncio.to_thread(process.wait, PATIENCE)


async def launch(*command: object, showing: str = "") -> float:
    async with on_terminal(*command, showing=showing) as (tape, _):
        return tape.first_full_frame()


async def run(*command: object, status: int = 0) -> float:
    """The seconds from its start to its exit."""
    began = perf_counter()
    done = subprocess.run(
        list(map(str, command)), stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    assert done.returncode == status, (command, done.stderr)
    return perf_counter() - began
