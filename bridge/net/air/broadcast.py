"""The broadcast: it hears the viewer's seat, holds each moment back for the delay, and draws it once for everyone.

Every output, the pages' too, is made from `moment`, so none can run ahead of the delay. All calls belong to one loop.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Self

from msgspec.structs import replace

from bridge.bus import Bus, Update
from bridge.campaign.replay import is_for_audience
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.log import Entry
from bridge.model.seats import GM, VIEWER
from bridge.model.text import harmless
from bridge.net.air.ballot_box import Voter, source_of
from bridge.net.air.channel import Channel, Encoding, Format, Picture, Sink
from bridge.net.air.polling import PollState, Pollster
from bridge.net.air.viewer import Viewer, picture_for
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.masking import Mask
from bridge.ui.style.depth import Depth
from bridge.ui.style.themes import Colours, Theme
from bridge.ui.viewscreen.moment import FRAME_SECONDS, Moment, Voting
from bridge.ui.viewscreen.overlay import OVERLAY, draw_overlay
from bridge.ui.viewscreen.screen import COMPACT, FULL, draw_stand_by, draw_viewscreen

MOST_VIEWERS = 2_000
MOST_DELAY = 600
# Rolling dice cost ten frames an order, so later arrivals see them landed.
MOST_WITH_MOTION = 32
_SIZES: dict[Picture, tuple[int, int]] = {"full": FULL, "compact": COMPACT, "overlay": OVERLAY, "too-small": (20, 4)}
_SECONDS_A_TURN = 0.015
_SECONDS_A_TALLY = 0.25


def _for_audience(entries: tuple[Entry, ...]) -> list[Entry]:
    return [entry for entry in entries if is_for_audience(entry.event)]


def _is_news(update: Update, before: Update) -> bool:
    has_same_log = _for_audience(update.recent) == _for_audience(before.recent)
    return bool(_for_audience(update.entries)) or update.view != before.view or not has_same_log


class Broadcast:
    """It is on air inside `async with`."""

    pollster: Pollster

    def __init__(
        self,
        bus: Bus,
        theme: Theme,
        delay: float = 0,
        *,
        mask: Callable[[], Mask] = Mask,
        votes_file: Path | None = None,
    ) -> None:
        if not 0 <= delay <= MOST_DELAY:
            raise Refusal(f"The delay is from 0 to {MOST_DELAY} seconds.")
        self._bus, self._theme, self._mask, self._votes_file = bus, theme, mask, votes_file
        self._loop = asyncio.get_running_loop()
        self.delay = delay
        self.moment: Moment | None = None
        """What the audience sees, which is nothing until the first delay has passed."""
        self.voting = Voting()
        self._heard: Update | None = None
        self._held: deque[tuple[float, Update, PollState]] = deque()
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        self._channels: dict[Format, Channel] = {}
        self._canvases: dict[tuple[Picture, float], Canvas] = {}
        self._shown_at = 0.0
        self._announcing: asyncio.TimerHandle | None = None
        self._stirred = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._ports = await asyncio.to_thread(lambda: (self._bus.connect(VIEWER), self._bus.connect(GM)))
        self.pollster = Pollster(self._bus, self._ports[1], self._announce_soon, self._votes_file)
        self._task = asyncio.create_task(self._run())
        await asyncio.to_thread(self._listen)
        return self

    async def __aexit__(self, *_: object) -> None:
        self._task.cancel()
        self.pollster.stop()
        await asyncio.wait([self._task])
        if self._announcing:
            self._announcing.cancel()
        for port in self._ports:
            port.close()
        self._bus.announce(viewers=0, tally=(), poll_closes=None)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._stirred.set()

    def mask_again(self) -> None:
        """The host has learned a value that the picture may hold already."""
        if moment := self.moment:
            self.moment = Moment(*self._mask().data((moment.view, moment.recent, moment.board.fresh)))
            self._canvases.clear()
            self._stirred.set()

    @property
    def viewers(self) -> int:
        return sum(len(channel.audience) for channel in self._channels.values())

    def attach(self, sink: Sink, size: tuple[int, int], depth: Depth, address: str = "") -> Viewer:
        """A terminal, which is sent the whole picture at once."""
        return self.admit(sink, picture_for(*size), depth, address)

    def admit(self, sink: Sink, picture: Picture, encoding: Encoding, address: str = "", name: str = "") -> Viewer:
        """With no `name`, it votes in the first free place at its address, so that coming back finds the same vote."""
        if self.viewers >= MOST_VIEWERS:
            raise Refusal(f"This broadcast is full, with {MOST_VIEWERS:,} viewers: try again later.")
        moving = sum(len(channel.audience) for form, channel in self._channels.items() if form.has_motion)
        form, source = Format(picture, encoding, moving < MOST_WITH_MOTION), source_of(address)
        if name:
            viewer = Viewer(self, sink, form, Voter(f"page {name}", source))
        else:
            place = next(place for place in count() if place not in self._places[source])
            self._places[source].add(place)
            viewer = Viewer(
                self, sink, form, Voter(f"place {source} {place}", source), lambda: self._free(source, place)
            )
        viewer.catch_up()
        return viewer

    def vote(self, voter: str, choice: str) -> str:
        """For a chat bot, which speaks for many voters."""
        if not 0 < len(voter) <= NAME_CHARACTERS:
            raise Refusal(f"A voter's name is from 1 to {NAME_CHARACTERS} characters.")
        self.pollster.vote(Voter(f"chat {harmless(voter).casefold()}"), choice)
        return f"{harmless(voter)} votes {choice}."

    def tune(self, viewer: Viewer) -> Channel:
        form = viewer.format
        if form not in self._channels:
            self._channels[form] = Channel(form.encoding, self._canvas(form), self._colours)
        self._channels[form].audience[viewer.catch_up] = None
        self._announce_soon()
        return self._channels[form]

    def untune(self, viewer: Viewer) -> None:
        audience = self._channels[viewer.format].audience
        del audience[viewer.catch_up]
        if not audience:
            del self._channels[viewer.format]
        self._announce_soon()

    def _free(self, source: str, place: int) -> None:
        self._places[source].remove(place)
        if not self._places[source]:
            del self._places[source]

    def _listen(self) -> None:
        def hand_over(update: Update) -> None:
            self._loop.call_soon_threadsafe(self._hear, update)

        with self._bus.turn():
            hand_over(self._ports[0].listen(hand_over))

    def _hear(self, update: Update) -> None:
        for entry in update.entries:
            if isinstance(entry.event, ev.LineStruck) and not entry.event.restores:
                self._keep_off_air(entry.event.line)
        # A change of company, table talk or a secret must not so much as flicker the picture.
        if self._task.done() or (self._heard and not _is_news(update, self._heard)):
            return
        self._heard, due = update, monotonic() + self.delay
        self._held.append((due, update, self.pollster.follow(update, due)))
        self._release()
        self._stirred.set()

    def _keep_off_air(self, seq: int) -> None:
        """A line that is struck within the delay is never shown."""

        def without(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
            return tuple(entry for entry in entries if entry.seq != seq)

        self._held = deque(
            (due, replace(update, entries=without(update.entries), recent=without(update.recent)), poll)
            for due, update, poll in self._held
        )

    def _release(self) -> None:
        due = None
        while self._held and self._held[0][0] <= monotonic():
            _, due, poll = self._held.popleft()
            self.pollster.show(poll)
        if due:
            self.moment = Moment(*self._mask().data((due.view, due.recent, due.entries)))
            self._shown_at = monotonic()
            self._canvases.clear()
        if self.pollster.voting != self.voting:
            self.voting = self.pollster.voting
            self._canvases.clear()

    def _announce_soon(self) -> None:
        if not self._announcing and not self._task.done():
            self._announcing = self._loop.call_later(_SECONDS_A_TALLY, self._announce)

    def _announce(self) -> None:
        self._announcing = None
        self._bus.announce(viewers=self.viewers, tally=tuple(self.pollster.tally), poll_closes=self.pollster.closes)
        self._stirred.set()

    async def _run(self) -> None:
        while True:
            self._stirred.clear()
            self._release()
            was_moving = self._progress < 1 and any(form.has_motion for form in self._channels)
            await self._send()
            waits = [self._held[0][0] - monotonic()] if self._held else []
            waits += [FRAME_SECONDS] if was_moving else []
            if left := self.pollster.seconds_left:
                waits.append(left % 1)
            elif self.voting.seconds:
                waits.append(0)
            alarm = self._loop.call_later(min(waits), self._stirred.set) if waits else None
            await self._stirred.wait()
            if alarm:
                alarm.cancel()

    async def _send(self) -> None:
        """The seats share this loop. A crowd of a thousand costs less than they do, so it may hold them up briefly."""
        turn_ends = monotonic() + _SECONDS_A_TURN
        for form, channel in sorted(self._channels.items(), key=lambda each: each[0].has_motion):
            if form.has_motion:
                await asyncio.sleep(0)
            if channel.show(self._canvas(form), self._colours):
                for catch_up in list(channel.audience):
                    catch_up()
                    if monotonic() > turn_ends:
                        await asyncio.sleep(0)
                        turn_ends = monotonic() + _SECONDS_A_TURN

    @property
    def _progress(self) -> float:
        return self.moment.progress(int((monotonic() - self._shown_at) / FRAME_SECONDS)) if self.moment else 1

    @property
    def _colours(self) -> Colours:
        return self._theme.during(self.moment.board.alert if self.moment else "")

    def _canvas(self, form: Format) -> Canvas:
        key = picture, progress = form.picture, self._progress if form.has_motion else 1
        if key not in self._canvases:
            try:
                self._canvases[key] = self._draw(picture, progress, self.moment)
            except Exception as error:
                # One picture that cannot be drawn must not end the broadcast.
                self._loop.call_exception_handler({"message": "The viewscreen hit a fault", "exception": error})
                self._canvases[key] = self._draw(picture, progress, None)
        return self._canvases[key]

    def _draw(self, picture: Picture, progress: float, moment: Moment | None) -> Canvas:
        canvas = Canvas(*_SIZES[picture])
        if picture == "too-small":
            canvas.paragraph(canvas.area, "Enlarge this terminal to {}x{}, or press q to leave.".format(*COMPACT))
        elif moment:
            (draw_overlay if picture == "overlay" else draw_viewscreen)(canvas, moment, progress, self.voting)
        elif picture != "overlay":
            draw_stand_by(canvas)
        return canvas
