"""What is on the viewscreen at one time, and which part of the ship it looks at."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from bridge import story
from bridge.campaign.replay import is_for_audience
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.state import View
from bridge.ui.state.beats import FRAMES_A_ROLL
from bridge.ui.state.board import Board

Focus = Literal["tactical", "engineering", "training", "voyage", "scene"]

FRAME_SECONDS = 0.08
_SHORTEST_PAUSE, _LONGEST_PAUSE = 1.0, 8.0
_LETTERS_A_SECOND = 50
_ENGINE_ROOM_ORDERS = ("restore", "repair", "party", "route", "reroute", "power", "stabilise", "eject")
_CUES: dict[Focus, tuple[type[ev.Event], ...]] = {
    "tactical": (ev.Briefed, ev.OrderGiven, ev.EncounterEnded),
    "engineering": (ev.ProjectChanged, ev.ShipRevised, ev.PowerRouted, ev.PartiesChanged),
    "training": (ev.Drilled, ev.TrainingPaid, ev.PlanChanged),
    "voyage": (ev.TimePassed, ev.AssignmentChanged, ev.IncidentTold, ev.MissionEnded),
    "scene": (ev.SceneOpened, ev.SceneChanged, ev.Wounded),
}


class Voting(NamedTuple):
    """A poll's live figures. `seconds` are those left, or None while no vote is being taken."""

    tally: tuple[int, ...] = ()
    seconds: int | None = None


class Moment:
    def __init__(self, view: View, recent: Sequence[Entry], fresh: Sequence[Entry] = ()) -> None:
        self.view = view
        self.recent = [entry for entry in recent if is_for_audience(entry.event)]
        self.board = Board(view, self.recent, fresh)
        self.focus = _focus(view, self.recent)

    @property
    def frames(self) -> int:
        """How many pictures its dice take to land, before the one that stays."""
        return FRAMES_A_ROLL * sum(beat.is_moving for beat in self.board.beats)

    def progress(self, frame: int) -> float:
        return min(1, (frame + 1) / (self.frames + 1))

    @property
    def reading_seconds(self) -> float:
        """How long a replay dwells on it."""
        letters = sum(len(line.text) for line in self.board.told(self.board.fresh) if line.tone != "quiet")
        return min(_LONGEST_PAUSE, _SHORTEST_PAUSE + letters / _LETTERS_A_SECOND)

    def log(self) -> list[story.LogLine]:
        told = (story.tell(entry.event, self.view) for entry in self.recent)
        return [line for line in told if line]


def _focus(view: View, recent: Sequence[Entry]) -> Focus:
    """The newest command decides, by the first thing that it did: the rest is replies and upkeep."""
    possible: list[Focus] = ["scene"] if view.scene.title or view.scene.fight else []
    possible += ["tactical"] if view.encounter else []
    possible += ["engineering"] if view.fighting else ["voyage", "engineering", "training"]
    if view.incident and not view.fighting:
        return "voyage"
    for record in reversed([list(entries) for _, entries in groupby(recent, lambda entry: entry.seq)]):
        cues = [cue for entry in record if (cue := _cue(view, entry.event)) in possible]
        if any(isinstance(entry.event, ev.Briefed | ev.EncounterEnded) for entry in record) and view.encounter:
            return "tactical"
        if cues:
            return cues[0]
    return "tactical" if view.fighting else possible[0]


def _cue(view: View, event: ev.Event) -> Focus | None:
    if isinstance(event, ev.OrderGiven) and event.ship == view.ship and event.kind in _ENGINE_ROOM_ORDERS:
        return "engineering"
    return next((focus for focus, kinds in _CUES.items() if isinstance(event, kinds)), None)
