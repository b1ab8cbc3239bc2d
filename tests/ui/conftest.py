from contextlib import ExitStack

import pytest

from bridge import content
from bridge.bus import Bus
from tests.ui.player import Player
from tests.ui.table import Table


@pytest.fixture(autouse=True)
def full_colour_and_fixed_dice(monkeypatch):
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


@pytest.fixture
def in_port(tmp_path, seated):
    """Seats a player at a new campaign, once the GM has run some orders."""

    def make(rules, *orders, **options):
        path = tmp_path / f"port-{rules}.bridge"
        Bus.create(path, content.opening(rules, "console"))
        with Bus.open(path) as bus:
            for order in orders:
                bus.connect("gm").run(order)
        return seated(path, **options)

    return make


@pytest.fixture
def gather(tmp_path):
    """Opens a table that a GM referees."""
    with ExitStack() as stack:
        yield lambda rules, *orders, **options: stack.enter_context(Table(tmp_path, rules, *orders, **options))
