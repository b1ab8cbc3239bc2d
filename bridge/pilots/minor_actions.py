"""The orders that cost no turn: routing Power, assigning parties, raising shields and clearing jolts."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.offers import Offer
from bridge.model.sheets import Station
from bridge.model.text import listed
from bridge.model.vessel import CHANNELS
from bridge.pilots.appraisal import Proposal
from bridge.pilots.situation import Situation
from bridge.pilots.stations.engineering import repairs
from bridge.rules.encounter.space import towed_by
from bridge.rules.encounter.turns import holder

_AMPLE_POWER = 7
_SCANT_POWER = 3


def routing(now: Situation, engineer: str) -> Proposal | None:
    own, routes = now.own, now.rules.orders.routing
    # The engineer's one minor action may be wanted for the transporter.
    if not routes or engineer in now.battle.minors or any(ship.zone == own.zone for ship in now.stranded):
        return None
    fighting = now.target is not None and now.zeal == 1
    if not routes.upkeep:
        total, each = routes.limits(own)
        first, second, third = (max(0, min(each, total - each * place)) for place in range(3))
        if fighting:
            shares, reason = (first, third, second), "Power in the weapons adds dice to every attack."
        elif now.foes or not now.shields_missing:
            shares, reason = (third, second, first), "Power in the engines makes the ship faster and harder to hit."
        else:
            shares, reason = (third, first, second), "Power in the shields restores them every round."
    elif own.gauge("power") >= _AMPLE_POWER and not own.routing and (fighting or now.shields_missing):
        shares, reason = (int(fighting), int(not fighting), 0), "There is Power to spare: put some to work."
    elif own.gauge("power") <= _SCANT_POWER:
        shares, reason = (0, 0, 0), "Routing draws Power every round, and little is left."
    else:
        return None
    unchanged = shares == tuple(own.routing.get(channel, 0) for channel in CHANNELS)
    return None if unchanged else Proposal(Order("route", engineer, shares=shares), 0, reason)


def with_jobs(now: Situation, order: Order) -> tuple[Order, str]:
    """The engineer's order also moves each party that is not at one of the most pressing jobs, and says so."""
    own = now.own
    acting = (order.actor, *order.boost.helpers)
    is_manned = "engineering" in now.battle.stations and now.appraiser.without != "engineering"
    if not is_manned or holder(now.view, "engineering") not in acting:
        return order, ""
    usual = ("sickbay", "power", "shields") if own.crew.health < 0 else ("power", "shields")
    wanted: list[str] = [system for system, worth in repairs(now) if worth >= 3]
    pressing = [*wanted, *(job for job in usual if job in now.rules.orders.party_jobs)][: len(own.parties)]
    unmanned = [job for job in pressing if all(party.job != job for party in own.parties)]
    if not unmanned:
        return order, ""
    note = f" Parties go to {listed(unmanned)}."
    jobs = tuple(party.job if party.job in pressing or not unmanned else unmanned.pop(0) for party in own.parties)
    return replace(order, jobs=jobs), note


def before(now: Situation, offer: Offer) -> Proposal | None:
    """What the officer about to give this order should do first."""
    own, order = now.own, offer.order
    if now.goals.leave and order.kind != "tractor" and towed_by(now.view, own):
        return Proposal(Order("release"), 0, "The ship cannot go to warp with another in tow.")
    if offer.first or order.actor in now.battle.minors:
        return None
    if "lowered" in own.effects and order.kind != "transport":
        return Proposal(Order("raise", order.actor), 0, "The shields are down, and raising them costs no turn.")
    if "cloaked" in own.effects and not own.hidden:
        return Proposal(Order("decloak", order.actor), 0, "They have found you, and a cloaked ship has no shields.")
    if own.jolted:
        system = "sensors" if "sensors" in own.jolted else own.jolted[0]
        reason = f"The {system.title()} system is jolted, and restoring it costs no turn."
        return Proposal(Order("restore", order.actor, subject=system), 0, reason)
    return None


def preparations(now: Situation, actor: str, station: Station) -> Iterator[Proposal]:
    """Where the rules have minor actions that help a station's usual order, the best first."""
    own, target = now.own, now.target
    if "calibrate" not in now.kinds or actor in now.battle.minors or now.battle.kind == "tutorial":
        return
    # The minor action may be wanted for something else.
    if own.jolted or "lowered" in own.effects or "cloaked" in own.effects:
        return
    if station == "tactical" and target and not any("calibration" in each.qualities for each in own.sheet.weapons):
        if not target.shields_up:
            yield Proposal(Order("solution", actor), 0, "Any hit will breach it, so make sure of the shot.")
        yield Proposal(Order("calibrate", actor), 0, "It adds to the next attack's damage, and costs no turn.")
    elif station == "science" and (target or now.battle.ghosts):
        if target:
            yield Proposal(Order("probe", actor, zone=target.zone), 0, "A probe takes the range out of a scan.")
        yield Proposal(Order("tune", actor), 0, "It gives the next scan a re-roll, and costs no turn.")
