"""The live side of a poll: the votes and the clock. Only the final count reaches the campaign."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from math import ceil
from time import monotonic

from bridge.bus import Bus, Port
from bridge.model.commands import CountPoll
from bridge.model.errors import Refusal
from bridge.model.table import Poll
from bridge.ui.viewscreen.moment import Voting

MOST_VOTERS = 100_000
# After a count is undone, there must be time to undo further before it is made again.
_SECONDS_TO_RECOUNT = 10


def _identity(poll: Poll | None) -> Hashable:
    """An undo frees a poll's number for another."""
    return poll and (poll.number, poll.question, poll.options)


class Pollster:
    """Voting opens when the viewers are shown a poll, so a delay takes none of their time."""

    def __init__(self, bus: Bus, port: Port, delay: float, on_change: Callable[[], object]) -> None:
        self._bus, self._port, self._delay, self._on_change = bus, port, delay, on_change
        self._poll: Poll | None = None
        self._shown: Poll | None = None
        self._votes: dict[Hashable, int] = {}
        self._timer: asyncio.Task[None] | None = None
        self.tally: list[int] = []
        self.closes: float | None = None

    def follow(self, poll: Poll | None) -> None:
        """The campaign's poll as it is now."""
        if poll == self._poll:
            return
        before, self._poll = self._poll, poll
        is_same = _identity(poll) == _identity(before)
        if not is_same:
            self._votes, self.tally = {}, [0] * len(poll.options) if poll else []
        self.stop()
        if poll and poll.tally is None:
            is_closed_early = is_same and before and before.tally is None and not poll.seconds
            seconds = 0 if is_closed_early else self._delay + (poll.seconds or _SECONDS_TO_RECOUNT)
            self.closes = monotonic() + seconds
            self._timer = asyncio.create_task(self._count_after(seconds, poll))
        self._on_change()

    def show(self, poll: Poll | None) -> None:
        """The poll that the viewers see."""
        self._shown = poll

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self.closes = None

    @property
    def voting(self) -> Voting:
        if not self._shown or _identity(self._shown) != _identity(self._poll):
            return Voting()
        return Voting(tuple(self.tally), None if self.closes is None else max(0, ceil(self.closes - monotonic())))

    def vote(self, voter: Hashable, typed: str) -> None:
        """An option's number, which takes the place of that voter's earlier one."""
        if not self.voting.seconds:
            raise Refusal("No poll is taking votes.")
        if typed not in map(str, range(1, len(self.tally) + 1)):
            raise Refusal(f"Vote with a number from 1 to {len(self.tally)}.")
        if voter not in self._votes and len(self._votes) >= MOST_VOTERS:
            raise Refusal(f"This poll has reached its limit of {MOST_VOTERS:,} voters.")
        self.withdraw(voter)
        self._votes[voter] = choice = int(typed)
        self.tally[choice - 1] += 1
        self._on_change()

    def withdraw(self, voter: Hashable) -> None:
        if self.closes is not None and (choice := self._votes.pop(voter, 0)):
            self.tally[choice - 1] -= 1
            self._on_change()

    def choice_of(self, voter: Hashable) -> int:
        return self._votes.get(voter, 0)

    async def _count_after(self, seconds: float, poll: Poll) -> None:
        await asyncio.sleep(seconds)
        self.closes = None
        self._on_change()
        await asyncio.to_thread(self._count, poll, tuple(self.tally))

    def _count(self, poll: Poll, tally: tuple[int, ...]) -> None:
        # The table may have vetoed it, or the campaign closed, in the meantime.
        with suppress(Refusal), self._bus.turn():
            if self._port.view.poll == poll:
                self._port.send(CountPoll(tally))
