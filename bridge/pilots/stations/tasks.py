"""Extended tasks, which any station may be asked to work on."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.scenario import Track
from bridge.pilots.appraisal import Proposal
from bridge.pilots.situation import Situation
from bridge.rules.encounter.casualties import CORE_TASK
from bridge.rules.encounter.space import zone_of


def workable(now: Situation) -> Iterator[Track]:
    """The unfinished tasks that the ship is near enough to work on."""
    for name, track in now.battle.tracks.items():
        near = track.task.near
        if name != CORE_TASK and not track.finished and (not near or zone_of(now.view, near) == now.own.zone):
            yield track


def work(now: Situation, track: Track) -> Proposal:
    name = track.task.name
    worth = 15 if name in now.goals.tasks else 7 if name in now.goals.optional_tasks else 4
    reason = f'"{name}" has {now.rules.tracks.counted(now.rules.tracks.to_go(track))} to go.'
    return Proposal(Order("work", target=name), worth, reason, more=worth / 10)
