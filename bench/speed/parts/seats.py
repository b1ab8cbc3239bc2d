"""A GM and six players over SSH: how soon an order is on every screen, and what a seat costs."""

import asyncio
from statistics import mean, median

from bench.speed import peers, usage
from bench.speed.campaigns import SCENARIO
from bench.speed.hosted import CLOSE_DIALOGS, Hosted, hosted, settled
from bench.speed.parts.keys import floor_typing
from bench.speed.programs import on_terminal
from bench.speed.report import Table, Target, figure
from bench.speed.rig import BRIDGE, FLOOR, FLOOR_SHOWS, Rig
from bench.speed.tape import Tape
from bridge.model.seats import GM

# Few enough that the fight outlasts them.
ORDERS_A_BOUT = 10
SCENARIOS = (SCENARIO, "grain-run", "wasps-nest")
_IDLE_SECONDS = 3


async def seat_everyone(table: Hosted, motion: str = "on") -> list[Tape]:
    """The GM first."""
    return [await table.sit(seat, motion) for seat in (GM, *table.officers)]


async def new_bout(table: Hosted, seats: list[Tape], scenario: str = SCENARIO) -> None:
    while await table.order("undo"):
        pass
    assert await table.order(f"engage {scenario}")
    await settled(seats)
    for seat in seats:
        seat.rewind()
        seat.send(CLOSE_DIALOGS.encode())
    await settled(seats)


async def order(seats: list[Tape]) -> list[float]:
    """The GM's Space has the next officer act, and the enemy reply. The seconds until each seat is painted."""
    for seat in seats:
        seat.rewind()
    seats[0].send(b" ")
    return [ended - seats[0].began for ended in await asyncio.gather(*(seat.painted() for seat in seats))]


async def _idle(table: Hosted, seats: list[Tape]) -> tuple[float, int]:
    """The share of a core that the host uses, and the bytes that reach the seats' terminals."""
    for seat in seats:
        seat.rewind()
    before = usage.cpu_seconds(table.pid)
    await asyncio.sleep(_IDLE_SECONDS)
    return (usage.cpu_seconds(table.pid) - before) / _IDLE_SECONDS, sum(seat.size for seat in seats)


async def _seat_memory(table: Hosted, seats: list[Tape]) -> float:
    before = usage.memory(table.pid)
    further = [tape for _ in range(2) for tape in await seat_everyone(table)]
    await new_bout(table, seats + further)
    for _ in range(3):
        await order(seats + further)
        await settled(seats + further)
    return (usage.memory(table.pid) - before) / len(further)


async def _other_seats(rig: Rig, count: int) -> dict[str, float]:
    """The memory of one more player, were they served in other ways. textual-serve starts a process for each."""
    async with on_terminal(FLOOR[0], peers.FOLDER / "floors.py") as (tape, pid):
        used = []
        for running in (count, 2 * count):
            tape.send(f"{count}\n".encode())
            await tape.until(f"{running} running")
            used.append(usage.memory(pid))
    async with on_terminal(*FLOOR, showing=FLOOR_SHOWS), on_terminal(*FLOOR, showing=FLOOR_SHOWS) as (_, pid):
        bare = usage.memory(pid)
    playing = [on_terminal(BRIDGE, "play", rig.campaign("new")) for _ in range(2)]
    async with playing[0], playing[1] as (_, pid):
        whole = usage.memory(pid)
    return {
        "A bare Textual app that shares a process with others": (used[1] - used[0]) / count,
        "A bare Textual app in a process of its own, as textual-serve runs it": bare,
        "This console in a process of its own": whole,
    }


async def measure(rig: Rig) -> list[Target | Table]:
    delays, sizes, floors = [], [], []
    async with hosted(rig.campaign("new")) as table, floor_typing() as typing:
        seats = await seat_everyone(table)
        for scenario in SCENARIOS:
            await new_bout(table, seats, scenario)
            for _ in range(ORDERS_A_BOUT):
                delays.append(await order(seats))
                await settled(seats)
                sizes += [seat.size for seat in seats]
                floors += [await typing() for _ in range(2)]
        busy, sent = await _idle(table, seats)
        memory = await _seat_memory(table, seats)
    others = await _other_seats(rig, len(seats))
    beside = [[what, figure(size, "kB"), f"{size / memory:.2g}x"] for what, size in others.items()]
    own, last = median(each[0] for each in delays), median(map(max, delays))
    return [
        Target("An order painted on its own seat", own, "floor's typing", median(floors), 10),
        Target(f"An order painted on all {len(seats)} seats", last, "floor's typing", median(floors), 28),
        Target("Bytes an order to each seat, tumbling dice included", mean(sizes), "limit", 12_000, 1, "kB"),
        Target("Bytes to idle seats", sent, "one order", mean(sizes), 0, "kB"),
        Target("CPU of an idle host", busy, "one core", 1, 1 / 1000, "%"),
        Target("Memory for each further seat", memory, "limit", 4_000_000, 1, "kB"),
        Table("Memory for each further player, served in other ways", ["Way", "kB", "Against our seat"], beside),
    ]
