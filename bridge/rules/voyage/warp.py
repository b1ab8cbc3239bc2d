"""Warp factors, and how far they carry a ship. Speed is the factor cubed, in multiples of c."""

from math import ceil

from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.registry import rule_set

PACES = ("cruise", "max-cruise", "max-rated")
DAYS_A_TURN = 7
DAYS_A_YEAR = 365.25
MAX_RATED_HOURS = 12


def factor(state: State, vessel: Vessel, pace: str) -> float:
    """A Speed past either end of the table uses that end."""
    row: tuple[float, ...] = getattr(state.house, pace.replace("-", "_"))
    rules = rule_set(state.rules)
    return row[max(1, min(len(row), rules.sheets.rating(vessel.sheet, rules.voyage.speed))) - 1]


def reach(warp: float, days: float = DAYS_A_TURN) -> float:
    """The light years covered in that time."""
    return warp**3 * days / DAYS_A_YEAR


def days_for(warp: float, light_years: float) -> float:
    return light_years / reach(warp, 1)


def turns_for(state: State, light_years: float, pace: str) -> int:
    return ceil(days_for(factor(state, state.own, pace), light_years) / DAYS_A_TURN)
