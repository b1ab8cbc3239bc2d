"""Turns the signals that end a process into an orderly stop."""

import asyncio
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def stopping_with(stop: Callable[[int], object]) -> Iterator[None]:
    """`stop` is called on the running loop, with the signal's number. Under nohup, SIGHUP stays ignored."""
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    if (hang_up := getattr(signal, "SIGHUP", None)) and signal.getsignal(hang_up) is not signal.SIG_IGN:
        numbers.append(hang_up)
    before = {each: signal.signal(each, lambda number, _: loop.call_soon_threadsafe(stop, number)) for each in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
