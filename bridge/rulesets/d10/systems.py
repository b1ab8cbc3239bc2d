"""Breaches: each takes a die from the rolls that depend on what it hurt."""

from collections import Counter

from bridge.model import events as ev
from bridge.model.dice import Term
from bridge.model.offers import SystemReport
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.rules.encounter import casualties
from bridge.rules.play import Play
from bridge.rulesets.d10 import tuning

_DEPENDS: dict[System, str] = {
    "communications": "parley and jamming",
    "computers": "triage, sweeps and scans",
    "engines": "moves, escape and defence",
    "sensors": "sweeps, scans and transport",
    "structure": "shield work, evasion and the tractor beam",
    "weapons": "attacks",
}


def _grade(breaches: int) -> str:
    return "disabled" if breaches >= tuning.DISABLING_BREACHES else "damaged" if breaches else "sound"


def open_breaches(vessel: Vessel, system: System) -> int:
    return 0 if system in vessel.patched else vessel.breaches.get(system, 0)


def is_disabled(vessel: Vessel, system: System) -> bool:
    return system != "structure" and _grade(open_breaches(vessel, system)) == "disabled"


def lost_dice(vessel: Vessel, system: System) -> int:
    return open_breaches(vessel, system) + (tuning.JOLT_DICE if system in vessel.jolted else 0)


def penalties(vessel: Vessel, system: System) -> list[Term]:
    # Sensors are only as good as the computers that read them.
    hurt: tuple[System, ...] = (system, "computers") if system == "sensors" else (system,)
    return [(f"{each.title()} hurt", -lost) for each in hurt if (lost := lost_dice(vessel, each))]


def report(vessel: Vessel, system: System) -> SystemReport:
    state, lost = _grade(open_breaches(vessel, system)), lost_dice(vessel, system)
    if state == "sound":
        state = "jolted" if system in vessel.jolted else "patched" if system in vessel.patched else "sound"
    cost = "unusable" if is_disabled(vessel, system) else f"-{lost}d to {_DEPENDS[system]}" if lost else ""
    return SystemReport(system, vessel.breaches.get(system, 0), tuning.DISABLING_BREACHES, state, cost)


def breach(play: Play, ship: str, system: System, reasons: tuple[str, ...]) -> None:
    first = play.state.vessels[ship].breaches.get(system, 0) + 1
    breaches = {count: (why, _grade(count)) for count, why in enumerate(reasons, first)}
    untold = Counter(breaches.values())
    for count, (why, grade) in breaches.items():
        times = untold.pop((why, grade), 0)
        casualties.record_breach(play, ev.Breached(ship, system, why, system != "structure", grade, times))
        if system == "structure" and ship == play.state.ship:
            casualties.injure_someone(play, "the hull gives way", lethal=False)
        if system == "engines":
            play.shift(ship, "power", -1, "Engines breached")
            if count >= tuning.DISABLING_BREACHES:
                casualties.start_core_breach(play, ship, dice=0)
