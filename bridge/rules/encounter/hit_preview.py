"""What a hit would do before it lands: to its target with the spends made so far, and to a ship that rams."""

from msgspec.structs import replace

from bridge.model.roll import Roll
from bridge.model.scenario import Status
from bridge.model.seats import COMPUTER
from bridge.model.sheets import SYSTEMS
from bridge.model.state import State
from bridge.model.text import counted
from bridge.model.vessel import Vessel
from bridge.rules.encounter import damage
from bridge.rules.encounter.sparing import fatal_to_a_goal
from bridge.rules.interface.damage import Harm
from bridge.rules.interface.orders import Attempt
from bridge.rules.play import Play
from bridge.rules.registry import rule_set


def describe(attempt: Attempt, roll: Roll) -> str:
    rules, target = rule_set(attempt.state.rules).damage.under(attempt.state.house), attempt.other
    hit = rules.hit(attempt, roll)
    harm = rules.harm(target, hit)
    count = len(harm.breaches)
    resisted = f" ({hit.damage} - {harm.resisted} Resistance)" if harm.resisted else ""
    parts = [f"{harm.damage} damage{resisted}"]
    may_stop = harm.out or hit.halves or count >= min(rules.breaches_left(attempt.state, target))
    fates = _fates(attempt, roll) if may_stop and target.active else {target.status}
    if target.status in fates:
        parts.append(counted(count, "breach", "breaches") if count else "no breach")
        parts += [counted(len(hit.halves), "half hit")] if hit.halves else []
    if ends := fates - {target.status}:
        verb = "stop" if len(ends) > 1 else "destroy" if "destroyed" in ends else "disable"
        parts.append(f"may {verb} her" if target.status in fates else f"{verb}s her")
    if attempt.ours and (fatal := fates & {*fatal_to_a_goal(attempt.state, target)}):
        parts.append("loses a goal" if fatal == fates else "may lose a goal")
    return ", ".join(parts)


def collisions(state: State, foe: Vessel, trials: int) -> list[Harm]:
    """What ramming it would do to the players' ship, in trials whose dice are not the game's."""
    rules = rule_set(state.rules)
    hurts, trial = rules.damage.under(state.house), Play(replace(state, seed=""), COMPUTER, rules)
    return [hurts.harm(state.own, hurts.collision(foe, trial.draw("trial", number))[1]) for number in range(trials)]


def _fates(attempt: Attempt, roll: Roll) -> set[Status]:
    """The target's fate in a trial for each system that could be struck. The trials' dice are not the game's."""
    fates = set()
    for system in SYSTEMS:
        trial = Play(replace(attempt.state, seed=f"trial {system}"), COMPUTER, rule_set(attempt.state.rules))
        damage.attack(trial, replace(attempt, order=replace(attempt.order, aim=attempt.order.aim or system)), roll)
        fates.add(trial.state.vessels[attempt.other.name].status)
    return fates
