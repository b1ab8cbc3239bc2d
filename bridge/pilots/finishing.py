"""The order with the best chance to win at once."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.sheets import SYSTEMS
from bridge.model.vessel import Vessel
from bridge.pilots.gunnery import toughness
from bridge.pilots.situation import Situation
from bridge.rules.encounter.giving import purchases
from bridge.rules.encounter.lookup import candidates
from bridge.rules.encounter.outlook import chance_to_win, wins_by_stopping
from bridge.rules.encounter.sparing import chance_to_lose_a_goal
from bridge.rules.interface.orders import Attempt

EVEN = 0.5
# One hit has no even chance against a ship that is both sounder and tougher than this.
_SOUND, _TOUGH = 0.65, 14
# A purchase must add this much to the chance, and none can make an even chance of less than a long shot.
_WORTH_BUYING, _LONG_SHOT = 0.04, 0.05
# The most chance of destroying a ship that a goal needs alive.
_MOST_RISK = 0.02
_PURCHASES = ("momentum", "mix", "threat", "determination", "power")

Shot = tuple[float, Attempt, Offer]


def winning_order(now: Situation, actors: Collection[str]) -> tuple[float, Offer] | None:
    """The order most likely to win at once, with its chance, if that is at least even. Ramming is tried last."""
    marks = [foe for foe in now.foes if _is_frail(now, foe) and wins_by_stopping(now.view, foe)]
    shots = (order for foe in marks for order in _shots(now, foe))
    rams = (Order("ram", target=foe.name) for foe in marks if now.own.shields_up and foe.zone == now.own.zone)
    return _best_of(now, actors, (*_deeds(now), *shots)) or _best_of(now, actors, rams)


def _is_frail(now: Situation, foe: Vessel) -> bool:
    return now.rules.damage.integrity(foe) <= _SOUND or toughness(now.rules, foe) <= _TOUGH


def _is_safe(attempt: Attempt, offer: Offer) -> bool:
    return not (attempt.kind.attack and offer.setup and chance_to_lose_a_goal(attempt, offer.setup) > _MOST_RISK)


def _best_of(now: Situation, actors: Collection[str], orders: Iterable[Order]) -> tuple[float, Offer] | None:
    shots: list[Shot] = []
    for order in orders:
        with suppress(Refusal):
            attempt, offer = now.planner.plan(order)
            if offer.order.actor in actors and now.appraiser.allows(attempt) and _is_safe(attempt, offer):
                shots.append((chance_to_win(now.view, attempt, offer), attempt, offer))
    likeliest = sorted((shot for shot in shots if shot[0] >= _LONG_SHOT), key=lambda shot: -shot[0])[:2]
    best = max((_boosted(now, shot) for shot in likeliest), key=lambda shot: shot[0], default=None)
    return (best[0], best[2]) if best and best[0] >= EVEN else None


def _deeds(now: Situation) -> Iterator[Order]:
    """The orders other than attacks that might win at once."""
    for foe in now.foes:
        if "offering" in foe.effects or foe.resolve == 1:
            yield from (
                order for order in candidates(now.view, now.own, ("accept", "parley")) if order.target == foe.name
            )
    yield from (Order("transport", target=ship.name) for ship in now.stranded if ship.survivors == 1)
    if now.goals.zones and not now.goals.tasks and now.errand:
        yield Order("move", zone=now.errand[0])


def _shots(now: Situation, foe: Vessel) -> Iterator[Order]:
    left = now.rules.damage.breaches_left(now.view, foe)
    weakest = SYSTEMS[left.index(min(left))] if min(left) < max(left) else None
    for order in candidates(now.view, now.own, ("fire",)):
        if order.target == foe.name and order.mode != "area":
            yield from (order, replace(order, aim=weakest)) if weakest else (order,)


def _boosted(now: Situation, shot: Shot) -> Shot:
    chance, attempt, offer = shot
    for change in purchases(attempt, offer.setup) if offer.setup and chance < 1 - _WORTH_BUYING else ():
        if change.key in _PURCHASES and isinstance(change.command, Order):
            with suppress(Refusal):
                bought = now.planner.replan(attempt, offer, change.command)
                if (better := chance_to_win(now.view, *bought)) >= chance + _WORTH_BUYING and _is_safe(*bought):
                    return _boosted(now, (better, *bought))
    return shot
