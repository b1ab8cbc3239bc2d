"""NPC captains: an intent as the round begins, and an order for each turn."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.model.commands import Boost, Order
from bridge.model.state import View
from bridge.pilots.captain import Captain
from bridge.pilots.tactics import TACTICS
from bridge.pilots.temperaments import RandomBelow
from bridge.rules.encounter.conditions import is_crippled

_PASS = Order("pass")


def intent(view: View, ship: str, random: RandomBelow) -> Order:
    """Dice are bought only when the time comes."""
    captain = Captain(view, ship, random)
    chosen = _way_out(captain) or _first(captain, captain.doctrine.intents)
    if not chosen and captain.target and captain.ship.sheet.weapons:
        # Out of range or out of Power for now, it has the round in which to put that right.
        chosen = Order("fire", target=captain.target.name)
    return replace(chosen or _search(captain) or _PASS, boost=Boost(), aim=None)


def order(view: View, ship: str, random: RandomBelow) -> Order:
    captain = Captain(view, ship, random)
    vessel = captain.ship
    if vessel.intent and vessel.turns == 1:
        chosen = _carry_out(captain, vessel.intent)
    else:
        # A ship that is no enemy commits to nothing, so it does first what an enemy would save for last.
        errand = () if vessel.side == "enemy" or vessel.stations_used else captain.doctrine.intents
        playbook = (*errand, *captain.doctrine.playbook, "recharge")
        chosen = _emergency(captain) or _search(captain) or _first(captain, playbook)
    return _minor_before(captain, chosen or _PASS) or chosen or _PASS


def _first(captain: Captain, tactics: Iterable[str]) -> Order | None:
    for name in tactics:
        if chosen := TACTICS[name](captain):
            return chosen
    return None


def _way_out(captain: Captain) -> Order | None:
    rules, ship = captain.rules, captain.ship
    disarmed = rules.damage.report(ship, "weapons").state in ("disabled", "destroyed")
    beaten = rules.damage.integrity(ship) <= captain.doctrine.nerve or (disarmed and is_crippled(captain.view, ship))
    return _first(captain, captain.doctrine.ways_out) if beaten else None


def _carry_out(captain: Captain, intent: Order) -> Order | None:
    """An intent that has been spoiled wastes the turn."""
    if intent.kind == "fire":
        can_still_move = captain.rules.orders.kinds["move"].takes == "minor"
        return _first(captain, ("fire", "close") if can_still_move else ("fire",))
    if intent.kind == "move":
        return _first(captain, ("travel", "close"))
    # The Power that an escape takes depends on the pursuers as they are now.
    return captain.attempt(replace(intent, amount=0), 1 if intent.kind == "ram" else 10)


def _emergency(captain: Captain) -> Order | None:
    ship = captain.ship
    if "core-breach" in ship.effects and (chosen := captain.attempt(Order("eject"), 30)):
        return chosen
    if "boarded" in ship.effects and not captain.used("tactical") and (chosen := captain.attempt(Order("repel"), 8)):
        return chosen
    return captain.attempt(Order("break"), 6) if "held" in ship.effects and not captain.used("helm") else None


def _search(captain: Captain) -> Order | None:
    lost = captain.ship.side == "enemy" and captain.view.ship not in captain.view.vessels and not captain.target
    return captain.attempt(Order("detect" if "detect" in captain.rules.orders.kinds else "sweep"), 6) if lost else None


def _minor_before(captain: Captain, chosen: Order) -> Order | None:
    ship = captain.ship
    can_calibrate = chosen.kind == "fire" and "calibrate" in captain.rules.orders.kinds
    if not (ship.jolted or "lowered" in ship.effects or can_calibrate) or captain.appraiser.planner.offer(chosen).first:
        return None
    if "lowered" in ship.effects and chosen.kind != "transport":
        return captain.attempt(Order("raise"))
    if ship.jolted:
        return captain.attempt(Order("restore", subject=ship.jolted[0]))
    if not can_calibrate:
        return None
    is_open = captain.doctrine.aim and not captain.view.vessels[chosen.target].shields_up
    return captain.attempt(Order("solution" if is_open else "calibrate"))
