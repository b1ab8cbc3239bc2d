"""Tactical: shoot, hold a ship, harden the shields, or clear out boarders."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.model.zones import band
from bridge.pilots.appraisal import Proposal
from bridge.pilots.gunnery import loaded
from bridge.pilots.situation import Situation
from bridge.rules.encounter.orders.tactical import SALVO_TORPEDOES
from bridge.rules.encounter.space import towed_by
from bridge.rules.sheets import best_band


def proposals(now: Situation) -> Iterator[Proposal]:
    own, target = now.own, now.target
    if "boarded" in own.effects:
        yield Proposal(Order("repel"), 14, "Boarders breach a system every round until they are cleared out.")
    if now.stealthy and now.foes and not own.effects.keys() & {"cloaked", "held"}:
        reason = "The mission needs no fight, and they cannot shoot what they cannot find."
        # It spoils this round's attacks, and then each turn that the foes have is a chance to sweep.
        searches = sum(now.rules.orders.turns(foe.sheet) for foe in now.foes)
        yield Proposal(Order("cloak"), 4 + now.danger(own) * (2 + 5 / searches), reason)
    wanted = (ship for ship in now.view.vessels.values() if ship is now.runner or now.goals.wants(ship, "held"))
    for ship in wanted:
        if ship.zone == own.zone and "held" not in ship.effects and not towed_by(now.view, own):
            yield Proposal(Order("tractor", target=ship.name), 18, f"A tractor beam would pin {ship.name}.")
    if target:
        aim, reason = _aim(now, target), _reason(now, target)
        for weapon in loaded(own):
            yield Proposal(Order("fire", target=target.name, subject=weapon.name), now.zeal, reason, aim=aim)
            if weapon.mount == "torpedo" and own.torpedoes >= 2 * SALVO_TORPEDOES and not target.shields_up:
                yield Proposal(Order("fire", target=target.name, subject=weapon.name, mode="salvo"), now.zeal, reason)
    if "defensive" in now.kinds and (armed := sum(bool(foe.sheet.weapons) for foe in now.foes)):
        yield Proposal(Order("defensive"), 1.5 * armed, "Oppose each attack, and shoot back at any that misses.")
    if "ready" in now.kinds and not own.hidden and _may_come_near(now):
        yield Proposal(Order("ready"), 3.5, "Hold fire until the enemy shows itself, or comes in range.")
    if own.shields_up and "modulated" not in own.effects:
        yield Proposal(Order("modulate"), 2, "Harden the shields against the next hit.", more=1)


def _may_come_near(now: Situation) -> bool:
    if not (target := now.target):
        return bool(now.battle.ghosts)
    reach = max((best_band(weapon) for weapon in loaded(now.own) if weapon.mount != "torpedo"), default=0)
    return bool(target.turns) and band(now.own.zone, target.zone) > reach


def _aim(now: Situation, target: Vessel) -> System | None:
    if target.sheet.minor:
        return None
    if target is now.runner or not target.sheet.weapons:
        return "engines"
    return (
        "weapons" if now.rules.damage.report(target, "weapons").state not in ("disabled", "destroyed") else "structure"
    )


def _reason(now: Situation, target: Vessel) -> str:
    if not target.shields_up:
        return f"{target.name} has no shields up, so a hit will breach it."
    if "scanned" in target.effects:
        return f"Science has found a weak point on {target.name}: use it."
    if target.quarry not in ("", now.own.name):
        return f"{target.name} is after {target.quarry}."
    return f"Wear down the shields of {target.name}."
