"""The console's targets again, by each program's CPU time, which a busy machine distorts far less than the clock."""

import resource
from functools import partial

from bench.speed import usage
from bench.speed.hosted import hosted, settled
from bench.speed.parts.keys import ARROWS, TYPING, pressing
from bench.speed.parts.seats import ORDERS_A_BOUT, new_bout, order, seat_everyone
from bench.speed.programs import SETTLED, on_terminal, run
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, FLOOR, FLOOR_SHOWS, Rig
from bench.speed.sampling import Trial, medians
from bench.speed.tape import Tape


async def _launch(*command: object, showing: str) -> float:
    async with on_terminal(*command, showing=showing) as (_, pid):
        return usage.cpu_seconds(pid)


async def _running(*command: object) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    await run(*command)
    return spent() - before


async def _spent(pid: int, trial: Trial) -> float:
    before = usage.cpu_seconds(pid)
    await trial()
    return usage.cpu_seconds(pid) - before


async def _ordering(seats: list[Tape]) -> float:
    await order(seats)
    await settled(seats)
    return 0


async def measure(rig: Rig) -> list[Target]:
    floor, home, fight, roll, say = await medians(
        5,
        partial(_launch, *FLOOR, showing=FLOOR_SHOWS),
        partial(_launch, BRIDGE, showing="TUTORIAL"),
        partial(_launch, BRIDGE, "play", rig.campaign("new"), showing="SHIELDS"),
        partial(_running, BRIDGE, "roll", "2d20", "--attribute", 10, "--discipline", 3, "--difficulty", 2),
        partial(_running, BRIDGE, "do", rig.campaign("new", fighting=False), "say All hands."),
    )
    async with (
        on_terminal(*FLOOR, showing=FLOOR_SHOWS) as (bare, bare_pid),
        on_terminal(BRIDGE, "play", rig.campaign("new")) as (menu, menu_pid),
        hosted(rig.campaign("new")) as single,
        hosted(rig.campaign("new")) as table,
    ):
        await menu.quiet(SETTLED)
        typing, moving = await medians(
            60, partial(_spent, bare_pid, pressing(bare, TYPING)), partial(_spent, menu_pid, pressing(menu, ARROWS))
        )
        alone, seats = [await single.sit("gm", "off")], await seat_everyone(table, "off")
        await new_bout(single, alone)
        await new_bout(table, seats)
        one, every = await medians(
            ORDERS_A_BOUT - 1,
            partial(_spent, single.pid, partial(_ordering, alone)),
            partial(_spent, table.pid, partial(_ordering, seats)),
        )
    return [
        Target("CPU time: launch to the home screen", home, "floor", floor, 1.5),
        Target("CPU time: launch into a fight", fight, "floor", floor, 1.75),
        Target("CPU time: `roll`", roll, "floor's launch", floor, 0.5),
        Target("CPU time: `do`, a line in the log", say, "floor's launch", floor, 0.8),
        Target("CPU time: moving a selection", moving, "floor's typing", typing, 2),
        Target("CPU time: an order, with one seat", one, "floor's typing", typing, 10),
        Target(f"CPU time: an order, with {len(seats)} seats", every, "floor's typing", typing, 28),
    ]
