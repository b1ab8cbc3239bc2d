"""Finds what an order names, and fills in what it leaves unsaid."""

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Moot, Refusal
from bridge.model.scenario import Track
from bridge.model.sheets import Weapon
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import band, distance
from bridge.rules.encounter.catalogue import CORE_TASK, GRADED, KINDS, WORK_KINDS, OrderKind
from bridge.rules.encounter.space import foes, opposed
from bridge.rules.interface import Attempt
from bridge.rules.sheets import best_band


def targets(state: State, vessel: Vessel, kind: OrderKind) -> list[str]:
    """What an order could be aimed at, the likeliest first."""
    if kind.target == "officer":
        officers = state.officers.values()
        if kind.key == "aid":
            hurt = [
                each
                for each in officers
                if (each.injuries and each.status != "dead") or each.status in ("injured", "dying")
            ]
            return [each.name for each in sorted(hurt, key=lambda each: (each.status != "dying", each.status == "fit"))]
        posted = [each for each in officers if each.station and each.station != "command"]
        return [each.name for each in sorted(posted, key=lambda each: each.station != "tactical")]
    if kind.target == "task":
        return [name for name, track in state.scene.tracks.items() if name != CORE_TASK and not track.finished]
    ships = (
        foes(state, vessel)
        if kind.target == "foe"
        else [other for other in state.vessels.values() if other.name != vessel.name and _in_sight(vessel, other)]
    )
    if kind.key == "extend":
        ships = [ship for ship in ships if ship.active and not opposed(vessel, ship)]
    return [ship.name for ship in sorted(ships, key=lambda ship: distance(vessel.zone, ship.zone))]


def _in_sight(vessel: Vessel, other: Vessel) -> bool:
    return other.present and not (other.hidden and opposed(vessel, other))


_NOBODY = {
    "foe": "No enemy is in sight.",
    "ship": "No other ship is in sight.",
    "extend": "No friendly ship is in sight.",
    "officer": "No officer needs it.",
    "task": "There is no extended task to work on.",
}


def _ship(state: State, vessel: Vessel, kind: OrderKind, name: str) -> Vessel:
    target = state.vessels.get(name)
    if not target or target.name == vessel.name or not _in_sight(vessel, target):
        raise Refusal(f'No other ship in sight is called "{name}".')
    if kind.target == "foe" and not opposed(vessel, target):
        raise Refusal(f"{name} is not an enemy.")
    if kind.target == "foe" and not target.active:
        raise Refusal(f"{name} is out of the fight.")
    return target


def _weapon(vessel: Vessel, name: str, target: Vessel) -> Weapon:
    weapons = vessel.sheet.weapons
    if not weapons:
        raise Refusal("This ship has no weapons.")
    if not name:
        reach = band(vessel.zone, target.zone)
        return min(weapons, key=lambda weapon: (weapon.mount == "torpedo", abs(reach - best_band(weapon))))
    for weapon in weapons:
        if weapon.name == name:
            return weapon
    raise Refusal(f'This ship has no weapon called "{name}".')


def look_up(state: State, vessel: Vessel, order: Order) -> Attempt:
    """The attempt, but for its actor. Its `order` is the one given, filled in."""
    kind = KINDS.get(order.kind)
    if not kind:
        raise Refusal(f'There is no order called "{order.kind}".')
    if kind.target and not order.target:
        found = targets(state, vessel, kind)
        if not found:
            raise (Refusal if kind.target == "foe" else Moot)(_NOBODY.get(kind.key) or _NOBODY[kind.target])
        order = replace(order, target=found[0])
    target = _ship(state, vessel, kind, order.target) if kind.target in ("foe", "ship") else None
    if kind.target == "officer" and order.target not in state.officers:
        raise Refusal(f'No officer is called "{order.target}".')
    weapon = _weapon(vessel, order.subject, target) if kind.key == "fire" and target else None
    if weapon and (not order.subject or (weapon.mount == "array" and not order.mode)):
        order = replace(order, subject=weapon.name, mode=order.mode or ("spread" if weapon.mount == "array" else ""))
    if kind.key in GRADED and not order.amount:
        order = replace(order, amount=1)
    track = track_of(state, order)
    if kind.key == "work":
        if not track or order.target == CORE_TASK:
            raise Refusal(f'There is no extended task called "{order.target}".')
        kind = WORK_KINDS[track.task.station]
    return Attempt(state, vessel, order, kind, None, target, weapon, track)


def track_of(state: State, order: Order) -> Track | None:
    if order.kind not in ("work", "stabilise"):
        return None
    return state.scene.tracks.get(CORE_TASK if order.kind == "stabilise" else order.target)


def resume(state: State, ship: str, order: Order) -> Attempt:
    """The attempt for an order that is already under way, whatever has become of its target since."""
    vessel, kind, track = state.vessels[ship], KINDS[order.kind], track_of(state, order)
    weapon = next((each for each in vessel.sheet.weapons if order.kind == "fire" and each.name == order.subject), None)
    return Attempt(
        state,
        vessel,
        order,
        WORK_KINDS[track.task.station] if track and kind.key == "work" else kind,
        state.officers.get(order.actor) if ship == state.ship else None,
        state.vessels.get(order.target) if kind.target in ("foe", "ship") else None,
        weapon,
        track,
    )
