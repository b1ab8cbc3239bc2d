"""Following a ship that runs."""

from bridge.model.state import Action, State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.conditions import alternatives
from bridge.rules.encounter.space import rivals
from bridge.rules.registry import rule_set


def chaser(state: State, action: Action) -> Vessel | None:
    """The foe with the most Power, if it has enough to follow and engines that work."""
    rules = rule_set(state.rules)
    cost = rules.pursuit_cost(action.order)
    able = [
        foe
        for foe in rivals(state, state.vessels[action.ship])
        if cost is not None
        and foe.power >= cost
        and rules.report(foe, "engines").state not in ("disabled", "destroyed")
    ]
    return max(able, key=lambda foe: foe.power, default=None)


def is_wanted(state: State, ship: str) -> bool:
    """Whether letting that ship go would cost the crew a goal."""
    for goal, status in zip(state.scene.goals, state.scene.goal_states, strict=True):
        if status == "open":
            lost, met = (
                [each for each in alternatives(when) if each.state and {ship, "enemies"} & {*each.ships}]
                for when in (goal.lost, goal.met)
            )
            if any("escaped" in each.state for each in lost):
                return True
            if met and not any({"escaped", "out"} & {*each.state} for each in met):
                return True
    return False
