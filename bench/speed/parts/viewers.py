"""A crowd that watches a fight at five orders a second: ours over WebSockets, and the same picture shared by tmux.

Tumbling dice would run on into the next order and pass for its frame, so no terminal that is counted shows them.
The viewscreen holds a moment until it has been read, on purpose, and that wait is not counted as delay.
"""

import asyncio
import socket
import subprocess
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from itertools import cycle, islice, pairwise
from math import inf
from statistics import median
from time import perf_counter
from typing import NamedTuple

from bench.speed import usage
from bench.speed.hosted import LOOPBACK, Hosted, hosted
from bench.speed.parts.seats import ORDERS_A_BOUT, SCENARIOS, new_bout, seat_everyone
from bench.speed.programs import on_terminal, recorded, taped
from bench.speed.report import Table, Target, figure
from bench.speed.rig import Rig
from bench.speed.sampling import p95
from bench.speed.tape import Tape
from bridge.net.air.broadcast import MOST_WITH_MOTION
from bridge.ui.viewscreen.director import MOST_BEHIND

VIEWERS, TMUX_VIEWERS = 2_000, 100
_SECONDS_AN_ORDER = 1 / 5
_BOUTS = 5
_TEXT_MESSAGE = 0x81
# By then the viewscreen has told the opening of a fight, and shows an order at once.
_SECONDS_TO_REST = MOST_BEHIND + 3
# tmux may be this far ahead of the page beside it.
_EARLY = 0.005
# For the time at which the host began to write each frame, when each viewer had all of it.
_Frames = dict[float, Sequence[float]]


async def _bout(seats: list[Tape]) -> dict[float, float]:
    """When each order was given, with its delay to the last seat. A frame that is later than the next never comes."""
    for tape in seats:
        tape.rewind()
    given = []
    for _ in range(ORDERS_A_BOUT):
        given.append(perf_counter())
        seats[0].send(b" ")
        await asyncio.sleep(_SECONDS_AN_ORDER)
    delays = {sent: max(tape.frame_end(sent) for tape in seats) - sent for sent in given}
    return {sent: delay if delay < _SECONDS_AN_ORDER else inf for sent, delay in delays.items()}


class _Bout(NamedTuple):
    """`lead` is from the first order, which finds the picture at rest, to the host's first write of its frame.

    `lags` are how long after that first write each viewer had all of each frame. One that never came takes for ever.
    """

    seats: list[float]
    lead: float
    lags: list[float]


def _by_websocket(crowd: list[Tape]) -> _Frames:
    received = [list(_messages(tape)) for tape in crowd]
    frames = [frame for _, frame in max(received, key=len)]
    arrivals = zip(*(_arrivals(messages, frames) for messages in received), strict=True)
    return {min(times): times for times in arrivals}


def _by_tmux(tapes: list[Tape]) -> _Frames:
    """The last tape is a page that the host writes to just after tmux's pane. It tells one frame from the next.

    A client that has nothing before the next frame counts as served at once, so that any doubt favours tmux.
    """
    *clients, page = tapes
    written = [arrived for arrived, _ in _messages(page)]
    return {
        start: [
            max((at for at, _ in tape.chunks if start - _EARLY <= at < end - _EARLY), default=start) for tape in clients
        ]
        for start, end in pairwise([*written, inf])
    }


def _messages(tape: Tape) -> Iterator[tuple[float, bytes]]:
    """Each WebSocket text message, with when its last byte came. A read may hold several, or part of one."""
    data = b""
    for arrived, chunk in tape.chunks:
        data += chunk
        while len(data) >= 2:
            start = {126: 4, 127: 10}.get(data[1], 2)
            end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
            if len(data) < end:
                break
            if data[0] == _TEXT_MESSAGE:
                yield arrived, data[start:end]
            data = data[end:]


def _arrivals(messages: list[tuple[float, bytes]], frames: list[bytes]) -> list[float]:
    waiting: dict[bytes, list[float]] = {}
    for arrived, data in reversed(messages):
        waiting.setdefault(data, []).append(arrived)
    return [times.pop() if (times := waiting.get(frame)) else inf for frame in frames]


@asynccontextmanager
async def _tmux(rig: Rig, table: Hosted) -> AsyncIterator[list[Tape]]:
    """Its one pane watches the table over SSH, and its read-only clients mirror that."""
    tmux = ("tmux", "-S", rig.path(".socket"), "-f", "/dev/null")
    async with AsyncExitStack() as held:
        starting = on_terminal(*tmux, "set", "-g", "status", "off", ";", "new-session", table.viewer_command())
        await (await held.enter_async_context(starting))[0].until("MERIDIAN")
        held.callback(subprocess.run, [*tmux, "kill-server"], check=False)
        attaching = [on_terminal(*tmux, "attach", "-r", settle=0) for _ in range(TMUX_VIEWERS)]
        yield [(await held.enter_async_context(client))[0] for client in attaching]


async def _watched_bout(seats: list[Tape], crowd: list[Tape], frames_of: Callable[[list[Tape]], _Frames]) -> _Bout:
    async with recorded(crowd):
        painted = await _bout(seats)
        await asyncio.sleep(MOST_BEHIND + 0.5)
    frames = frames_of(crowd)
    lags = [arrived - written for written, times in frames.items() for arrived in times]
    lead = min(written for written in frames if written > min(painted)) - min(painted)
    return _Bout([*painted.values()], lead, lags)


async def _bare_sends(size: int) -> list[float]:
    """The lags of a program that does nothing but send a frame of that size to each viewer."""
    lags = []
    with ExitStack() as held:
        server, senders, crowd = held.enter_context(socket.create_server((LOOPBACK, 0))), [], []
        for _ in range(VIEWERS - MOST_WITH_MOTION):
            viewer = held.enter_context(socket.create_connection(server.getsockname()))
            crowd.append(held.enter_context(taped(viewer.fileno())))
            senders.append(held.enter_context(server.accept()[0]))
        frame, began = bytes(size), []
        async with recorded(crowd):
            for _ in range(ORDERS_A_BOUT):
                began.append(perf_counter())
                for sender in senders:
                    sender.send(frame)
                await asyncio.sleep(_SECONDS_AN_ORDER)
        for tape in crowd:
            lags += [arrived - max(each for each in began if each <= arrived) for arrived, _ in tape.chunks]
    return lags


def _row(what: str, lags: list[float], lead: float | None = None) -> list[str]:
    return [what, figure(lead) if lead else "", figure(median(lags)), figure(p95(lags))]


async def measure(rig: Rig) -> list[Target | Table]:
    alone, ours, theirs = [], [], []
    async with AsyncExitStack() as held:
        tables = [await held.enter_async_context(hosted(rig.campaign("new"), on_air=True)) for _ in range(3)]
        (empty, table, mirrored), seats = tables, {each: await seat_everyone(each, "off") for each in tables}
        for each in (table, mirrored):
            # The first to arrive always see dice tumble. They watch, and are not counted.
            for _ in range(MOST_WITH_MOTION):
                await each.watch()
            await new_bout(each, seats[each])
            await _bout(seats[each])
        clients = [*await held.enter_async_context(_tmux(rig, mirrored)), await mirrored.watch()]
        before = usage.memory(table.pid)
        crowd = [await table.watch() for _ in range(VIEWERS - MOST_WITH_MOTION)]
        for scenario in islice(cycle(SCENARIOS), _BOUTS):
            await asyncio.gather(*(new_bout(each, seats[each], scenario) for each in tables))
            await asyncio.sleep(_SECONDS_TO_REST)
            alone += (await _bout(seats[empty])).values()
            ours.append(await _watched_bout(seats[table], crowd, _by_websocket))
            size = round(median(len(frame) for _, frame in _messages(crowd[0])))
            theirs.append(await _watched_bout(seats[mirrored], clients, _by_tmux))
        memory = (usage.memory(table.pid) - before) / len(crowd)
    watched = median(delay for bout in ours for delay in bout.seats)
    (our_lead, our_lags), (their_lead, their_lags) = (
        (median(bout.lead for bout in bouts), [lag for bout in bouts for lag in bout.lags]) for bouts in (ours, theirs)
    )
    rows = [
        _row(f"{VIEWERS:,} viewers", our_lags, our_lead),
        _row(f"{TMUX_VIEWERS} on tmux", their_lags, their_lead),
        _row(f"{VIEWERS:,} bare sends of our usual frame", await _bare_sends(size)),
    ]
    delay, by_tmux = our_lead + p95(our_lags), their_lead + p95(their_lags)
    return [
        Target("Memory for each viewer", memory, "limit", 40_000, 1, "kB"),
        Target(f"{VIEWERS:,} viewers, p95 delay", delay, f"{TMUX_VIEWERS} on tmux", by_tmux, 1),
        Target("An order on all seats, with that crowd", watched, "with none", median(alone), 2),
        Table("The viewers' delay, in ms", ["Audience", "To the first write", "From there, median", "p95"], rows),
    ]
