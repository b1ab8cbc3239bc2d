"""The broadcast: it hears the viewer's seat, holds it back for the delay, and draws each moment once for everyone.

Every output is made from what the delay has let through, so none can run ahead of it. All calls belong to one loop.
"""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from math import inf
from pathlib import Path
from time import monotonic
from typing import Self

from bridge.bus import Bus, Update
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.log import Record
from bridge.model.scene import Poll
from bridge.model.seats import GM, VIEWER
from bridge.model.state import State
from bridge.model.text import harmless
from bridge.net.air.ballot_box import Voter, source_of
from bridge.net.air.channel import Channel, Encoding, Format, Picture, Sink
from bridge.net.air.delay import DelayLine, Held
from bridge.net.air.polling import Pollster
from bridge.net.air.viewer import Viewer, picture_for
from bridge.readouts import alert
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.masking import Mask
from bridge.ui.style.depth import Depth
from bridge.ui.style.themes import Colours, Theme
from bridge.ui.viewscreen.bulletin import Bulletin, bulletin
from bridge.ui.viewscreen.director import Director, Frame
from bridge.ui.viewscreen.moment import Moment, Showing, Voting
from bridge.ui.viewscreen.overlay import OVERLAY, draw_overlay
from bridge.ui.viewscreen.pages import Pager
from bridge.ui.viewscreen.screen import COMPACT, FULL, draw_stand_by, draw_viewscreen

MOST_VIEWERS = 2_000
MOST_DELAY = 600
# Rolling dice cost five frames a roll, so later arrivals see them landed.
MOST_WITH_MOTION = 32
_SIZES: dict[Picture, tuple[int, int]] = {"full": FULL, "compact": COMPACT, "overlay": OVERLAY, "too-small": (20, 4)}
_SECONDS_A_TURN = 0.015
_SECONDS_A_TALLY = 0.25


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
        self.voting = Voting()
        self._poll: Poll | None = None
        self._delayed, self._director = DelayLine(), Director()
        self._present: Moment | None = None
        self._masked: dict[Moment, Moment] = {}
        self._frame: Frame | None = None
        self._places: defaultdict[str, set[int]] = defaultdict(set)
        self._channels: dict[Format, Channel] = {}
        self._pictures: dict[tuple[Picture, float], Canvas | Bulletin] = {}
        self._pager = Pager()
        self._announcing: asyncio.TimerHandle | None = None
        self._changed = asyncio.Event()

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
        self._changed.set()

    def mask_again(self) -> None:
        """The host has learned a value that the picture may hold already."""
        self._masked.clear()
        self._pictures.clear()
        self._changed.set()

    @property
    def moment(self) -> Moment | None:
        """The table as it was one delay ago, which the picture may still be catching up with."""
        return self._present and self._with_mask(self._present)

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

    def subscribe(self, viewer: Viewer) -> Channel:
        form = viewer.format
        if form not in self._channels:
            self._channels[form] = Channel(form.encoding, self._picture(form), self._colours)
        self._channels[form].audience[viewer.catch_up] = None
        self._announce_soon()
        return self._channels[form]

    def unsubscribe(self, viewer: Viewer) -> None:
        channel = self._channels[viewer.format]
        channel.in_step.pop(viewer, None)
        del channel.audience[viewer.catch_up]
        if not channel.audience:
            del self._channels[viewer.format]
        self._announce_soon()

    def _free(self, source: str, place: int) -> None:
        self._places[source].remove(place)
        if not self._places[source]:
            del self._places[source]

    def _listen(self) -> None:
        def hand_over(update: Update) -> None:
            self._loop.call_soon_threadsafe(self._hear, update, self._bus.settled)

        with self._bus.locked():
            self._loop.call_soon_threadsafe(self._hear, self._ports[0].listen(hand_over), None)

    def _hear(self, update: Update, settled: tuple[State, Record] | None) -> None:
        # A change of company, table talk or a secret must not so much as flicker the picture.
        if self._task.done() or not self._delayed.is_news(update):
            return
        for entry in update.entries:
            if isinstance(entry.event, ev.LineStruck) and not entry.event.restores:
                self._delayed.strike(entry.event.line)
                self._director.strike(entry.event.line)
        due = monotonic() + self.delay
        self._delayed.hold(Held(due, update, self.pollster.follow(update, due), settled))
        self._release()
        self._changed.set()

    def _release(self) -> None:
        for held in self._delayed.release(monotonic()):
            self.pollster.show(held.update, held.poll)
            self._present = Moment(held.update.view, held.update.recent, held.update.entries)
            if not self._channels:
                # With nobody to see the moments, the first to come needs only the present.
                self._director, self._frame = Director(), None
            self._director.add(
                held.moments() if self._channels else [Moment(held.update.view, held.update.recent)], held.due
            )
            self._pictures.clear()
        if (in_sight := self.pollster.in_sight) != (self._poll, self.voting):
            self._poll, self.voting = in_sight
            self._pictures.clear()
        if not self._frame:
            self._direct()

    def _direct(self) -> None:
        now = monotonic()
        before, frame = self._frame, self._director.frame(now)
        if frame and (not before or frame.moment is not before.moment or now >= self._pager.turns):
            self._pager = Pager(frame.began, now)
            self._pictures.clear()
        self._frame = frame

    def _announce_soon(self) -> None:
        if not self._announcing and not self._task.done():
            self._announcing = self._loop.call_later(_SECONDS_A_TALLY, self._announce)

    def _announce(self) -> None:
        self._announcing = None
        self._bus.announce(viewers=self.viewers, tally=tuple(self.pollster.tally), poll_closes=self.pollster.closes)
        self._changed.set()

    async def _run(self) -> None:
        while True:
            self._changed.clear()
            self._release()
            self._direct()
            await self._send()
            has_motion = any(form.has_motion for form in self._channels)
            dues = self._delayed.due, self._director.due(has_motion=has_motion), self._pager.turns
            waits = [due - monotonic() for due in dues if due < inf]
            if left := self.pollster.seconds_left:
                waits.append(left % 1)
            elif self.voting.seconds:
                waits.append(0)
            elif self.voting.verdict:
                waits.append(self.pollster.result_seconds)
            alarm = self._loop.call_later(min(waits), self._changed.set) if waits else None
            await self._changed.wait()
            if alarm:
                alarm.cancel()

    async def _send(self) -> None:
        """The seats share this loop. A crowd of a thousand costs less than they do, so it may hold them up briefly."""
        turn_ends = monotonic() + _SECONDS_A_TURN
        for form, channel in sorted(self._channels.items(), key=lambda each: each[0].has_motion):
            if form.has_motion:
                await asyncio.sleep(0)
            if channel.show(self._picture(form), self._colours):
                for catch_up in list(channel.audience):
                    catch_up()
                    if monotonic() > turn_ends:
                        await asyncio.sleep(0)
                        turn_ends = monotonic() + _SECONDS_A_TURN

    @property
    def _colours(self) -> Colours:
        return self._theme.during(alert(self._frame.moment.view) if self._frame else "")

    def _with_mask(self, moment: Moment) -> Moment:
        if moment not in self._masked:
            wanted = self._present, self._frame and self._frame.moment
            self._masked = {each: masked for each, masked in self._masked.items() if each in wanted}
            self._masked[moment] = Moment(*self._mask().data((moment.view, moment.recent, moment.fresh)))
        return self._masked[moment]

    def _picture(self, form: Format) -> Canvas | Bulletin:
        is_moving = form.has_motion and form.picture != "story"
        key = picture, progress = form.picture, self._frame.progress if self._frame and is_moving else 1
        if key not in self._pictures:
            try:
                self._pictures[key] = self._draw(picture, progress, self._frame)
            except Exception as error:
                # One picture that cannot be drawn must not end the broadcast.
                self._loop.call_exception_handler({"message": "The viewscreen hit a fault", "exception": error})
                self._pictures[key] = self._draw(picture, progress, None)
        return self._pictures[key]

    def _draw(self, picture: Picture, progress: float, frame: Frame | None) -> Canvas | Bulletin:
        showing = None
        if frame:
            # A poll does not wait its turn, since its clock is running.
            poll = self._poll and self._mask().data(self._poll)
            showing = Showing(self._with_mask(frame.moment), progress, self._pager, poll, self.voting)
        if picture == "story":
            return bulletin(showing, frame.number if frame else 0)
        canvas = Canvas(*_SIZES[picture])
        if picture == "too-small":
            canvas.paragraph(canvas.area, "Enlarge this terminal to {}x{}, or press q to leave.".format(*COMPACT))
        elif showing:
            (draw_overlay if picture == "overlay" else draw_viewscreen)(canvas, showing)
        elif picture != "overlay":
            draw_stand_by(canvas)
        return canvas
