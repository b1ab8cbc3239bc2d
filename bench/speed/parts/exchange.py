"""Imports and posts, at the usual size and at ten times that."""

from functools import partial
from pathlib import Path

from bench.speed import campaigns, sheets
from bench.speed.programs import run
from bench.speed.report import Table, figure
from bench.speed.rig import BRIDGE, Rig
from bench.speed.sampling import medians

_OFFICERS = 6
_SHEET_FORMATS = {"toml": ".toml", "text": ".txt", "bbcode": ".txt"}


async def _jobs(rig: Rig, times: int) -> dict[str, tuple[str, Path, *tuple[object, ...]]]:
    """Each is a command, a campaign to copy, and further arguments."""
    crew = sheets.spreadsheet(rig.path(".csv"), rig.rules, _OFFICERS * times)
    await run(BRIDGE, "new", empty := rig.path(), "--rules", rig.rules, "--empty")
    await run(BRIDGE, "import", crewed := rig.copy(empty), crew)
    jobs = {f"Import {_OFFICERS} officers from a spreadsheet": ("import", empty, crew)}
    for form, suffix in _SHEET_FORMATS.items():
        await run(BRIDGE, "sheet", crewed, "--format", form, "--output", written := rig.path(suffix))
        jobs[f"Import them as {form}"] = ("import", empty, written, "--replace")
    played = rig.campaign("new", fighting=False)
    campaigns.give(played, [f"import {crew}", *[f"engage {campaigns.SCENARIO}", "auto all"] * times])
    return jobs | {"Post their sheets and one encounter": ("post", played)}


async def measure(rig: Rig) -> list[Table]:
    async def time(command: str, campaign: Path, *arguments: object) -> float:
        return await run(BRIDGE, command, rig.copy(campaign), *arguments)

    usual, tenfold = await _jobs(rig, 1), await _jobs(rig, 10)
    rows = [
        [name, *map(figure, await medians(2, partial(time, *usual[name]), partial(time, *tenfold[name])))]
        for name in usual
    ]
    return [Table("Imports and posts, in ms", ["Job", "Usual", "Ten times as much"], rows)]
