"""Helm's orders."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, zone_names
from bridge.rules.encounter.contacts import move_ship
from bridge.rules.encounter.effects import EFFECTS
from bridge.rules.encounter.orders.needs import lacks, moot_unless, require, uncloaked
from bridge.rules.encounter.pursuit import PURSUIT
from bridge.rules.encounter.space import towed_by
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play
from bridge.rules.vessels import legs

FLYING = ("helm", "pilot", "navigation", "flight")

free_to_fly = lacks("held", "A tractor beam holds the ship: break free first.")


def can_warp(attempt: Attempt) -> None:
    free_to_fly(attempt)
    require("ejected" not in attempt.vessel.effects, "There is no warp without a core.")
    require(not towed_by(attempt.state, attempt.vessel), "There is no warp with a ship in tow: release it first.")


def _zones(state: State, vessel: Vessel, order: Order) -> Iterator[Order]:
    return (Order(order.kind, zone=zone) for zone in zone_names(state.battle.radius) if zone != vessel.zone)


def named_zone(attempt: Attempt) -> Zone:
    zone = attempt.order.zone
    if zone is None or zone not in zone_names(attempt.state.battle.radius):
        raise Refusal(f"Name a zone on the map, such as: {attempt.kind.key} C3")
    return zone


def zones_to_go(attempt: Attempt) -> int:
    free_to_fly(attempt)
    require(named_zone(attempt) != attempt.vessel.zone, "The ship is already there.")
    return legs(attempt.vessel, named_zone(attempt))


def _can_move(attempt: Attempt) -> None:
    if zones_to_go(attempt) > 2:
        can_warp(attempt)


def _describe_move(state: State, vessel: Vessel, order: Order) -> str:
    names = zone_names(state.battle.radius)
    if not order.zone or order.zone not in names:
        return ""
    pace = {1: "Maneuver", 2: "Impulse"}.get(legs(vessel, order.zone), "Warp")
    return f"{pace} to {names[order.zone]}"


def _move(play: Play, attempt: Attempt, amount: int) -> None:
    assert attempt.order.zone
    move_ship(play, attempt.vessel, attempt.order.zone)


MOVE = OrderKind(
    "move", "Move", "helm", "Maneuver one zone, take two at impulse, or go further at warp.", "m",
    aliases=("maneuver", "impulse", "warp"), argument="zone", system="engines", topics=FLYING, routine=True,
    variants=_zones, needs=_can_move, describe=_describe_move, effect=_move,
)  # fmt: skip

EVADE = OrderKind(
    "evade", "Evasive action", "helm", "Attacks on the ship, and by it, are harder until Helm's next turn.", "e",
    system="structure", topics=("evasi", *FLYING), needs=free_to_fly, gains=EFFECTS["evasive"],
)  # fmt: skip

PATTERN = OrderKind(
    "pattern", "Attack pattern", "helm", "The ship's attacks are easier until Helm's next turn.", "a",
    system="weapons", topics=("combat", "maneuver", *FLYING), needs=free_to_fly,
    gains=EffectKind("pattern", "attack pattern", True, "{ship} flies an attack pattern: its attacks are easier."),
)  # fmt: skip


def _can_ram(attempt: Attempt) -> None:
    free_to_fly(attempt)
    uncloaked(attempt)


RAM = OrderKind(
    "ram", "Ram", "helm", "Fly into a ship. Both take heavy damage.", "R",
    target="foe", system="engines", topics=FLYING, attack=True, ranged=True, reveals=True, drops="cloak",
    needs=_can_ram, describe=lambda state, vessel, order: order.target and f"Ram {order.target}",
)  # fmt: skip

ESCAPE = OrderKind(
    "escape", "Escape", "helm", "Go to warp and leave the fight, unless a foe can keep up.", "X",
    aliases=("flee",), argument="amount", system="engines", topics=("warp", *FLYING), needs=can_warp, then=PURSUIT,
)  # fmt: skip


def _can_break(attempt: Attempt) -> None:
    moot_unless("held" in attempt.vessel.effects, "No tractor beam holds the ship.")
    attempt.difficulty = attempt.vessel.amount("held")


BREAK = OrderKind(
    "break", "Break free", "helm", "Tear loose from a tractor beam.", "B",
    system="engines", topics=FLYING, needs=_can_break, loses="held",
)  # fmt: skip
