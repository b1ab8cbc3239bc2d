"""What a scenario's open goals ask of the crew."""

from functools import lru_cache
from itertools import product

from msgspec import Struct

from bridge.model.scenario import Condition, Goal
from bridge.model.state import GoalState
from bridge.model.vessel import Vessel
from bridge.rules.encounter.conditions import alternatives


class Goals(Struct, frozen=True):
    """`wanted` and `feared` pair a ship's name with a state that would meet a goal, or lose one."""

    wanted: frozenset[tuple[str, str]]
    feared: frozenset[tuple[str, str]]
    tasks: tuple[str, ...]
    optional_tasks: tuple[str, ...]
    zones: tuple[str, ...]
    # Whether all that is left is to get away.
    leave: bool

    def wants(self, ship: Vessel, *states: str) -> bool:
        return _listed(self.wanted, ship, states)

    def fears(self, ship: Vessel, *states: str) -> bool:
        return _listed(self.feared, ship, states)

    def hunts(self, foe: Vessel) -> bool:
        return self.wants(foe, "out", "destroyed", "disabled", "crippled", "breached", "shields-down", "shields-low")

    def must_talk_to(self, foe: Vessel) -> bool:
        return self.wants(foe, "parleyed", "surrendered") and not self.hunts(foe)

    def may_dismiss(self, foe: Vessel) -> bool:
        """Whether it can leave the fight on terms without costing a goal."""
        return not self.fears(foe, "parleyed", "out") and (self.wants(foe, "parleyed", "out") or not self.hunts(foe))


def _listed(pairs: frozenset[tuple[str, str]], ship: Vessel, states: tuple[str, ...]) -> bool:
    names = (ship.name, "enemies") if ship.side == "enemy" else (ship.name,)
    return not pairs.isdisjoint(product(names, states))


def _pairs(conditions: list[Condition]) -> frozenset[tuple[str, str]]:
    return frozenset((ship, state) for each in conditions for ship in each.ships for state in each.state)


def _is_escape(condition: Condition) -> bool:
    return "ship" in condition.ships and "escaped" in condition.state


@lru_cache(maxsize=256)
def goals_of(goals: tuple[Goal, ...], states: tuple[GoalState, ...]) -> Goals:
    open_goals = [goal for goal, state in zip(goals, states, strict=True) if state == "open"]
    required = [alternatives(goal.met) for goal in open_goals if goal.met and not goal.optional]
    met = [condition for conditions in required for condition in conditions]
    extras = [condition for goal in open_goals if goal.optional for condition in alternatives(goal.met)]
    return Goals(
        wanted=_pairs(met),
        feared=_pairs([condition for goal in open_goals for condition in alternatives(goal.lost)]),
        tasks=tuple(condition.task for condition in met if condition.task),
        optional_tasks=tuple(condition.task for condition in extras if condition.task),
        zones=tuple(zone for condition in met if "ship" in condition.ships for zone in condition.zones),
        leave=bool(required) and all(any(map(_is_escape, conditions)) for conditions in required),
    )
