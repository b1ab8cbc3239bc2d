"""A host on loopback, and friends who reach it with asyncssh and read their screens through a terminal emulator."""

import asyncio
import functools
import inspect
from contextlib import AsyncExitStack

import asyncssh
import pyte

from bridge import content
from bridge.bus import Bus
from bridge.net.address import Address
from bridge.net.host import Host

SEED = "seed-of-the-whole-campaign"
PATIENCE = 20


def in_a_loop(test):
    """Runs an async test. Its `table` is open for as long as it runs."""

    @functools.wraps(test)
    def run(**fixtures):
        async def main():
            async with fixtures.get("table") or fixtures["any_table"]:
                await asyncio.wait_for(test(**fixtures), 3 * PATIENCE)

        asyncio.run(main())

    run.__signature__ = inspect.signature(test)
    return run


async def until(condition, shown=lambda: ""):
    for _ in range(PATIENCE * 100):
        if condition():
            return
        await asyncio.sleep(0.01)
    raise AssertionError(f"It never happened.\n{shown()}")


class Screen:
    def __init__(self, size):
        self.received = bytearray()
        self.screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self.screen), 0

    @property
    def text(self):
        self._stream.feed(bytes(self.received[self._fed :]))
        self._fed = len(self.received)
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    async def sees(self, text):
        await until(lambda: text in self.text, lambda: f"{text!r} is not in\n{self.text}")


class Friend(Screen, asyncssh.SSHClientSession):
    is_gone = False

    def connection_made(self, channel):
        self.channel = channel

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, error):
        self.is_gone = True

    def type(self, keys):
        self.channel.write(keys if isinstance(keys, bytes) else keys.encode())

    def order(self, line):
        self.type(f":{line}\r")

    async def leaves(self):
        await until(lambda: self.is_gone)
        return self.channel.get_exit_status()


class Table:
    def __init__(self, path, rules="2d20"):
        Bus.create(path, content.opening(rules, SEED))
        self.path, self.reports = path, []

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        self.bus = self._stack.enter_context(Bus.open(self.path))
        self.gm = self.bus.connect("gm")
        self.officers = {officer.station: officer.name for officer in self.gm.view.officers.values()}
        self.host = Host(self.bus, self.reports.append)
        self._stack.push_async_callback(lambda: self.host.close())
        await self.host.start(Address("127.0.0.1", 0))
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    def do(self, *lines):
        for line in lines:
            self.gm.run(line)

    def invite(self, seat, **options):
        return self.host.invites.issue(self.officers.get(seat, seat), **options).token

    async def connect(self, token, **options):
        alone = {"known_hosts": None, "config": None, "agent_path": None, "client_keys": None}
        connection = await asyncssh.connect(*self.host.address, username=token, **alone | options)
        self._stack.callback(connection.abort)
        return connection

    async def run(self, token, order=None, **options):
        async with await self.connect(token) as connection:
            return await connection.run(order, **options)

    async def join(self, token, size=(120, 36), term="xterm-256color", connection=None, **options):
        connection = connection or await self.connect(token)
        _, friend = await connection.create_session(
            lambda: Friend(size), term_type=term, term_size=size, encoding=None, **options
        )
        friend.connection = connection
        await until(lambda: b"\x1b[1;1H" in friend.received or friend.is_gone)
        return friend
