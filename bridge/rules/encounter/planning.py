"""Works out whether an order can be given, by whom, at what cost and with which dice. It changes nothing."""

from msgspec.structs import replace

from bridge.model.commands import Boost, Order
from bridge.model.dice import Setup
from bridge.model.errors import Moot, Refusal
from bridge.model.folds.edits import dropping
from bridge.model.offers import Cost, Offer
from bridge.model.sheets import STAND_INS, SYSTEMS, Station
from bridge.model.state import ExtraTask, State
from bridge.model.vessel import Effect, Vessel
from bridge.rules.encounter.circumstances import circumstances
from bridge.rules.encounter.lookup import look_up
from bridge.rules.encounter.turns import OUT_OF_THE_FIGHT, able_to_help, acting, awaits_ending, holder, waiting
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set
from bridge.rules.sheets import cost_text

MOST_HELPERS = 2
_PLAIN = Order("").boost


def check_job(state: State, job: str) -> None:
    jobs = rule_set(state.rules).orders.party_jobs
    if job not in ("", *SYSTEMS, *jobs):
        raise Refusal(f"A party's job is a system, {', '.join(jobs)} or rest.")


class Planner:
    """Plans orders for one ship at one moment: the ship whose turn it is, unless another is named."""

    __slots__ = ("ready", "rules", "state", "vessel")

    def __init__(self, state: State, ship: str = "") -> None:
        vessel = state.vessels.get(ship) if ship else acting(state)
        if not vessel and awaits_ending(state):
            raise Refusal(OUT_OF_THE_FIGHT)
        if not vessel or not state.fighting:
            raise Refusal(
                "It is the other side's turn." if state.fighting else "No encounter is under way: engage one first."
            )
        self.state, self.vessel, self.rules = state, vessel, rule_set(state.rules)
        # Who can give a turn's order now, with their stations. An NPC ship acts as one.
        self.ready: dict[str, Station] = {}
        if vessel.name == state.ship:
            extra = state.battle.extra
            self.ready = {extra.actor: state.officers[extra.actor].station or "command"} if extra else waiting(state)

    def offer(self, order: Order) -> Offer:
        try:
            return self.plan(order)[1]
        except Refusal as refusal:
            kind = self.rules.orders.kinds.get(order.kind)
            station = kind.station if kind else None
            return Offer(order, self.vessel.name, station, barred=str(refusal), moot=isinstance(refusal, Moot))

    def plan(self, order: Order) -> tuple[Attempt, Offer]:
        state = self.state
        if not (kind := self.rules.orders.kinds.get(order.kind)):
            raise Refusal(f'There is no order called "{order.kind}".')
        attempt = look_up(state, self.vessel, order, kind)
        kind, ours, battle = attempt.kind, attempt.ours, state.battle
        if kind.given_by == ("npc" if ours else "crew"):
            raise Refusal(f"{kind.title} is not an order for {self.vessel.name}.")
        if ours and kind.station and kind.station not in battle.stations:
            raise Refusal(f"{kind.station.title()} is not in play yet.")
        actor = self._actor(attempt) if ours else self.vessel.name
        if not ours and order.actor not in ("", actor):
            raise Refusal(f"It is the turn of {actor}, not {order.actor}.")
        if kind.takes == "minor" and battle.minors.count(actor) >= self.rules.orders.minors:
            which = "a" if self.rules.orders.minors == 1 else "an extra"
            raise Refusal(f"{actor} has had {which} minor action this turn.")
        attempt.officer = state.officers.get(actor) if ours else None
        boost = self._boost(attempt, actor, battle.extra if ours else None)
        attempt.order = order = replace(attempt.order, actor=actor, boost=boost)
        first = self._first(attempt) if kind.takes == "turn" and actor not in battle.minors else None
        if kind.needs:
            kind.needs(attempt)
        if order.jobs:
            self._check_jobs(order)
        if kind.rolls:
            away = ours and kind.station is not None and self.ready[actor] != kind.station
            attempt.circumstances = circumstances(attempt, away)
        setup, cost = self._prepare(attempt)
        unknown = attempt.target.unknown if attempt.target else bool(kind.then) and self._any_unknown()
        name, is_estimate = self.vessel.name, ours and unknown
        return attempt, Offer(
            attempt.order, name, kind.station, "", setup, cost, first, is_estimate, remark=attempt.remark
        )

    def replan(self, attempt: Attempt, offer: Offer, order: Order) -> tuple[Attempt, Offer]:
        """Plans an order again with one more purchase, which can change only its dice and its cost."""
        attempt = replace(attempt, order=order)
        setup, cost = self._prepare(attempt)
        return attempt, replace(offer, order=attempt.order, setup=setup, cost=cost)

    def _prepare(self, attempt: Attempt) -> tuple[Setup | None, Cost]:
        setup, cost = self.rules.orders.prepare(attempt)
        if attempt.uses:
            cost = cost | attempt.uses
        if cost:
            for key, amount in cost.items():
                if amount > (held := self.vessel.gauges.get(key, amount)):
                    raise Refusal(f"That takes {cost_text(self.rules, {key: amount})} and the ship has {held}.")
            self.rules.pools.check(self.state, attempt.spender, cost)
        return setup, cost

    def _check_jobs(self, order: Order) -> None:
        engineer, count = holder(self.state, "engineering"), len(self.vessel.parties)
        if engineer not in (order.actor, *order.boost.helpers) or len(order.jobs) != count:
            raise Refusal(f"Only {engineer} gives the parties their jobs, one for each of the {count}.")
        for job in order.jobs:
            check_job(self.state, job)

    def _any_unknown(self) -> bool:
        return any(vessel.unknown and not vessel.hidden for vessel in self.state.vessels.values())

    def _actor(self, attempt: Attempt) -> str:
        kind, named, ready = attempt.kind, attempt.order.actor, self.ready
        if kind.takes == "nothing" and kind.station:
            return holder(self.state, kind.station)
        if named:
            self._check_ready(named)
            return self._entitled(named, attempt)
        # A station's own minor action is for its officer alone, so the refusal must be about them.
        if kind.takes == "minor" and not kind.station:
            taken = self.state.battle.minors.count
            fewest = min(map(taken, ready), default=0)
            ready = {name: station for name, station in ready.items() if taken(name) == fewest}
            if not ready or fewest >= self.rules.orders.minors:
                raise Refusal("Everyone who has yet to act has had their minor action.")
        if posted := [name for name, station in ready.items() if station == kind.station]:
            return min(posted, key=lambda name: kind.takes == "minor" and name in self.state.battle.minors)
        officers = self.state.officers
        if not kind.station:
            return next(reversed(ready))
        spare = [name for name in ready if name in officers]
        if not spare:
            raise Refusal(f"{kind.station.title()} has acted this round.")
        return self._entitled(max(spare, key=lambda name: self.rules.orders.aptitude(officers[name], kind)), attempt)

    def _check_ready(self, name: str) -> None:
        if name in self.ready:
            return
        if extra := self.state.battle.extra:
            raise Refusal(f"{extra.actor} has an extra task to take first.")
        raise Refusal(f"{name} has acted this round." if name in self.state.battle.acted else f"{name} is not on duty.")

    def _entitled(self, name: str, attempt: Attempt) -> str:
        """Refuses someone who may not give the order. Officers may cover any station but Command; the crew may not."""
        station = attempt.kind.station
        may_cover = station != "command" and name not in STAND_INS and attempt.kind.rolls
        if station and self.ready[name] != station and not may_cover:
            posted = holder(self.state, station)
            acted = f", and {posted} has acted this round" if posted in self.state.battle.acted else ""
            raise Refusal(f"Only {station.title()} gives that order{acted}.")
        return name

    def _boost(self, attempt: Attempt, actor: str, extra: ExtraTask | None) -> Boost:
        boost = attempt.order.boost
        if boost is _PLAIN and not extra:
            return boost
        if not attempt.kind.rolls:
            # Others may stand by along with the actor.
            idlers = boost.helpers if attempt.kind.key == "pass" and not extra else ()
            if boost != Boost(helpers=idlers):
                raise Refusal(f"{attempt.kind.title} has no roll to add to.")
            self._check_free(attempt, actor, idlers)
            return Boost(helpers=tuple(dict.fromkeys(idlers)))
        if min(boost.dice, boost.threat, boost.power, boost.adjustment.free_dice, boost.adjustment.rerolls) < 0:
            raise Refusal("Dice, Threat and Power cannot be added in negative amounts.")
        directing = (extra.helper,) if extra and extra.helper else ()
        helpers = tuple(dict.fromkeys((*directing, *boost.helpers)))
        if len(helpers) > MOST_HELPERS:
            raise Refusal(f"At most {MOST_HELPERS} officers can assist one order.")
        self._check_free(attempt, actor, helpers[len(directing) :])
        return boost if helpers == boost.helpers else replace(boost, helpers=helpers)

    def _check_free(self, attempt: Attempt, actor: str, helpers: tuple[str, ...]) -> None:
        able = able_to_help(self.state) if helpers and attempt.ours else ()
        for name in helpers:
            if name == actor or name not in able:
                raise Refusal(f"{name} cannot assist: it takes another officer who has yet to act.")

    def _first(self, attempt: Attempt) -> Order | None:
        """The minor action that the order needs, if any. The attempt goes on as if it were already taken."""
        vessel, kind, actor = attempt.vessel, attempt.kind, attempt.order.actor
        changed: Vessel
        if "cloaked" in vessel.effects and kind.drops == "cloak":
            first, changed = Order("decloak", actor), replace(vessel, effects=dropping(vessel.effects, "cloaked"))
        elif kind.system and kind.system in vessel.jolted:
            jolted = tuple(system for system in vessel.jolted if system != kind.system)
            first, changed = Order("restore", actor, subject=kind.system), replace(vessel, jolted=jolted)
        elif "prepared" not in vessel.effects and (
            kind.prepared or (attempt.weapon and "calibration" in attempt.weapon.qualities)
        ):
            first, changed = Order("prepare", actor), replace(vessel, effects={**vessel.effects, "prepared": Effect()})
        elif kind.drops == "shields" and vessel.shields_up:
            first, changed = Order("lower", actor), replace(vessel, effects={**vessel.effects, "lowered": Effect()})
        else:
            return None
        if first.kind not in self.rules.orders.kinds:
            return None
        attempt.vessel = changed
        return first
