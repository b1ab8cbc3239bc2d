"""The Host screen, by keys, with a real table on loopback."""

import re
import socket

import pytest

from bridge.net.air import flying
from bridge.net.console_host import ConsoleHost
from bridge.ui.state.hosting import HostingPlan
from bridge.ui.terminal.driver import InputParser
from tests.air.stage import until
from tests.air.twitch import TOKEN, standing_in


@pytest.fixture
def hosting(seated, campaign):
    hosts = []

    def at_the_host_screen(size=(80, 24)):
        hosts.append(host := seated(campaign(""), size=size))
        host.app.seat.make_hosting = ConsoleHost
        host.press("H")
        host.do(lambda app: app.seat.hosting.follow(HostingPlan("127.0.0.1:0", "", "127.0.0.1:0", "0"), "2369"))
        return host

    yield at_the_host_screen
    for host in hosts:
        host.run(host.app.seat.hosting.close())


def test_inviting_opens_the_table_and_revoking_asks_first(hosting):
    host = hosting()
    assert "CLOSED" in host.text
    shown = host.press("enter")
    assert re.search(r"ssh -p \d+ [a-z2-7]{24}@127\.0\.0\.1", shown) and "SHA256:" in shown
    assert "1 invite" in host.press("enter")
    assert "1 invite" in host.press("x", "escape")
    assert "1 invite" not in host.press("x", "enter")
    assert "The table is open" in host.press("escape", "0")


def test_a_host_with_company_quits_at_the_second_ctrl_c_under_kittys_keys(hosting, monkeypatch):
    host, exits = hosting(), []
    host.press("o")
    host.app.seat.bus.connect("Suvi Okoro", is_local=False).listen(lambda _: None, is_aboard=True)
    host.hear()
    monkeypatch.setattr(host.app, "exit", lambda: exits.append(host.notice))
    for expected in (0, 1):
        # That terminal reports Ctrl going down, and then the C.
        for key in InputParser().feed("\x1b[57442;5u\x1b[99;5u"):
            host.app.take(key.set_sender(host.app))
        host.look()
        assert len(exits) == expected


def test_a_terminal_that_cannot_copy_is_not_said_to_have(hosting, monkeypatch):
    host = hosting()
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    assert "COPIED" not in host.press("enter", "c") and "macOS Terminal" in host.notice
    monkeypatch.delenv("TERM_PROGRAM")
    assert "COPIED" in host.press("c")


@pytest.mark.parametrize("name", ["myhouse.example.org", "gamebox-pc", "[2001:db8::1]"])
def test_on_air_no_screen_shows_a_token_or_an_address(hosting, name):
    host = hosting((120, 36))
    screens = [host.press(key) for key in ["a", "e", *name, "enter", *":4022", "enter"]]
    assert "is not an address" in "".join(screens) and host.app.session.company.on_air
    screens += [host.press("r"), host.press("end"), host.press("escape", "enter", "c")]
    line = host.app.clipboard
    assert line.startswith("ssh -p 4022 ") and line.endswith(name.strip("[]"))
    host.press("enter", "escape", ":")
    screens += [host.press(key) for key in f"say {line} or {name}:4022"]
    screens.append(host.press("enter", "6"))
    assert "ON AIR" in screens[0] and "•••" in screens[-1]
    for private in (line.split()[-1][:24], "127.0.0.1", name[1:7], "4022", "SHA256:"):
        assert private not in "".join(screens)
    assert line in host.press("H", "a", "escape")


def test_an_address_that_was_wrapped_off_air_is_masked_on_air(hosting):
    host, name = hosting(), "zq" * 60 + ".example"
    host.press("e", "down", *f"{name}:4022", "enter", "escape", ":", *f"say {name}", "enter")
    assert "zqzq" in host.press("6")
    assert "zq" not in host.press("H", "a", "escape")


def test_the_recipes_and_a_port_in_use(hosting):
    host = hosting()
    recipes = host.press("r") + host.press("pagedown") + host.press("pagedown")
    assert all(way in recipes for way in ("PORT FORWARD", "TAILSCALE", "ssh -N -R"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        host.press("escape", "e", "ctrl+u", *f"127.0.0.1:{taken.getsockname()[1]}", "enter")
        assert "something else is listening" in host.press("o")
    assert "OPEN" in host.press("o") and host.app.seat.is_hosting


def test_someone_who_comes_aboard_is_listed_at_once(hosting):
    host = hosting()
    before = host.text.count("● aboard")
    host.app.seat.bus.connect("Suvi Okoro").listen(lambda _: None, is_aboard=True)
    assert host.hear().count("● aboard") == before + 1


def test_a_host_with_company_is_asked_before_quitting(hosting, monkeypatch):
    host, exits = hosting(), []
    monkeypatch.setattr(host.app, "exit", lambda: exits.append(1))
    host.press("o", "escape")
    host.app.seat.bus.announce(viewers=1)
    assert "closes the table" in host.press("q")
    host.press("6", "ctrl+c")
    assert not exits
    host.press("q")
    assert exits


def test_the_host_connects_twitch_with_a_token_that_is_never_shown(hosting, monkeypatch):
    host, server = hosting(), standing_in(monkeypatch)
    twitch, bus = host.run(server.__aenter__()), host.app.seat.bus
    assert TOKEN[:6] not in host.press("t", *"helm", "down", *TOKEN)
    host.press("enter")
    host.run(until(lambda: bus.company.twitch.startswith("connected")))
    host.hear()
    assert "connected to #helm" in host.text and f"PASS oauth:{TOKEN}" in twitch.heard[0]
    assert "not connected" in host.press("t", *["backspace"] * 4, "enter")
    host.run(server.__aexit__(None, None, None))


def test_one_key_hands_the_ship_to_chat_and_takes_her_back(hosting, monkeypatch):
    monkeypatch.setattr(flying, "SECONDS_BETWEEN", 0)
    host = hosting()
    bus = host.app.seat.bus
    assert "TAKE THE SHIP BACK" in host.press("f5")
    host.run(until(lambda: bus.campaign.state.poll))
    assert "CHAT FLIES" in host.press("escape")
    assert "CHAT FLIES" not in host.press("f5")
    host.run(until(lambda: not bus.campaign.state.poll))


def test_a_console_that_is_left_to_chat_raises_no_dialog_for_the_story(hosting, monkeypatch):
    monkeypatch.setattr(flying, "SECONDS_BETWEEN", 0)
    host = hosting()
    bus = host.app.seat.bus
    host.press("f5", "escape", "5")
    gm = bus.connect("gm")
    while not bus.campaign.state.incident:
        host.run(until(lambda: (poll := gm.view.poll) and poll.tally is None))
        number = gm.view.polls_held
        gm.run("poll close")
        host.run(until(lambda number=number: gm.view.polls_held > number))
        host.hear()
    assert host.app.station.name == "voyage" and not host.app.dialogs and not host.app.waiting


def test_with_no_officers_enter_invites_a_new_player_and_not_a_gm(seated):
    host = seated()
    host.press("g", "enter")
    host.app.seat.make_hosting = ConsoleHost
    assert re.search(r"▸\W*A new player", host.press("H"))
