"""Dice, the pools, and the decisions that a roll waits on."""

from typing import Literal

from bridge.model.dice import Die, Outcome
from bridge.model.events.base import Event, ShipEvent
from bridge.model.state import Pending


class Rolled(ShipEvent, frozen=True, tag="rolled"):
    """`again` says how a roll of the same number was re-rolled. `typed` faces came from real dice.

    `scoring` says which faces score, and `mean` is the successes that were to be expected. `private` rolls
    have numbers of their own.
    """

    number: int
    who: str
    title: str
    formula: str
    chance: float
    outcome: Outcome
    again: str = ""
    typed: bool = False
    scoring: str = ""
    mean: float = 0.0
    private: bool = False


class ChallengeRolled(ShipEvent, frozen=True, tag="challenge-rolled"):
    title: str
    dice: tuple[Die, ...]
    number: int = 0
    typed: bool = False
    private: bool = False


class PoolChanged(Event, frozen=True, tag="pool-changed"):
    """`limited` counts the change toward the enemy's Threat for the round. `by` is the player who made it."""

    pool: Literal["momentum", "threat", "training_pool", "supplies"]
    change: int
    to: int
    why: str
    limited: bool = False
    by: str = ""


class DeterminationSpent(Event, frozen=True, tag="determination-spent"):
    officer: str
    value: str
    why: str


class Spent(ShipEvent, frozen=True, tag="spent"):
    who: str
    what: str
    cost: str


class Asked(Event, frozen=True, tag="asked"):
    pending: Pending


class Answered(Event, frozen=True, tag="answered"):
    withdrawn: bool = False


class MishapStruck(ShipEvent, frozen=True, tag="mishap-struck"):
    kind: str
    text: str
