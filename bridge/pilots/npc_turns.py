"""NPC captains: an order for each turn of the round, all chosen as it begins."""

from collections.abc import Iterable

from msgspec.structs import replace

from bridge.model.commands import Intent, Order
from bridge.model.state import View
from bridge.pilots.captain import Captain
from bridge.pilots.tactics import TACTICS
from bridge.pilots.temperaments import RandomBelow
from bridge.rules.encounter.conditions import is_crippled
from bridge.rules.encounter.giving import suppose
from bridge.rules.encounter.intents import PASS, pledged


def plan_round(view: View, ship: str, random: RandomBelow) -> tuple[Intent, ...]:
    """The last turn is settled first, and the others lead up to it. Each supposes that those before it pass."""
    view = _less_pledges(view)
    finale = _finale(Captain(view, ship, random))
    intents: list[Intent] = []
    for left in range(view.vessels[ship].turns, 0, -1):
        captain = Captain(view, ship, random, finale)
        order, minor = _choose(captain), None
        if captain.rules.orders.kinds[order.kind].takes == "minor":
            view, minor = suppose(view, *captain.plan(order)), order
            captain = Captain(view, ship, random, finale)
            order = _choose(captain)
        elif minor := _before_firing(captain, order):
            view = suppose(view, *captain.plan(minor))
            captain = Captain(view, ship, random, finale)
        attempt, offer = captain.plan(order)
        # The Power that an escape takes depends on the pursuers as they will be then.
        intents.append(Intent(replace(order, amount=0) if order.kind == "escape" else order, offer.cost, minor))
        if left > 1:
            view = suppose(view, attempt, offer)
    return tuple(intents)


def _choose(captain: Captain) -> Order:
    return (_finish(captain) if captain.ship.turns == 1 else None) or _lead_up(captain) or PASS


def _before_firing(captain: Captain, order: Order) -> Order | None:
    if order.kind != "fire" or "calibrate" not in captain.rules.orders.kinds or captain.plan(order)[1].first:
        return None
    is_open = captain.doctrine.aim and not captain.view.vessels[order.target].shields_up
    return captain.attempt(Order("solution" if is_open else "calibrate"))


def _less_pledges(view: View) -> View:
    """The Threat that other ships have pledged to their intents is as good as spent."""
    if not (held := pledged(view, "momentum") + pledged(view, "threat")):
        return view
    battle = replace(view.battle, threat_spent=view.battle.threat_spent + held)
    return replace(view, pools={**view.pools, "threat": max(0, view.pool("threat") - held)}, encounter=battle)


def _finale(captain: Captain) -> Order:
    chosen = _way_out(captain) or _first(captain, captain.doctrine.finales)
    if not chosen and captain.target and captain.ship.sheet.weapons:
        # Out of range or out of Power for now, it has the round in which to put that right.
        chosen = Order("fire", target=captain.target.name)
    return chosen or _search(captain) or PASS


def _lead_up(captain: Captain) -> Order | None:
    return _emergency(captain) or _search(captain) or _first(captain, (*captain.doctrine.playbook, "recharge"))


def _finish(captain: Captain) -> Order | None:
    finale = captain.finale or PASS
    if finale.kind == "fire":
        can_still_move = captain.rules.orders.kinds["move"].takes == "minor"
        return _first(captain, ("fire", "close") if can_still_move else ("fire",))
    if finale.kind == "move":
        return _first(captain, ("travel", "close", "fire"))
    return None if finale is PASS else captain.attempt(replace(finale, amount=0), 1 if finale.kind == "ram" else 10)


def _first(captain: Captain, tactics: Iterable[str]) -> Order | None:
    for name in tactics:
        if chosen := TACTICS[name](captain):
            return chosen
    return None


def _way_out(captain: Captain) -> Order | None:
    rules, ship, doctrine = captain.rules, captain.ship, captain.doctrine
    exposed = doctrine.needs_shields and not ship.shields
    disarmed = rules.damage.report(ship, "weapons").state in ("disabled", "destroyed")
    beaten = rules.damage.integrity(ship) <= doctrine.nerve or exposed or (disarmed and is_crippled(captain.view, ship))
    return _first(captain, doctrine.ways_out) if beaten and ship.side == "enemy" else None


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
