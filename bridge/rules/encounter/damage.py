"""Lands a hit: on a ship's gauges, then as breaches, and then whatever else the rule set says that it does."""

from collections.abc import Callable
from functools import lru_cache
from math import prod

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.dice import Die, Term
from bridge.model.roll import Roll
from bridge.model.sheets import SYSTEMS, System
from bridge.model.vessel import Effect, Vessel
from bridge.rules.encounter import casualties
from bridge.rules.encounter.contacts import identify, move_ship
from bridge.rules.encounter.space import opposed
from bridge.rules.interface.damage import UNRESISTED, Hit
from bridge.rules.interface.orders import Attempt, EffectKind
from bridge.rules.play import Draw, Play
from bridge.rules.registry import rule_set

# The system that each face of a d20 picks.
_SYSTEM_TABLE: tuple[System, ...] = (
    "communications",
    "computers",
    *("engines",) * 4,
    *("sensors",) * 3,
    *("structure",) * 8,
    *("weapons",) * 3,
)


def pick_system(play: Play, ship: str, other_than: System | None = None) -> System:
    table = [system for system in _SYSTEM_TABLE if system != other_than]
    breaches = sum(play.state.vessels[ship].breaches.values())
    [face] = play.draw("system", ship, breaches, other_than)(1, len(table))
    return table[face - 1]


@lru_cache(maxsize=4096)
def chance_of_last_breach(left: tuple[int, ...], aim: System | None, counts: tuple[int, ...]) -> float:
    """The chance that hits with so many breaches each put a ship out, given the breaches `left` to each system.

    The first goes where it is aimed, and the rest to other systems.
    """
    if sum(counts) >= max(left):
        return 1.0
    limits, chance = dict(zip(SYSTEMS, left, strict=True)), 0.0
    firsts = (aim,) if aim else _SYSTEM_TABLE
    for first in firsts:
        others = [limits[system] for system in _SYSTEM_TABLE if system != first]
        survives = prod(sum(count < limit for limit in others) / len(others) for count in counts[1:])
        chance += 1 if counts[0] >= limits[first] else 1 - survives
    return chance / len(firsts)


def _surging(attempt: Attempt) -> list[EffectKind]:
    if not attempt.vessel.effects or not attempt.weapon or attempt.weapon.mount == "torpedo":
        return []
    known = rule_set(attempt.state.rules).orders.effects
    return [known[key] for key in attempt.vessel.effects if key in known and known[key].surge]


def surges(attempt: Attempt) -> list[Term]:
    """The damage that the ship's effects add to this attack."""
    return [(effect.surge, attempt.vessel.amount(effect.key)) for effect in _surging(attempt)]


def land(play: Play, ship: str, hit: Hit, source: str, weapon: str, system: System | None = None) -> System | None:
    """One hit on one ship. Returns the system that it struck."""
    target, rules = play.state.vessels[ship], play.rules.damage.under(play.state.house)
    if not target.present:
        return None
    harm = rules.harm(target, hit)
    resisting = rules.harm(target, replace(hit, pierce=0)).resisted if 0 < hit.pierce < UNRESISTED else harm.resisted
    reckoning = (("Resistance", -resisting), ("pierced", resisting - harm.resisted))
    terms = (*hit.terms, *(term for term in reckoning if term[1]))
    left = {key: target.gauge(key) - loss for key, loss in harm.losses.items()}
    play.emit(ev.Struck(ship, source, weapon, terms, harm.damage, left, target.shields_up < target.shields))
    if harm.damage:
        play.lose(ship, "modulated")
    system = system or pick_system(play, ship)
    if harm.breaches:
        before = len(play.events)
        rules.breach(play, ship, system, *harm.breaches)
        if "devastating" in hit.qualities:
            opened = [event.system for event in play.events[before:] if isinstance(event, ev.Breached)]
            _devastate(play, play.state.vessels[ship], opened[: len(harm.breaches)])
    if harm.out:
        casualties.put_out(play, ship, harm.out, "its hull fails")
    if play.state.vessels[ship].active:
        rules.linger(play, ship, hit, harm, source)
    return system


def _devastate(play: Play, vessel: Vessel, systems: list[System]) -> None:
    earlier = vessel.effects.get("devastated", Effect()).source
    names = [system.title() for system in SYSTEMS if system in systems or system.title() in earlier]
    if vessel.active:
        play.gain(vessel.name, "devastated", source=", ".join(names))


def _land_with_halves(play: Play, ship: str, hit: Hit, source: str, weapon: str, aim: System | None = None) -> None:
    struck = land(play, ship, hit, source, weapon, aim)
    for half in hit.halves:
        if play.state.vessels[ship].active:
            land(play, ship, half, source, weapon, pick_system(play, ship, other_than=struck))


def attack(play: Play, attempt: Attempt, roll: Roll) -> None:
    ship, target, weapon = attempt.vessel.name, attempt.other, attempt.weapon
    if roll.result.passed:
        if not weapon:
            move_ship(play, attempt.vessel, target.zone)
        hit, name = play.rules.damage.hit(attempt, roll), weapon.name if weapon else "ramming"
        _land_with_halves(play, target.name, hit, ship, name, attempt.order.aim)
        for other in _bystanders(play, attempt.vessel, target)[: hit.bystanders] if hit.bystanders else ():
            identify(play, other.name)
            land(play, other.name, replace(hit, spent=()), ship, name)
        play.lose(ship, *(effect.key for effect in _surging(attempt)))
        if not weapon:
            blast(play, ship, target, "Collision", play.rules.damage.collision, play.rules.damage.recoil(attempt))
    use_up_openings(play, attempt)
    if attempt.ours and play.state.vessels[target.name].active:
        play.gain(target.name, "provoked")


def use_up_openings(play: Play, attempt: Attempt) -> None:
    play.lose(attempt.other.name, "scanned", "exposed")
    if attempt.weapon and "calibration" in attempt.weapon.qualities:
        play.lose(attempt.vessel.name, "prepared")


def _bystanders(play: Play, attacker: Vessel, target: Vessel) -> list[Vessel]:
    others = (other for other in play.state.vessels.values() if other.name != target.name and other.zone == target.zone)
    return [other for other in others if other.active and not other.hidden and opposed(attacker, other)]


def blast(
    play: Play,
    ship: str,
    source: Vessel,
    title: str,
    roll: Callable[[Vessel, Draw], tuple[tuple[Die, ...], Hit]],
    more: tuple[Term, ...] = (),
) -> None:
    """Damage that nobody aimed, such as an explosion or the shock of a collision."""
    dice, hit = roll(source, play.draw(title, source.name, ship))
    if dice:
        play.emit(ev.EffortRolled(ship, title, dice))
    _land_with_halves(play, ship, replace(hit, terms=hit.terms + more), source.name, title.lower())
