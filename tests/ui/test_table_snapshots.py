import pytest

from bridge.ui.app import ConsoleApp
from bridge.ui.terminal.local import open_seat
from tests.ui.player import settle
from tests.ui.table import HELM

EVENING = (
    "set table referee gm",
    "stage Vault: A cold door.",
    "scene Cargo Bay: The crates have been forced from the inside, and frost covers the deck.",
    *("trait Thin air", "npc Oru as guard", "reveal Oru", "track Cut the lock", "say Nobody move."),
    "call okoro daring conn for Jump the gap",
)
PICTURES = {"scene": (HELM, ""), "call": (HELM, "!"), "gm": ("gm", ""), "task": ("gm", "c"), "staging": ("gm", "sdd")}


@pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])
@pytest.mark.parametrize("picture", PICTURES)
def test_screen(snap_compare, campaign, picture, size):
    name, keys = PICTURES[picture]

    async def play(pilot):
        await pilot.press(*keys)
        await settle(pilot)

    seat = open_seat(campaign("", orders=EVENING), seat=name)
    with seat.held:
        assert snap_compare(ConsoleApp(seat), terminal_size=size, run_before=play)
