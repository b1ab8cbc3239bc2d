"""The chance that an order wins the encounter at once."""

from msgspec.structs import replace

from bridge.model.offers import Offer
from bridge.model.scenario import Goal, Status
from bridge.model.state import GoalState, View
from bridge.model.vessel import Vessel
from bridge.rules.encounter.conditions import first_holding
from bridge.rules.encounter.giving import suppose
from bridge.rules.encounter.sparing import chance_to_lose_a_goal, fatal_to_a_goal
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set


def _required(view: View) -> list[tuple[Goal, GoalState]]:
    return [pair for pair in zip(view.battle.goals, view.battle.goal_states, strict=True) if not pair[0].optional]


def is_lost(view: View) -> bool:
    """Whether a goal that the crew must keep would be lost, were it judged now."""
    return any(state == "open" and first_holding(view, goal.lost) for goal, state in _required(view))


def is_won(view: View) -> bool:
    """Whether the goals would end the encounter in a win, were they judged now."""
    met = [state == "met" or first_holding(view, goal.met) for goal, state in _required(view) if goal.met]
    return bool(met) and all(met) and not is_lost(view)


def wins_by_stopping(view: View, foe: Vessel) -> bool:
    """An enemy that is out of sight may still be in the fight. A ship that is needed alive counts as disabled."""
    if any(name != view.ship for name in view.battle.ghosts):
        return False
    fates: tuple[Status, ...] = ("disabled",) if fatal_to_a_goal(view, foe) else ("disabled", "destroyed")
    stopped = (replace(foe, status=status) for status in fates)
    return all(is_won(replace(view, vessels={**view.vessels, foe.name: each})) for each in stopped)


def chance_to_win(view: View, attempt: Attempt, offer: Offer) -> float:
    """An attack counts on the best spends, but no re-roll of its damage. Any other order counts on a plain pass."""
    rules, setup = rule_set(view.rules), offer.setup
    if attempt.kind.attack:
        if not setup or offer.estimated or not wins_by_stopping(view, attempt.other):
            return 0.0
        return max(0.0, rules.damage.chance_to_stop(attempt, setup) - chance_to_lose_a_goal(attempt, setup))
    if not is_won(suppose(view, attempt, offer)):
        return 0.0
    return rules.dice.odds(setup.check).success if setup else 1.0
