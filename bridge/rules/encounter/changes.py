"""What can be done to an order before its dice are rolled."""

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.seats import GM
from bridge.model.sheets import SYSTEMS
from bridge.rules.encounter.planning import MOST_HELPERS
from bridge.rules.encounter.turns import waiting
from bridge.rules.interface import Attempt
from bridge.rules.registry import rule_set


def changes(attempt: Attempt) -> list[tuple[str, str, Order]]:
    """Each change: its key, its label, and the order as it would then be."""
    order, state = attempt.order, attempt.state
    found = rule_set(state.rules).boosts(attempt)
    if attempt.weapon:
        aims = (*SYSTEMS, None)
        aim = aims[(aims.index(order.aim) + 1) % len(aims)]
        found.append(("aim", f"Aim for {aim.title()}" if aim else "Aim for no system", replace(order, aim=aim)))
    if attempt.ours and state.house.referee == GM and rule_set(state.rules).uses_momentum and not order.at_cost:
        found.append(("at-cost", "The GM offers success at a cost", replace(order, at_cost=True)))
    if attempt.ours and len(order.boost.helpers) < MOST_HELPERS:
        for name in waiting(state):
            if name in state.officers and name != order.actor and name not in order.boost.helpers:
                boost = replace(order.boost, helpers=(*order.boost.helpers, name))
                found.append((f"assist:{name}", f"{name} assists", replace(order, boost=boost)))
    return found
