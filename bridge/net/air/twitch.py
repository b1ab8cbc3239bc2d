"""Votes from a Twitch channel's chat, by Twitch's IRC over WebSocket. It only reads, and never touches the game."""

import asyncio
import os
import random
import re
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple, Self

from bridge.model.errors import Refusal
from bridge.net.air.ballot_box import Voter

if TYPE_CHECKING:
    from aiohttp import ClientWebSocketResponse

ADDRESS = "wss://irc-ws.chat.twitch.tv:443"
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0
SECONDS_TO_JOIN = 15.0
SECONDS_OF_SILENCE = 60.0
# A connection that has lasted this long starts the waits afresh.
SECONDS_TO_SETTLE = 30.0

_CHANNEL = re.compile(r"(?:(?:https?://)?(?:www\.)?twitch\.tv/|[#@])?(\w{1,25})/?", re.ASCII | re.IGNORECASE)
_LINE = re.compile(r"(?:@(\S*) )?(?::\S* )?(\S+) ?(.*)", re.ASCII | re.DOTALL)
_VOTE = re.compile(r"(!vote\s+)?([1-9])(?(1)(?:\s.*)?)", re.IGNORECASE | re.DOTALL)
# Twitch refuses a repeated message, so chat clients add one of these to it.
_INVISIBLE = re.compile("[\u034f\u200b-\u200d\u2060-\u206f\u2800\U000e0000-\U000e007f]")
_LOGIN_FAILURES = ("Login authentication failed", "Login unsuccessful", "Improperly formatted auth")


@dataclass(frozen=True)
class TwitchLogin:
    """With no token, chat is read anonymously. A token is that of the channel's own account."""

    channel: str
    token: str = field(default="", repr=False)

    @classmethod
    def parse(cls, channel: str, token: str = "") -> Self:
        """A refusal repeats neither, since a token may have been pasted in the wrong place."""
        if not (found := _CHANNEL.fullmatch(channel)):
            raise Refusal("A Twitch channel's name is up to 25 letters, digits and underscores.")
        token = (token or os.environ.get("BRIDGE_TWITCH_TOKEN", "")).strip().removeprefix("oauth:")
        if not re.fullmatch("[!-~]*", token):
            raise Refusal("The Twitch token has a space or a strange character in it: copy it again.")
        return cls(found[1].lower(), token)


class _Message(NamedTuple):
    tags: dict[str, str]
    command: str
    params: str

    @property
    def text(self) -> str:
        return self.params.partition(" :")[2]


class _DisconnectedError(Exception):
    """Its words are ours and never the server's, which could repeat the token."""


def _messages(frame: str) -> list[_Message]:
    """A frame may hold several lines. Only CR LF parts them, since a chat message can hold other line breaks."""
    lines = filter(None, map(_LINE.fullmatch, frame.split("\r\n")))
    return [_Message(dict(re.findall("([^;=]+)=([^;]*)", line[1] or "")), line[2], line[3]) for line in lines]


def _choice(message: _Message) -> str:
    """The number that a chat message votes for, or nothing."""
    tags, text = message.tags, _INVISIBLE.sub("", message.text).strip()
    # In a shared chat, the other channels' viewers are watching something else.
    if "source-room-id" in tags and tags["source-room-id"] != tags.get("room-id"):
        return ""
    # A reply begins with a mention, and a bare number in one answers that person.
    is_reply = "reply-parent-msg-id" in tags
    found = _VOTE.fullmatch(re.sub(r"^@\S+\s+", "", text) if is_reply else text)
    return found[2] if found and (found[1] or not is_reply) else ""


class TwitchChat:
    """`tell` is given a few words whenever the state of the connection changes."""

    def __init__(self, login: TwitchLogin, vote: Callable[[Voter, str], None], tell: Callable[[str], None]) -> None:
        self._login, self._vote, self._tell = login, vote, tell
        self._address = os.environ.get("BRIDGE_TWITCH_ADDRESS", ADDRESS)
        self._is_token_refused = False

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[None]:
        self._tell(f"connecting to #{self._login.channel}")
        task = asyncio.create_task(self._stay_connected())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def _stay_connected(self) -> None:
        # A table with no chat and no pages need not wait for this to load.
        from aiohttp import ClientError, ClientSession, ClientTimeout

        wait = 0.0
        async with ClientSession(timeout=ClientTimeout(total=SECONDS_TO_JOIN)) as session:
            while True:
                began = monotonic()
                try:
                    async with session.ws_connect(self._address) as socket:
                        await self._read(socket)
                except _DisconnectedError as error:
                    cause = str(error)
                except (ClientError, OSError):
                    cause = "cannot be reached"
                wait = 0 if monotonic() - began > SECONDS_TO_SETTLE else min(LONGEST_WAIT, max(FIRST_WAIT, 2 * wait))
                self._tell(f"{cause}, trying again in {wait:.0f} s" if wait else f"{cause}, trying again")
                await asyncio.sleep(wait)

    async def _read(self, socket: "ClientWebSocketResponse") -> None:
        channel, token = self._login.channel, "" if self._is_token_refused else self._login.token
        # Twitch lets a name of this form read with no password.
        login = (
            (f"PASS oauth:{token}", f"NICK {channel}")
            if token
            else (f"NICK justinfan{random.randrange(10**4, 10**5)}",)
        )
        for line in ("CAP REQ :twitch.tv/tags twitch.tv/commands", *login):
            await socket.send_str(f"{line}\r\n")
        try:
            async with asyncio.timeout(SECONDS_TO_JOIN) as joining:
                while True:
                    for message in _messages(await _receive(socket)):
                        if message.command == "ROOMSTATE" and joining.when():
                            joining.reschedule(None)
                            refused = ", anonymously: the token was refused" if self._is_token_refused else ""
                            self._tell(f"connected to #{channel}{refused}")
                        elif reply := self._take(message):
                            await socket.send_str(f"{reply}\r\n")
                    # A flood of chat must not hold up the table, which shares this loop.
                    await asyncio.sleep(0)
        except TimeoutError:
            raise _DisconnectedError(f"no answer from #{channel} (is that its name?)") from None

    def _take(self, message: _Message) -> str:
        """Returns the line to answer it with, if any."""
        match message.command:
            case "001":
                return f"JOIN #{self._login.channel}"
            case "PING":
                return f"PONG {message.params}"
            case "RECONNECT":
                raise _DisconnectedError("asked to reconnect")
            case "NOTICE" if message.text in _LOGIN_FAILURES:
                self._is_token_refused = bool(self._login.token)
                raise _DisconnectedError("the login was refused")
            case "NOTICE" if message.tags.get("msg-id") == "msg_channel_suspended":
                raise _DisconnectedError("that channel is suspended or closed")
            case "PRIVMSG" if (account := message.tags.get("user-id")) and (choice := _choice(message)):
                # Chat is full of numbers when no poll is open.
                with suppress(Refusal):
                    self._vote(Voter(f"twitch {account}"), choice)
        return ""


async def _receive(socket: "ClientWebSocketResponse") -> str:
    """A dead connection looks like a quiet chat, until it leaves a PING unanswered."""
    for _ in range(2):
        try:
            async with asyncio.timeout(SECONDS_OF_SILENCE):
                frame = await socket.receive()
        except TimeoutError:
            await socket.send_str("PING :tmi.twitch.tv\r\n")
        else:
            if isinstance(frame.data, str):
                return frame.data
            break
    raise _DisconnectedError("the connection was lost")
