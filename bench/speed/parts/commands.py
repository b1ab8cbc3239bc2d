"""Every command, to its exit or, if it stays open, until it is ready."""

import subprocess
from pathlib import Path
from time import perf_counter

import click

from bench.speed import campaigns, sheets
from bench.speed.hosted import hosted
from bench.speed.programs import launch, run
from bench.speed.report import Table, figure
from bench.speed.rig import BRIDGE, SIZES, Rig
from bridge.cli import cli

USES = (
    "new {unused}",
    "new {unused} --from {export}",
    "play {battle}",
    "do {battle} status",
    "show {battle} --json",
    "log {battle}",
    "log {battle} --encounter last",
    "export {battle}",
    "check {battle}",
    "import {port} {sheet}",
    "sheet {battle}",
    "post {battle}",
    "invite {battle} gm",
    "serve {battle}",
    "replay {battle}",
    "replay {battle} --encounter last --cast {cast}",
    "roll d10 7",
    "odds d10 200 --against 200",
    "votes {port} {votes}",
    "tours",
    "scenarios",
    "simulate {scenario} --campaign {port} --runs 20",
    "simulate --tour --runs 2",
)


def left_out() -> set[str]:
    return set(cli.list_commands(click.Context(cli))) - {use.split()[0] for use in USES}


async def _time(rig: Rig, use: str, size: str, files: dict[str, object]) -> float:
    words = {**files, "unused": rig.path(), "cast": rig.path(".cast")}
    words |= {name: rig.campaign(size, fighting=name == "battle") for name in ("battle", "port") if name in use}
    name, *arguments = (word.format_map(words) for word in use.split())
    if name == "serve":
        began = perf_counter()
        async with hosted(Path(arguments[0])):
            return perf_counter() - began
    is_full_screen = name in ("play", "replay") and "--cast" not in arguments
    return await (launch if is_full_screen else run)(BRIDGE, name, *arguments)


async def _files(rig: Rig, size: str) -> dict[str, object]:
    await run(BRIDGE, "export", rig.campaign(size), "--output", export := rig.path(".jsonl"))
    sheet = sheets.spreadsheet(rig.path(".csv"), rig.rules, 6)
    post = subprocess.check_output([BRIDGE, "post", rig.campaign(size, fighting=False)], text=True)
    votes = next(line.replace("[ ]", "[X]") for line in post.splitlines() if line.startswith("[ ]["))
    return {"export": export, "votes": votes, "sheet": sheet, "scenario": campaigns.SCENARIO}


async def measure(rig: Rig) -> list[Table]:
    files, rows = {size: await _files(rig, size) for size in SIZES}, []
    for use in USES:
        timed = [await _time(rig, use, size, files[size]) for size in SIZES]
        shown = " ".join(word for word in use.split() if "{" not in word)
        rows.append([f"`{shown}`", *map(figure, timed)])
    note = f"These are not timed: {', '.join(sorted(left_out()))}." if left_out() else ""
    return [Table("Commands, in ms", ["Command", *map(str.title, SIZES)], rows, note)]
