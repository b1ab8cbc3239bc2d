import pytest

from bridge import content
from bridge.bus import Bus
from tests.ui.player import Player


@pytest.fixture(autouse=True)
def own_folders_and_fixed_dice(tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGE_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("BRIDGE_CONFIG", str(tmp_path / "config"))
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("bridge.bus.new_seed", lambda: "console")


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config" / "themes").mkdir(parents=True)
    return tmp_path / "config"


@pytest.fixture
def seated():
    """Seats players, and lets go of their campaigns afterwards."""
    players = []

    def seat(*args, **options):
        players.append(Player(*args, **options))
        return players[-1]

    yield seat
    for player in players:
        player.leave()


@pytest.fixture
def campaign(tmp_path):
    """Makes a campaign that is at the start of a scenario."""

    def make(scenario, rules="2d20"):
        path = tmp_path / f"{scenario}-{rules}.bridge"
        Bus.create(path, content.opening(rules, "console"))
        with Bus.open(path) as bus:
            bus.connect("gm").send(content.engagement(scenario, rules))
        return path

    return make
