"""Every order, by each of the three ways to give one."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from statistics import median
from time import perf_counter

from bench.speed import campaigns, tour
from bench.speed.hosted import CLOSE_DIALOGS, hosted
from bench.speed.programs import on_terminal, run
from bench.speed.report import Table, figure
from bench.speed.rig import BRIDGE, SIZES, Rig
from bench.speed.tour import Step
from bridge.bus import Bus
from bridge.model.errors import Refusal

Give = Callable[[Step], Awaitable[float]]
# They name a file, which no seat over SSH may.
_HOST_ONLY = ("import", "adopt")
_MARK = "§"
_SLOWEST_SHOWN = 8


@asynccontextmanager
async def _console(campaign: Path) -> AsyncIterator[Give]:
    async with on_terminal(BRIDGE, "play", campaign, "--as", "gm") as (tape, _):

        async def give(step: Step) -> float:
            tape.rewind()
            tape.send(f"{CLOSE_DIALOGS}:\x1b[200~{step.line} {_MARK}\x1b[201~".encode())
            # Once the mark has been shown and rubbed out, no earlier frame can pass for the answer.
            await tape.until(_MARK)
            await tape.painted()
            await tape.press("\x7f")
            return await tape.press("\r")

        yield give


@asynccontextmanager
async def _ssh(campaign: Path) -> AsyncIterator[Give]:
    async with hosted(campaign) as table:
        await table.order("status")

        async def give(step: Step) -> float:
            began = perf_counter()
            was_done = await table.order(step.line)
            assert was_done != step.is_refused or step.verb in _HOST_ONLY, step
            return perf_counter() - began

        yield give


@asynccontextmanager
async def _command_line(campaign: Path) -> AsyncIterator[Give]:
    async def give(step: Step) -> float:
        if step.verb:
            return await run(BRIDGE, "do", campaign, step.line, status=step.is_refused)
        with suppress(Refusal):
            campaigns.give(campaign, [step.line])
        return 0

    yield give


_WAYS = {"Console": _console, "SSH": _ssh, "`do`": _command_line}


def _records(campaign: Path) -> int:
    with Bus.open(campaign) as bus:
        return bus.campaign.store.cursor.seq


async def measure(rig: Rig) -> list[Table]:
    columns: dict[str, dict[str, float]] = {f"{way}, {size}": {} for way in _WAYS for size in SIZES}
    refused, words = set(), tour.words(rig.scratch, rig.rules)
    for size in SIZES:
        for fighting in (False, True):
            steps = list(tour.rehearse(rehearsed := rig.campaign(size, fighting=fighting), words))
            refused |= {step.verb for step in steps if step.verb and step.is_refused}
            for name, way in _WAYS.items():
                async with way(campaign := rig.campaign(size, fighting=fighting)) as give:
                    timed = {step.verb: await give(step) for step in steps}
                assert way is _ssh or _records(campaign) == _records(rehearsed), f"{name} strayed from the rehearsal"
                columns[f"{name}, {size}"] |= {verb: seconds for verb, seconds in timed.items() if verb}
    return [_table(columns, refused, rig.every_order)]


def _table(columns: dict[str, dict[str, float]], refused: set[str], every_order: bool) -> Table:
    timings = list(columns.values())
    verbs = sorted(timings[0], key=lambda verb: -sum(column[verb] for column in timings))
    rows = [[f"Median of {len(verbs)}", *(figure(median(column.values())) for column in timings)]]
    for verb in verbs if every_order else verbs[:_SLOWEST_SHOWN]:
        rows.append([f"`{verb}`", *(figure(column[verb]) for column in timings)])
    note = f"The tour finds no occasion for these, so their refusals are timed: {', '.join(sorted(refused))}."
    if tour.left_out():
        note += f" It leaves out these: {', '.join(sorted(tour.left_out()))}."
    return Table("Orders, the slowest first, in ms", ["Order", *columns], rows, note)
