"""A campaign's log cut into steps, each with what a viewer saw at that point. Orders that were undone are left out."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path
from typing import NamedTuple, Self

from bridge.campaign.logbook import Logbook
from bridge.campaign.store import Store
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.folds import evolve
from bridge.model.log import Entry
from bridge.model.seats import VIEWER
from bridge.model.state import State, View
from bridge.story import is_for_audience, tell
from bridge.views import may_see, view_for

__all__ = ["Recording", "ReplayChapter", "is_for_audience"]

# One command can hold a whole fight, so a step also begins at each of these.
_OPENERS = (ev.OrderGiven, ev.Drilled, ev.TimePassed)
_RECENT_STEPS = 12


class ReplayStep(NamedTuple):
    """The entries are numbered by their step."""

    state: State
    entries: tuple[Entry, ...]


class ReplayChapter(NamedTuple):
    """An encounter or a scene, and the step at which it opens."""

    start: int
    title: str
    is_encounter: bool


class Recording:
    def __init__(self, steps: list[ReplayStep]) -> None:
        self._steps = steps
        self.chapters = [
            ReplayChapter(place, entry.event.title, isinstance(entry.event, ev.Briefed))
            for place, step in enumerate(steps)
            for entry in step.entries
            if isinstance(entry.event, ev.Briefed | ev.SceneOpened)
        ]

    @classmethod
    def read(cls, path: Path) -> Self:
        """Takes no lock, so a campaign that is being played can be replayed."""
        with closing(Store.open(path)) as store:
            kept = Logbook(store).kept()
            return cls(_steps(chain.from_iterable(_cut(record.events) for record in kept)))

    def __len__(self) -> int:
        return len(self._steps)

    def encounter(self, number: int) -> "Recording":
        """One encounter alone. They count from 1, or back from -1."""
        fights = [chapter for chapter in self.chapters if chapter.is_encounter]
        if not 1 <= abs(number) <= len(fights):
            listed = "; ".join(f"{place}: {fight.title}" for place, fight in list(enumerate(fights, 1))[-20:])
            raise Refusal(
                f"Choose an encounter by its number ({listed})." if fights else "It has had no encounter yet."
            )
        start = fights[number - (number > 0)].start
        ends = (place + 1 for place in range(start, len(self)) if not self._steps[place].state.fighting)
        return Recording(self._steps[start : next(ends, len(self))])

    def at(self, place: int) -> tuple[View, list[Entry], tuple[Entry, ...]]:
        """The view after a step, the entries that led up to it, and the step's own."""
        step, recent = self._steps[place], self._steps[max(0, place + 1 - _RECENT_STEPS) : place + 1]
        return view_for(step.state, VIEWER), [entry for each in recent for entry in each.entries], step.entries

    def chapter_from(self, place: int, direction: int) -> int:
        """Where the next chapter opens, or the one before; or else the end, or the start."""
        starts = [0, *(chapter.start for chapter in self.chapters), len(self) - 1]
        found = bisect_right(starts, place) if direction > 0 else bisect_right(starts, place - 1) - 1
        return starts[max(0, min(found, len(starts) - 1))]


def _cut(events: tuple[ev.Event, ...]) -> Iterator[tuple[ev.Event, ...]]:
    cuts = [place for place, event in enumerate(events) if place and isinstance(event, _OPENERS)]
    for start, end in zip([0, *cuts], [*cuts, len(events)], strict=True):
        yield events[start:end]


def _steps(pieces: Iterable[tuple[ev.Event, ...]]) -> list[ReplayStep]:
    """A piece with nothing to tell makes no step, so that not even a pause marks a secret."""
    steps: list[ReplayStep] = []
    state = State()
    for events in pieces:
        for event in events:
            state = evolve(state, event)
        seen = [event for event in events if may_see(event, VIEWER) and is_for_audience(event)]
        if not steps or any(tell(event, state) for event in seen):
            steps.append(ReplayStep(state, tuple(Entry(len(steps), event) for event in seen)))
        else:
            steps[-1] = steps[-1]._replace(state=state)
    return steps
