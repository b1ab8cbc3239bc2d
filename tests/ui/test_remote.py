"""Seats over real SSH on loopback."""

import asyncio
import sys
import time

import pytest

from bridge.ui.screens.log import LogScreen
from tests.net.table import Table, in_a_loop


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "night.bridge")


@in_a_loop
async def test_each_seat_has_its_own_colours_and_hears_the_others(table):
    streams = sys.stdout, sys.stderr
    table.do("engage first-contact")
    rich = await table.join(table.invite("helm"), env={"COLORTERM": "truecolor"})
    putty = await table.join(table.invite("science"), term="putty")
    plain = await table.join(table.invite("tactical"), term="vt100")
    rich.type(b"\x1b[1:2;3u\xff:\x15say all hands\r")
    for friend in (putty, plain):
        await friend.sees("all hands")
    assert b"38;2;" in rich.received
    assert b"38;5;" in putty.received and b"38;2;" not in putty.received
    assert b"38;5;" not in plain.received and b"38;2;" not in plain.received
    assert b"\x1b[0;38;2;" in rich.received and b"\x1b[0m\x1b[38;2;" not in rich.received
    rich.type("q")
    assert await rich.leaves() == 0
    assert (sys.stdout, sys.stderr) == streams


@in_a_loop
async def test_escape_and_a_resize_arrive(table):
    table.do("engage first-contact")
    friend = await table.join(table.invite("helm"))
    friend.type("?")
    await friend.sees("HELP: TACTICAL")
    friend.type("\x1b")
    await friend.sees("SHIELDS")
    friend.channel.change_terminal_size(60, 20)
    await friend.sees("This terminal is 60x20")


@in_a_loop
async def test_a_crash_ends_one_seat_and_tells_no_secret(table, monkeypatch, capfd):
    monkeypatch.setattr(LogScreen, "action_search", lambda _: 1 / 0)
    table.do("engage first-contact")
    unlucky, other = [await table.join(table.invite(seat)) for seat in ("helm", "science")]
    unlucky.type("6\x06")
    assert await unlucky.leaves() == 1
    assert any("hit a fault" in report for report in table.reports)
    assert "locals" not in "".join(capfd.readouterr())
    other.type("?")
    await other.sees("HELP: TACTICAL")


@in_a_loop
async def test_a_stalled_seat_misses_frames_and_catches_up(table):
    table.do("engage first-contact")
    friend = await table.join(table.invite("helm"), window=4096)
    friend.channel.pause_reading()
    friend.type(b"\x0c" * 40 + b"6")
    await asyncio.sleep(1.5)
    friend.channel.resume_reading()
    await friend.sees("EARLIER")
    assert len(friend.received) < 200_000


@in_a_loop
async def test_keys_that_a_stalled_host_held_up_are_not_taken_for_a_paste(table):
    friend = await table.join(table.invite("helm"))
    friend.type(":say on")
    await friend.sees("say on")
    friend.type("e")
    await friend.sees("say one")
    friend.type("!\r?")
    time.sleep(0.5)
    await friend.sees("HELP: SCENE")
