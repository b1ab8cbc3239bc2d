"""What a terminal was sent and when, and the two judgements that are made from it, for every program alike."""

import asyncio
import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import inf
from time import perf_counter

import pyte

COLUMNS, ROWS = 120, 36
# Longer than the gaps within one frame, and shorter than the wait between two at 60 a second.
FRAME_GAP = 0.008
PATIENCE = 30
_ESCAPES = re.compile(rb"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)")


class Tape:
    def __init__(self, send: Callable[[bytes], object] = lambda _: None, descriptor: int = -1) -> None:
        self.send, self.descriptor = send, descriptor
        self.began = perf_counter()
        self.chunks: list[tuple[float, bytes]] = []
        self._grown = asyncio.Event()

    def record(self, data: bytes, arrived: float) -> None:
        self.chunks.append((arrived, data))
        self._grown.set()

    def rewind(self) -> None:
        self.chunks, self.began = [], perf_counter()

    @property
    def size(self) -> int:
        return sum(len(data) for _, data in self.chunks)

    @property
    def text(self) -> bytes:
        return _ESCAPES.sub(b"", b"".join(data for _, data in self.chunks))

    async def until(self, text: str = "") -> None:
        """With no text, until there is any."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not self.text or text.encode() not in self.text:
                    self._grown.clear()
                    await self._grown.wait()
        except TimeoutError:
            raise TimeoutError(f"waited for {text or 'a frame'}, and got {self.text[-400:]!r}") from None

    async def quiet(self, seconds: float) -> None:
        while (left := (self.chunks[-1][0] if self.chunks else self.began) + seconds - perf_counter()) > 0:
            await asyncio.sleep(left)

    async def painted(self) -> float:
        """When the first frame since the rewind had all arrived."""
        await self.until()
        await self.quiet(FRAME_GAP)
        return self.frame_end()

    def frames(self, after: float = 0) -> Iterator[tuple[float, bytes]]:
        """A frame is a burst of bytes that writes some cell, and ends at a silence. Gives each with when it ended."""
        chunks, burst = [chunk for chunk in self.chunks if chunk[0] >= after], b""
        for (arrived, data), (following, _) in pairwise([*chunks, (inf, b"")]):
            burst += data
            if following - arrived > FRAME_GAP and _ESCAPES.sub(b"", burst):
                yield arrived, burst
                burst = b""

    def frame_end(self, after: float = 0) -> float:
        return next((ended for ended, _ in self.frames(after)), inf)

    async def press(self, keys: str) -> float:
        """The seconds from the keys to the frame that answers them."""
        self.rewind()
        self.send(keys.encode())
        return await self.painted() - self.began

    def first_full_frame(self) -> float:
        """The seconds until an emulated terminal held half the characters that it holds at the tape's end.

        Asking for more would charge a program for a panel that it fills in later, as Harlequin does its catalogue.
        """
        screen = pyte.Screen(COLUMNS, ROWS)
        stream, pictures = pyte.ByteStream(screen), []
        for ended, data in self.frames():
            stream.feed(data)
            cells = ((x, y, cell.data) for y, row in screen.buffer.items() for x, cell in row.items())
            pictures.append((ended, {cell for cell in cells if cell[2].strip()}))
        settled = pictures[-1][1]
        return next(ended for ended, shown in pictures if 2 * len(shown & settled) >= len(settled)) - self.began
