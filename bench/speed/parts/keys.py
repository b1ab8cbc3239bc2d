"""From a key to its frame."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle

from bench.speed.programs import SETTLED, on_terminal
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, FLOOR, FLOOR_SHOWS, Rig
from bench.speed.sampling import Trial, medians
from bench.speed.tape import Tape

TYPING = ("a", "b", "\x7f", "\x7f")
ARROWS = ("\x1b[B", "\x1b[A")
# Textual holds back a frame that follows another by less than a sixtieth of a second.
_BETWEEN_KEYS = 0.02


def pressing(tape: Tape, keys: tuple[str, ...]) -> Trial:
    following = cycle(keys)

    async def press() -> float:
        await asyncio.sleep(_BETWEEN_KEYS)
        return await tape.press(next(following))

    return press


@asynccontextmanager
async def floor_typing() -> AsyncIterator[Trial]:
    async with on_terminal(*FLOOR, showing=FLOOR_SHOWS) as (tape, _):
        yield pressing(tape, TYPING)


async def measure(rig: Rig) -> list[Target]:
    campaigns = rig.campaign("new"), rig.campaign("large")
    async with (
        floor_typing() as typing,
        on_terminal(BRIDGE, "play", campaigns[0]) as (new, _),
        on_terminal(BRIDGE, "play", campaigns[1]) as (large, _),
        on_terminal(BRIDGE, "play", rig.campaign("new")) as (line, _),
    ):
        await line.press(":say ")
        await line.quiet(SETTLED)
        trials = pressing(line, TYPING), pressing(new, ARROWS), pressing(large, ARROWS)
        floor, typed, small, crowded = await medians(60, typing, *trials)
    return [
        Target("Key to paint, typing an order", typed, "floor's typing", floor, 2),
        Target("Key to paint, moving a selection", small, "floor's typing", floor, 2),
        Target("The same, in the large battle", crowded, "floor's typing", floor, 2),
    ]
