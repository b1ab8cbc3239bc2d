"""Turns an order into a pool: officer stat + ship stat + crew skill + subskill + Morale + Health."""

from msgspec import Struct

from bridge.model.commands import Boost, Order
from bridge.model.dice import Pool, Setup, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import Crew, Officer, Ship, Station
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import distance
from bridge.rules.d10 import systems, tuning
from bridge.rules.d10.sheets import STATS, npc_stat, rating
from bridge.rules.encounter.catalogue import OrderKind
from bridge.rules.encounter.space import legs, rivals
from bridge.rules.interface import Attempt
from bridge.rules.sheets import speciality_for, spell

SUPPORT = tuning.SUPPORT_TARGET


class Row(Struct, frozen=True):
    stat: str
    ship: str
    target: int = SUPPORT


_ROWS = {
    "rally": Row("command", "comfort"),
    "advantage": Row("strategy", "science"),
    "parley": Row("diplomacy", "comfort", 2),
    "move": Row("operations", "speed", 0),
    "evade": Row("operations", "agility"),
    "pattern": Row("tactics", "agility"),
    "ram": Row("operations", "speed"),
    "escape": Row("operations", "speed", 1),
    "break": Row("operations", "speed", 2),
    "fire": Row("tactics", "weapons"),
    "modulate": Row("tactics", "shields"),
    "tractor": Row("operations", "engineering"),
    "repel": Row("security", "hull", 4),
    "cloak": Row("engineering", "engineering"),
    "launch": Row("command", "cargo", 2),
    "sweep": Row("intelligence", "sensors", 2),
    "scan": Row("investigation", "sensors"),
    "jam": Row("science", "science", 2),
    "power": Row("engineering", "engineering", 4),
    "shields": Row("engineering", "engineering"),
    "overcharge": Row("engineering", "engineering", 1),
    "extend": Row("engineering", "shields"),
    "repair": Row("engineering", "engineering", 4),
    "transport": Row("engineering", "sensors"),
    "stabilise": Row("engineering", "engineering", 2),
    "eject": Row("engineering", "engineering"),
    "aid": Row("medical", "medical", 2),
    "triage": Row("medical", "medical"),
    "brace": Row("medical", "medical"),
}
_WORK_ROWS: dict[Station | None, Row] = {
    "command": Row("diplomacy", "comfort", 2),
    "helm": Row("operations", "agility", 2),
    "tactical": Row("security", "weapons", 2),
    "science": Row("science", "science", 2),
    "engineering": Row("engineering", "engineering", 2),
    "medical": Row("medical", "medical", 2),
}


def _row(kind: OrderKind) -> Row:
    return _WORK_ROWS[kind.station] if kind.key == "work" else _ROWS[kind.key]


def aptitude(officer: Officer, kind: OrderKind) -> int:
    return rating(officer, _row(kind).stat) - officer.injuries if kind.rolls else 0


def officer_terms(officer: Officer, stat: str) -> list[Term]:
    return [(stat.title(), rating(officer, stat)), *[("wounds", -officer.injuries)] * bool(officer.injuries)]


def ship_terms(ship: Ship, stat: str) -> list[Term]:
    fitted = ship.bonuses.get(stat, 0)
    return [(f"ship {stat.title()}", rating(ship, stat) - fitted), *[("modules", fitted)] * bool(fitted)]


def spirit(state: State, crew: Crew) -> tuple[list[Term], int]:
    """Morale and Health, as dice; or, by table rule, as successes."""
    if state.house.morale_as_successes:
        return [], crew.morale + crew.health
    return [(word, level) for word, level in (("Morale", crew.morale), ("Health", crew.health)) if level], 0


def size(terms: list[Term]) -> int:
    return max(1, sum([dice for _, dice in terms]))


def _terms(state: State, vessel: Vessel, officer: Officer | None, row: Row, skill: str) -> tuple[list[Term], int]:
    if officer:
        terms = officer_terms(officer, row.stat)
    else:
        terms = [] if vessel.name == state.ship else [(row.stat.title(), npc_stat(vessel.crew, skill))]
    terms += ship_terms(vessel.sheet, row.ship)
    if crew_dice := vessel.crew.skills.get(skill):
        terms.append((f"crew {skill.title()}", crew_dice))
    mood, shift = spirit(state, vessel.crew)
    return terms + mood, shift


def _flying(state: State, vessel: Vessel, ship_stat: str) -> tuple[Pool, list[Term]]:
    """A ship's pool to dodge or to chase, which takes nobody's turn."""
    pilots = (each for each in state.officers.values() if each.station == "helm" and each.status == "fit")
    pilot = next(pilots, None) if vessel.name == state.ship else None
    terms, shift = _terms(state, vessel, pilot, Row("operations", ship_stat), "operations")
    if routed := vessel.routing.get("engines"):
        terms.append(("Power", routed))
    terms += systems.penalties(vessel, "engines")
    if "held" in vessel.effects or vessel.temperament == "adrift" or not vessel.active:
        terms, shift = [("unable to move", 1)], 0
    return Pool(size(terms), shift=shift, success_from=state.house.success_from), terms


def _opposition(attempt: Attempt) -> tuple[Pool | None, list[Term]]:
    state, target, key = attempt.state, attempt.target, attempt.kind.key
    if target and (attempt.kind.attack or (key == "tractor" and target.side == "enemy")):
        return _flying(state, target, "agility")
    if key == "escape":
        chases = [_flying(state, foe, "speed") for foe in rivals(state, attempt.vessel)]
        return max(chases, key=lambda chase: chase[0].dice, default=(None, []))
    return None, []


def _modifiers(attempt: Attempt, row: Row) -> list[Term]:
    vessel, kind, target = attempt.vessel, attempt.kind, attempt.target
    terms = [(label, -steps * tuning.DICE_PER_STEP.get(label, 1)) for label, steps in attempt.circumstances]
    for name in attempt.order.boost.helpers:
        terms.append((name, max(1, rating(attempt.state.officers[name], row.stat) // 2)))
    if "rallied" in vessel.effects:
        terms.append(("rallied", 1))
    if kind.attack and target and "scanned" in target.effects:
        terms.append(("weak point", target.amount("scanned")))
    if (surplus := sum([dice for _, dice in terms if dice > 0]) - tuning.MOST_BONUS_DICE) > 0:
        terms.append((f"bonuses stop at +{tuning.MOST_BONUS_DICE}d", -surplus))
    if attempt.weapon or kind.system == "engines":
        routed = vessel.routing.get("weapons" if attempt.weapon else "engines", 0)
        terms += [("Power", routed)] * bool(routed)
    if kind.key == "escape" and (foes := rivals(attempt.state, vessel)):
        head_start = min(distance(vessel.zone, foe.zone) for foe in foes)
        terms += [("head start", head_start)] * bool(head_start)
    if kind.attack and vessel.attacks and not attempt.ours:
        terms.append(("second attack", -tuning.NPC_SECOND_ATTACK))
    if kind.system and (vessel.breaches or vessel.jolted):
        terms += systems.penalties(vessel, kind.system)
    if free := attempt.order.boost.adjustment.free_dice:
        terms.append(("adjusted", free))
    return terms


def refuse_buying(boost: Boost) -> None:
    if boost.dice or boost.determination or boost.power:
        raise Refusal("d10 has no Momentum, Threat or Determination to buy dice with: have an officer assist instead.")
    adjustment = boost.adjustment
    if adjustment.rerolls or adjustment.challenge_dice or adjustment.bonus_momentum or boost.toggled:
        raise Refusal("d10 has no re-rolls, challenge dice or Talents: adjust a pool with free, harder or easier.")


def prepare(attempt: Attempt) -> tuple[Setup | None, Cost]:
    order, vessel, kind, officer = attempt.order, attempt.vessel, attempt.kind, attempt.officer
    if not kind.rolls:
        return None, Cost()
    refuse_buying(order.boost)
    if order.at_cost:
        raise Refusal("d10 has no Complications, so it has no success at a cost.")
    if kind.attack and vessel.attacks >= tuning.MOST_ATTACKS:
        raise Refusal(f"A ship attacks at most {tuning.MOST_ATTACKS} times a round.")
    if kind.system and systems.is_disabled(vessel, kind.system):
        raise Refusal(f"{kind.system.title()} is disabled, so it cannot be used.")
    row, adjustment = _row(kind), order.boost.adjustment
    if adjustment.attribute and officer:
        if adjustment.attribute not in STATS:
            raise Refusal(f'An officer has no stat called "{adjustment.attribute}".')
        row = Row(adjustment.attribute, row.ship, row.target)
    terms, shift = _terms(attempt.state, vessel, officer, row, kind.skill)
    if attempt.weapon and (own_dice := attempt.weapon.ratings.get("dice")):
        terms.append((attempt.weapon.name, own_dice))
    subskill = speciality_for(officer, kind.topics) if officer else ""
    if subskill or adjustment.focus:
        terms.append((subskill or "subskill", 1))
    modifiers = _modifiers(attempt, row)
    against, defence = _opposition(attempt)
    if against and adjustment.difficulty:
        # An opposed roll has no target to move.
        modifiers.append(("adjusted", -adjustment.difficulty))
    target = row.target + attempt.difficulty + adjustment.difficulty
    if kind.key == "move" and order.zone:
        target += 2 * legs(vessel, order.zone) - 2
    elif kind.key == "overcharge":
        # Each point of strength takes two more successes.
        target += attempt.difficulty
    pool = Pool(
        size(terms + modifiers), 1 if against else max(0, target), shift, against, attempt.state.house.success_from
    )
    bonus = attempt.weapon.qualities.get("versatile", 0) // 2 if attempt.weapon else 0
    return Setup(pool, tuple(terms), tuple(modifiers), tuple(defence), subskill, bonus=bonus), Cost()


def boosts(attempt: Attempt) -> list[tuple[str, str, Order]]:
    """Only helpers grow a d10 pool, and the encounter frame offers those."""
    return []


def pursuit_cost(order: Order) -> int | None:
    """The chase is in the opposed roll."""
    return None


def formula(setup: Setup) -> str:
    pool = setup.check
    assert isinstance(pool, Pool)
    text = f"{pool.dice}d"
    if any(label for label, _ in setup.terms) or setup.modifiers:
        text += f" ({spell(setup.terms + setup.modifiers)})"
    if pool.shift:
        text += f", {pool.shift:+} {'success' if abs(pool.shift) == 1 else 'successes'} for Morale and Health"
    if not pool.against:
        return f"{text}, target {pool.target}" if pool.target else text
    named = any(label for label, _ in setup.defence)
    return f"{text} against {pool.against.dice}d" + (f" ({spell(setup.defence)})" if named else "")
