"""Lands a hit: on shields and hull, then as breaches, and then whatever the weapon's qualities add."""

from collections.abc import Mapping

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import Quality, System
from bridge.model.vessel import Vessel
from bridge.rules import casualties
from bridge.rules.encounter.contacts import identify
from bridge.rules.encounter.space import opposed
from bridge.rules.interface import Attempt, Hit
from bridge.rules.play import Play

# The system that each face of a d20 picks.
_SYSTEM_TABLE: tuple[System, ...] = (
    "communications",
    "computers",
    *("engines",) * 4,
    *("sensors",) * 3,
    *("structure",) * 8,
    *("weapons",) * 3,
)
# Enough to pass through any shielding.
UNRESISTED = 99


def pick_system(play: Play, ship: str, other_than: System | None = None) -> System:
    table = [system for system in _SYSTEM_TABLE if system != other_than]
    breaches = sum(play.state.vessels[ship].breaches.values())
    [face] = play.draw("system", ship, breaches, other_than)(1, len(table))
    return table[face - 1]


def land(play: Play, ship: str, hit: Hit, source: str, weapon: str, system: System | None = None) -> System | None:
    """One hit on one ship. Returns the system that it struck."""
    target = play.state.vessels[ship]
    if not target.present:
        return None
    harm = play.rules.harm(target, hit.damage, hit.pierce)
    resisting = play.rules.harm(target, hit.damage, 0).resisted if 0 < hit.pierce < UNRESISTED else harm.resisted
    reckoning = (("Resistance", -resisting), ("pierced", resisting - harm.resisted))
    terms = (*hit.terms, *(term for term in reckoning if term[1]))
    shields, hull = target.shields - harm.shields_lost, target.hull - harm.hull_lost
    unshielded = target.shields_up < target.shields
    play.emit(ev.Struck(ship, source, weapon, terms, harm.damage, shields, hull, harm.hull_lost, unshielded))
    if harm.damage:
        play.lose(ship, "modulated")
    reasons = [*harm.breaches, *["a critical hit"] * hit.breaches]
    if reasons and "high-yield" in hit.qualities:
        reasons.append("High Yield")
    system = system or pick_system(play, ship)
    if reasons:
        play.rules.breach(play, ship, system, *reasons)
    if harm.destroys or (harm.hull_lost and not hull):
        casualties.put_out(play, ship, "destroyed" if harm.destroys else "disabled", "its hull fails")
    if play.state.vessels[ship].active:
        _linger(play, ship, hit, bool(reasons), source)
    return system


def _linger(play: Play, ship: str, hit: Hit, breached: bool, source: str) -> None:
    if drain := hit.drain + hit.effects * ("dampening" in hit.qualities):
        play.shift(ship, "power", -drain, "drained")
    if hit.effects and "persistent" in hit.qualities:
        play.gain(ship, "burning", hit.qualities["persistent"], source, rounds=hit.effects)
    if breached and "devastating" in hit.qualities:
        play.gain(ship, "devastated")


def land_with_spread(play: Play, ship: str, hit: Hit, source: str, weapon: str, aim: System | None = None) -> None:
    struck = land(play, ship, hit, source, weapon, aim)
    half = Hit((("half damage", (hit.damage + 1) // 2),), hit.pierce)
    for _ in range(hit.halves):
        if play.state.vessels[ship].active:
            land(play, ship, half, source, weapon, pick_system(play, ship, other_than=struck))


def strike(play: Play, attempt: Attempt, hit: Hit) -> None:
    attacker, target = attempt.vessel, attempt.target
    assert target
    weapon = attempt.weapon.name if attempt.weapon else "ramming"
    land_with_spread(play, target.name, hit, attacker.name, weapon, attempt.order.aim)
    if "area" in hit.qualities:
        for other in _bystanders(play, attacker, target)[: hit.effects]:
            identify(play, other.name)
            land(play, other.name, replace(hit, breaches=0, drain=0), attacker.name, weapon)


def _bystanders(play: Play, attacker: Vessel, target: Vessel) -> list[Vessel]:
    others = (other for other in play.state.vessels.values() if other.name != target.name and other.zone == target.zone)
    return [other for other in others if other.active and not other.hidden and opposed(attacker, other)]


def blast(play: Play, ship: str, strength: int, qualities: Mapping[Quality, int], source: str, title: str) -> None:
    """Damage that nobody aimed, such as an explosion or the shock of a collision."""
    dice, hit = play.rules.blast(strength, qualities, play.draw(title, source, ship))
    play.emit(ev.ChallengeRolled(ship, title, dice))
    land_with_spread(play, ship, hit, source, title.lower())
