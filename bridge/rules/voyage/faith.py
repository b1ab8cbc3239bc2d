"""The fleet's faith in the captain."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.tour import MOST_FAITH, Tour
from bridge.rules.play import Play
from bridge.rules.voyage.tuning import DIFFICULTY, FAITH


def faith_moves(tour: Tour) -> dict[str, int]:
    return {"win": DIFFICULTY[tour.difficulty].faith_a_win, **FAITH}


def shift_faith(play: Play, change: int, why: str) -> None:
    tour = play.state.tour
    faith = max(0, min(MOST_FAITH, tour.faith + change))
    if faith != tour.faith and not tour.closing:
        note = f"The fleet's faith {'rises' if change > 0 else 'falls'} to {faith}{why and f' ({why})'}."
        play.emit(ev.TourChanged(replace(tour, faith=faith), note))
