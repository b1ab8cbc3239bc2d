"""What an order is worth, and what is worth putting into its roll. Worth is counted in points of damage."""

from collections.abc import Callable, Iterator, Mapping
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.sheets import Station, System
from bridge.pilots import talents
from bridge.resolver import Planner
from bridge.rules.encounter.giving import purchases
from bridge.rules.encounter.planning import MOST_HELPERS
from bridge.rules.encounter.sparing import chance_to_lose_a_goal
from bridge.rules.interface.orders import Attempt

_AIMED_BREACH = 1.4
_MOST_SURPLUS = 3
# The spare successes that help and dice add to a pass, beyond those that pay for them.
_MOST_ADDED = 2
# No dice are bought for a roll that is this likely to pass.
_SURE_ENOUGH = 0.88
# So much that no shot is worth more than about one chance in fifty of destroying a ship that a goal needs alive.
_LOST_GOAL = 400


class Prices(Struct, frozen=True):
    """What a pilot would give for a point of each thing that an order can cost. Anything else is worth 1."""

    momentum: float = 1.0
    threat: float = 1.0
    power: float = 0.5
    torpedoes: float = 0.5
    determination: float = 3.0


class Proposal(Struct, frozen=True):
    """An order that a station suggests. `worth` is the value of a pass, and `more` that of each spare success.

    For an attack, `worth` multiplies the expected harm. `risk` is what a failure costs, and `toll` what a pass does.
    """

    order: Order
    worth: float
    reason: str
    more: float = 0.0
    aim: System | None = None
    risk: float = 0.0
    toll: float = 0.0

    @property
    def ceiling(self) -> float:
        """About the most it could come to, so that hopeless proposals need not be planned."""
        return self.worth + _MOST_SURPLUS * max(self.more, 0.6)


class Appraisal(Struct, frozen=True):
    """A proposal with its odds. `stake` is what a pass is worth, and `value` the expected gain less the cost."""

    proposal: Proposal
    attempt: Attempt
    offer: Offer
    chance: float
    stake: float
    value: float


class Appraiser:
    __slots__ = ("planner", "prices", "rules", "without")

    def __init__(self, planner: Planner, prices: Prices, without: Station | None = None) -> None:
        self.planner, self.prices, self.rules = planner, prices, planner.rules
        self.without = without

    def allows(self, attempt: Attempt) -> bool:
        """A crew that does `without` a station gives none of its orders."""
        return not self.without or attempt.kind.station != self.without

    def appraise(self, proposal: Proposal, order: Order | None = None) -> Appraisal | None:
        """Works out the odds and the value of a proposal. Returns None if the order is barred."""
        try:
            attempt, offer = self.planner.plan(order or proposal.order)
        except Refusal:
            return None
        return self._valued(proposal, attempt, offer) if self.allows(attempt) else None

    def _valued(self, proposal: Proposal, attempt: Attempt, offer: Offer) -> Appraisal:
        cost, prices, chance, stake = offer.cost, self.prices, 1.0, proposal.worth
        if offer.setup:
            odds = self.rules.dice.odds(offer.setup.check)
            chance = odds.success
            if attempt.kind.attack:
                stake = stake * self._harm(attempt, offer) - proposal.toll
                if at_risk := chance_to_lose_a_goal(attempt, offer.setup):
                    stake -= _LOST_GOAL * at_risk / chance
            else:
                stake += odds.surplus * self._worth_of_surplus(proposal)
            stake += talents.on_a_pass(offer.setup) if offer.setup.uses else 0
        price = 0.0
        for key, amount in cost.items():
            price += amount * getattr(prices, key, 1)
        return Appraisal(proposal, attempt, offer, chance, stake, chance * stake - (1 - chance) * proposal.risk - price)

    def _worth_of_surplus(self, proposal: Proposal) -> float:
        valuation = self.rules.valuation
        return max(proposal.more * valuation.margin, valuation.banked * self.prices.momentum)

    def headroom(self, appraisal: Appraisal) -> float:
        """The most that additions could gain, so that those which cost more need not be planned."""
        if appraisal.attempt.kind.attack:
            return inf
        lost_by_failure = (1 - appraisal.chance) * (appraisal.stake + appraisal.proposal.risk)
        return lost_by_failure + _MOST_ADDED * self._worth_of_surplus(appraisal.proposal)

    def _harm(self, attempt: Attempt, offer: Offer) -> float:
        target = attempt.target
        assert target and offer.setup
        forecast = self.rules.damage.forecast(attempt, offer.setup)
        breach = self.rules.valuation.breach * (_AIMED_BREACH if offer.order.aim else 1)
        return min(forecast.damage, self.rules.damage.soaks(target)) + breach * forecast.breaches

    def improved(self, appraisal: Appraisal, spare: Callable[[], Mapping[str, float]] = dict) -> Appraisal:
        for _, better in self.improvements(appraisal, spare):
            appraisal = better
        return appraisal

    def improvements(
        self, appraisal: Appraisal, spare: Callable[[], Mapping[str, float]] = dict
    ) -> Iterator[tuple[str, Appraisal]]:
        """Each addition that pays, with the key of its choice. `spare` gives helpers, and their turns' worth."""
        if not appraisal.offer.setup:
            return
        gains_from_surplus = appraisal.attempt.kind.attack or appraisal.proposal.more > self.prices.momentum
        if not gains_from_surplus and appraisal.stake * (1 - appraisal.chance) < self.prices.momentum:
            return
        for talent in talents.choices(self.planner.state, appraisal.offer.order, appraisal.offer.setup):
            order = talents.switched_on(appraisal.offer.order, talent)
            if better := self._better(appraisal, order, talents.WORTH_ITS_LIMIT if talent.limit else 0):
                appraisal = better
                yield f"talent:{talent.name}", appraisal
        lost = 0.0
        for name, turn in spare().items():
            order = appraisal.offer.order
            is_free = len(order.boost.helpers) < MOST_HELPERS and name not in (order.actor, *order.boost.helpers)
            if is_free and turn < self.headroom(appraisal):
                boost = replace(order.boost, helpers=(*order.boost.helpers, name))
                if better := self._better(appraisal, replace(order, boost=boost), turn):
                    appraisal, lost = better, lost + turn
                    yield f"assist:{name}", replace(appraisal, value=appraisal.value - lost)
        for key, better in self._purchases(appraisal):
            yield key, replace(better, value=better.value - lost)

    def _purchases(self, appraisal: Appraisal) -> Iterator[tuple[str, Appraisal]]:
        spender = appraisal.attempt.spender
        has_funds = self.rules.pools.funds(self.planner.state, spender) > 0
        ways_to_pay = ("momentum", "mix", "threat") if has_funds else ("threat",)
        while appraisal.chance < _SURE_ENOUGH and (better := self._bought(appraisal, ways_to_pay)):
            appraisal = better[1]
            yield better
        can_push = spender.person and spender.person.gauge("determination")
        may_pay = can_push and appraisal.chance < 0.8 and self.prices.determination < self.headroom(appraisal)
        if may_pay and (better := self._bought(appraisal, ("determination",))):
            appraisal = better[1]
            yield better
        if not appraisal.attempt.weapon:
            return
        if appraisal.proposal.aim and (
            aimed := self._better(appraisal, replace(appraisal.offer.order, aim=appraisal.proposal.aim))
        ):
            appraisal = aimed
            yield "aim", appraisal
        while self.prices.power < 1 and (better := self._bought(appraisal, ("power",))):
            appraisal = better[1]
            yield better

    def _bought(self, appraisal: Appraisal, keys: tuple[str, ...]) -> tuple[str, Appraisal] | None:
        """Takes the first of these ways to pay that is open, if the purchase is worth it."""
        bought = self.purchase(appraisal, keys)
        return bought if bought and bought[1].value > appraisal.value else None

    def purchase(self, appraisal: Appraisal, keys: tuple[str, ...]) -> tuple[str, Appraisal] | None:
        """The first of these purchases that is open, with its key."""
        attempt, offer = appraisal.attempt, appraisal.offer
        for change in purchases(attempt, offer.setup) if offer.setup else ():
            if change.key in keys and isinstance(change.command, Order):
                try:
                    bought = self.planner.replan(attempt, offer, change.command)
                except Refusal:
                    continue
                return change.key, self._valued(appraisal.proposal, *bought)
        return None

    def _better(self, appraisal: Appraisal, order: Order, by: float = 0.0) -> Appraisal | None:
        changed = self.appraise(appraisal.proposal, order)
        return changed if changed and changed.value > appraisal.value + by else None
