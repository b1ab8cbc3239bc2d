"""The moves that NPC captains' playbooks are made of. Each gives an order if now is the time for it."""

from collections.abc import Callable
from functools import cached_property

from bridge.model.commands import Order
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, distance
from bridge.pilots.appraisal import Appraiser, Idea, Plan, Prices
from bridge.pilots.gunnery import best_shot, off_range
from bridge.pilots.navigation import best_zone, toward
from bridge.pilots.temperaments import CHARACTERS, Whim
from bridge.resolver import Planner
from bridge.rules.encounter.circumstances import is_intent
from bridge.rules.encounter.space import foes

_WORTH_TRYING = 0.25
_WORTH_TWO_SHOTS = 0.4
_HOPELESS = 0.03
_SET_UP_WORTH = 3
_IMPULSE = 2


class Captain:
    """One NPC ship's reading of one moment."""

    def __init__(self, view: View, ship: str, whim: Whim) -> None:
        self.view, self.ship, self.whim = view, view.vessels[ship], whim
        self.character = CHARACTERS[self.ship.temperament or "adrift"]
        # An ally has no Threat to spend, and does not add to it on the players' behalf.
        thrift = self.character.thrift if self.ship.side == "enemy" else 99
        prices = Prices(thrift, thrift, power=0.5 if self.ship.power > 6 else 1.5)
        self.appraiser = Appraiser(Planner(view, ship), prices)
        self.rules = self.appraiser.rules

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
        return self.boosted(self.appraiser.plan(Idea(order, worth, "")))

    def boosted(self, plan: Plan | None) -> Order | None:
        """The order with the dice that are worth their Threat, if it then has a fair chance or is the intent."""
        if plan and self.ship.side == "enemy" and self.view.threat:
            plan = self.appraiser.improved(plan)
        least = _HOPELESS if plan and is_intent(plan.attempt) else _WORTH_TRYING
        return plan.offer.order if plan and plan.chance >= least else None

    def used(self, station: str) -> bool:
        return station in self.ship.stations_used

    def move(self, zone: Zone) -> Order | None:
        return self.attempt(Order("move", zone=zone)) if zone != self.ship.zone else None

    def reposition(self, merit: Callable[[Zone, Zone], float]) -> Order | None:
        """One move a round, to the zone with most merit given where the target is."""
        if not (target := self.target) or self.used("helm"):
            return None
        reach = _IMPULSE if self.ship.power > 1 else 1
        return self.move(best_zone(self.view, self.ship.zone, reach, lambda zone: 2 * merit(zone, target.zone)))

    def at_target(self, kind: str, when: object = True, worth: float = _SET_UP_WORTH) -> Order | None:
        return self.attempt(Order(kind, target=self.target.name), worth) if when and self.target else None

    @property
    def unhurried(self) -> bool:
        """Whether it can spend this turn setting up and still attack twice."""
        return self.ship.turns > 2 or (self.ship.turns == 2 and not self.ship.attacks and not self.whim("set up", 3))

    @property
    def alongside(self) -> bool:
        return self.target is not None and self.target.zone == self.ship.zone


def _fire(captain: Captain) -> Order | None:
    ship = captain.ship
    # A third attack is too wild to be worth its Power, so the second is kept for the intent.
    saved = ship.turns > 1 and ship.intent is not None and ship.intent.kind in ("fire", "ram")
    if not captain.target or ship.attacks + saved >= 2 or "offering" in ship.effects:
        return None
    shot = best_shot(captain.appraiser, captain.target, aim=captain.character.aim)
    # A poor first shot would make the intended one hopeless.
    return None if saved and shot and shot.chance < _WORTH_TWO_SHOTS else captain.boosted(shot)


def _close(captain: Captain) -> Order | None:
    ship, target = captain.ship, captain.target
    if not target or not off_range(ship, ship.zone, target.zone):
        return None
    return captain.reposition(lambda zone, there: -off_range(ship, zone, there) - 0.1 * distance(zone, there))


def _stand_off(captain: Captain) -> Order | None:
    if not captain.ship.hangar:
        return _close(captain)
    return captain.reposition(lambda zone, there: min(_IMPULSE, distance(zone, there)))


def _travel(captain: Captain) -> Order | None:
    ship = captain.ship
    return captain.move(toward(captain.view, ship.zone, ship.heading, 1)) if ship.heading else None


def _mend(captain: Captain) -> Order | None:
    ship = captain.ship
    if captain.used("engineering"):
        return None
    if ship.power < 2 and not captain.rules.free_routing:
        return captain.attempt(Order("power"), 8)
    for system in ("weapons", "engines"):
        if ship.breaches.get(system, 0) > 1 and (order := captain.attempt(Order("repair", subject=system), 8)):
            return order
    return None


def _shields(captain: Captain) -> Order | None:
    ship = captain.ship
    low = 4 * ship.shields < 3 * captain.rules.gauges(ship.sheet).shields
    return captain.attempt(Order("shields")) if low and not captain.used("engineering") else None


def _board(captain: Captain) -> Order | None:
    """Plunder is what a raider came for: it closes on a ship whose shields are down, and beams across."""
    target = captain.target
    if not target or target.shields_up or "boarded" in target.effects or captain.used("engineering"):
        return None
    if captain.alongside:
        return captain.at_target("transport", worth=10)
    return _charge(captain) if captain.ship.turns > 2 else None


def _charge(captain: Captain) -> Order | None:
    return None if captain.alongside else captain.reposition(lambda zone, there: -distance(zone, there))


def _ram(captain: Captain) -> Order | None:
    """It rams what it came to destroy, and anything else once it is dying anyway."""
    ship, target = captain.ship, captain.target
    if not target or distance(ship.zone, target.zone) > 1:
        return None
    devoted = target.name == ship.quarry and target.name != captain.view.ship
    return captain.at_target("ram", devoted or captain.rules.integrity(ship) <= 0.5, worth=1)


def _scan(captain: Captain) -> Order | None:
    fresh = captain.target and "scanned" not in captain.target.effects and not captain.used("science")
    return captain.at_target("scan", fresh and captain.unhurried)


def _unarmed_and_soft(captain: Captain) -> bool:
    """Tactical is kept for shooting whenever there is something to shoot with and at."""
    return "modulated" not in captain.ship.effects and not (captain.target and captain.ship.sheet.weapons)


def _once(kind: str, station: str, when: Callable[[Captain], object]) -> Callable[[Captain], Order | None]:
    return lambda captain: captain.attempt(Order(kind)) if not captain.used(station) and when(captain) else None


def _vanish(captain: Captain) -> Order | None:
    """It shows itself for a round or two, and hides again while it still has the Power."""
    return captain.attempt(Order("cloak"), 8) if captain.ship.sheet.cloak and captain.whim("vanish", 3) else None


TACTICS: dict[str, Callable[[Captain], Order | None]] = {
    "fire": _fire,
    "close": _close,
    "stand off": _stand_off,
    "charge": _charge,
    "travel": _travel,
    "ram": _ram,
    "board": _board,
    "mend": _mend,
    "shields": _shields,
    "scan": _scan,
    "vanish": _vanish,
    "stalk": lambda captain: _scan(captain) if "cloaked" in captain.ship.effects else None,
    "grapple": lambda captain: captain.at_target("tractor", captain.alongside and not captain.ship.stations_used, 8),
    "jam": lambda captain: captain.at_target("jam", not captain.used("science")),
    "launch": lambda captain: captain.attempt(Order("launch"), 10),
    "pattern": _once("pattern", "helm", lambda captain: captain.target and captain.unhurried),
    "evade": _once("evade", "helm", lambda captain: captain.target and not captain.ship.heading),
    "modulate": _once("modulate", "tactical", _unarmed_and_soft),
    "advantage": _once("advantage", "command", lambda captain: captain.ship.side == "enemy" and captain.target),
    "rally": _once("rally", "command", lambda captain: captain.ship.side == "enemy"),
    "escape": lambda captain: None if captain.ship.heading else captain.attempt(Order("escape"), 12),
    "offer": lambda captain: captain.attempt(Order("offer")),
    "surrender": lambda captain: captain.attempt(Order("surrender")),
}
