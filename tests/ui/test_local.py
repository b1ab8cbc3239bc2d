import asyncio
import os
import signal
import subprocess
import sys
from functools import partialmethod
from types import SimpleNamespace

import pytest

from bridge.ui.app import ConsoleApp
from bridge.ui.screens.tactical import TacticalScreen
from bridge.ui.terminal import local


def test_a_hosts_console_starts_again_at_the_log_after_a_fault(campaign, monkeypatch):
    faults, seen = [], []

    async def play(pilot):
        await pilot.app.inputs.done()
        seen.append((pilot.app.station.name, pilot.app.notice))
        pilot.app.attempt(pilot.app.exit if faults else pilot.app.screen.action_target)

    monkeypatch.setattr(TacticalScreen, "action_target", lambda _: 1 / 0)
    monkeypatch.setattr(ConsoleApp, "run_async", partialmethod(ConsoleApp.run_async, headless=True, auto_pilot=play))
    seat = local.open_seat(campaign())
    seat.hosting = SimpleNamespace(is_open=True, record_fault=lambda: faults.append(1), close=lambda: asyncio.sleep(0))
    with seat.held:
        assert asyncio.run(asyncio.wait_for(local.attend(seat), 10)) == 0
    assert [name for name, _ in seen] == ["tactical", "log"] and "the table plays on" in seen[1][1]


def test_a_console_whose_terminal_has_gone_exits(campaign):
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "bridge", "play", str(campaign())]
    size = {"COLUMNS": "120", "LINES": "36"}
    # Under nohup, the console would inherit an ignored SIGHUP, and rightly stay.
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    console = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=os.environ | size)
    signal.signal(signal.SIGHUP, inherited)
    try:
        os.close(theirs)
        shown = b""
        while b"TACTICAL" not in shown:
            shown += os.read(ours, 65_536)
        os.close(ours)
        assert console.wait(30) == 128 + signal.SIGHUP
    finally:
        console.kill()
