import pytest

from bridge.ui.app import ConsoleApp
from bridge.ui.terminal.local import open_seat
from tests.ui.player import settle

KEYS = {
    "engineering": "2",
    "ship": "2",
    "repairs": "2 right",
    "modules": "2 right right",
    "projects": "2 left left",
    "warp": "2 left",
    "training": "4 right",
    "voyage": "",
    "incident": "a enter escape .",
}


@pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])
@pytest.mark.parametrize("screen", KEYS)
def test_screen(snap_compare, campaign, screen, size):
    async def play(pilot):
        await pilot.press(*KEYS[screen].split())
        await settle(pilot)

    seat = open_seat(campaign("matter-of-honour" if screen == "engineering" else ""))
    with seat.held:
        assert snap_compare(ConsoleApp(seat), terminal_size=size, run_before=play)
