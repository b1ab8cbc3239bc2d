"""A crowd that watches a fight at five orders a second: ours over WebSockets, and the same console shared by tmux.

Tumbling dice would run on into the next order and pass for its frame, so no terminal that is counted shows them.
"""

import asyncio
import shlex
import subprocess
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from math import inf
from statistics import median
from time import perf_counter

from bench.speed import usage
from bench.speed.campaigns import SCENARIO
from bench.speed.hosted import hosted, settled
from bench.speed.parts.seats import ORDERS_A_BOUT, new_bout, seat_everyone
from bench.speed.programs import on_terminal
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, Rig
from bench.speed.sampling import p95
from bench.speed.tape import Tape
from bridge.net.air.broadcast import MOST_WITH_MOTION

VIEWERS, TMUX_VIEWERS = 2_000, 100
_SECONDS_AN_ORDER = 1 / 5
_BOUTS = 3


async def _bout(player: Tape, audience: list[Tape]) -> list[list[float]]:
    """For each order, each one's delay. A frame that is not in before the next order counts as never coming."""
    for tape in audience:
        tape.rewind()
    given = []
    for _ in range(ORDERS_A_BOUT):
        given.append(perf_counter())
        player.send(b" ")
        await asyncio.sleep(_SECONDS_AN_ORDER)
    delays = [[tape.frame_end(sent) - sent for tape in audience] for sent in given]
    return [[delay if delay < _SECONDS_AN_ORDER else inf for delay in order] for order in delays]


@asynccontextmanager
async def _tmux(rig: Rig) -> AsyncIterator[list[Tape]]:
    """The player's client, then the viewers'."""
    (config := rig.path("")).mkdir()
    (config / "settings.toml").write_text("motion = false\n")
    tmux = ("tmux", "-S", rig.path(".socket"), "-f", "/dev/null")
    console = shlex.join(["env", f"BRIDGE_CONFIG={config}", str(BRIDGE), "play", str(rig.campaign("new"))])
    async with AsyncExitStack() as held:
        starting = on_terminal(*tmux, "set", "-g", "status", "off", ";", "new-session", console, showing="TACTICAL")
        clients = [(await held.enter_async_context(starting))[0]]
        held.callback(subprocess.run, [*tmux, "kill-server"], check=True)
        for _ in range(TMUX_VIEWERS):
            clients.append((await held.enter_async_context(on_terminal(*tmux, "attach", "-r", settle=0)))[0])
        await settled(clients)
        yield clients


async def _new_tmux_bout(clients: list[Tape]) -> None:
    """Takes the last one back, engages, and closes the briefing."""
    for keys in ("u" * (ORDERS_A_BOUT + 1), f":engage {SCENARIO}\r", "\r"):
        await clients[0].press(keys)
        await settled(clients)


async def measure(rig: Rig) -> list[Target]:
    alone, watched, ours, theirs = [], [], [], []
    async with (
        hosted(rig.campaign("new"), on_air=True) as empty,
        hosted(rig.campaign("new"), on_air=True) as table,
        _tmux(rig) as clients,
    ):
        unwatched, seats = await seat_everyone(empty, "off"), await seat_everyone(table, "off")
        # The first to arrive always see dice tumble. They watch, and are not counted.
        for _ in range(MOST_WITH_MOTION):
            await table.watch()
        await new_bout(table, seats)
        await _bout(seats[0], [])
        before = usage.memory(table.pid)
        crowd = [await table.watch() for _ in range(VIEWERS - MOST_WITH_MOTION)]
        for _ in range(_BOUTS):
            await new_bout(empty, unwatched)
            alone += map(max, await _bout(unwatched[0], unwatched))
            await new_bout(table, seats)
            for delays in await _bout(seats[0], seats + crowd):
                watched.append(max(delays[: len(seats)]))
                ours += delays[len(seats) :]
            await _new_tmux_bout(clients)
            theirs += [delay for delays in await _bout(clients[0], clients[1:]) for delay in delays]
        memory = (usage.memory(table.pid) - before) / len(crowd)
    return [
        Target("Memory for each viewer", memory, "limit", 40_000, 1, "kB"),
        Target(f"{VIEWERS:,} viewers, p95 delay", p95(ours), f"{TMUX_VIEWERS} on tmux", p95(theirs), 1),
        Target("An order on all seats, with that crowd", median(watched), "with none", median(alone), 2),
    ]
