"""What makes an order easier or harder, in steps. Each rule set says what a step is worth."""

from bridge.model.commands import Order
from bridge.model.dice import Term
from bridge.model.sheets import STAND_INS, Station
from bridge.model.vessel import Vessel
from bridge.model.zones import band
from bridge.rules.encounter.space import terrain_at
from bridge.rules.interface.orders import Attempt
from bridge.rules.sheets import best_band


def ends_maneuver(attempt: Attempt) -> bool:
    """Whether this is Helm's next turn, which ends evasive action and an attack pattern."""
    return attempt.kind.station == "helm" or is_next_turn_at(attempt, "helm")


def is_next_turn_at(attempt: Attempt, station: Station) -> bool:
    """Whether whoever stands that station is taking their turn. An NPC ship's stations all start with her round."""
    if not attempt.ours:
        return not attempt.vessel.stations_used
    officers = attempt.state.officers
    people = (attempt.order.actor, *attempt.order.boost.helpers)
    return any(
        officers[name].station == station if name in officers else STAND_INS.get(name) == station for name in people
    )


def takes_advantage(attempt: Attempt) -> bool:
    return "advantage" in attempt.vessel.effects and not attempt.kind.routine


def jam_hampers_intent(attempt: Attempt) -> bool:
    """Jamming falls on a committed ship's next attack, or else on its last order of the round."""
    vessel = attempt.vessel
    return "jammed" in vessel.effects and bool(vessel.intents) and (attempt.kind.attack or vessel.turns == 1)


def devastation(vessel: Vessel, order: Order) -> Term:
    """The effect's source lists the systems that a Devastating weapon breached. With none, it is the whole ship."""
    effect = vessel.effects.get("devastated") if order.kind == "repair" else None
    return "devastation", int(effect is not None and (not effect.source or order.subject.title() in effect.source))


def _of_attack(attempt: Attempt) -> list[Term]:
    vessel, target = attempt.vessel, attempt.other
    terms = [("aimed", 1)] if attempt.order.aim else []
    if "evasive" in target.effects:
        terms.append(("target evading", target.amount("evasive")))
    if "cloaked" in target.effects:
        terms.append(("cloak", 1))
    if "exposed" in target.effects:
        terms.append(("target exposed", -1))
    if "elusive" in target.effects:
        terms.append(("target elusive", target.amount("elusive")))
    if ("evasive" in vessel.effects or "pattern" in vessel.effects) and not ends_maneuver(attempt):
        terms += [("evading", "evasive" in vessel.effects), ("attack pattern", -vessel.amount("pattern"))]
    if terrain_at(attempt.state, target.zone) == "debris":
        terms.append(("debris", 1))
    return terms


def circumstances(attempt: Attempt, away_from_station: bool) -> tuple[Term, ...]:
    vessel, kind, target = attempt.vessel, attempt.kind, attempt.target
    terms: list[Term] = [("another station", 1)] if away_from_station else []
    if target and kind.ranged:
        best = best_band(attempt.weapon) if attempt.weapon else 0
        terms.append(("range", abs(band(vessel.zone, target.zone) - best)))
    if kind.attack:
        terms += _of_attack(attempt)
    if vessel.effects:
        if "jammed" in vessel.effects and (kind.signals or jam_hampers_intent(attempt)):
            terms.append(("jammed", vessel.amount("jammed") if kind.signals or "read" in vessel.effects else 1))
        if "hindered" in vessel.effects:
            terms.append(("setback", 1))
        if takes_advantage(attempt):
            terms.append(("advantage", -1))
        if "devastated" in vessel.effects:
            terms.append(devastation(vessel, attempt.order))
    if attempt.ours and (extra := attempt.state.battle.extra):
        terms.append(("second task", extra.harder))
    return tuple([(label, int(steps)) for label, steps in terms if steps]) if terms else ()
