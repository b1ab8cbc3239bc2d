"""Every screen and every dialog that one key opens, from the key to its frame, the first time that it is shown."""

from bench.speed.hosted import CLOSE_DIALOGS, hosted
from bench.speed.programs import SETTLED, on_terminal
from bench.speed.report import Table, figure
from bench.speed.rig import BRIDGE, SIZES, Rig
from bench.speed.tape import Tape
from bridge.model.seats import GM
from bridge.ui.config.keymap import DEFAULT_KEYS

_SCREENS = [name for name in DEFAULT_KEYS if name.startswith("screen.")]
_DIALOGS = ("help", "line", "look", "briefing", "house", "poll", "import", "host")


def _typed(name: str) -> str:
    key = DEFAULT_KEYS[name][0]
    return chr(ord(key[-1]) & 0x1F) if key.startswith("ctrl+") else key


async def _open(tape: Tape, name: str) -> float:
    """Waits first, or a late frame of the last screen would be taken for this one's."""
    await tape.quiet(SETTLED)
    return await tape.press(_typed(name))


async def _visit(tape: Tape) -> dict[str, float]:
    """Each is opened from the log, so that its key always changes the picture."""
    timed = {"screen.log": await _open(tape, "screen.log")}
    for name in (*_SCREENS, *_DIALOGS):
        if name not in timed:
            timed[name] = await _open(tape, name)
            await tape.press(CLOSE_DIALOGS + _typed("screen.log"))
    return timed


async def measure(rig: Rig) -> list[Table]:
    columns: dict[str, list[dict[str, float]]] = {f"{way}, {size}": [] for way in ("Console", "SSH") for size in SIZES}
    for size in SIZES:
        for fighting in (False, True):
            async with on_terminal(BRIDGE, "play", rig.campaign(size, fighting=fighting), "--as", GM) as (tape, _):
                columns[f"Console, {size}"].append(await _visit(tape))
            async with hosted(rig.campaign(size, fighting=fighting)) as table:
                columns[f"SSH, {size}"].append(await _visit(await table.sit(GM)))
    rows = [
        [
            name.removeprefix("screen."),
            *(" / ".join(figure(visit[name]) for visit in each) for each in columns.values()),
        ]
        for name in (*_SCREENS, *_DIALOGS)
    ]
    return [Table("Screens and dialogs, in port / in battle, in ms", ["Screen", *columns], rows)]
