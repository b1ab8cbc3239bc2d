"""Simple crews to measure the `best` pilot against.

`guns` closes and has Tactical shoot. `alpha` has everyone shoot, with all the dice that Threat buys. Both sweep when
there is nothing to shoot at, and find Power when there is none. `random` gives any legal order short of surrender.
"""

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.sheets import Station
from bridge.model.state import View
from bridge.pilots.appraisal import Appraiser, Plan, Prices
from bridge.pilots.gunnery import best_shot, off_range
from bridge.pilots.navigation import best_zone
from bridge.pilots.situation import Situation
from bridge.pilots.temperaments import RandomBelow
from bridge.rules.encounter.lookup import candidates


def order(view: View, pilot: str, among: frozenset[str] | None, random: RandomBelow) -> Order | None:
    now = Situation(view)
    ready = {name: station for name, station in now.planner.ready.items() if among is None or name in among}
    if not ready:
        return None
    if pilot == "random":
        return _random(now, list(ready), random)
    fire = now.kinds["fire"]

    def priority(name: str) -> tuple[bool, bool, int]:
        aptitude = now.rules.orders.aptitude(view.officers[name], fire) if name in view.officers else 0
        return pilot == "guns" and ready[name] == "helm", ready[name] == "tactical", aptitude

    actor = max(ready, key=priority)
    return _gunner(now, actor, ready[actor], everyone=pilot == "alpha") or Order("pass", actor)


def _gunner(now: Situation, actor: str, station: Station, everyone: bool) -> Order | None:
    own, target = now.own, now.target or next(iter(now.foes), None)
    if target and (everyone or station == "tactical"):
        appraiser = Appraiser(now.planner, Prices(threat=0, power=0, torpedoes=0))
        if shot := best_shot(appraiser, target, actor):
            return _with_all_dice(appraiser, shot, "threat" if everyone else "momentum")
    wanted = None
    if station == "helm" and target and off_range(own, own.zone, target.zone):
        wanted = Order("move", zone=best_zone(now.view, own.zone, 2, lambda at: -2 * off_range(own, at, target.zone)))
    elif station == "science" and not target:
        wanted = Order("sweep")
    elif station == "engineering" and not own.gauge("power"):
        wanted = Order("power")
    offer = now.planner.offer(replace(wanted, actor=actor)) if wanted else None
    return offer.order if offer and not offer.barred else None


def _with_all_dice(appraiser: Appraiser, plan: Plan, paying: str) -> Order:
    while larger := appraiser.purchase(plan, (paying,)):
        plan = larger[1]
    return plan.offer.order


def _random(now: Situation, actors: list[str], random: RandomBelow) -> Order:
    """A kind is drawn first, or the many zones would make it do little but move."""
    kinds = [key for key, kind in now.kinds.items() if kind.takes != "nothing" and kind.given_by != "npc"]
    kinds = [key for key in kinds if not now.kinds[key].concedes]
    while kinds:
        kind = kinds.pop(random(f"kind {len(kinds)}", len(kinds)))
        orders = list(candidates(now.view, now.own, (kind,)))
        while orders:
            offer = now.planner.offer(orders.pop(random(f"order {len(orders)}", len(orders))))
            if not offer.barred and offer.order.actor in actors:
                return offer.order
    return Order("pass", actors[0])
