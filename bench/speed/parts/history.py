"""Opening and undo, with a long history and with none. Both campaigns stand at the start of the same fight."""

from functools import partial

from bench.speed.campaigns import EVENTS
from bench.speed.programs import launch, on_terminal
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, Rig
from bench.speed.sampling import medians
from bench.speed.tape import Tape


async def _undo(tape: Tape) -> float:
    await tape.press(" ")
    return await tape.press("u")


async def measure(rig: Rig) -> list[Target]:
    new, long = rig.campaign("new"), rig.campaign("long")
    opening = await medians(5, *(partial(launch, BRIDGE, "play", campaign) for campaign in (long, new)))
    async with on_terminal(BRIDGE, "play", long) as (old, _), on_terminal(BRIDGE, "play", new) as (fresh, _):
        undo = await medians(30, partial(_undo, old), partial(_undo, fresh))
    return [
        Target(f"{what} at {EVENTS:,} events", ours, "a new campaign", theirs, 1.2)
        for what, (ours, theirs) in {"Opening": opening, "Undo": undo}.items()
    ]
