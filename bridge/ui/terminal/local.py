"""The console in this machine's own terminal."""

import asyncio
import gc
import os
import sys
import traceback
from pathlib import Path

from textual.driver import Driver

from bridge.model.errors import Refusal
from bridge.system.signals import stopping_with
from bridge.ui import routes
from bridge.ui.app import ConsoleApp, Opening
from bridge.ui.config.settings import load_settings
from bridge.ui.state.seat import Seat

_RECOVERED = "This console hit a fault, and the table plays on. It is in hosting/faults.log, by the settings."
_MOST_RECOVERIES = 20
_LAUNCH_SECONDS = 1


def open_seat(campaign: Path | None = None, *, seat: str | None = None, theme: str | None = None) -> Seat:
    """A seat at a campaign, or at the home screen. Raises Refusal for bad settings, a bad theme or campaign.

    The campaign is locked only once its first screen is up, because the locking library is slow to load.
    """
    settings = load_settings()
    opened = Seat(settings._replace(theme=theme or settings.theme), os.environ)
    if campaign:
        opened.open_campaign(campaign, seat, lock=False)
    return opened


def run_seat(seat: Seat, opening: Opening | None = None) -> int:
    """Take over the terminal until the player quits, and return an exit status."""
    with seat.held:
        return asyncio.run(attend(seat, opening))


async def attend(seat: Seat, opening: Opening | None = None) -> int:
    """A fault at the host's own console must not end everyone's game, so it starts again on the plainest screen."""
    asyncio.get_running_loop().call_later(_LAUNCH_SECONDS, _collect_garbage_from_now)
    app = ConsoleApp(seat, _driver(), opening=_begin if seat.bus else opening)
    with stopping_with(lambda number: app.exit(return_code=128 + number)):
        try:
            await app.run_async()
            for _ in range(_MOST_RECOVERIES):
                if not (app.fault and seat.hosting and seat.hosting.is_open):
                    break
                try:
                    raise app.fault
                except Exception:
                    seat.hosting.record_fault()
                app = ConsoleApp(seat, _driver(), opening=_recover)
                await app.run_async()
        finally:
            if seat.hosting:
                await seat.hosting.close()
    if isinstance(app.fault, Refusal):
        raise app.fault
    if app.fault:
        traceback.print_exception(app.fault, file=sys.stderr)
    return app.return_code or 0


def _collect_garbage_from_now() -> None:
    """What the launch made stays in use, so no later search need pause to look at it."""
    gc.freeze()
    gc.enable()


def _driver() -> type[Driver] | None:
    """None leaves the choice to Textual, where `textual serve` names a driver of its own."""
    ours = "terminal.windows:WindowsDriver" if sys.platform == "win32" else "terminal.unix:UnixDriver"
    return None if "TEXTUAL_DRIVER" in os.environ else routes.load(ours)


async def _begin(app: ConsoleApp) -> None:
    await routes.load("play:begin")(app)
    app.call_after_refresh(_lock, app)


def _lock(app: ConsoleApp) -> None:
    try:
        if app.seat.bus:
            app.seat.bus.take_lock()
    except Refusal as refusal:
        app.fault = refusal
        app.exit()


async def _recover(app: ConsoleApp) -> None:
    await routes.load("play:begin")(app, "log")
    app.refuse(_RECOVERED)
