"""The crew's reading of one moment: whom to fight, where to be, and what a change would do to the exchange of fire."""

from functools import cached_property

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.sheets import Station
from bridge.model.state import View
from bridge.model.vessel import Effect, Vessel
from bridge.model.zones import Zone, distance, named_zones
from bridge.pilots.appraisal import Appraiser, Prices, Proposal
from bridge.pilots.goals import goals_of
from bridge.pilots.gunnery import best_shot, off_range, toughness
from bridge.resolver import Planner
from bridge.rules.encounter.conditions import shields_missing
from bridge.rules.encounter.space import foes, rivals, zone_of
from bridge.rules.encounter.sparing import fatal_to_a_goal
from bridge.rules.interface.dice import Spender
from bridge.rules.talents.owners import can_cloak

# The shots a round that a ship can be expected to make count.
SHOTS = 1.6
# The worth of the Power that the ship needs in order to leave, once it is time to.
_SAVED_POWER = 20
# What counts of a foe that plans no attack this round, but may open the next with one.
_NEXT_ROUND = 0.5
_CREW = Spender("crew")
_FREE = Prices(0, 0, 0, 0, 0)


def having(vessel: Vessel, kind: str, amount: int = 1) -> Vessel:
    return replace(vessel, effects={**vessel.effects, kind: Effect(amount)})


class Situation:
    def __init__(self, view: View, without: Station | None = None) -> None:
        self.view, self.own, self.battle = view, view.own, view.battle
        self.planner = Planner(view, view.ship)
        self.rules = self.planner.rules
        self.kinds = self.rules.orders.kinds
        self.foes = foes(view, self.own)
        self.goals = goals_of(view.battle.goals, view.battle.goal_states)
        self.appraiser = Appraiser(self.planner, self._prices(), without)
        # Each station's, kept because several officers may weigh them.
        self.proposals: dict[str, list[Proposal]] = {}
        # Who could assist each officer, kept because it is the same for all of their orders.
        self.helpers: dict[str, dict[str, float]] = {}

    def _prices(self) -> Prices:
        """A deep pool of Threat is worse than its size, since it pays for one crushing blow."""
        view = self.view
        # The transporter needs Power for every trip.
        power = self.own.gauge("power") - (3 if self.stranded else 0)
        is_saved = self.goals.leave and 0 < self.rules.valuation.to_leave >= power
        return Prices(
            momentum=0.6 if self.rules.pools.gauges and self.rules.pools.room(view, _CREW) <= 1 else 1.0,
            threat=1.3 + 0.1 * view.pool("threat"),
            power=_SAVED_POWER if is_saved else 0.8 if power > 5 else 1.2 if power > 2 else 1.8,
        )

    @cached_property
    def target(self) -> Vessel | None:
        """The foe to concentrate on."""
        if self.own.hidden and self.stealthy:
            return None
        fair_game = [foe for foe in self.foes if not self.must_hold_fire(foe)]
        return min(fair_game, key=self._effort_to_stop, default=None)

    @cached_property
    def stealthy(self) -> bool:
        """Whether the ship has a cloak, and a mission that asks it to face nobody and to guard nobody."""
        goals, own = self.goals, self.own
        return can_cloak(own.sheet) and not any(
            goals.hunts(foe) or goals.must_talk_to(foe) or foe is self.runner or foe.quarry not in ("", own.name)
            for foe in self.foes
        )

    def must_hold_fire(self, foe: Vessel) -> bool:
        goals = self.goals
        if goals.must_talk_to(foe) or ("offering" in foe.effects and goals.may_dismiss(foe)):
            return True
        return bool(fatal_to_a_goal(self.view, foe)) and self.shot(self.own, foe) < 0

    def _effort_to_stop(self, foe: Vessel) -> float:
        effort = toughness(self.rules, foe) * (1 + 0.3 * off_range(self.own, self.own.zone, foe.zone))
        urgent = self.goals.hunts(foe) + (foe.quarry not in ("", self.own.name))
        return effort / (1 + 2 * urgent) * (1 if foe.sheet.weapons or urgent else 9)

    @property
    def zeal(self) -> float:
        """The weight that harming the target gets. It is lower when the mission is about something else."""
        return 1.0 if self.target and self.goals.hunts(self.target) else 0.75

    @cached_property
    def stranded(self) -> list[Vessel]:
        ships = self.view.vessels.values()
        return [ship for ship in ships if ship.present and ship.survivors and self.goals.wants(ship, "evacuated")]

    @cached_property
    def runner(self) -> Vessel | None:
        """A foe best held by the tractor beam: one that must not get away, or that is bent on ramming a friend."""
        for foe in self.foes:
            charging = foe.temperament == "zealot" and foe.quarry not in ("", self.own.name)
            if charging or self.goals.fears(foe, "escaped") or self.goals.wants(foe, "held"):
                return None if self.goals.must_talk_to(foe) else foe
        return None

    @cached_property
    def errand(self) -> tuple[Zone, str] | None:
        """Where the mission needs the ship to be, and what for."""
        view, zones = self.view, named_zones(self.battle.radius)
        stops = [(ship.zone, f"to beam survivors off {ship.name}") for ship in self.stranded]
        for name in self.goals.tasks:
            near = self.battle.tracks[name].task.near if name in self.battle.tracks else ""
            if zone := zone_of(view, near):
                stops.append((zone, f'for the task "{name}"'))
        stops += [(ship.zone, f"to reach {ship.name}") for ship in view.vessels.values() if self._must_meet(ship)]
        stops = stops or [(zones[name], f"to reach {name}") for name in self.goals.zones]
        return min(stops, key=lambda stop: distance(self.own.zone, stop[0]), default=None)

    def _must_meet(self, ship: Vessel) -> bool:
        return ship is self.runner or self.goals.wants(ship, "close", "held")

    @cached_property
    def _new_round(self) -> View:
        return replace(self.view, pending=None, encounter=replace(self.battle, acted=(), minors=(), extra=None))

    def shot(self, shooter: Vessel, target: Vessel) -> float:
        """The harm to expect from a round's first attack, were the two ships as given."""
        # Marking a station as used keeps a manoeuvre from ending with this attack.
        fresh = replace(shooter, stations_used=("medical",), systems_used=(), attacks=0, intents=())
        if shooter.gauges.get("power") == 0:
            fresh = fresh.with_gauges({"power": 1})
        view = replace(self._new_round, vessels={**self.view.vessels, shooter.name: fresh, target.name: target})
        appraisal = best_shot(Appraiser(Planner(view, shooter.name), _FREE), target)
        return appraisal.value if appraisal else 0.0

    def offence(self, own: Vessel, target: Vessel | None = None) -> float:
        target = target or self.target
        return self.zeal * self.shot(own, self.as_planned(target)) if target else 0.0

    def danger(self, own: Vessel) -> float:
        """The harm to expect from the attacks that the foes have planned on this ship, and then from their next."""
        if own.hidden and "cloaked" in own.effects:
            return 0.0
        return sum(shots * self.shot(foe, own) for foe, shots in self.attackers)

    @cached_property
    def attackers(self) -> list[tuple[Vessel, float]]:
        """Each foe that is after this ship, at the place that it will fire from, with the shots that will count."""
        found = []
        for foe in self.foes:
            planned = [order for order in self.attacks_of(foe) if order.target == self.own.name]
            if planned:
                found.append((self.as_planned(foe), SHOTS if len(planned) > 1 else 1.0))
            elif foe.quarry not in self.view.vessels or foe.quarry == self.own.name:
                found.append((self.as_planned(foe), _NEXT_ROUND if foe.intents or not foe.turns else SHOTS))
        return found

    def attacks_of(self, foe: Vessel) -> list[Order]:
        return [intent.order for intent in foe.intents if self.kinds[intent.order.kind].attack]

    def as_planned(self, foe: Vessel) -> Vessel:
        """The foe, where its plan will take it."""
        moves = [intent.order.zone for intent in foe.intents if intent.order.kind == "move" and intent.order.zone]
        return replace(foe, zone=moves[-1]) if moves and "held" not in foe.effects else foe

    @cached_property
    def steady(self) -> Vessel:
        """The ship as it will be once Helm's last manoeuvre ends."""
        lasting = {kind: effect for kind, effect in self.own.effects.items() if kind not in ("evasive", "pattern")}
        return replace(self.own, effects=lasting)

    @cached_property
    def offence_now(self) -> float:
        return self.offence(self.own)

    @property
    def can_direct(self) -> bool:
        return "direct" in self.kinds and not (self.kinds["direct"].once and "direct" in self.battle.given)

    @property
    def outpaced(self) -> bool:
        """Whether a foe has the Power to follow any escape."""
        chase = self.rules.orders.chase(Order("escape", amount=self.own.gauge("power")))
        if chase is None or self.rules.orders.chase_roll:
            return False
        return any(foe.gauge("power") >= chase.get("power", 0) for foe in rivals(self.view, self.own))

    @property
    def shields_missing(self) -> int:
        return shields_missing(self.view, self.own)
