"""Breaches: what state they leave a system in, and what that costs."""

from functools import cache

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.dice import Term
from bridge.model.errors import Refusal
from bridge.model.offers import SystemReport
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.model.zones import distance
from bridge.rules.encounter import casualties
from bridge.rules.interface.orders import OrderKind
from bridge.rules.play import Play
from bridge.rulesets.d20.sheets import half
from bridge.rulesets.first_edition import challenge
from bridge.rulesets.first_edition.sheets import rating

_OVERFLOW: dict[System, System] = {
    "communications": "computers",
    "computers": "communications",
    "sensors": "weapons",
    "weapons": "sensors",
    "structure": "engines",
}
ENGINE_LEAK = {"damaged": 1, "disabled": 2, "destroyed": 3}
_COSTS: dict[System, tuple[str, str, str, str]] = {
    "communications": ("unusable", "+2 Difficulty", "unusable", "unusable; hits go to Computers"),
    "computers": (
        "unusable; other ship tasks +2 complication range",
        "+2 Difficulty; other ship tasks +1 complication range",
        "unusable; other ship tasks +3 complication range",
        "unusable; other ship tasks +3 complication range; hits go to Communications",
    ),
    "engines": (
        "tasks using Engines or Power +1 Difficulty and complication range",
        "+2 Difficulty; lose 1 Power a round",
        "unusable; lose 2 Power a round",
        "adrift; Power's maximum is 0; lose 3 Power a round; the core may breach",
    ),
    "sensors": (
        "unusable; attacks +1 Difficulty",
        "+2 Difficulty; attacks +1 Difficulty",
        "unusable; attacks +2 Difficulty",
        "unusable; attacks +2 Difficulty; hits go to Weapons",
    ),
    "structure": (
        "",
        "Resistance -1; repairs +2 complication range",
        "Resistance halved; repairs +1 Difficulty, +3 complication range",
        "Resistance 0; no repairs; thrusters only; hits go to Engines",
    ),
    "weapons": ("no attacks", "+2 Difficulty", "unusable", "unusable; hits go to Sensors"),
}
_STATES = ("jolted", "damaged", "disabled", "destroyed")


def _grade(breaches: int, scale: int) -> str:
    if breaches >= scale:
        return "destroyed" if breaches > scale else "disabled"
    return "damaged" if breaches >= half(scale) else "sound"


def condition(vessel: Vessel, system: System) -> str:
    """Sound, damaged, disabled or destroyed, as far as penalties go. A minor ship's systems have none of their own."""
    breaches = vessel.breaches.get(system)
    if not breaches or system in vessel.patched or vessel.sheet.minor:
        return "sound"
    return _grade(breaches, rating(vessel.sheet, "scale"))


def resistance(vessel: Vessel) -> int:
    left = rating(vessel.sheet, "resistance")
    if (state := condition(vessel, "structure")) != "sound":
        left = {"damaged": max(0, left - 1), "disabled": left // 2, "destroyed": 0}[state]
    return left + (vessel.amount("modulated") if vessel.shields_up else 0)


def penalties(vessel: Vessel, order: Order, kind: OrderKind, power: int) -> tuple[list[Term], int]:
    """What damage adds to an order's Difficulty and complication range. An order it rules out is refused."""
    if vessel.sheet.minor:
        hurt = sum(vessel.breaches.values()) >= half(rating(vessel.sheet, "scale"))
        return [("damage", 2)] if hurt else [], 0
    harder: list[Term] = []
    wider = 0
    system, jolted = kind.system, vessel.jolted
    if kind.station == "helm" and condition(vessel, "engines") == "destroyed":
        raise Refusal("Engines is destroyed, so the ship is adrift.")
    # Thrusters take no Power, and reach the next zone.
    needs_drive = kind.station == "helm" and (power or (order.zone and distance(vessel.zone, order.zone) > 1))
    if needs_drive and condition(vessel, "structure") == "destroyed":
        raise Refusal("Structure is destroyed, so the ship moves by thrusters only: one zone at a time.")
    if system and system != "structure":
        state = condition(vessel, system)
        if state in ("disabled", "destroyed"):
            raise Refusal(f"{system.title()} is {state}, so it cannot be used.")
        if system in jolted and system != "engines" and (system != "weapons" or kind.attack):
            raise Refusal(f"{system.title()} is jolted: restore it first, with a minor action.")
        if state == "damaged":
            harder.append((f"{system.title()} damaged", 2))
    if system and system != "computers":
        wider += {"sound": 0, "damaged": 1}.get(condition(vessel, "computers"), 3)
        wider += 2 if "computers" in jolted else 0
    if "engines" in jolted and (system == "engines" or power):
        harder.append(("Engines jolted", 1))
        wider += 1
    if kind.attack:
        blind = {"sound": 0, "damaged": 1}.get(condition(vessel, "sensors"), 2) + ("sensors" in jolted)
        harder += [("Sensors hurt", blind)] if blind else []
    if kind.key == "repair":
        structure = condition(vessel, "structure")
        if structure == "destroyed":
            raise Refusal("Structure is destroyed, so nothing can be repaired.")
        harder += [("Structure disabled", 1)] if structure == "disabled" else []
        wider += {"sound": 0, "damaged": 2, "disabled": 3}[structure]
    return harder, wider


@cache
def _cost_text(system: System, states: tuple[str, ...]) -> str:
    return "; ".join(dict.fromkeys("; ".join(_COSTS[system][_STATES.index(state)] for state in states).split("; ")))


def report(vessel: Vessel, system: System) -> SystemReport:
    breaches, scale = vessel.breaches.get(system, 0), rating(vessel.sheet, "scale")
    if vessel.sheet.minor:
        state = _grade(breaches, scale)
        return SystemReport(system, breaches, scale, state, "" if state == "sound" else "all tasks +2 Difficulty")
    jolted = "jolted" if system in vessel.jolted else "sound"
    states = tuple([state for state in (condition(vessel, system), jolted) if state != "sound"])
    unhurt = "patched" if system in vessel.patched else "sound"
    return SystemReport(system, breaches, scale, states[0] if states else unhurt, _cost_text(system, states))


def breach(play: Play, ship: str, system: System, reasons: tuple[str, ...]) -> None:
    """The breaches of one hit. However many they are, they jolt a system once."""
    if play.state.vessels[ship].sheet.minor:
        _breach_minor(play, ship, reasons)
        return
    scale = rating(play.state.vessels[ship].sheet, "scale")
    struck = dict.fromkeys([_open_breach(play, ship, system, why, scale) for why in reasons])
    breaches = play.state.vessels[ship].breaches
    total, past_scale = sum(breaches.values()), {each: breaches[each] - scale for each in struck}
    if "structure" in struck and shows_effect(play, ship, "Structure breach"):
        if ship == play.state.ship:
            casualties.injure_someone(play, "the hull gives way", lethal=True)
        else:
            play.gain(ship, "reeling")
    if "engines" in struck:
        if past_scale["engines"] > 0:
            play.shift(ship, "power", -play.state.vessels[ship].gauge("power"), "Engines destroyed")
        play.shift(ship, "power", -2, "Engines breached")
        if past_scale["engines"] > 0 and shows_effect(play, ship, "Core containment", past_scale["engines"]):
            casualties.start_core_breach(play, ship, dice=1)
    if play.state.house.is_on(play.state.house.knockout):
        if total > 2 * scale or past_scale.get("structure", 0) > 0:
            casualties.put_out(play, ship, "destroyed", "it breaks apart")
        elif total == 2 * scale or past_scale.get("engines", 0) > 0:
            casualties.put_out(play, ship, "disabled", "too many breaches")


def _open_breach(play: Play, ship: str, system: System, why: str, scale: int) -> System:
    """Returns the system that took it."""
    breaches = play.state.vessels[ship].breaches
    if breaches.get(system, 0) > scale:
        system = _OVERFLOW.get(system, system)
    state = _grade(breaches.get(system, 0) + 1, scale)
    casualties.record_breach(play, ev.Breached(ship, system, why, system != "structure", state))
    return system


def _breach_minor(play: Play, ship: str, reasons: tuple[str, ...]) -> None:
    vessel = play.state.vessels[ship]
    scale, total = rating(vessel.sheet, "scale"), sum(vessel.breaches.values())
    for why in reasons:
        total += 1
        play.emit(ev.Breached(ship, "structure", why, jolts=False, state=_grade(total, scale)))
    play.shift(ship, "power", -2, "breached")
    if total >= scale:
        casualties.put_out(play, ship, "destroyed" if total > scale else "disabled", "too many breaches")
    else:
        play.gain(ship, "reeling")


def shows_effect(play: Play, ship: str, title: str, count: int = 1) -> bool:
    breaches = sum(play.state.vessels[ship].breaches.values())
    dice = challenge.challenge_dice(play.draw(title, ship, breaches)(count, challenge.SIDES))
    play.emit(ev.EffortRolled(ship, title, dice))
    return challenge.effects(dice) > 0
