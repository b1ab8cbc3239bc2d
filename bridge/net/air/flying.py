"""Chat flies the ship: each of the crew's decisions goes to a binding poll, whose winner is carried out.

The switch is the company's `chat_seconds`. All else is read from the campaign, so a host that restarts carries on
with the poll that is open.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from time import monotonic

from bridge.bus import Bus, Listener, Update
from bridge.campaign.ballots import Question, next_question
from bridge.model.commands import Auto, Command, OpenPoll, SettlePoll
from bridge.model.errors import Refusal
from bridge.model.seats import SOLO, VIEWER
from bridge.model.state import View
from bridge.net.air.delay import Held
from bridge.net.air.polling import PollState
from bridge.ui.viewscreen.director import MOST_BEHIND
from bridge.ui.viewscreen.moment import without_drills

# Viewers see what came of one decision before the next, and a vote that lags does not fall into the next poll.
SECONDS_BETWEEN = 4.0
# A pause is at most this many times that.
_LONGEST_PAUSES = 5
# After someone at the table has decided for the crew, chat waits until they have left off for this long.
SECONDS_FOR_THE_TABLE = 30.0


class _ChatPilot:
    """It decides from the viewers' own view, so that no option can hold a secret, and acts as the `solo` seat."""

    def __init__(self, bus: Bus, listener: Listener) -> None:
        self._bus = bus
        self._audience, self._crew = bus.connect(VIEWER, listener), bus.connect(SOLO)
        self._view: View | None = None
        self._question: Question | None = None
        self._resumes = 0.0
        # A vote may be left from when the campaign was last hosted.
        self._was_on = True

    def close(self) -> None:
        self._audience.close()
        self._crew.close()

    def step(self) -> float | None:
        """Does what is due. Returns the seconds until more may be, or None if that waits for a change."""
        with self._bus.locked():
            seconds, poll = self._bus.company.chat_seconds, self._audience.view.poll
            was_on, self._was_on = self._was_on, bool(seconds)
            if not seconds:
                self._view, self._question, self._resumes = None, None, 0
                if was_on and poll and poll.binding:
                    self._crew.send(SettlePoll(None))
                return None
            if self._catch_up():
                self._resumes = monotonic() + SECONDS_FOR_THE_TABLE
            if poll and (not poll.binding or poll.tally is None):
                return None
            if monotonic() < self._resumes:
                return self._resumes - monotonic()
            if command := self._next(seconds):
                self._give(command)
                self._catch_up()
                self._resumes = monotonic() + self._pause()
            return None

    def _pause(self) -> float:
        """Long enough for the viewscreen to tell what the last command did, so that no poll is ahead of the story."""
        moments = without_drills(Held(0, self._audience.latest, PollState(), self._bus.settled).moments())
        seconds = [moment.seconds for moment in moments if not moment.is_silent]
        if seconds and self._question and len(self._question.options) > 1:
            # The last moment stays up during the vote.
            seconds[-1] = min(seconds[-1], SECONDS_BETWEEN / 2)
        telling = min(MOST_BEHIND, sum(seconds[:-1])) + sum(seconds[-1:])
        # A passage stays in sight under the moments after it.
        reading = sum(moment.seconds for moment in moments[:-1] if moment.is_passage and not moment.view.fighting)
        return min(max(SECONDS_BETWEEN, telling, reading), SECONDS_BETWEEN * _LONGEST_PAUSES)

    def _catch_up(self) -> bool:
        """Reads the latest view. Returns whether the decision in hand has been made, or its vote called off."""
        before, asked, self._view = self._view, self._question, self._audience.view
        if self._view is before:
            return False
        self._question = next_question(self._view)
        return bool(asked and before and (self._question != asked or (before.poll and not self._view.poll)))

    def _next(self, seconds: int) -> Command | None:
        question, poll = self._question, self._audience.view.poll
        if poll and (not question or poll.options != question.ballots):
            return SettlePoll(None)
        if not question:
            return None
        if poll:
            return question.settled(poll)
        best, *others = question.options.values()
        return OpenPoll(question.text, question.ballots, seconds, binding=True) if others else best

    def _give(self, command: Command) -> None:
        try:
            self._crew.send(command)
        except Refusal:
            # An order that looks legal against an unidentified ship may not be.
            if not self._audience.view.fighting:
                raise
            self._crew.send(Auto())


@asynccontextmanager
async def chat_flying(
    bus: Bus, seconds: int, report: Callable[[str], None], record_fault: Callable[[str], None]
) -> AsyncIterator[None]:
    """Within it, the switch works. It starts at `seconds`, and whatever goes wrong turns it off."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: Update) -> None:
        loop.call_soon_threadsafe(changed.set)

    async def fly() -> None:
        while True:
            changed.clear()
            wait = None
            try:
                wait = await asyncio.to_thread(pilot.step)
            except Refusal as refusal:
                bus.announce(chat_seconds=0)
                report(f"Chat has stopped flying the ship. {refusal}")
            except Exception:
                bus.announce(chat_seconds=0)
                record_fault("chat")
            with suppress(TimeoutError):
                async with asyncio.timeout(wait):
                    await changed.wait()

    with closing(await asyncio.to_thread(_ChatPilot, bus, wake)) as pilot:
        bus.announce(chat_seconds=seconds)
        task = asyncio.create_task(fly())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])
    bus.announce(chat_seconds=None)
