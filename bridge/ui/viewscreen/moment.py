"""One thing for the viewscreen to show, such as a roll, its effect or a speech, with the view as it then stood."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bridge import story
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.scene import Poll
from bridge.model.state import View
from bridge.story.cuts import OPENERS, cuts, is_roll, tone_of
from bridge.ui.state.beats import FRAMES_A_ROLL, Beat, gather
from bridge.ui.state.board import Board
from bridge.ui.viewscreen.pages import LETTERS_A_SECOND, Pager

Focus = Literal["tactical", "engineering", "training", "voyage", "scene"]

FRAME_SECONDS = 0.08
RECENT_ENTRIES = 100
_GLANCE, _DICE_SECONDS, _ENDING_SECONDS, _LONGEST = 0.8, 1.8, 6.0, 10.0
_LONGEST_ASIDE = 120
_ENDINGS = (ev.EncounterEnded, ev.MissionEnded, ev.TourClosed)
_VITAL = (*_ENDINGS, ev.Struck, ev.Breached, ev.Wounded, ev.StatusChanged, ev.OfficerChanged)
_ENGINE_ROOM_ORDERS = ("restore", "repair", "party", "route", "reroute", "power", "stabilise", "eject")
_CUES: dict[Focus, tuple[type[ev.Event], ...]] = {
    "tactical": (ev.Briefed, ev.OrderGiven, ev.EncounterEnded),
    "engineering": (ev.ProjectChanged, ev.ShipRevised, ev.PowerRouted, ev.PartiesChanged),
    "training": (ev.Drilled, ev.TrainingPaid, ev.PlanChanged),
    "voyage": (ev.TimePassed, ev.AssignmentChanged, ev.IncidentTold),
    "scene": (ev.SceneOpened, ev.SceneChanged, ev.Wounded),
}


class Loss(IntEnum):
    """What viewers lose if a moment has no turn of its own, from the least to the most."""

    PAUSE = 0
    ROUTINE = 1
    SUSPENSE = 2
    REMARK = 3
    NOTABLE = 4
    VITAL = 5


class Voting(NamedTuple):
    """A poll's live figures. `seconds` are those left, or None while no vote is being taken.

    `in_chat` is whether votes are being read from Twitch. A poll that has just ended has a `verdict`, and perhaps the
    place of the option that was `chosen`.
    """

    tally: tuple[int, ...] = ()
    seconds: int | None = None
    in_chat: bool = False
    verdict: str = ""
    chosen: int | None = None


class Moment:
    def __init__(self, view: View, recent: Sequence[Entry], fresh: Sequence[Entry] = ()) -> None:
        """`fresh` is what has just happened. With none, it shows the last thing in `recent`, at rest."""
        self.view = view
        self.recent = [entry for entry in recent if story.is_for_audience(entry.event)]
        self.fresh = [entry for entry in fresh if story.is_for_audience(entry.event)]

    @cached_property
    def board(self) -> Board:
        return Board(self.view, self.recent, self.fresh)

    @cached_property
    def own(self) -> list[Entry]:
        """The entries that it is about."""
        if not self.is_silent:
            return self.fresh
        for record in reversed(_records(self.recent)):
            piece = record[cuts([entry.event for entry in record], self.view)[-1] :]
            if self._is_worth_showing(piece):
                return piece
        return []

    @property
    def seq(self) -> int:
        return self.own[0].seq if self.own else 0

    @cached_property
    def is_silent(self) -> bool:
        """Whether it has nothing to tell, because only figures have changed."""
        return not self._is_worth_showing(self.fresh)

    @cached_property
    def told(self) -> list[tuple[ev.Event, story.LogLine]]:
        """Its own events with their lines of the log, leaving out the bookkeeping."""
        events = [entry.event for entry in self.own]
        chief = [each for each in events if tone_of(each, self.view)]
        chief = chief or [each for each in events if isinstance(each, ev.OrderGiven)]
        return [(event, line) for event in chief if (line := story.tell(event, self.view))]

    @property
    def is_passage(self) -> bool:
        """Words to be read by themselves: a speech, a narration, or a heading with its text."""
        return bool(self.told) and self.told[0][1].tone in ("voice", "heading")

    @cached_property
    def roll(self) -> Beat | None:
        """The roll that it shows, or shows the effect of."""
        if self.is_passage or self.effort:
            return self._interrupted.roll if self._interrupted else None
        beats = gather(self._action, None)
        if not beats:
            return None
        # A later roll, such as a repair at the round's end, is no part of the attack.
        shot = beats[-1].shot if beats[-1].roll.number == beats[0].roll.number else ""
        is_new = not self.is_silent
        has_effort = is_new and self.has(ev.EffortRolled)
        return replace(beats[-1], shot=shot, is_fresh=is_new and self.has(ev.Rolled), is_effort_fresh=has_effort)

    @cached_property
    def effort(self) -> ev.EffortRolled | None:
        """Challenge dice that were rolled by themselves."""
        if self.is_passage:
            return self._interrupted.effort if self._interrupted else None
        last = next((entry.event for entry in reversed(self._action) if is_roll(entry.event)), None)
        return last if isinstance(last, ev.EffortRolled) else None

    @cached_property
    def last_passage(self) -> "Moment | None":
        """The latest passage in the same command, such as the ending that this moment follows from.

        An event's text does not count, since it has the upper part of the picture.
        """
        for place, entry in reversed(list(enumerate(self.recent))):
            if entry.seq != self.seq or isinstance(entry.event, ev.Remarked | ev.IncidentTold):
                continue
            if tone_of(entry.event, self.view) in ("voice", "heading"):
                return Moment(self.view, self.recent[: place + 1])
        return None

    @cached_property
    def focus(self) -> Focus:
        return _focus(self.view, self.recent)

    @cached_property
    def seconds(self) -> float:
        """How long it takes to read."""
        if self.told and isinstance(self.told[-1][0], ev.Rolled):
            return _DICE_SECONDS
        letters = sum(len(line.text) + (len(line.detail) if self.is_passage else 0) for _, line in self.told)
        # A line of the log is skimmed, since the picture tells half of it.
        reading = letters / LETTERS_A_SECOND / (1 if self.is_passage else 2)
        return max(_ENDING_SECONDS if self.has(*_ENDINGS) else 0, min(_LONGEST, _GLANCE + reading))

    @property
    def narration_seconds(self) -> float:
        """How long it takes to read, if it is a long narration that nothing else keeps on screen, as a scene does."""
        is_narration = self.has(ev.Said) or (self.has(ev.Narrated) and self.view.fighting)
        if self.is_silent or self.focus == "scene" or not is_narration:
            return 0
        seconds = sum(len(line.text) for _, line in self.told) / LETTERS_A_SECOND
        return seconds if seconds > _LONGEST_ASIDE / LETTERS_A_SECOND else 0

    @property
    def ends_narration(self) -> bool:
        """Whether an earlier narration would be out of place after it."""
        return self.is_silent or self.has(ev.Undone, ev.Briefed, ev.SceneOpened, ev.IncidentTold, *_ENDINGS)

    @cached_property
    def motion_seconds(self) -> float:
        """How long its dice or its shot take to land."""
        moves = not self.is_silent and self.has(ev.Rolled, ev.EffortRolled, ev.Struck)
        return FRAMES_A_ROLL * FRAME_SECONDS if moves else 0

    def progress(self, seconds: float) -> float:
        return 1 if seconds >= self.motion_seconds else (int(seconds / FRAME_SECONDS) + 1) / (FRAMES_A_ROLL + 1)

    def loss_before(self, following: "Moment") -> Loss:
        if self.leads_to(following):
            return Loss.SUSPENSE if self._loss > Loss.ROUTINE and self.has(ev.Rolled) else Loss.PAUSE
        return self._loss

    def leads_to(self, following: "Moment") -> bool:
        """Whether both show one roll and its effects, under a headline that would hide nothing vital of either."""
        if not self.roll or self.is_passage or following.is_passage or self.seq != following.seq:
            return False
        is_same_roll = following.roll is not None and following.roll.roll == self.roll.roll
        return is_same_roll and (bool(self.roll.shot) or not (self.has(*_VITAL) or following.has(*_VITAL)))

    def joined_to(self, following: "Moment") -> "Moment":
        return Moment(following.view, following.recent, [*self.fresh, *following.fresh])

    def has(self, *kinds: type[ev.Event]) -> bool:
        return any(isinstance(entry.event, kinds) for entry in self.own)

    def is_followed_by(self, later: "Moment") -> bool:
        """Whether the later moment's log still holds this one. After an undo, it does not."""
        return bool(later.fresh) or any(entry.seq == self.seq for entry in later.recent)

    def brought_up_to(self, silent: "Moment") -> "Moment":
        """The same moment, with the newer figures of one that has nothing to tell."""
        recent = [*self.recent[-RECENT_ENTRIES:], *silent.fresh] if silent.fresh else silent.recent
        return Moment(silent.view, recent, self.fresh)

    def without(self, seq: int) -> "Moment":
        return Moment(self.view, *([entry for entry in each if entry.seq != seq] for each in (self.recent, self.fresh)))

    def log(self) -> list[story.LogLine]:
        told = (story.tell(entry.event, self.view) for entry in self.recent)
        return [line for line in told if line]

    def _is_worth_showing(self, entries: Sequence[Entry]) -> bool:
        return any(isinstance(entry.event, ev.OrderGiven) or tone_of(entry.event, self.view) for entry in entries)

    @cached_property
    def _loss(self) -> Loss:
        if self.has(*_VITAL) or (self.roll and self.roll.shot and self.has(ev.Rolled)):
            return Loss.VITAL
        if self.has(ev.Remarked):
            return Loss.REMARK
        is_ours = any(isinstance(each.event, ev.OrderGiven) and each.event.ship == self.view.ship for each in self.own)
        is_story = self.has(ev.GoalSettled, ev.ShipArrived) or (self.is_passage and not self.has(ev.RoundBegan))
        is_called = self.effort or (self.has(ev.Rolled) and not self.view.fighting)
        return Loss.NOTABLE if is_ours or is_story or is_called else Loss.ROUTINE

    @cached_property
    def _interrupted(self) -> "Moment | None":
        """What was on screen before a short line of speech, which leaves its dice there."""
        line = self.told[0][1]
        if line.tone != "voice" or len(line.text) > _LONGEST_ASIDE or self.own[0] not in self.recent:
            return None
        start = len(self.recent) - 1 - self.recent[::-1].index(self.own[0])
        return Moment(self.view, self.recent[:start])

    @cached_property
    def _action(self) -> list[Entry]:
        """The entries since its order was given, through any decisions that the order waited on."""
        found: list[Entry] = []
        awaited = 0
        for record in reversed(_records([entry for entry in self.recent if entry.seq <= self.seq])):
            # An answer that the viewers voted for comes after the end of their poll.
            events = [entry.event for entry in record if not isinstance(entry.event, ev.PollChanged)]
            if found and not any(_is_part_of(each, awaited) for each in events):
                continue
            starts = [place for place, entry in enumerate(record) if isinstance(entry.event, OPENERS)]
            found[:0] = record[max(starts, default=0) :]
            if starts or not events or not isinstance(events[0], ev.Answered):
                break
            awaited = events[0].call
        return found


class Showing(NamedTuple):
    """All that one picture is drawn from. The poll is the present one, which may be ahead of the moment."""

    moment: Moment
    progress: float
    pager: Pager
    poll: Poll | None = None
    voting: Voting = Voting()


def without_drills(moments: Sequence[Moment]) -> list[Moment]:
    """One command's moments, less the drills that a journey brings. The last is the present, so it stays."""
    kept = [each for each, then in pairwise(moments) if not (each.view.assignment and _is_drill(each, then))]
    return [*kept, *moments[-1:]]


def _is_drill(moment: Moment, following: Moment) -> bool:
    """A roll is known for a drill only by the event after it."""
    return moment.has(ev.Rolled) and any(isinstance(entry.event, ev.Drilled) for entry in following.fresh)


def _is_part_of(event: ev.Event, call: int) -> bool:
    """A table's rolls each have a call's number. A ship's order has 0, and what it asks is no business of viewers."""
    if isinstance(event, ev.Asked):
        return event.roll.call == call
    return event.call == call if isinstance(event, ev.Answered) else isinstance(event, ev.OrderGiven) and not call


def _records(entries: Sequence[Entry]) -> list[list[Entry]]:
    return [list(record) for _, record in groupby(entries, lambda entry: entry.seq)]


def _focus(view: View, recent: Sequence[Entry]) -> Focus:
    """The newest command decides: in a battle by its latest order, and elsewhere by the first thing that it did."""
    possible: list[Focus] = ["scene"] if view.scene.title or view.scene.fight else []
    possible += ["tactical"] if view.encounter else []
    possible += ["engineering"] if view.fighting else ["voyage", "engineering", "training"]
    if view.incident and not view.fighting:
        return "voyage"
    for record in reversed(_records(recent)):
        events = [entry.event for entry in record]
        if any(map(_asks_chat, events)):
            return "tactical" if view.fighting else "voyage"
        if not view.fighting and any(map(_ends_mission, events)):
            return "voyage"
        if view.encounter and any(isinstance(each, ev.Briefed | ev.EncounterEnded | ev.Struck) for each in events):
            return "tactical"
        orders = [each for each in events if isinstance(each, ev.OrderGiven)] if view.fighting else []
        if cues := [cue for each in orders[-1:] or events if (cue := _cue(view, each)) in possible]:
            return "voyage" if "voyage" in cues else cues[0]
    return "tactical" if view.fighting else possible[0]


def _asks_chat(event: ev.Event) -> bool:
    return isinstance(event, ev.PollChanged) and bool(event.poll and event.poll.binding)


def _ends_mission(event: ev.Event) -> bool:
    return isinstance(event, ev.MissionEnded | ev.TourClosed) or (
        isinstance(event, ev.OfferChanged) and bool(event.offer)
    )


def _cue(view: View, event: ev.Event) -> Focus | None:
    if isinstance(event, ev.OrderGiven) and event.ship == view.ship and event.kind in _ENGINE_ROOM_ORDERS:
        return "engineering"
    return next((focus for focus, kinds in _CUES.items() if isinstance(event, kinds)), None)
