"""What Talents do to a task's dice."""

from msgspec.structs import replace

from bridge.model.dice import Roller, Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import SYSTEMS, Officer
from bridge.model.talents import Adjustment, Use
from bridge.model.vessel import Vessel
from bridge.rules.interface.orders import Attempt
from bridge.rules.talents.matching import Bearing, Occasion, bearing_of, circumstances_of, might_bear
from bridge.rulesets.d20.dice import SHIP, price
from bridge.rulesets.d20.sheets import D20Sheets
from bridge.rulesets.d20.task import Task


def bearing_on(task: Task, sheets: D20Sheets) -> Bearing | None:
    state, boost, about, person = task.state, task.boost, task.about, task.spender.person
    vessel: Vessel | None
    if isinstance(about, Attempt):
        vessel, system = about.vessel, about.kind.system
        if not might_bear(state, task.kind, person, vessel, boost):
            return None
        is_helping = not boost.unaided and any(helper.name == SHIP for helper in task.helpers)
        ship_words: tuple[str, ...] = (system,) if system and is_helping else ()
    else:
        leader = about.leader.who if about else ""
        vessel = state.vessels.get(leader) or (
            state.own if task.spender.side == "crew" and (leader or not about) else None
        )
        ship_words = () if boost.unaided else tuple(word for word in task.ship_words if word in SYSTEMS)
    in_threat = boost.threat or task.spender.side == "enemy"
    in_momentum = task.spender.side == "crew" and boost.threat < price(boost.dice)
    facts = {
        "bought": boost.dice,
        "bought-threat": boost.dice and in_threat,
        "bought-momentum": boost.dice and in_momentum,
        "focus": task.focus or boost.adjustment.focus,
        "unnamed-focus": (task.focus or boost.adjustment.focus) and not task.speciality,
    }
    circumstances = circumstances_of(state, task.kind, about) | {key for key, holds in facts.items() if holds}
    words = boost.adjustment.attribute or task.words[0], boost.adjustment.discipline or task.words[1]
    ratings, helpers = (*words, *ship_words, task.speciality.casefold()), [helper.name for helper in task.helpers]
    is_involved = isinstance(about, Attempt) or bool(ship_words)
    bearing = bearing_of(Occasion(state, circumstances, ratings, person, helpers, vessel, is_involved), boost)
    return _with_best_ratings(task, bearing, person, sheets) if "if-better" in bearing.effects and person else bearing


def _with_best_ratings(task: Task, bearing: Bearing, person: Officer, sheets: D20Sheets) -> Bearing:
    """A Talent that offers another rating is used only where that is the highest."""
    swaps = [use for use in bearing.uses if "if-better" in use.talent.effects]
    best = [
        max(
            (usual, *filter(None, (getattr(use.talent.adjustment, kind) for use in swaps))),
            key=lambda word: sheets.rating(person, word),
        )
        for usual, kind in zip(task.words, ("attribute", "discipline"), strict=True)
    ]
    chosen = Adjustment(
        attribute=task.boost.adjustment.attribute or best[0], discipline=task.boost.adjustment.discipline or best[1]
    )
    idle = [use for use in swaps if not {use.talent.adjustment.attribute, use.talent.adjustment.discipline} & {*best}]
    return replace(
        bearing,
        uses=[use for use in bearing.uses if use not in idle],
        options=[use for use in bearing.options if use not in idle],
        adjustment=chosen.plus(bearing.adjustment),
    )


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
        for key, amount in talent.price.items():
            if key != "determination":
                cost[key] = cost.get(key, 0) + amount
            elif not owner or owner.gauge(key) < amount + (owner is task.spender.person and task.boost.determination):
                raise Refusal(f"{use.owner} has no Determination to spend on {talent.name}.")
        if "lends" in talent.effects and owner:
            leader = Roller((leader.numbers[0], sheets.rating(owner, words[1])), True, leader.name)
            terms = terms[0], (f"{owner.name}'s {words[1].title()}", leader.numbers[1])
        if "assists" in talent.effects and owner:
            helpers.append(Roller((sheets.rating(owner, "presence"), sheets.rating(owner, "command")), name=owner.name))
        if "strain" in talent.effects:
            taken = {"stress-taken": check.difficulty - talent.adjustment.difficulty}
            bearing.uses[place] = Use(use.owner, replace(talent, effects={}, gives=taken))
    ships = [helper for helper in helpers if helper.name == SHIP]
    if "ship-helps" in effects and not ships:
        helpers.append(sheets.ship_roller(state.own.sheet, "computers", "command"))
    helpers += ships[:1] * effects.get("ship-dice", 0)
    if "double-critical" in effects:
        leader = replace(leader, numbers=(*leader.numbers, 2 * leader.numbers[1]))
    if "free-aim" in effects:
        modifiers = [term for term in modifiers if term[0] != "aimed"]
    if eased := min(effects.get("easier-to-1", 0), max(0, sum(amount for _, amount in modifiers) - 1)):
        modifiers.append(("adjusted", -eased))
    check = replace(
        check,
        leader=leader,
        difficulty=max(0, sum(amount for _, amount in modifiers)),
        helpers=tuple(helpers),
        shift=effects.get("successes", 0),
        hinders=effects.get("rival-harder", 0),
        rerolls_ship="reroll-ship" in effects,
        ignored=effects.get("ignore-complications", 0),
    )
    return bearing.on(replace(setup, check=check, terms=terms, modifiers=tuple(modifiers))), cost
