"""Commands that open the full-screen console."""

import os
import sys

import click

from bridge.cli import options
from bridge.model.errors import Refusal


def open_console(campaign: str | None, seat: str | None, theme: str | None) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()) or os.environ.get("TERM") == "dumb":
        raise Refusal("The console needs a terminal, and this is not one: run it in one, or play in text with `do`.")
    from bridge import ui
    from bridge.folders import campaign_path

    ui.run(None if campaign is None else campaign_path(campaign), seat=seat, theme=theme)


@click.command()
@options.campaign
@options.seat(None, "solo, or gm when a GM referees")
@click.option("--theme", metavar="T", help="A theme's name or file.")
def play(campaign: str, seat: str | None, theme: str | None) -> None:
    """Open the console on a campaign."""
    open_console(campaign, seat, theme)


COMMANDS = (play,)
