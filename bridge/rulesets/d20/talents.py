"""What Talents do to a task's dice."""

from msgspec.structs import replace

from bridge.model.commands import FreeRoll
from bridge.model.dice import Roller, Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.sheets import SYSTEMS, Officer
from bridge.model.state import State
from bridge.model.talents import Use
from bridge.model.vessel import Vessel
from bridge.rules.interface.dice import Reroll
from bridge.rules.interface.orders import Attempt
from bridge.rules.talents.matching import Bearing, Occasion, bearing_of, circumstances_of, might_bear, summed
from bridge.rules.talents.using import STRESS, can_pay_own, check_price, own_price, shared_price, talent_key
from bridge.rulesets.d20.dice import SHIP, payment
from bridge.rulesets.d20.sheets import ATTRIBUTES, DISCIPLINES, D20Sheets
from bridge.rulesets.d20.task import Task


def _helping(task: Task) -> dict[str, tuple[str, ...]]:
    """The ratings that each person helps with. Whoever has the chair helps an order with Command."""
    if isinstance(task.about, FreeRoll):
        return {helper.who: helper.ratings for helper in task.about.helpers}
    officers = task.state.officers
    return {
        name: (task.words[0], "command") if officers[name].station == "command" else task.words
        for name in task.boost.helpers
    }


def _purchases(task: Task, first_is_free: bool) -> set[str]:
    if not task.boost.dice:
        return set()
    whole, threat = payment(task.boost, first_is_free)
    threat = whole if task.spender.side == "enemy" else threat
    return {"bought", *(key for key, paid in (("bought-threat", threat), ("bought-momentum", whole - threat)) if paid)}


def bearing_on(task: Task, sheets: D20Sheets) -> Bearing | None:
    state, boost, about, person = task.state, task.boost, task.about, task.spender.person
    vessel: Vessel | None
    if isinstance(about, Attempt):
        vessel = about.vessel
        if not might_bear(state, task.kind, person, vessel, boost):
            return None
        is_helping = any(helper.name == SHIP for helper in task.helpers)
        systems: list[str] = [about.kind.system] if about.kind.system and is_helping else []
    else:
        is_crews = task.spender.side == "crew" and (not about or about.leader.who)
        vessel = state.vessels.get(about.leader.who if about else "") or (state.own if is_crews else None)
        systems = [word for word in task.ship_words if word in SYSTEMS]
    systems = [] if boost.unaided else systems
    has_focus = task.focus or boost.adjustment.focus
    facts = {"focus": has_focus, "unnamed-focus": has_focus and not task.speciality}
    facts["breached"] = bool(vessel and vessel.breaches.keys() & {*systems})
    found = circumstances_of(state, task.kind, about) | {key for key, is_so in facts.items() if is_so}
    words = boost.adjustment.attribute or task.words[0], boost.adjustment.discipline or task.words[1]
    ratings, is_involved = (*words, *systems, task.speciality.casefold()), isinstance(about, Attempt) or bool(systems)
    occasion = Occasion(state, found | _purchases(task, False), ratings, person, _helping(task), vessel, is_involved)
    bearing = bearing_of(occasion, boost)
    if boost.dice and "first-die-free" in bearing.effects:
        # That raises the price of the others, which may change what pays for them.
        bearing = bearing_of(replace(occasion, circumstances=found | _purchases(task, True)), boost)
    return (
        _with_best_ratings(task, bearing, person, sheets) if person and (bearing.uses or bearing.options) else bearing
    )


def _with_best_ratings(task: Task, bearing: Bearing, person: Officer, sheets: D20Sheets) -> Bearing:
    """A Talent that offers another rating is used, or offered, only where that is the highest."""
    swaps = [use for use in (*bearing.options, *bearing.uses) if "if-better" in use.talent.effects]
    if not swaps:
        return bearing
    offered = {use.talent.adjustment.attribute or use.talent.adjustment.discipline: use for use in swaps}
    best = [
        max((usual, *(word for word in offered if word in kind)), key=lambda word: sheets.rating(person, word))
        for usual, kind in zip(task.words, (ATTRIBUTES, DISCIPLINES), strict=True)
    ]
    idle = [use for use in swaps if use not in (offered.get(word) for word in best if word not in task.words)]
    uses, options = ([use for use in each if use not in idle] for each in (bearing.uses, bearing.options))
    return summed(uses, options, task.boost)


def rerolling(roll: Roll) -> str:
    """The Talents that a roll's free re-rolls come from, to go after its label."""
    uses = (use.talent for use in roll.planned.uses if use.talent.when == "roll")
    names = ", ".join(talent.name for talent in uses if talent.adjustment.rerolls)
    return f" ({names})" if names else ""


def bought_rerolls(state: State, roll: Roll, own: tuple[int, ...]) -> list[Reroll]:
    """The re-rolls that Talents offer once the dice have been seen."""
    shown, found = roll.result.dice, []
    misses = sorted((place for place in own if not shown[place].score), key=lambda place: -shown[place].face)
    for use in roll.planned.uses if misses else ():
        talent, key = use.talent, talent_key(use)
        if talent.when == "reroll" and f"rerolled:{key}" not in roll.spent and can_pay_own(state, use):
            most, about = talent.adjustment.rerolls, f" ({talent.situation})" if talent.situation else ""
            usual, price = tuple(misses[:most]), shared_price(state, talent)
            found.append(Reroll(key, f"Re-roll with {talent.name}{about}", talent.name, usual, own, most, price))
    return found


def applied(
    task: Task, bearing: Bearing, setup: Setup, words: tuple[str, str], sheets: D20Sheets
) -> tuple[Setup, Cost]:
    """The setup with the effects that no adjustment can say, and the task's cost with the Talents' prices."""
    state, effects, check, modifiers = task.state, bearing.effects, setup.check, list(setup.modifiers)
    leader, helpers, terms, cost = check.leader, list(check.helpers), setup.terms, dict(task.cost)
    for place, use in enumerate(bearing.uses):
        talent, owner = use.talent, state.people.get(use.owner)
        if talent.when != "roll":
            continue
        if "strain" in talent.effects:
            taken = max(0, sum(amount for _, amount in modifiers) - talent.adjustment.difficulty)
            talent = replace(talent, price={**talent.price, STRESS: taken})
            use = bearing.uses[place] = Use(use.owner, talent)
        for key, amount in shared_price(state, talent).items():
            cost[key] = cost.get(key, 0) + amount
        if price := own_price(state, talent):
            check_price(state, use, price)
            is_short = owner and owner is task.spender.person and owner.gauge("determination") < 2
            if "determination" in price and task.boost.determination and is_short:
                raise Refusal(f"{use.owner} has no more Determination to spend on {talent.name}.")
        if "lends" in talent.effects and owner and words[1] in DISCIPLINES:
            leader = Roller((leader.numbers[0], sheets.rating(owner, words[1])), True, leader.name)
            terms = terms[0], (f"{owner.name}'s {words[1].title()}", leader.numbers[1])
        if "assists" in talent.effects and owner:
            helpers.append(Roller((sheets.rating(owner, "presence"), sheets.rating(owner, "command")), name=owner.name))
    ships = [helper for helper in helpers if helper.name == SHIP]
    if "ship-helps" in effects and not ships and not task.boost.unaided:
        helpers.append(sheets.ship_roller(state.own.sheet, "computers", "command"))
    helpers += ships[:1] * effects.get("ship-dice", 0)
    if "double-critical" in effects:
        leader = replace(leader, numbers=(*leader.numbers, 2 * leader.numbers[1]))
    if "free-aim" in effects:
        modifiers = [term for term in modifiers if term[0] != "aimed"]
    if eased := min(effects.get("easier-to-1", 0), max(0, sum(amount for _, amount in modifiers) - 1)):
        modifiers.append((next(use.talent.name for use in bearing.uses if "easier-to-1" in use.talent.effects), -eased))
    check = replace(
        check,
        leader=leader,
        difficulty=max(0, sum(amount for _, amount in modifiers)),
        helpers=tuple(helpers),
        shift=effects.get("successes", 0),
        sure_help=2 * effects.get("sure-help", 0),
        hinders=effects.get("rival-harder", 0),
        rerolls_ship="reroll-ship" in effects,
        ignored=effects.get("ignore-complications", 0),
    )
    return bearing.on(replace(setup, check=check, terms=terms, modifiers=tuple(modifiers))), cost
