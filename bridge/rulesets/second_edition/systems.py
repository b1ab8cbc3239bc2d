"""Shaken ships and breaches: what they do to a system, and when they finish a ship."""

from bridge.model import events as ev
from bridge.model.dice import Term
from bridge.model.errors import Refusal
from bridge.model.offers import SystemReport
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.rules.encounter import casualties
from bridge.rules.interface.orders import Attempt, EffectKind
from bridge.rules.play import Play
from bridge.rulesets.d20.dice import SIDES
from bridge.rulesets.d20.sheets import half
from bridge.rulesets.second_edition.sheets import rating

# fmt: off
EFFECTS = (
    EffectKind("shaken", "shaken", False, "{ship} is shaken, and loses her next major action."),
    EffectKind("strained", "power strained", False, "{ship} is shaken: Reserve Power is lost, and hard to regain."),
    EffectKind("critical", "critical", False, "{ship} is critical: she cannot act, and one more breach ends her."),
)
# fmt: on
# What being shaken can do, with the highest face of a d20 that picks each. Any higher face is rolled again.
SHOCKS = {"action": 6, "power": 12, "complication": 18}
# What a critical ship's people can still try.
_LAST_RESORTS = ("stabilise", "eject", "aid", "repel", "brace")


def is_destroyed(vessel: Vessel, system: System) -> bool:
    return vessel.breaches.get(system, 0) >= half(rating(vessel.sheet, "scale"))


def unpatched(vessel: Vessel, system: System) -> int:
    return max(0, vessel.breaches.get(system, 0) - vessel.patched.count(system))


def penalties(attempt: Attempt) -> list[Term]:
    """What damage adds to an order's Difficulty. An order that it rules out is refused."""
    vessel, kind, system = attempt.vessel, attempt.kind, attempt.kind.system
    if "critical" in vessel.effects and kind.station and kind.key not in _LAST_RESORTS and not kind.concedes:
        raise Refusal("The ship is critical, and cannot act.")
    if not system or (system not in vessel.breaches and system not in vessel.jolted):
        return []
    if is_destroyed(vessel, system):
        raise Refusal(f"{system.title()} is destroyed, so it cannot be used.")
    if system in vessel.jolted and kind.takes == "turn" and not attempt.defending:
        raise Refusal(f"{system.title()} is jolted: restore it first, with a minor action.")
    harder = unpatched(vessel, system) * attempt.state.house.breach_difficulty
    return [(f"{system.title()} breached", harder)] if harder else []


def report(vessel: Vessel, system: System, each: int) -> SystemReport:
    """`each` is the Difficulty that one breach adds."""
    breaches, limit = vessel.breaches.get(system, 0), half(rating(vessel.sheet, "scale"))
    if breaches >= limit:
        return SystemReport(system, breaches, limit, "destroyed", "unusable")
    if count := unpatched(vessel, system):
        return SystemReport(system, breaches, limit, "damaged", f"+{count * each} Difficulty" if each else "")
    if system in vessel.jolted:
        return SystemReport(system, breaches, limit, "jolted", "unusable until it is restored")
    return SystemReport(system, breaches, limit, "patched" if breaches else "sound", "")


def breach(play: Play, ship: str, system: System, reasons: tuple[str, ...]) -> None:
    scale = rating(play.state.vessels[ship].sheet, "scale")
    before = sum(play.state.vessels[ship].breaches.values())
    for why in reasons:
        state = "destroyed" if play.state.vessels[ship].breaches.get(system, 0) + 1 >= half(scale) else "damaged"
        casualties.record_breach(play, ev.Breached(ship, system, why, False, state))
    total = before + len(reasons)
    if total > scale + 1:
        casualties.put_out(play, ship, "destroyed", "it breaks apart")
    elif total > scale:
        _go_critical(play, ship)


def _go_critical(play: Play, ship: str) -> None:
    """Under a GM, the players' ship stays in the fight, so that they can try to save her."""
    if is_destroyed(play.state.vessels[ship], "engines"):
        casualties.start_core_breach(play, ship, dice=1)
    if ship != play.state.ship or play.state.house.is_on(play.state.house.knockout):
        casualties.put_out(play, ship, "disabled", "critical damage")
    else:
        play.gain(ship, "critical")


def _rolled_shock(play: Play, ship: str) -> str:
    draw = play.draw("shaken", ship, len(play.events))
    # Sixteen re-rolls in a row come once in 10^16 throws.
    faces = draw(16, SIDES)
    face = next((face for face in faces if face <= max(SHOCKS.values())), 1)
    play.emit(ev.Narrated(f"The shock to {ship} is rolled: {face}."))
    return next(shock for shock, highest in SHOCKS.items() if face <= highest)


def shake(play: Play, ship: str) -> None:
    """An NPC ship always loses an action. The players' captain has picked beforehand, or else rolls."""
    vessel = play.state.vessels[ship]
    if ship != play.state.ship:
        if vessel.turns:
            play.shift(ship, "turns", -1, "shaken")
        else:
            play.gain(ship, "reeling", min(vessel.amount("reeling") + 1, rating(vessel.sheet, "scale")))
        return
    picked = vessel.effects.get("when-shaken")
    # A pick that would cost nothing now is no way out.
    is_moot = not picked or {"action": "shaken", "power": "strained"}.get(picked.source, "hindered") in vessel.effects
    shock = picked.source if picked and not is_moot else _rolled_shock(play, ship)
    if shock == "action":
        play.gain(ship, "shaken")
    elif shock == "power":
        play.gain(ship, "strained")
        play.shift(ship, "power", -1)
    else:
        play.emit(ev.MishapStruck(ship, "Complication", "The ship is shaken, and the next roll is harder."))
        play.gain(ship, "hindered")
