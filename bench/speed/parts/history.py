"""The same work with a long history and with none. Both campaigns stand at the start of one fight, or just after it."""

from functools import partial
from pathlib import Path

from bench.speed import campaigns
from bench.speed.programs import SETTLED, launch, on_terminal, run
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, Rig
from bench.speed.sampling import medians
from bench.speed.tape import Tape

_HOME = "\x1b[H"


async def _undo(tape: Tape) -> float:
    await tape.press(" ")
    await tape.quiet(SETTLED)
    return await tape.press("u")


async def _top_of_the_log(campaign: Path) -> float:
    """Until the last frame, since the first may come before the page has been read."""
    async with on_terminal(BRIDGE, "play", campaign) as (tape, _):
        await tape.press("6")
        await tape.quiet(SETTLED)
        await tape.press(_HOME)
        await tape.quiet(SETTLED)
        return tape.chunks[-1][0] - tape.began


async def measure(rig: Rig) -> list[Target]:
    both = rig.campaign("long"), rig.campaign("new")
    timed = {"Opening": await medians(5, *(partial(launch, BRIDGE, "play", campaign) for campaign in both))}
    async with on_terminal(BRIDGE, "play", both[0]) as (old, _), on_terminal(BRIDGE, "play", both[1]) as (new, _):
        timed["Undo"] = await medians(15, partial(_undo, old), partial(_undo, new))
    for campaign in both:
        campaigns.give(campaign, ["auto all"])
    for name, *options in (["post"], ["log", "--encounter", "last"]):
        trials = (partial(run, BRIDGE, name, campaign, *options) for campaign in both)
        timed[f"`{' '.join([name, *options])}`"] = await medians(5, *trials)
    timed["The Log's Home key"] = await medians(3, *(partial(_top_of_the_log, campaign) for campaign in both))
    return [
        Target(f"{what} at {campaigns.EVENTS:,} events", ours, "a new campaign", theirs, 1.5)
        for what, (ours, theirs) in timed.items()
    ]
