"""Whether a scenario's conditions hold."""

from bridge.model.commands import Order
from bridge.model.scenario import Condition, Goal, ShipState, When
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.space import place_name
from bridge.rules.registry import rule_set

# A ship with this share of its integrity left, or less, is crippled.
CRIPPLED = 0.5


def is_crippled(state: State, vessel: Vessel) -> bool:
    return rule_set(state.rules).damage.integrity(vessel) <= CRIPPLED


def shields_missing(state: State, vessel: Vessel) -> int:
    return max(0, rule_set(state.rules).sheets.full_shields(vessel.sheet) - vessel.shields)


def _is(state: State, vessel: Vessel, word: ShipState) -> bool:
    match word:
        case "out":
            return not vessel.active
        case "shields-down":
            return not vessel.shields
        case "shields-low":
            return 2 * vessel.shields <= rule_set(state.rules).sheets.full_shields(vessel.sheet)
        case "breached":
            return bool(vessel.breaches)
        case "crippled":
            return is_crippled(state, vessel)
        case "scanned":
            return "scanned" in vessel.effects or "read" in vessel.effects
        case "visible":
            return not vessel.hidden
        case "held" | "core-breach":
            return word in vessel.effects
        case "core-safe":
            return vessel.present and "core-breach" not in vessel.effects
        case "close":
            return vessel.present and vessel.zone == state.own.zone
        case "evacuated":
            return not vessel.survivors
    return vessel.status == word


def named_ships(state: State, names: tuple[str, ...]) -> list[Vessel | None]:
    """A ship that has yet to arrive is None."""
    ships: list[Vessel | None] = []
    for name in names:
        if name == "enemies":
            ships += [vessel for vessel in state.vessels.values() if vessel.side == "enemy"] or [None]
        else:
            ships.append(state.vessels.get(state.ship if name == "ship" else name))
    return ships


def _fits(state: State, vessel: Vessel, condition: Condition) -> bool:
    if condition.zones and place_name(state, vessel.zone) not in condition.zones:
        return False
    for word in condition.state:
        if _is(state, vessel, word):
            return True
    return not condition.state


def _is_given(state: State, condition: Condition) -> bool:
    """For a condition that waits for a step of a roll, the order that is being rolled counts too."""
    rolled = state.pending.command if condition.asking and state.pending else None
    return condition.order in state.battle.given or (isinstance(rolled, Order) and rolled.kind == condition.order)


def _holds(state: State, condition: Condition) -> bool:
    battle = state.battle
    if battle.round < condition.round or (condition.order and not _is_given(state, condition)):
        return False
    if condition.asking and not (state.pending and state.pending.step == condition.asking):
        return False
    if condition.task and not (condition.task in battle.tracks and battle.tracks[condition.task].finished):
        return False
    if condition.after and all(battle.script.triggers[index].name != condition.after for index in battle.script.fired):
        return False
    if not condition.ships:
        return True
    fits = [ship is not None and _fits(state, ship, condition) for ship in named_ships(state, condition.ships)]
    return any(fits) if condition.any else all(fits)


def alternatives(when: When) -> tuple[Condition, ...]:
    return when if isinstance(when, tuple) else (when,)


def named_in_goal(goal: Goal) -> set[str]:
    return {name for each in (*alternatives(goal.met), *alternatives(goal.lost)) for name in each.ships}


def zones_in_goal(goal: Goal) -> set[str]:
    return {zone for each in (*alternatives(goal.met), *alternatives(goal.lost)) for zone in each.zones}


def first_holding(state: State, when: When) -> Condition | None:
    for condition in alternatives(when):
        if _holds(state, condition):
            return condition
    return None
