"""Helm: go where the mission is, find the range, dodge, or leave."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, distance, named_zones
from bridge.pilots.appraisal import Proposal
from bridge.pilots.gunnery import loaded, off_range, toughness
from bridge.pilots.navigation import best_zone, toward
from bridge.pilots.situation import SHOTS, Situation, having
from bridge.rules.encounter.hit_preview import collisions
from bridge.rules.encounter.space import terrain_at

_LONGEST_LEG = 3
_TRIALS = 4
# A ram uses no turn of Tactical's, and a small ship that it stops takes no more turns.
_RAM_WORTH = 1.4


def proposals(now: Situation) -> Iterator[Proposal]:
    own = now.own
    away = now.errand is not None and now.errand[0] != own.zone
    if "held" in own.effects:
        yield Proposal(Order("break"), 20 if away or now.goals.leave else 6, "A held ship cannot move, dodge or flee.")
        return
    if now.goals.leave and not now.outpaced:
        yield Proposal(Order("escape"), 60, "The job is done: get the ship out.")
    elif _is_lost(now) and not now.outpaced:
        yield Proposal(Order("escape"), 30, "The ship cannot take another round of this. Better to leave than to die.")
    yield from _clear_of_cores(now)
    if now.errand and away:
        yield from _travel(now, *now.errand)
    elif now.foes:
        yield from _manoeuvres(now)
    elif not now.errand:
        yield from _search(now)
    yield Proposal(Order("maneuver"), 0.3, "Careful flying builds up the pool, which buys dice for later rolls.")


def _clear_of_cores(now: Situation) -> Iterator[Proposal]:
    zones, here = named_zones(now.battle.radius), now.own.zone
    cores = {zones[core.source] for ship in now.view.vessels.values() if (core := ship.effects.get("loose-core"))}
    for zone in zones.values() if here in cores else ():
        if distance(here, zone) == 1 and zone not in cores:
            yield Proposal(Order("move", zone=zone), 12, "An ejected core can still explode: get clear of it.")


def _is_lost(now: Situation) -> bool:
    if not now.foes or now.errand or now.rules.damage.integrity(now.own) > 0.2:
        return False
    return min(toughness(now.rules, foe) for foe in now.foes) > 2 * toughness(now.rules, now.own) + 10


def _travel(now: Situation, goal: Zone, purpose: str) -> Iterator[Proposal]:
    here = now.own.zone
    for reach in range(1, min(_LONGEST_LEG, distance(here, goal)) + 1):
        zone = toward(now.view, here, goal, reach)
        worth = 6 * (reach + 1 if zone == goal else reach)
        yield Proposal(Order("move", zone=zone), worth, f"The ship must be there {purpose}.")
    if distance(here, goal) >= _LONGEST_LEG:
        yield Proposal(Order("warp", zone=goal), 6 * distance(here, goal) + 6, f"The ship must be there {purpose}.")


def _search(now: Situation) -> Iterator[Proposal]:
    """A ship that hides in a nebula shows itself to one in the same zone."""
    for name, zone in now.battle.ghosts.items():
        if name != now.own.name and zone != now.own.zone and terrain_at(now.view, zone) == "nebula":
            step = toward(now.view, now.own.zone, zone, 2)
            yield Proposal(Order("move", zone=step), 6, f"{name} was last seen in that nebula.")
    if now.battle.ghosts:
        yield Proposal(Order("evade"), 3, "Something unseen is out there: be hard to hit when it strikes.")


def _manoeuvres(now: Situation) -> Iterator[Proposal]:
    steady, target = now.steady, now.target and now.as_planned(now.target)
    offence, danger = now.offence(steady), now.danger(steady)

    def gain(changed: Vessel) -> float:
        return SHOTS * (now.offence(changed) - offence) + danger - now.danger(changed)

    steps = now.rules.valuation.manoeuvre
    yield Proposal(Order("evade"), gain(having(steady, "evasive", steps)), "Make the enemy's shots harder this round.")
    if target:
        worth = SHOTS * (now.offence(having(steady, "pattern", steps)) - offence)
        yield Proposal(Order("pattern"), worth, "Line the ship up, so that this round's attacks are easier.")
    rams = list(_rams(now, target, offence)) if target else []
    # A move that costs no turn comes first, and would take the ship away from what it could ram.
    is_staying = now.errand or (rams and now.kinds["move"].takes == "minor")
    if not is_staying and (zone := _firing_position(now)) != steady.zone:
        worth = gain(replace(steady, zone=zone))
        if terrain_at(now.view, steady.zone) == "radiation":
            worth += 2
        if target:
            worth += 2 * (off_range(steady, steady.zone, target.zone) - off_range(steady, zone, target.zone))
        yield Proposal(Order("move", zone=zone), worth, "That position suits your weapons better than the enemy's.")
    yield from rams


def _rams(now: Situation, target: Vessel, offence: float) -> Iterator[Proposal]:
    own, rules = now.own, now.rules
    if not offence and (not loaded(own) or toughness(rules, target) < toughness(rules, own)):
        yield Proposal(Order("ram", target=target.name), 0.5, "With no weapon to fire, the hull will have to do.")
    for foe in now.foes:
        is_smaller = rules.sheets.rating(foe.sheet, "scale") < rules.sheets.rating(own.sheet, "scale")
        if is_smaller and foe.zone == own.zone and not now.must_hold_fire(foe):
            harms = collisions(now.view, foe, _TRIALS)
            if not any(harm.breaches for harm in harms):
                toll = sum(sum(harm.losses.values()) for harm in harms) / len(harms)
                reason = f"{foe.name} is the smaller ship, and your shields can take the collision."
                yield Proposal(Order("ram", target=foe.name), _RAM_WORTH, reason, toll=toll)


def _firing_position(now: Situation) -> Zone:
    own, target = now.own, now.target and now.as_planned(now.target)
    foes = [now.as_planned(foe) for foe in now.foes]

    def merit(zone: Zone) -> float:
        theirs = sum(min(2, off_range(foe, foe.zone, zone)) for foe in foes) / len(foes)
        return 0.5 * theirs - (off_range(own, zone, target.zone) if target else 0)

    return best_zone(now.view, own.zone, 2, merit)
