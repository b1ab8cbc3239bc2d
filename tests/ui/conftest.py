import asyncio
from contextlib import ExitStack, closing

import pytest
from textual.css import stylesheet

from bridge import content
from bridge.bus import Bus
from tests.ui.player import Player
from tests.ui.table import gather  # noqa: F401


@pytest.fixture(autouse=True, scope="session")
def stylesheets_parsed_once():
    """Each app would parse the same stylesheets, and all of them again whenever a screen brings one of its own."""
    parse, parsed = stylesheet.parse, {}

    def parse_once(*source, variable_tokens, **options):
        key = *source, *options.values(), *(token.value for each in variable_tokens.values() for token in each)
        if key not in parsed:
            parsed[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
        return parsed[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stylesheet, "parse", parse_once)
        yield


@pytest.fixture(autouse=True)
def full_colour_and_fixed_dice(monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr("bridge.bus.new_seed", lambda: "console")


@pytest.fixture
def seated():
    """Seats players on one loop, and lets go of their campaigns afterwards."""
    with closing(asyncio.new_event_loop()) as loop, ExitStack() as stack:

        def seat(*args, **options):
            player = Player(loop, *args, **options)
            stack.callback(player.leave)
            return player

        yield seat


@pytest.fixture
def campaign(tmp_path):
    """Makes a campaign, at the start of a scenario if one is named, once the GM has run some orders."""

    def make(scenario="first-contact", rules="2d20", orders=()):
        path = tmp_path / f"{scenario}-{rules}.bridge"
        Bus.create(path, content.opening(rules, "console"))
        with Bus.open(path) as bus:
            gm = bus.connect("gm")
            if scenario:
                gm.send(content.engagement(scenario, rules))
            for order in orders:
                gm.run(order)
        return path

    return make


@pytest.fixture
def in_port(campaign, seated):
    """Seats a player at a new campaign, once the GM has run some orders."""
    return lambda rules, *orders, **options: seated(campaign("", rules, orders), **options)


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config" / "themes").mkdir(parents=True)
    return tmp_path / "config"
