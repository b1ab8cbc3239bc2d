"""What a line is used for: a console, orders as text, the broadcast, or a chat bot's votes."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import closing

from bridge.bus import Bus
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.net.air.broadcast import Broadcast
from bridge.net.invites import Invite, Invites
from bridge.net.plain_text import is_order, result_text
from bridge.net.ssh_session import SshSession
from bridge.system.rate_limit import RateLimit
from bridge.ui.config.settings import Settings, look_of, with_look
from bridge.ui.lcars.masking import Mask
from bridge.ui.style.depth import detect_depth
from bridge.ui.terminal import remote

_LONGEST_LINE = 4 * ORDER_CHARACTERS + 8
_BURST_SECONDS = 2.0
_LEAVING_KEYS = frozenset(b"q\x03\x04\x11")
_ESCAPE = b"\x1b"


async def console(
    line: SshSession, bus: Bus, invites: Invites, invite: Invite, theme: str, mask: Callable[[], Mask]
) -> None:
    if line.environ["TERM"] == "dumb":
        raise Refusal("The console needs a full terminal: to play in plain text, connect with `ssh -T`.")
    settings = with_look(Settings(theme), invite.look)
    with closing(await asyncio.to_thread(bus.connect, invite.claim, is_local=False)) as port:
        seat = await remote.seat(port, settings, line.environ)
        seat.private_values = mask
        line.farewell = remote.LEAVE
        await remote.attend(seat, line)
    if seat.settings != settings:
        invite.look = look_of(seat.settings)
        await asyncio.to_thread(invites.keep_look, invite.id, invite.look)


async def orders(line: SshSession, bus: Bus, invite: Invite) -> None:
    """The first refusal stops the rest, as it does for `do`."""
    with closing(await asyncio.to_thread(bus.connect, invite.claim, is_local=False)) as port:
        async for order in _typed(line):
            line.say(result_text(await asyncio.to_thread(port.run, order), port.seat))


async def votes(line: SshSession, broadcast: Broadcast) -> None:
    """A chat is full of bad votes, so a refusal ends nothing."""
    status = 0
    async for text in _typed(line):
        try:
            match text.split():
                case [verb, voter, choice] if verb.lower() == "vote":
                    line.say(broadcast.vote(voter, choice))
                case _:
                    raise Refusal("A bot can only vote: send `vote VOTER CHOICE`.")
        except Refusal as refusal:
            line.say(str(refusal), is_error=True)
            status = 1
    line.end(status)


async def viewscreen(line: SshSession, broadcast: Broadcast) -> None:
    if line.command is not None or not line.has_terminal:
        raise Refusal("A viewer only watches: connect from a terminal, with no order.")
    line.farewell = remote.LEAVE
    line.write(remote.ENTER)
    size, resumed, pace = line.size, line.times_resumed, RateLimit(_BURST_SECONDS / 4)
    viewer = broadcast.attach(line, size, detect_depth(line.environ), line.address)
    try:
        while line.is_open:
            await line.wait()
            async with pace.sharing():
                keys = line.take(256)
                if _LEAVING_KEYS.intersection(keys):
                    return
                # The digits in an arrow key's or a function key's sequence are not votes.
                if digits := bytes(filter(b"12345".__contains__, keys.partition(_ESCAPE)[0])):
                    viewer.press(chr(digits[-1]))
                if line.size != size:
                    size = line.size
                    viewer.resize(size)
                if line.times_resumed != resumed:
                    resumed = line.times_resumed
                    viewer.catch_up()
    finally:
        viewer.leave()


async def _typed(line: SshSession) -> AsyncIterator[str]:
    """The order that came with the connection, or else each line of its input."""
    if line.command is not None:
        yield line.command
        return
    if line.has_terminal:
        raise Refusal("This invite takes lines of text, not a terminal: connect with `ssh -T`.")
    pace = RateLimit(_BURST_SECONDS)
    while data := await line.read_line(_LONGEST_LINE):
        async with pace.sharing():
            text = data.decode("utf-8-sig", "surrogateescape").rstrip("\r\n")
            if len(text) > ORDER_CHARACTERS:
                raise Refusal(f"An order is at most {ORDER_CHARACTERS:,} characters long.")
            if is_order(text):
                yield text
        await line.drain()
