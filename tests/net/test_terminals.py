"""Real processes in pseudo-terminals: `serve` with the OpenSSH client, Host in the console, and tmux."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile

import pytest

from tests.net.table import PATIENCE, Screen, until

termios = pytest.importorskip("termios")
pytestmark = pytest.mark.skipif(not shutil.which("ssh"), reason="needs the OpenSSH client")
BRIDGE = [sys.executable, "-m", "bridge"]
ALONE = ["-F", os.devnull, "-oIdentityAgent=none", "-oStrictHostKeyChecking=no", f"-oUserKnownHostsFile={os.devnull}"]
SIZE = 120, 36


class Terminal(Screen):
    def __init__(self, command):
        super().__init__(SIZE)
        self.master, self.slave = os.openpty()
        termios.tcsetwinsize(self.slave, SIZE[::-1])
        self.modes = termios.tcgetattr(self.slave)
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
        environ = os.environ | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        self.process = subprocess.Popen(command, env=environ, start_new_session=True, **streams)
        asyncio.get_running_loop().add_reader(self.master, lambda: self.received.extend(os.read(self.master, 65_536)))

    def type(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    async def ends_restored(self):
        await until(lambda: self.process.poll() is not None and b"\x1b[?1049l" in self.received, lambda: self.text)
        for mode, usual in ((b"1049", b"l"), (b"25", b"h"), (b"1000", b"l"), (b"2004", b"l"), (b"7", b"h")):
            assert re.findall(rb"\x1b\[\?%s([hl])" % mode, self.received)[-1] == usual
        assert termios.tcgetattr(self.slave) == self.modes
        return self.process.returncode


@pytest.fixture
def terminal(shell):
    shell.out("new", "night")
    shell.out("do", "night", "engage first-contact")
    opened = []
    yield lambda *command: opened.append(Terminal(command)) or opened[-1]
    for each in opened:
        each.process.kill()
        each.process.wait()
        os.close(each.master)
        os.close(each.slave)


def ssh(line):
    return ["ssh", *ALONE, *line.split()[1:]]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=["SIGINT", "SIGTERM"])
def test_serve_seats_openssh_and_a_signal_restores_its_terminal(terminal, shell, number):
    async def evening():
        server = terminal(*BRIDGE, "serve", "night", "--ssh", "127.0.0.1:0")
        await server.sees("Ctrl+C closes")
        ticket = json.loads(shell.out("invite", "night", "captain", "--json"))
        assert ticket["fingerprint"] in server.text
        player = terminal(*ssh(ticket["line"]))
        await player.sees("FIRST CONTACT")
        player.type("6")
        orders = subprocess.run(
            ssh(ticket["line"]), input=b"say Hello\nnarrate Hello\n", capture_output=True, timeout=PATIENCE
        )
        assert (orders.returncode, orders.stdout) == (1, f"{ticket['seat']}: Hello\n".encode())
        await player.sees("Hello")
        player.type(":say Typed live\r")
        await player.sees(f"{ticket['seat']}: Typed live")
        stranger = terminal(*ssh(ticket["line"].replace(ticket["token"], "mistyped")))
        await stranger.sees("Permission denied (publickey)")
        assert "ask the GM for a new one" in stranger.text
        server.process.send_signal(number)
        assert await player.ends_restored() == 0
        await until(lambda: server.process.poll() == 0)
        assert ticket["token"].encode() not in server.received and b"Traceback" not in server.received

    asyncio.run(evening())


def test_host_in_the_console_seats_a_friend_and_a_signal_restores_both_terminals(terminal):
    async def evening():
        host = terminal(*BRIDGE, "play", "night")
        await host.sees("FIRST CONTACT")
        host.type("He\x15127.0.0.1:0\r")
        await host.sees("127.0.0.1:0, once open")
        host.type("\r")
        await host.sees("only on this machine: its address")
        friend = terminal(*ssh(re.search(r"ssh -p \S+ \S+", host.text)[0]))
        await friend.sees("2 ABOARD")
        host.type("\r\x1b[27u6:say half")
        await host.sees("say half")
        friend.type(":say From afar\r")
        await host.sees("From afar")
        assert "say half" in host.text
        host.process.terminate()
        assert await host.ends_restored() == 128 + signal.SIGTERM
        assert await friend.ends_restored() == 0

    asyncio.run(evening())


def test_the_console_survives_mouse_reports_that_are_not_utf8(terminal):
    async def play():
        console = terminal(*BRIDGE, "play", "night")
        await console.sees("FIRST CONTACT")
        console.type(b"\x1b[M#\xa0\x30\x1b[1:2;3u:say Alive")
        await console.sees("say Alive")
        console.process.send_signal(signal.SIGINT)
        assert await console.ends_restored() == 128 + signal.SIGINT

    asyncio.run(play())


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_the_console_plays_in_tmux_across_a_reattach(terminal):
    async def play(tmux):
        first = terminal(*tmux, "new-session", *BRIDGE, "play", "night")
        await first.sees("FIRST CONTACT")
        first.type("6:say Before")
        await first.sees("say Before")
        first.process.terminate()
        second = terminal(*tmux, "attach")
        await second.sees("say Before")
        second.type(" and after\r")
        await second.sees(": Before and after")

    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        tmux = ["tmux", "-u", "-f", os.devnull, "-S", f"{folder}/tmux"]
        try:
            asyncio.run(play(tmux))
        finally:
            subprocess.run([*tmux, "kill-server"], capture_output=True)
