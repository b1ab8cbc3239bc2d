import pytest

from bridge.campaign.replay import Recording
from bridge.ui.app import ConsoleApp
from bridge.ui.screens.replay import ReplayScreen
from bridge.ui.terminal.local import open_seat
from tests.exchange.samples import CREW
from tests.ui.hosting import PretendHosting
from tests.ui.player import settle

SCREENS = {
    "crew": ["3"],
    "sheet": ["3", "e"],
    "talent": ["3", "t", "enter"],
    "house": ["O"],
    "paste": ["I", "f3"],
    "host": ["H"],
    "invite": ["H", "enter"],
    "poll": ["V", "space", "down", "space"],
    "votes": ["V", "space", "down", "space", "enter", "enter"],
}
both_sizes = pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])


def pressing(*keys):
    async def play(pilot):
        for key in keys:
            await pilot.press(key)
            await settle(pilot)

    return play


@both_sizes
@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, campaign, screen, size):
    seat = open_seat(campaign(""))
    seat.make_hosting = PretendHosting
    with seat.held:
        assert snap_compare(ConsoleApp(seat), terminal_size=size, run_before=pressing("3", *SCREENS[screen]))


@both_sizes
def test_import_report(snap_compare, campaign, size, tmp_path, monkeypatch):
    (tmp_path / "crew.csv").write_text(CREW, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    seat = open_seat(campaign(""))
    with seat.held:
        assert snap_compare(ConsoleApp(seat), terminal_size=size, run_before=pressing("3", "I", *"crew.csv", "enter"))


@both_sizes
def test_replay(snap_compare, campaign, size):
    recording = Recording.read(campaign(orders=["auto all", "say Well fought"]))
    app = ConsoleApp(open_seat(), opening=lambda app: app.push_screen(ReplayScreen(recording)))
    assert snap_compare(app, terminal_size=size, run_before=pressing("end"))
