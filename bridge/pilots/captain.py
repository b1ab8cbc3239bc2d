"""An NPC captain's reading of one moment: whom to fight, and which orders are worth giving."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.offers import Offer
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, distance
from bridge.pilots.appraisal import Appraisal, Appraiser, Prices, Proposal
from bridge.pilots.navigation import best_zone
from bridge.pilots.temperaments import DOCTRINES, RandomBelow
from bridge.resolver import Planner
from bridge.rules.encounter.space import foes
from bridge.rules.interface.orders import Attempt

_WORTH_TRYING = 0.25
_HOPELESS = 0.03
_SET_UP_WORTH = 3
IMPULSE = 2


class Captain:
    """`finale` is the order planned for the ship's last turn of the round. Until that is chosen, she buys no dice."""

    def __init__(self, view: View, ship: str, random: RandomBelow, finale: Order | None = None) -> None:
        self.view, self.ship, self.finale, self._random = view, view.vessels[ship], finale, random
        self.doctrine = DOCTRINES[self.ship.temperament or "adrift"]
        # An ally has no Threat to spend, and does not add to it on the players' behalf.
        thrift = self.doctrine.thrift if self.ship.side == "enemy" else 99
        prices = Prices(thrift, thrift, power=0.5 if self.ship.gauge("power") > 6 else 1.5)
        self.appraiser = Appraiser(Planner(view, ship), prices)
        self.planner, self.rules = self.appraiser.planner, self.appraiser.rules
        self._latest: Appraisal | None = None

    def plan(self, order: Order) -> tuple[Attempt, Offer]:
        """The order that she has just chosen need not be planned again."""
        latest = self._latest
        return (latest.attempt, latest.offer) if latest and latest.offer.order is order else self.planner.plan(order)

    def random(self, purpose: str, sides: int) -> int:
        return self._random(f"{purpose} {self.ship.name} {self.ship.turns}", sides)

    @cached_property
    def target(self) -> Vessel | None:
        ship = self.ship
        seen = [foe for foe in foes(self.view, ship) if foe.side != "neutral" or foe.name == ship.quarry]
        if ship.side == "neutral":
            return None
        held_by = ship.effects["held"].source if "held" in ship.effects else ""

        def priority(foe: Vessel) -> tuple[bool, bool, bool, int]:
            return foe.name != held_by, foe.name != ship.quarry, not foe.sheet.weapons, distance(ship.zone, foe.zone)

        return min(seen, key=priority, default=None)

    def attempt(self, order: Order, worth: float = _SET_UP_WORTH) -> Order | None:
        return self.boosted(self.appraiser.appraise(Proposal(order, worth, "")))

    def boosted(self, appraisal: Appraisal | None) -> Order | None:
        """The order with the dice that are worth their Threat, if it then has a fair chance or is the finale."""
        if appraisal and self.finale and self.ship.side == "enemy" and self.view.pool("threat"):
            appraisal = self.appraiser.improved(appraisal)
        if not appraisal or (appraisal.attempt.kind.takes == "minor" and self.ship.name in self.view.battle.minors):
            return None
        self._latest = appraisal
        if self.finale and self.ship.turns == 1 and self.finale.kind == appraisal.attempt.kind.key:
            return appraisal.offer.order if appraisal.chance >= _HOPELESS else None
        power = appraisal.offer.cost.get("power")
        affordable = not power or power <= self.ship.gauge("power") - self.reserve
        return appraisal.offer.order if affordable and appraisal.chance >= _WORTH_TRYING else None

    @cached_property
    def reserve(self) -> int:
        """The Power that it must keep for its finale."""
        finale = self.finale
        if not finale or self.ship.turns == 1 or not self.rules.valuation.reserve:
            return 0
        offer = self.planner.offer(replace(finale, amount=0))
        return self.ship.gauge("power") if offer.barred and finale.kind == "cloak" else offer.cost.get("power", 0)

    def used(self, station: str) -> bool:
        return station in self.ship.stations_used

    def move(self, zone: Zone) -> Order | None:
        return self.attempt(Order("move", zone=zone)) if zone != self.ship.zone else None

    def reposition(self, merit: Callable[[Zone, Zone], float]) -> Order | None:
        """One move a round, to the zone with most merit given where the target is."""
        if not (target := self.target) or self.used("helm"):
            return None
        reach = IMPULSE if self.ship.gauge("power") > 1 or not self.rules.orders.kinds["move"].rolls else 1
        return self.move(best_zone(self.view, self.ship.zone, reach, lambda zone: 2 * merit(zone, target.zone)))

    def at_target(self, kind: str, when: object = True, worth: float = _SET_UP_WORTH) -> Order | None:
        return self.attempt(Order(kind, target=self.target.name), worth) if when and self.target else None

    @property
    def unhurried(self) -> bool:
        """Whether it can spend this turn setting up and still attack twice."""
        return self.ship.turns > 2 or (self.ship.turns == 2 and not self.ship.attacks and not self.random("set up", 3))

    @property
    def alongside(self) -> bool:
        return self.target is not None and self.target.zone == self.ship.zone
