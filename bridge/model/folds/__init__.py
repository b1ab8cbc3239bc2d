"""Folds an event into the state. It only copies what the event says: no rule is consulted, nothing is refused."""

from bridge.model.events import Event
from bridge.model.folds import campaign, encounter, scene  # noqa: F401  (they fill the table)
from bridge.model.folds.edits import FOLDS
from bridge.model.state import State


def evolve(state: State, event: Event) -> State:
    return FOLDS[type(event)](state, event)
