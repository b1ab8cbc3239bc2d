"""The ships that a goal needs alive, and the chance that an attack would lose that goal."""

from collections.abc import Mapping
from functools import lru_cache

from bridge.model.dice import Setup
from bridge.model.scenario import Goal, Status
from bridge.model.state import GoalState, State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.conditions import alternatives
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set

# What can never be true of a wreck.
_ALIVE = frozenset({"disabled", "surrendered", "parleyed", "escaped", "held", "close", "core-safe"})


@lru_cache(maxsize=256)
def _fatal_by_name(goals: tuple[Goal, ...], states: tuple[GoalState, ...]) -> Mapping[str, tuple[Status, ...]]:
    alive: set[str] = set()
    fighting: set[str] = set()
    for goal in (goal for goal, state in zip(goals, states, strict=True) if state == "open"):
        for lost in alternatives(goal.lost):
            if {"destroyed", "out"} & {*lost.state}:
                (fighting if {"disabled", "out"} & {*lost.state} else alive).update(lost.ships)
        ways = [{*met.ships} if met.state and {*met.state} <= _ALIVE else set() for met in alternatives(goal.met)]
        alive.update(set.intersection(*ways) if ways else ())
    return {name: ("destroyed", "disabled") if name in fighting else ("destroyed",) for name in alive | fighting}


def fatal_to_a_goal(state: State, vessel: Vessel) -> tuple[Status, ...]:
    """The ways of putting a ship out of the fight that would lose an open goal, or leave no way to meet it."""
    fatal = _fatal_by_name(state.battle.goals, state.battle.goal_states)
    return fatal.get(vessel.name) or fatal.get("enemies" if vessel.side == "enemy" else "", ())


def chance_to_lose_a_goal(attempt: Attempt, setup: Setup) -> float:
    """The chance that an attack by the crew's side does too much to its target, even if nothing is spent on it."""
    if attempt.vessel.side != "crew" or not (fatal := fatal_to_a_goal(attempt.state, attempt.other)):
        return 0.0
    damage = rule_set(attempt.state.rules).damage
    return damage.chance_to_stop(attempt, setup) if "disabled" in fatal else damage.chance_to_destroy(attempt, setup)
