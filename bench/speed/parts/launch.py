"""From starting a program to its first full frame, or to its exit."""

from functools import partial

from bench.speed.programs import launch, run
from bench.speed.report import Target
from bench.speed.rig import BRIDGE, FLOOR, FLOOR_SHOWS, Rig
from bench.speed.sampling import medians

HARLEQUIN_SHOWS = "Query Editor"


async def measure(rig: Rig) -> list[Target]:
    fight = rig.campaign("new")

    async def fire() -> float:
        return await run(BRIDGE, "do", rig.campaign("new"), "fire")

    floor, harlequin, home, play, roll, manual, say, order = await medians(
        9,
        partial(launch, *FLOOR, showing=FLOOR_SHOWS),
        partial(launch, rig.peers / "harlequin", showing=HARLEQUIN_SHOWS),
        partial(launch, BRIDGE),
        partial(launch, BRIDGE, "play", fight),
        partial(run, BRIDGE, "roll", "2d20", "--attribute", 10, "--discipline", 3, "--difficulty", 2),
        partial(run, BRIDGE, "--help"),
        partial(run, BRIDGE, "do", rig.campaign("new", fighting=False), "say All hands."),
        fire,
    )
    return [
        Target("Launch to the home screen", home, "floor", floor, 1.5),
        Target("Launch into a fight", play, "floor", floor, 1.75),
        Target("Launch into a fight", play, "Harlequin", harlequin, 0.5),
        Target("`roll`", roll, "floor's launch", floor, 0.5),
        Target("`--help`", manual, "floor's launch", floor, 0.5),
        Target("`do`, a line in the log", say, "floor's launch", floor, 0.8),
        Target("`do`, an attack and the enemy's reply", order, "floor's launch", floor, 0.8),
    ]
