"""Power that is counted in points: finding it, routing it, and pushing it into the weapons."""

from collections.abc import Iterator
from itertools import product

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.state import State
from bridge.model.vessel import CHANNELS, Vessel
from bridge.rules.encounter import damage
from bridge.rules.encounter.orders import engineering
from bridge.rules.encounter.orders.needs import moot_unless, require, strength, strengths
from bridge.rules.encounter.orders.tactical import PERSONAL_ARMS
from bridge.rules.encounter.space import terrain_at
from bridge.rules.interface.damage import UNRESISTED, Hit
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind, Orders, Routing
from bridge.rules.interface.sheets import Gauge
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rulesets.mishaps import MISHAPS

GAUGE = Gauge("Power", most=99)


def _find_power(play: Play, attempt: Attempt, amount: int) -> None:
    play.shift(attempt.vessel.name, "power", amount, "power management")


POWER = OrderKind(
    "power", "Power management", "engineering", "Find more Power.", "p",
    skill="engineering", topics=("power", "plasma", *engineering.CORE), effect=_find_power, promise="+{} Power",
)  # fmt: skip


def _can_overcharge(attempt: Attempt) -> None:
    vessel = attempt.vessel
    moot_unless(any(weapon.mount != "torpedo" for weapon in vessel.sheet.weapons), "This ship has no energy weapon.")
    require("overcharged" not in vessel.effects, "The weapons are overcharged already: score a hit first.")
    strength(attempt)


def _describe_overcharge(state: State, vessel: Vessel, order: Order) -> str:
    return f"Overcharge for +{rule_set(state.rules).orders.kinds[order.kind].unit * (order.amount or 1)} damage"


def _backlash(play: Play, attempt: Attempt) -> None:
    surge = Hit((("backlash", attempt.kind.risk * attempt.order.amount),), UNRESISTED)
    damage.land(play, attempt.vessel.name, surge, "the surge", "")


OVERCHARGE = OrderKind(
    "overcharge", "Overcharge", "engineering",
    "The next hit with an energy weapon does more damage. If the roll fails, the surge hits your own ship.", "Z",
    given_by="crew", argument="strength", system="weapons", skill="engineering", topics=("power", "plasma", "weapon"),
    off_topics=PERSONAL_ARMS,
    variants=strengths, needs=_can_overcharge, describe=_describe_overcharge, backfire=_backlash, risk=2,
    promise="+{} damage on the next energy hit",
    gains=EffectKind(
        "overcharged", "overcharged +{amount}", True, "The next energy hit by {ship} will do {amount} more damage.",
        surge="overcharge",
    ),
)  # fmt: skip


def eject(play: Play, attempt: Attempt, amount: int) -> None:
    ship = attempt.vessel.name
    play.gain(ship, "ejected")
    play.shift(ship, "power", -attempt.vessel.gauge("power"), "core ejected")


EJECT = replace(engineering.EJECT, help="End a core breach at once, at the cost of warp and all Power.", effect=eject)


def _routing(state: State) -> Routing:
    routing = rule_set(state.rules).orders.routing
    assert routing
    return routing


def _shares(state: State, vessel: Vessel, order: Order) -> Iterator[Order]:
    total, each = _routing(state).limits(vessel)
    least = 0 if _routing(state).upkeep else min(total, len(CHANNELS) * each)
    shares = product(range(each, -1, -1), repeat=3)
    return (Order("route", shares=(a, b, c)) for a, b, c in shares if least <= a + b + c <= total)


def _can_route(attempt: Attempt) -> None:
    total, each = _routing(attempt.state).limits(attempt.vessel)
    shares = attempt.order.shares
    within = min(shares) >= 0 and max(shares) <= each and sum(shares) <= total
    require(within, f"At most {total} Power can be routed, and {each} to any one place.")


def routed(order: Order) -> dict[str, int]:
    return {channel: share for channel, share in zip(CHANNELS, order.shares, strict=True) if share}


def _describe_route(state: State, vessel: Vessel, order: Order) -> str:
    return f"Route Power: {', '.join(f'{share} to {channel}' for channel, share in routed(order).items()) or 'none'}"


ROUTE = OrderKind(
    "route", "Route Power", "engineering", "Share Power among weapons, shields and engines.", "l",
    takes="minor", rolls=False, argument="shares", variants=_shares, needs=_can_route, describe=_describe_route,
    effect=lambda play, attempt, amount: play.emit(ev.PowerRouted(attempt.vessel.name, routed(attempt.order))),
)  # fmt: skip


class PoweredOrders(Orders):
    mishaps = MISHAPS
    party_jobs = {"shields": ("shields", "structure"), "power": ("power", "engines"), "sickbay": ("triage", None)}

    def upkeep(self, play: Play, vessel: Vessel) -> None:
        if share := vessel.routing.get("shields"):
            missing = play.rules.sheets.full(vessel.sheet)["shields"] - vessel.shields
            play.shift(vessel.name, "shields", max(0, min(share, missing)), "routed Power")
        self.draw_power(play, vessel)
        if terrain_at(play.state, vessel.zone) == "radiation":
            play.shift(vessel.name, "power", -1, "radiation")

    def draw_power(self, play: Play, vessel: Vessel) -> None:
        """What the ship uses up as a round ends."""
