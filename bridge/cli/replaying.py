"""The command that plays a campaign back."""

from collections.abc import Iterable
from pathlib import Path

import click

from bridge.cli import console, options
from bridge.model.errors import Refusal
from bridge.system.disk import explained, write_whole


def _place(typed: str) -> int:
    try:
        return -1 if typed == "last" else int(typed)
    except ValueError:
        raise click.BadParameter('Give a number from 1, or "last".') from None


@click.command()
@options.campaign
@click.option("--encounter", type=_place, metavar="N|last", help="Only that encounter, counted from 1.")
@click.option("--speed", type=click.FloatRange(0.25, 16), default=1.0, help="How fast it plays. Default: 1.")
@click.option("--theme", metavar="T", help="A theme's name or file.")
@click.option("--cast", type=click.Path(dir_okay=False, path_type=Path), help="Write an asciicast to this file.")
@click.option("--compact", is_flag=True, help="Make the cast 80x24, and not 120x36.")
def replay(
    campaign: str, encounter: int | None, speed: float, theme: str | None, cast: Path | None, compact: bool
) -> None:
    """Play a campaign back as its viewers saw it."""
    from bridge.campaign.replay import Recording
    from bridge.net.private_values import PrivateValues
    from bridge.system.folders import campaign_path
    from bridge.ui.config.settings import load_settings
    from bridge.ui.style.themes import load_theme
    from bridge.ui.viewscreen.cast import cast_lines
    from bridge.ui.viewscreen.screen import COMPACT, FULL

    if not speed > 0:
        raise click.BadParameter("it is not a number.", param_hint="--speed")
    path = campaign_path(campaign)
    recording = Recording.read(path)
    if encounter is not None:
        recording = recording.encounter(encounter)
    mask = PrivateValues().mask()
    if cast:
        look = load_theme(theme or load_settings().theme)
        _write(cast, cast_lines(recording, path.stem, look, COMPACT if compact else FULL, speed, mask))
        return
    console.need_terminal()
    from bridge.ui.screens.replay import ReplayScreen
    from bridge.ui.terminal.local import open_seat, run_seat

    status = run_seat(open_seat(theme=theme), lambda app: app.push_screen(ReplayScreen(recording, speed, mask)))
    raise click.exceptions.Exit(status)


def _write(path: Path, lines: Iterable[bytes]) -> None:
    """An earlier cast is replaced, but never a file of another kind."""
    with explained(path, "written"):
        if path.is_file() and path.stat().st_size and path.suffix != ".cast":
            raise Refusal(f"{path} exists and is not a .cast file: choose another name.")
        if path.is_file() or not path.exists():
            write_whole(path, lines, replace=True)
            return
        # A pipe or a device, such as /dev/stdout, must stay what it is.
        with path.open("wb") as stream:
            stream.writelines(lines)


COMMANDS = (replay,)
