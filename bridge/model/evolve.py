"""Folds an event into the state. It only copies what the event says: no rule is consulted, nothing is refused."""

from bridge.model import campaign_folds, encounter_folds, table_folds  # noqa: F401  (they fill the table)
from bridge.model.events import Event
from bridge.model.folding import FOLDS
from bridge.model.state import State


def evolve(state: State, event: Event) -> State:
    """Events that only tell the story have no fold, and leave the state as it was."""
    fold = FOLDS.get(type(event))
    return fold(state, event) if fold else state
