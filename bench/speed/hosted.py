"""`serve` on loopback, and those who connect to it."""

import asyncio
import base64
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from time import perf_counter

import asyncssh

from bench.speed.programs import SETTLED, on_terminal, taped
from bench.speed.rig import BRIDGE
from bench.speed.tape import COLUMNS, ROWS, Tape
from bridge.bus import Bus
from bridge.model.seats import GM, VIEWER
from bridge.net.invites import Invites

LOOPBACK = "127.0.0.1"
# Escape as modern terminals send it, which needs no wait to tell it from a longer sequence.
CLOSE_DIALOGS = "\x1b[27u" * 3
# The host drops a viewer who leaves a ping unanswered.
_PING, _PONG = b"\x89\x00", b"\x8a\x80\0\0\0\0"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


async def websocket(held: AsyncExitStack, port: int, path: str) -> Tape:
    """A bare client, so that a thousand of them cost the measurement little."""
    connection = held.enter_context(socket.create_connection((LOOPBACK, port)))
    tape = held.enter_context(taped(connection.fileno()))
    record = tape.record

    def answer_pings(data: bytes, arrived: float) -> None:
        record(data, arrived)
        if _PING in data:
            tape.send(_PONG)

    tape.record = answer_pings
    key = base64.b64encode(os.urandom(16)).decode()
    upgrade = f"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}"
    tape.send(f"GET {path} HTTP/1.1\r\nHost: {LOOPBACK}:{port}\r\n{upgrade}\r\n\r\n".encode())
    await tape.until("101 Switching")
    return tape


class _Seat(asyncssh.SSHClientSession[bytes]):
    def __init__(self, tape: Tape) -> None:
        self._tape = tape

    def data_received(self, data: bytes, datatype: int | None) -> None:
        self._tape.record(data, perf_counter())


class Hosted:
    def __init__(self, campaign: Path, held: AsyncExitStack, pid: int, ssh: int, web: int | None) -> None:
        self.pid, self._ssh, self._web, self._held = pid, ssh, web, held
        bus = held.enter_context(Bus.open(campaign, lock=False))
        self._invites = Invites(bus)
        self.officers = [name for name, officer in bus.campaign.state.officers.items() if officer.station]
        self._script: asyncssh.SSHClientConnection | None = None

    async def _connect(self, seat: str, motion: str = "on") -> asyncssh.SSHClientConnection:
        ticket = self._invites.issue(seat, None, "")
        self._invites.keep_look(ticket.id, {"motion": motion})
        options = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
        connecting = asyncssh.connect(LOOPBACK, self._ssh, username=ticket.token, **options)
        return await self._held.enter_async_context(connecting)

    async def sit(self, seat: str, motion: str = "on") -> Tape:
        connection, tape = await self._connect(seat, motion), Tape()
        terminal = {"term_type": "xterm-256color", "term_size": (COLUMNS, ROWS), "encoding": None}
        channel, _ = await connection.create_session(lambda: _Seat(tape), **terminal)
        tape.send = channel.write
        await tape.painted()
        return tape

    def viewer_command(self) -> str:
        """What a person would type to watch in a terminal."""
        options = "-F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR"
        return f"ssh {options} -p {self._ssh} {self._invites.issue(VIEWER, None, '').token}@{LOOPBACK}"

    async def watch(self) -> Tape:
        assert self._web
        tape = await websocket(self._held, self._web, "/feed/full")
        await tape.until("colours")
        return tape

    async def order(self, line: str) -> bool:
        """Whether it was carried out. The GM gives it as `ssh TOKEN@HOST ORDER` does, on a connection that is kept."""
        self._script = self._script or await self._connect(GM)
        return (await self._script.run(line)).exit_status == 0


@asynccontextmanager
async def hosted(campaign: Path, *, on_air: bool = False) -> AsyncIterator[Hosted]:
    ssh, web = free_port(), free_port() if on_air else None
    listen = ("--ssh", f"{LOOPBACK}:{ssh}", *(("--web", f"{LOOPBACK}:{web}") if web else ()))
    serving = on_terminal(BRIDGE, "serve", campaign, *listen, showing="Make invites", settle=0)
    async with serving as (_, pid), AsyncExitStack() as held:
        yield Hosted(campaign, held, pid, ssh, web)


async def settled(tapes: list[Tape]) -> None:
    await asyncio.gather(*(tape.quiet(SETTLED) for tape in tapes))
