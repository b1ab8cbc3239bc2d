import pytest

from bridge.ui.app import ConsoleApp
from bridge.ui.terminal.local import open_seat
from tests.ui.player import settle


@pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])
@pytest.mark.parametrize(("screen", "keys"), [("home", ""), ("home", "n"), ("tactical", ""), ("log", "6")])
def test_screen(snap_compare, campaign, screen, keys, size):
    async def play(pilot):
        await pilot.press(*keys)
        await settle(pilot)

    seat = open_seat(None if screen == "home" else campaign())
    with seat.held:
        assert snap_compare(ConsoleApp(seat), terminal_size=size, run_before=play)
