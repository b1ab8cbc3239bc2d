"""Every order worth listing for a ship, before any is checked."""

from collections.abc import Iterator
from itertools import product

from bridge.model.commands import Order
from bridge.model.sheets import STATIONS, SYSTEMS, Weapon
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import zone_names
from bridge.rules.encounter.catalogue import KINDS, PARTY_JOBS, OrderKind
from bridge.rules.encounter.lookup import targets
from bridge.rules.encounter.tuning import MOST_STRENGTH
from bridge.rules.registry import rule_set


def candidates(state: State, vessel: Vessel, kinds: tuple[str, ...] = ()) -> Iterator[Order]:
    """At least one order of each kind, so that a kind with nothing to act on can say why it is barred."""
    not_for = "npc" if vessel.name == state.ship else "crew"
    for key in kinds or KINDS:
        kind = KINDS[key]
        if kind.given_by != not_for:
            yield from _variants(state, vessel, kind) or [Order(key)]


def _shots(weapon: Weapon, target: str) -> list[Order]:
    shot = Order("fire", target=target, subject=weapon.name, mode="spread" if weapon.mount == "array" else "")
    if weapon.mount not in ("array", "torpedo"):
        return [shot]
    return [
        shot,
        Order("fire", target=target, subject=weapon.name, mode="area" if weapon.mount == "array" else "salvo"),
    ]


def _variants(state: State, vessel: Vessel, kind: OrderKind) -> list[Order]:
    key = kind.key
    named = targets(state, vessel, kind) if kind.target else []
    match key:
        case "fire":
            return [shot for target in named for weapon in vessel.sheet.weapons for shot in _shots(weapon, target)]
        case "jam" | "overcharge":
            strengths = range(1, MOST_STRENGTH + 1)
            return [
                Order(key, target=target, amount=n) for target in (named if kind.target else [""]) for n in strengths
            ]
        case "move":
            return [Order(key, zone=zone) for zone in zone_names(state.scene.radius) if zone != vessel.zone]
        case "repair":
            return [Order(key, subject=system) for system in vessel.breaches]
        case "restore":
            return [Order(key, subject=system) for system in vessel.jolted]
        case "station":
            return [Order(key, subject=station) for station in STATIONS]
        case "party":
            jobs = (*PARTY_JOBS, *SYSTEMS, "")
            return [Order(key, subject=job, amount=n + 1) for n in range(len(vessel.parties)) for job in jobs]
        case "route":
            rules = rule_set(state.rules)
            total, each = rules.routable(vessel)
            least = min(total, 3 * each) if rules.free_routing else 0
            shares = product(range(each, -1, -1), repeat=3)
            return [Order(key, shares=(a, b, c)) for a, b, c in shares if least <= a + b + c <= total]
    return [Order(key, target=target) for target in named]
