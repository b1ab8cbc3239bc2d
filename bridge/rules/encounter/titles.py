"""Orders and costs in words."""

from bridge.model.commands import Order
from bridge.model.offers import Cost
from bridge.model.state import State
from bridge.model.vessel import CHANNELS, Vessel
from bridge.model.zones import zone_names
from bridge.rules.encounter.catalogue import KINDS
from bridge.rules.encounter.space import legs
from bridge.rules.registry import rule_set


def title(state: State, vessel: Vessel, order: Order) -> str:
    name, target, subject = KINDS[order.kind].title, order.target, order.subject
    match order.kind:
        case "fire" if subject and target:
            mode = f" ({order.mode})" if order.mode else ""
            return f"Fire {subject}{mode} at {target}" + (f", aiming for {order.aim.title()}" if order.aim else "")
        case "move" if order.zone and order.zone in zone_names(state.scene.radius):
            pace = {1: "Maneuver", 2: "Impulse"}.get(legs(vessel, order.zone), "Warp")
            return f"{pace} to {zone_names(state.scene.radius)[order.zone]}"
        case "jam" if target:
            return f"Jam {target} at strength {order.amount or 1}"
        case "overcharge":
            return f"Overcharge for +{rule_set(state.rules).overcharge_damage * (order.amount or 1)} damage"
        case "extend" if target:
            return f"Extend shields to {target}"
        case "route":
            routed = [f"{share} to {channel}" for channel, share in zip(CHANNELS, order.shares, strict=True) if share]
            return f"Route Power: {', '.join(routed) or 'none'}"
        case "party" if order.amount:
            return f"Party {order.amount} to {subject or 'rest'}"
        case "direct" | "ram" if target:
            return f"{name} {target}"
    return f"{name}: {target or subject.title()}" if target or subject else name


def cost_text(cost: Cost) -> str:
    parts = [
        f"{cost.power} Power" * bool(cost.power),
        f"{cost.momentum} Momentum" * bool(cost.momentum),
        f"{cost.threat} Threat" * bool(cost.threat),
        "Determination" * bool(cost.determination),
        f"{cost.torpedoes} {'torpedo' if cost.torpedoes == 1 else 'torpedoes'}" * bool(cost.torpedoes),
    ]
    return ", ".join(part for part in parts if part)
