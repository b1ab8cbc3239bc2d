"""The web pages: the viewscreen, the overlay and the state as JSON. They are open to whoever can reach the port."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from ipaddress import ip_address
from itertools import starmap
from socket import SO_SNDBUF, SOL_SOCKET

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.abc import AbstractStreamWriter

from bridge.model.errors import Refusal, did_you_mean
from bridge.model.limits import NAME_CHARACTERS
from bridge.net.air.broadcast import Broadcast
from bridge.net.air.channel import Picture
from bridge.net.air.viewer import Viewer
from bridge.story.status import as_data
from bridge.ui.viewscreen.overlay import PARTS

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

_PAGES = files("bridge.net.air").joinpath("pages")
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    # OBS adds a source's custom CSS as an inline style.
    "Content-Security-Policy": "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_PICTURES: tuple[Picture, ...] = ("full", "compact", "overlay", "story")
_SECONDS_A_PING = 30
_SECONDS_TO_CLOSE = 1
_LONGEST_MESSAGE = 64
_BACKLOG = 1024
# The system would otherwise queue megabytes of old frames for a slow viewer, before any was skipped.
_SEND_BUFFER = 32 * 1024


class _Socket:
    """A sink that is stalled while the system has not taken all that it was sent."""

    def __init__(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, writer: AbstractStreamWriter
    ) -> None:
        self._socket, self._transport, self._writer = socket, transport, writer
        transport.set_write_buffer_limits(0)
        self.write = transport.write
        self._draining: asyncio.Task[None] | None = None
        self.viewer: Viewer | None = None

    @property
    def is_stalled(self) -> bool:
        if not self._draining and self._transport.get_write_buffer_size():
            self._draining = asyncio.create_task(self._drain())
        return bool(self._draining) or self._socket.closed or self._transport.is_closing()

    async def _drain(self) -> None:
        with suppress(ConnectionError):
            await self._writer.drain()
            self._draining = None
            if self.viewer:
                self.viewer.catch_up()


class _Pages:
    def __init__(self, broadcast: Broadcast) -> None:
        self._broadcast = broadcast
        self._transports: set[asyncio.Transport] = set()
        self._state: tuple[object, bytes] = (None, b"")
        self._key = secrets.token_hex(16)
        self._overlay_page = _file("overlay.html")
        self.app = web.Application()
        handlers = {
            f"/{each.name}": _file(each.name) for each in _PAGES.iterdir() if each.name.endswith((".css", ".js"))
        }
        handlers["/"] = _file("viewscreen.html")
        handlers |= {"/overlay": self._overlay, "/parts.js": _parts, "/state.json": self._json, "/key": self._give_key}
        self.app.add_routes([*starmap(web.get, handlers.items()), web.get("/feed/{picture}", self._feed)])
        self.app.on_shutdown.append(self._drop_viewers)

    async def _drop_viewers(self, app: web.Application) -> None:
        # A stalled viewer would never take a polite farewell.
        for transport in list(self._transports):
            transport.abort()

    async def _overlay(self, request: web.Request) -> web.StreamResponse:
        for part in filter(None, request.query.get("parts", "").split(",")):
            if part not in PARTS:
                hint = did_you_mean(part[:NAME_CHARACTERS], PARTS)
                raise web.HTTPBadRequest(text=f"The overlay's parts are {', '.join(PARTS)}.{hint}", headers=_HEADERS)
        return await self._overlay_page(request)

    async def _give_key(self, request: web.Request) -> web.Response:
        """A browser lets no other origin read this, so it marks our own pages even where a proxy rewrites Host."""
        return web.Response(text=self._key, headers=_HEADERS)

    async def _json(self, request: web.Request) -> web.Response:
        key = moment, voting = self._broadcast.moment, self._broadcast.pollster.voting
        if key != self._state[0]:
            state = {
                "delay": self._broadcast.delay,
                "view": moment and as_data(moment.view),
                "focus": moment and moment.focus,
                "alert": moment and moment.board.alert,
                "log": [line._asdict() for line in moment.log()] if moment else [],
                "rolls": [beat.roll for beat in moment.board.beats] if moment else [],
                "voting": {"tally": voting.tally, "seconds": voting.seconds, "in_chat": voting.in_chat},
            }
            self._state = key, msgspec.json.encode(state)
        # A streamer's own widget is a page from another origin.
        headers = {**_HEADERS, "Access-Control-Allow-Origin": "*"}
        return web.Response(body=self._state[1], content_type="application/json", headers=headers)

    async def _feed(self, request: web.Request) -> web.StreamResponse:
        picture = next((each for each in _PICTURES if each == request.match_info["picture"]), None)
        if not picture or not (transport := request.transport):
            raise web.HTTPNotFound
        # Compression would cost memory for each viewer, and the same bytes could not go to all.
        socket = web.WebSocketResponse(
            compress=False,
            heartbeat=_SECONDS_A_PING,
            max_msg_size=_LONGEST_MESSAGE,
            timeout=_SECONDS_TO_CLOSE,
        )
        transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_SNDBUF, _SEND_BUFFER)
        sink = _Socket(socket, transport, await socket.prepare(request))
        name = request.query.get("voter", "")[:NAME_CHARACTERS]
        try:
            sink.viewer = viewer = self._broadcast.admit(sink, picture, "page", _address_of(request), name)
        except Refusal as refusal:
            await socket.close(code=WSCloseCode.TRY_AGAIN_LATER, message=str(refusal).encode())
            return socket
        is_our_origin = request.headers.get("Origin", "").partition("://")[2].lower() == request.host.lower()
        self._transports.add(transport)
        try:
            async for message in socket:
                if message.type == WSMsgType.TEXT:
                    choice, _, key = message.data.partition(" ")
                    if is_our_origin or secrets.compare_digest(key.encode(), self._key.encode()):
                        viewer.press(choice)
                    else:
                        viewer.tell("Only the broadcast's own pages can vote.")
        finally:
            self._transports.discard(transport)
            viewer.leave()
        return socket


@asynccontextmanager
async def web_pages(broadcast: Broadcast, host: str, port: int) -> AsyncIterator[int]:
    """Serves them, and gives the port that was bound. Raises OSError if it cannot be."""
    runner = web.AppRunner(_Pages(broadcast).app, access_log=None, shutdown_timeout=_SECONDS_TO_CLOSE)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port, backlog=_BACKLOG).start()
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


def _address_of(request: web.Request) -> str:
    """A proxy on this machine or its network adds the viewer's address to the header, after any that they sent."""
    peer = request.remote or ""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).rpartition(",")[2].strip()
    return forwarded if forwarded and peer and not ip_address(peer).is_global else peer


def _file(name: str) -> _Handler:
    body, content_type = _PAGES.joinpath(name).read_bytes(), _TYPES[name.rpartition(".")[2]]

    async def handler(request: web.Request) -> web.Response:
        return web.Response(body=body, content_type=content_type, charset="utf-8", headers=_HEADERS)

    return handler


async def _parts(request: web.Request) -> web.Response:
    """Where the overlay's page finds each part."""
    body = b"export const PARTS = %s;" % msgspec.json.encode(PARTS)
    return web.Response(body=body, content_type="text/javascript", headers=_HEADERS)
