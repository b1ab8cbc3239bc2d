"""Exact odds with nothing cached: the first sum of a new process, after its imports."""

import json
import subprocess
import sys
from functools import partial
from math import isclose

from bench.speed.peers import FOLDER
from bench.speed.report import Target
from bench.speed.rig import Rig
from bench.speed.sampling import medians

CASES = {
    "a 2d20 task, five dice and two helpers": ("task", (10, 4, 1), 5, ((9, 3, 0), (11, 2, 1)), 3, 0),
    "the same, with a Talent's two re-rolls": ("task", (10, 4, 1), 5, ((9, 3, 0), (11, 2, 1)), 3, 2),
    "an opposed d10 roll, 12 dice against 9": ("pool", 12, 9),
}


async def _compare(rig: Rig, name: str) -> Target:
    answers = {}

    async def work_out(python: object, script: str) -> float:
        printed = subprocess.check_output([str(python), FOLDER / script, json.dumps(CASES[name])])
        seconds, *answers[script] = json.loads(printed)
        return float(seconds)

    ours, theirs = await medians(
        9,
        partial(work_out, sys.executable, "odds_by_us.py"),
        partial(work_out, rig.peers / "python", "odds_by_icepool.py"),
    )
    assert all(isclose(*pair) for pair in zip(*answers.values(), strict=True)), answers
    return Target(f"Exact odds, cold: {name}", ours, "icepool", theirs, 1 / 10)


async def measure(rig: Rig) -> list[Target]:
    return [await _compare(rig, name) for name in CASES]
