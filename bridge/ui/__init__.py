"""The full-screen console. Importing this package does not import Textual."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bridge.ui.shell import Shell

# Textual reads this as it is imported. Its default makes Escape feel slow.
os.environ.setdefault("ESCDELAY", "25")


def open_shell(campaign: Path | None = None, *, seat: str | None = None, theme: str | None = None) -> "Shell":
    """A console on a campaign, or on the home screen. Raises Refusal for bad settings, a bad theme or campaign."""
    from bridge.ui.screens.home import Home, enter_campaign
    from bridge.ui.settings import load_settings
    from bridge.ui.shell import Shell

    settings = load_settings()
    shell = Shell(settings._replace(theme=theme or settings.theme), os.environ)
    if campaign:
        enter_campaign(shell, campaign, seat)
    else:
        shell.show(Home(shell))
    return shell


def run_shell(shell: "Shell") -> int:
    """Take over the terminal until the player quits, and return an exit status."""
    import asyncio

    with shell.held:
        return asyncio.run(_run(shell))


async def _run(shell: "Shell") -> int:
    from bridge.system.signals import stopping_with
    from bridge.ui.app import ConsoleApp, harden_driver

    harden_driver()
    app = ConsoleApp(shell)
    with stopping_with(lambda number: app.exit(return_code=128 + number)):
        try:
            await app.run_async()
        finally:
            if shell.hosting:
                await shell.hosting.close()
    return app.return_code or 0
