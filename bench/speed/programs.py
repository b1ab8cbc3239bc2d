"""Real processes: on a pseudo-terminal, left to serve, or run to their end."""

import asyncio
import os
import pickle
import subprocess
import sys
import termios
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import perf_counter

from bench.speed import recorder
from bench.speed.tape import COLUMNS, PATIENCE, ROWS, Tape

# Longer than any pause while a program starts or dice tumble, and shorter than a cursor's blink.
SETTLED = 0.25


@contextmanager
def taped(descriptor: int) -> Iterator[Tape]:
    loop, tape = asyncio.get_running_loop(), Tape(lambda data: os.write(descriptor, data), descriptor)
    loop.add_reader(descriptor, _read, tape)
    try:
        yield tape
    finally:
        loop.remove_reader(descriptor)


def _read(tape: Tape) -> None:
    try:
        data = os.read(tape.descriptor, 1 << 16)
    except OSError:
        data = b""
    if data:
        tape.record(data, perf_counter())
    else:
        asyncio.get_running_loop().remove_reader(tape.descriptor)


@asynccontextmanager
async def recorded(tapes: list[Tape]) -> AsyncIterator[None]:
    """Within it, a process with nothing else to do reads for those tapes. Afterwards they hold just what it read."""
    loop, by_descriptor = asyncio.get_running_loop(), {tape.descriptor: tape for tape in tapes}
    for descriptor in by_descriptor:
        loop.remove_reader(descriptor)
    command = [sys.executable, recorder.__file__, *map(str, by_descriptor)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, pass_fds=[*by_descriptor]) as process:
        assert process.stdin and process.stdout
        process.stdout.readline()
        yield
        process.stdin.close()
        chunks = pickle.load(process.stdout)
    for tape in tapes:
        tape.rewind()
        loop.add_reader(tape.descriptor, _read, tape)
    for descriptor, arrived, data in chunks:
        by_descriptor[descriptor].record(data, arrived)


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
