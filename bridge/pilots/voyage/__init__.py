"""The autopilot between fights: one recommended step at a time, from the view alone."""

from bridge import resolver
from bridge.model.commands import StartProject
from bridge.model.seats import SOLO
from bridge.model.state import View
from bridge.model.voyage import Almanac
from bridge.pilots.voyage import course, outfit, people, rewards
from bridge.pilots.voyage.advice import VoyageAdvice
from bridge.views import view_for

__all__ = ["VoyageAdvice", "advise", "projects_due"]


def advise(view: View, almanac: Almanac, improve: bool = True, family: str = "") -> VoyageAdvice:
    """There is always a next step. Without `improve`, the ship is kept in repair but never trained or upgraded.

    With a `family`, it picks that family's rewards whenever it can.
    """
    if view.incident:
        return course.choice(view, view.incident)
    return (
        (view.offers_missions and people.fill_stations(view))
        or course.homecoming(view)
        or (improve and rewards.pick(view, almanac, family))
        or outfit.upkeep(view)
        or (improve and (outfit.improvement(view, almanac) or people.training_step(view)))
        or course.onward(view)
    )


def projects_due(view: View, almanac: Almanac) -> list[StartProject]:
    """The projects that the advice would start next, one after another."""
    due = []
    while isinstance(command := advise(view, almanac).command, StartProject):
        due.append(command)
        view = view_for(resolver.decide(view, command, SOLO, granted=True).state, SOLO)
    return due
