"""The live side of a poll: the votes and the clock. Only the final count reaches the campaign."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from bridge.bus import Bus, Port, Update
from bridge.model import events as ev
from bridge.model.commands import CountPoll
from bridge.model.errors import Refusal
from bridge.model.scene import Poll
from bridge.net.air.ballot_box import BallotBox, Voter
from bridge.ui.viewscreen.moment import Voting

# After a count is undone, there must be time to undo further before it is made again.
_SECONDS_TO_RECOUNT = 10
RESULT_SECONDS = 6


class PollState(NamedTuple):
    """Where votes go, and until when. It is held back for the delay with the picture that it belongs to."""

    box: BallotBox | None = None
    closes: float | None = None


class _Result(NamedTuple):
    """A poll that has ended, which stays in sight until that time or the next poll."""

    poll: Poll
    voting: Voting
    ends: float


class Pollster:
    """Viewers vote in the poll that they are shown, for as long as they are shown it open. The count waits for them."""

    def __init__(self, bus: Bus, port: Port, on_change: Callable[[], object], votes_file: Path | None) -> None:
        self._bus, self._port, self._on_change, self._file = bus, port, on_change, votes_file
        self._poll: Poll | None = None
        # It outlasts its poll, which an undo or a redo may bring back.
        self._box: BallotBox | None = None
        self._shown = PollState()
        self._shown_poll: Poll | None = None
        self._result: _Result | None = None
        self._timer: asyncio.Task[None] | None = None
        self.closes: float | None = None

    @property
    def tally(self) -> list[int]:
        """The votes so far in the campaign's poll, which the table sees with no delay."""
        return self._box.tally if self._box and self._poll else []

    def follow(self, update: Update, shown_at: float) -> PollState:
        """Takes the campaign's poll as it is now, which the viewers will see at that time."""
        before, poll, closes = self._poll, update.view.poll, self.closes
        if poll != before:
            self._poll = poll
            self.stop()
            if poll:
                is_asked = not before and any(isinstance(entry.event, ev.PollChanged) for entry in update.entries)
                box = self._box_for(poll, is_asked=is_asked)
                if poll.tally is None:
                    is_closed_early = before and before.tally is None and box.is_for(before) and not poll.seconds
                    if is_closed_early:
                        self.closes = min(shown_at, closes or monotonic())
                    else:
                        self.closes, box.is_counted = shown_at + (poll.seconds or _SECONDS_TO_RECOUNT), False
                    self._timer = asyncio.create_task(self._count_at(self.closes, poll, box))
            self._on_change()
        return PollState(self._box, self.closes) if poll else PollState()

    def show(self, update: Update, state: PollState) -> None:
        """Takes what the delay has let through."""
        changes = [entry.event for entry in update.entries if isinstance(entry.event, ev.PollChanged)]
        if update.view.poll:
            self._result = None
        elif changes and (poll := self._shown_poll):
            chosen = changes[-1].chosen
            voting = Voting(self.voting.tally, verdict=_verdict(poll, chosen), chosen=chosen)
            self._result = _Result(poll, voting, monotonic() + RESULT_SECONDS)
        self._shown, self._shown_poll = state, update.view.poll

    @property
    def result_seconds(self) -> float:
        return max(0, self._result.ends - monotonic()) if self._result else 0

    @property
    def in_sight(self) -> tuple[Poll | None, Voting]:
        """The poll that viewers are shown, or else the result of one that has just ended."""
        if self._result and self.result_seconds:
            return self._result.poll, self._result.voting
        return self._shown_poll, self.voting

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.closes = None

    @property
    def seconds_left(self) -> float:
        """How much longer viewers can vote in the poll that they are shown."""
        box, closes = self._shown
        return max(0, closes - monotonic()) if box and closes and not box.is_counted else 0

    @property
    def voting(self) -> Voting:
        """As the viewers see it."""
        tally = tuple(self._shown.box.tally) if self._shown.box else ()
        return Voting(tally, ceil(self.seconds_left) or None, in_chat=bool(self._bus.company.twitch))

    def vote(self, voter: Voter, typed: str) -> None:
        if not self._shown.box or not self.seconds_left:
            raise Refusal("No poll is taking votes.")
        self._shown.box.cast(voter, typed)
        self._on_change()

    def choice_of(self, voter: Voter) -> int:
        return self._shown.box.choice_of(voter) if self._shown.box else 0

    def _box_for(self, poll: Poll, *, is_asked: bool) -> BallotBox:
        if self._box and self._box.is_for(poll) and not is_asked:
            return self._box
        box = BallotBox(poll)
        if self._box:
            self._box.keep_in(None)
        if self._file and not is_asked:
            box.restore(self._file)
        box.keep_in(self._file)
        self._box = box
        return box

    async def _count_at(self, closes: float, poll: Poll, box: BallotBox) -> None:
        await asyncio.sleep(closes - monotonic())
        self.closes, box.is_counted = None, True
        self._on_change()
        await asyncio.to_thread(self._count, poll, tuple(box.tally))

    def _count(self, poll: Poll, tally: tuple[int, ...]) -> None:
        # The table may have vetoed it, or the campaign closed, in the meantime.
        with suppress(Refusal), self._bus.locked():
            if self._port.view.poll == poll:
                self._port.send(CountPoll(tally))


def _verdict(poll: Poll, chosen: int | None) -> str:
    if chosen is None:
        return "Called off" if poll.binding else "Vetoed"
    if not poll.binding:
        return f"Accepted: {chosen + 1}"
    return f"{'Chat' if poll.leaders else 'Autopilot'} picks {chosen + 1}"
