"""The Host screen, by keys."""

import asyncio
import re
import socket

import pytest

from bridge.net.steward import Steward
from bridge.ui import open_shell
from bridge.ui.app import ConsoleApp
from bridge.ui.hosting import Plan


class Console:
    def __init__(self, path, size):
        self.shell, self.size = open_shell(path), size
        self.shell.make_hosting = Steward

    async def press(self, *keys):
        for key in keys:
            await self.shell.press(key)
        await self.shell.hear()
        return str(self.shell.draw(*self.size))


@pytest.fixture
def hosting(table):
    def run(script, size=(80, 24)):
        async def main():
            console = Console(table.path, size)
            with console.shell.held:
                await console.press("H")
                await console.shell.hosting.follow(Plan("127.0.0.1:0", "", "127.0.0.1:0", "0"), "2369")
                try:
                    await script(console)
                finally:
                    await console.shell.hosting.close()

        asyncio.run(main())

    return run


def test_inviting_opens_the_table_and_revoking_asks_first(hosting):
    async def script(console):
        assert "CLOSED" in await console.press()
        shown = await console.press("enter")
        assert re.search(r"ssh -p \d+ [a-z2-7]{24}@127\.0\.0\.1", shown) and "SHA256:" in shown
        assert "1 invite" in await console.press("enter")
        assert "1 invite" in await console.press("x", "escape")
        assert "1 invite" not in await console.press("x", "enter")
        assert "The table is open" in await console.press("escape", "0")

    hosting(script)


@pytest.mark.parametrize("host", ["myhouse.example.org", "gamebox-pc", "[2001:db8::1]"])
def test_on_air_no_screen_shows_a_token_or_an_address(hosting, host):
    async def script(console):
        screens = [await console.press("a"), await console.press("e")]
        screens += [await console.press(key) for key in [*host, "enter", *":4022", "enter"]]
        assert "is not an address" in "".join(screens) and console.shell.company.on_air
        screens.append(await console.press("enter", "c"))
        line = console.shell.clipboard
        assert line.startswith("ssh -p 4022 ") and line.endswith(host.strip("[]"))
        await console.press("enter", "escape", ":")
        screens += [await console.press(key) for key in f"say {line} or {host}:4022"]
        screens.append(await console.press("enter", "6"))
        assert "ON AIR" in screens[0] and "•••" in screens[-1]
        for private in (line.split()[-1][:24], "127.0.0.1", host[1:7], "4022", "SHA256:"):
            assert private not in "".join(screens)
        assert line in await console.press("H", "a", "escape")

    hosting(script, (120, 36))


def test_an_address_that_was_wrapped_off_air_is_masked_on_air(hosting):
    async def script(console):
        host = "zq" * 60 + ".example"
        await console.press("e", "down", *f"{host}:4022", "enter", "escape", ":", *f"say {host}", "enter")
        assert "zqzq" in await console.press("6")
        assert "zq" not in await console.press("H", "a", "escape")

    hosting(script)


def test_the_recipes_and_a_port_in_use(hosting):
    async def script(console):
        recipes = await console.press("r") + await console.press("pagedown") + await console.press("pagedown")
        assert all(way in recipes for way in ("PORT FORWARD", "TAILSCALE", "ssh -N -R"))
        with socket.create_server(("127.0.0.1", 0)) as taken:
            await console.press("escape", "e", "ctrl+u", *f"127.0.0.1:{taken.getsockname()[1]}", "enter")
            assert "something else is listening" in await console.press("o")
        assert "OPEN" in await console.press("o") and console.shell.is_hosting

    hosting(script)


def test_a_host_with_company_is_asked_before_quitting(hosting):
    async def script(console):
        await console.press("o", "escape")
        console.shell.bus.announce(viewers=1)
        assert "closes the table" in await console.press("q")
        await console.press("6", "ctrl+c")
        assert not console.shell.has_quit
        await console.press("q")
        assert console.shell.has_quit

    hosting(script)


def test_a_fault_at_the_hosts_console_leaves_the_table_open(hosting, monkeypatch):
    monkeypatch.setattr("bridge.ui.screens.deck.Deck.do_help", lambda _: 1 / 0)

    async def script(console):
        app = ConsoleApp(console.shell)
        async with app.run_test(size=console.size) as pilot:
            await pilot.press("o", "escape", "?")
            assert "the table plays on" in str(app.canvas) and console.shell.is_hosting

    hosting(script)
