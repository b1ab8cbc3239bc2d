"""Turns an order into a task: who rolls what, at which Difficulty, for how much Power."""

from msgspec import Struct

from bridge.model.commands import Order
from bridge.model.dice import Roller, Setup, Task, Term
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import Adjustment, Officer, Station
from bridge.model.vessel import CHANNELS
from bridge.rules.d20 import buying, systems
from bridge.rules.d20.dice import WIDEST_RANGE
from bridge.rules.d20.sheets import ATTRIBUTES, DISCIPLINES, crew_roller, rating, ship_roller, weapon_dice
from bridge.rules.encounter.catalogue import OrderKind
from bridge.rules.encounter.space import legs, rivals
from bridge.rules.interface import Attempt
from bridge.rules.sheets import speciality_for, spell


class Row(Struct, frozen=True):
    """The officer uses the best of `attributes`. The ship helps with the order's system and `department`, if any."""

    attributes: tuple[str, ...]
    discipline: str
    department: str = ""
    difficulty: int = 0
    power: int = 0


_ROWS = {
    "rally": Row(("presence",), "command"),
    "advantage": Row(("insight", "presence", "reason"), "command", "", 2),
    "parley": Row(("presence",), "command", "command"),
    "move": Row(("control",), "conn", "conn"),
    "evade": Row(("daring",), "conn", "conn", 1, 1),
    "pattern": Row(("daring",), "conn", "conn", 2, 1),
    "ram": Row(("daring",), "conn", "conn", 2, 1),
    "escape": Row(("control",), "conn", "conn"),
    "break": Row(("daring",), "conn", "conn"),
    "fire": Row(("control",), "security", "security", 2, 1),
    "modulate": Row(("control",), "security", "engineering", 2, 1),
    "tractor": Row(("control",), "security", "security", 2),
    "repel": Row(("daring",), "security", "", 2),
    "cloak": Row(("control",), "engineering", "security", 2, 3),
    "launch": Row(("control",), "conn", "command", 1),
    "sweep": Row(("reason",), "science", "science"),
    "scan": Row(("control",), "science", "security", 1),
    "jam": Row(("control",), "engineering", "security", 0, 1),
    "power": Row(("daring", "control"), "engineering", "", 2),
    "shields": Row(("control",), "engineering", "engineering", 1, 1),
    "overcharge": Row(("daring",), "engineering", "engineering", 0, 1),
    "extend": Row(("control",), "engineering", "engineering", 1, 1),
    "repair": Row(("presence",), "engineering", "", 3),
    "transport": Row(("control",), "engineering", "engineering", 2, 1),
    "stabilise": Row(("daring", "control"), "engineering"),
    "eject": Row(("daring",), "engineering", "", 2),
    "aid": Row(("daring",), "medicine", "", 1),
    "triage": Row(("insight",), "medicine", "medicine", 2),
    "brace": Row(("reason",), "medicine", "", 1),
}
_WORK_ROWS: dict[Station | None, Row] = {
    "command": Row(("presence",), "command", "command"),
    "helm": Row(("control",), "conn", "conn"),
    "tactical": Row(("control",), "security", "security"),
    "science": Row(("reason",), "science", "science"),
    "engineering": Row(("control",), "engineering", "engineering"),
    "medical": Row(("reason",), "medicine", "medicine"),
}


def _row(kind: OrderKind) -> Row:
    return _WORK_ROWS[kind.station] if kind.key == "work" else _ROWS[kind.key]


def _best_attribute(officer: Officer, row: Row) -> str:
    if len(row.attributes) == 1:
        return row.attributes[0]
    return max(row.attributes, key=lambda word: rating(officer, word))


def aptitude(officer: Officer, kind: OrderKind) -> int:
    if not kind.rolls:
        return 0
    row = _row(kind)
    return rating(officer, _best_attribute(officer, row)) + rating(officer, row.discipline)


def _leader(attempt: Attempt, row: Row, adjustment: Adjustment) -> tuple[Roller, tuple[Term, ...], str]:
    officer = attempt.officer
    if not officer:
        roller = crew_roller(attempt.vessel.crew, attempt.kind.skill)
        return roller, (("Crew", roller.attribute), (attempt.kind.skill.title(), roller.discipline)), ""
    attribute = adjustment.attribute or _best_attribute(officer, row)
    discipline = adjustment.discipline or row.discipline
    if attribute not in ATTRIBUTES or discipline not in DISCIPLINES:
        raise Refusal(f"A task rolls an Attribute and a Discipline, not {attribute} and {discipline}.")
    focus = speciality_for(officer, attempt.kind.topics)
    roller = Roller(rating(officer, attribute), rating(officer, discipline), bool(focus) or adjustment.focus)
    return roller, ((attribute.title(), roller.attribute), (discipline.title(), roller.discipline)), focus


def _helpers(attempt: Attempt, row: Row) -> tuple[Roller, ...]:
    helpers = []
    for name in attempt.order.boost.helpers:
        officer = attempt.state.officers[name]
        discipline = "command" if officer.station == "command" else row.discipline
        focus = bool(speciality_for(officer, attempt.kind.topics))
        helpers.append(Roller(rating(officer, _best_attribute(officer, row)), rating(officer, discipline), focus, name))
    if row.department and attempt.kind.system and not attempt.party:
        helpers.append(ship_roller(attempt.vessel.sheet, attempt.kind.system, row.department))
    return tuple(helpers)


def escape_power(attempt: Attempt) -> int:
    """The Power asked for, or else the least that no pursuer in sight can top."""
    if attempt.order.amount:
        return attempt.order.amount
    most = max((foe.power for foe in rivals(attempt.state, attempt.vessel)), default=0)
    return max(1, min(attempt.vessel.power, most))


def _base(attempt: Attempt, row: Row) -> tuple[int, int, int]:
    """The order's own Difficulty, Power and Threat."""
    order, vessel, key = attempt.order, attempt.vessel, attempt.kind.key
    difficulty, power, threat = row.difficulty + attempt.difficulty, row.power, 0
    if attempt.weapon and attempt.weapon.mount == "torpedo":
        difficulty, power, threat = 3, 0, 3 if order.mode == "salvo" else 1
    elif key == "move" and order.zone:
        zones = legs(vessel, order.zone)
        power = zones if zones > 2 else zones - 1
    elif key == "escape":
        power = escape_power(attempt)
    elif key == "shields" and not vessel.shields:
        difficulty = 2
    elif key == "repair":
        disabled = any(
            systems.condition(vessel, each) == "disabled" for each in vessel.breaches if each == order.subject
        )
        difficulty += (2 if order.subject == "engines" else 1) if disabled else 0
    if order.boost.power:
        if not attempt.weapon or attempt.weapon.mount == "torpedo" or order.boost.power > buying.MOST_EXTRA_POWER:
            raise Refusal(f"Only an energy weapon takes extra Power, and at most {buying.MOST_EXTRA_POWER}.")
        power += order.boost.power
    return difficulty, 0 if attempt.party else power, threat


def _modifiers(attempt: Attempt, base: int, damage: list[Term], adjustment: Adjustment) -> tuple[Term, ...]:
    terms = [("Difficulty", base), *damage]
    terms += [term for term in attempt.circumstances if term[0] != "attack pattern"]
    house = attempt.state.house
    repeats = attempt.vessel.stations_used.count(attempt.kind.station or "")
    if repeats and not attempt.party and (not attempt.ours or house.is_on(house.repeat_penalty)):
        terms.append(("station used again", repeats))
    if adjustment.difficulty:
        terms.append(("adjusted", adjustment.difficulty))
    if ("attack pattern", -1) in attempt.circumstances and sum(amount for _, amount in terms) > 1:
        terms.append(("attack pattern", -1))
    return tuple(terms)


def _challenge_dice(attempt: Attempt, leader: Roller) -> int:
    order, vessel = attempt.order, attempt.vessel
    if attempt.track:
        return 2 + leader.discipline
    if not attempt.kind.attack or not attempt.target:
        return 0
    scanned = order.boost.dice if "scanned" in attempt.target.effects else 0
    if not attempt.weapon:
        return 2 + rating(vessel.sheet, "scale") + scanned
    if attempt.weapon.mount == "torpedo":
        extra = int(order.mode == "salvo")
    else:
        extra = order.boost.power + vessel.routing.get("weapons", 0)
    return weapon_dice(vessel.sheet, attempt.weapon) + extra + scanned


def prepare(attempt: Attempt) -> tuple[Setup | None, Cost]:
    order, vessel, kind = attempt.order, attempt.vessel, attempt.kind
    if not kind.rolls:
        added = (max(0, share - vessel.routing.get(to, 0)) for to, share in zip(CHANNELS, order.shares, strict=True))
        return None, Cost(power=sum(added) if kind.key == "route" else 0)
    row, boost = _row(kind), order.boost
    adjustment, talents = buying.adjustments(attempt.officer, kind.key, boost)
    base, power, threat = _base(attempt, row)
    damage, wider = systems.penalties(vessel, kind, power) if vessel.breaches or vessel.jolted else ([], 0)
    modifiers = _modifiers(attempt, base, damage, adjustment)
    leader, terms, focus = _leader(attempt, row, adjustment)
    task = Task(
        leader,
        max(0, sum([amount for _, amount in modifiers])),
        buying.pool_size(boost, adjustment),
        attempt.state.house.determination_score if boost.determination else 0,
        min(WIDEST_RANGE, 1 + wider),
        _helpers(attempt, row),
    )
    effort = _challenge_dice(attempt, leader)
    bonus = adjustment.bonus_momentum + (attempt.weapon.qualities.get("versatile", 0) if attempt.weapon else 0)
    effort = max(1, effort + adjustment.challenge_dice) if effort else 0
    setup = Setup(task, terms, modifiers, (), focus, talents, adjustment.rerolls, bonus, effort)
    return setup, buying.cost_of(boost, vessel.side == "enemy", power, threat)


def pursuit_cost(order: Order) -> int | None:
    return order.amount + 1


def formula(setup: Setup) -> str:
    task = setup.check
    assert isinstance(task, Task)
    parts = [spell(setup.terms)]
    if task.leader.focus:
        parts.append(f"Focus ({setup.speciality})" if setup.speciality else "Focus")
    parts += [f"{helper.name or 'helper'} {helper.attribute} + {helper.discipline}" for helper in task.helpers]
    changes = ", ".join(f"{amount:+} {label}" for label, amount in setup.modifiers[1:])
    parts.append(f"Difficulty {task.difficulty}" + (f" ({setup.modifiers[0][1]}, {changes})" if changes else ""))
    if task.complication_range > 1:
        parts.append(f"Complications on {21 - task.complication_range}+")
    if task.against:
        parts.append(f"against {spell(setup.defence)} at Difficulty {task.against.difficulty}")
    return ", ".join((*parts, *setup.talents))
