"""The director gives each moment its turn on the viewscreen. It is told the time, and reads no clock.

A moment stays for as long as it takes to read, unless that would start a later one more than `MOST_BEHIND` seconds
after its command. Then the moments share the time that there is. While that leaves them too short to read, they are
made fewer, by joining the parts of one deed and dropping the least important. A vital one is never dropped, and is seen
for one frame at least. The lines of a dropped moment still reach the log, and a narration that was cut short comes back
when nothing else is waiting.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import inf
from typing import NamedTuple

from bridge.model import events as ev
from bridge.ui.viewscreen.moment import FRAME_SECONDS, Loss, Moment, without_drills

MOST_BEHIND = 5.0
# The shortest share in which a headline and its dice can be taken in.
READABLE = 1.2


class Frame(NamedTuple):
    """`number` counts the moments that have been shown, and `progress` is 1 once this one's dice and shots land."""

    moment: Moment
    number: int
    began: float
    progress: float


class _Waiting(NamedTuple):
    moment: Moment
    latest: float


class _Unread(NamedTuple):
    """A narration that gave way after it had been on screen for `seconds`."""

    moment: Moment
    seconds: float


class Director:
    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []
        self._shown: Frame | None = None
        self._unread: _Unread | None = None
        self._ends = inf
        self._now = 0.0

    def add(self, moments: Sequence[Moment], now: float) -> None:
        """Queues the moments of one command, in order."""
        for moment in without_drills(moments):
            last = self._waiting[-1].moment if self._waiting else self._shown and self._shown.moment
            if last and moment.is_silent and last.is_followed_by(moment):
                self._amend_last(last.brought_up_to(moment))
                continue
            if undone := next((each.event for each in moment.fresh if isinstance(each.event, ev.Undone)), None):
                self._waiting = [each for each in self._waiting if each.moment.seq < undone.first]
            self._waiting.append(_Waiting(moment, now + MOST_BEHIND))
        self._now = now
        self._plan()

    def strike(self, seq: int) -> None:
        """Takes that record's line off the screen, and out of all that is to come."""
        kept = (each for each in self._waiting if each.moment.seq != seq or each is self._waiting[-1])
        self._waiting = [each._replace(moment=each.moment.without(seq)) for each in kept]
        if self._shown:
            self._shown = self._shown._replace(moment=self._shown.moment.without(seq))
        if self._unread and self._unread.moment.seq == seq:
            self._unread = None
        self._plan()

    def frame(self, now: float) -> Frame | None:
        """What to show now. It moves on by one moment at most, and never before that one's dice have landed."""
        self._now, shown = now, self._shown
        if self._waiting and (not shown or (shown.progress == 1 and now >= self._ends)):
            moment = self._waiting.pop(0).moment
            if moment.ends_narration:
                self._unread = None
            elif shown and now - shown.began < shown.moment.narration_seconds:
                self._unread = _Unread(shown.moment, now - shown.began)
            shown = self._shown = Frame(moment, shown.number + 1 if shown else 1, now, 0)
            self._plan()
        elif shown and self._unread and now >= self._ends and not self._waiting:
            moment = Moment(shown.moment.view, shown.moment.recent, self._unread.moment.fresh)
            # It is dated back, so that its pages go on from where they were.
            shown = self._shown = Frame(moment, shown.number + 1, now - self._unread.seconds, 1)
            self._unread = None
            self._plan()
        if shown and shown.progress < 1:
            is_hurried = self._ends - shown.began < READABLE
            self._shown = shown._replace(progress=1 if is_hurried else shown.moment.progress(now - shown.began))
            if self._shown.progress == 1:
                self._ends = max(self._ends, now + FRAME_SECONDS)
        return self._shown

    def due(self, *, has_motion: bool = True) -> float:
        """When to ask for the next frame."""
        if self._shown and self._shown.progress < 1:
            landing = self._shown.began + self._shown.moment.motion_seconds
            return self._now + FRAME_SECONDS if has_motion else min(landing, self._ends)
        return self._ends

    def _amend_last(self, moment: Moment) -> None:
        if self._waiting:
            self._waiting[-1] = self._waiting[-1]._replace(moment=moment)
        elif self._shown:
            self._shown = self._shown._replace(moment=moment)

    def _plan(self) -> None:
        """Settles when the moment on screen gives way. With nothing else to show, it stays."""
        if not (shown := self._shown) or not (self._waiting or self._unread):
            self._ends = inf
            return
        seconds, shares = shown.moment.seconds, _shares(shown.moment)
        while self._leave_one_out(max(self._now, shown.began + min(seconds, shares * READABLE))):
            pass
        share = min(self._seconds_a_share(shown.began, shares), default=inf)
        self._ends = shown.began + max(FRAME_SECONDS, min(seconds, shares * share))

    def _seconds_a_share(self, start: float, shares: float = 0) -> list[float]:
        """For each waiting moment, the longest share that keeps it on time, with so many shares before them all."""
        ahead = accumulate((_shares(each.moment) for each in self._waiting), initial=shares)
        return [
            (each.latest - start) / count if count else inf for each, count in zip(self._waiting, ahead, strict=False)
        ]

    def _leave_one_out(self, start: float) -> bool:
        """If some could not be read, takes out the one that is missed least. The last is the present, so it stays."""
        late = [place for place, share in enumerate(self._seconds_a_share(start)) if share < READABLE]
        moments = [each.moment for each in self._waiting[: max(late, default=0) + 1]]
        losses = [moment.loss_before(following) for moment, following in pairwise(moments)]
        if min(losses, default=Loss.VITAL) == Loss.VITAL:
            return False
        # Among equals, the oldest command gives way first, and keeps its opening longest.
        place = min(range(len(losses)), key=lambda place: (losses[place], moments[place].seq, -place))
        moment, latest = self._waiting.pop(place)
        if moment.leads_to(following := self._waiting[place].moment):
            self._waiting[place] = _Waiting(moment.joined_to(following), latest)
        elif moment.narration_seconds:
            self._unread = _Unread(moment, 0)
        return True


def _shares(moment: Moment) -> float:
    """A passage has no picture to tell half of it."""
    return 2 if moment.is_passage and moment.seconds > 2 * READABLE else 1
