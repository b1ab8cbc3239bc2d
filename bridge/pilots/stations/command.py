"""Command: talk, direct an officer, or make the others' rolls easier."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.sheets import Station
from bridge.model.vessel import Vessel
from bridge.pilots.appraisal import Proposal
from bridge.pilots.gunnery import toughness
from bridge.pilots.situation import Situation
from bridge.pilots.stations.tasks import workable
from bridge.rules.encounter.turns import holder


def proposals(now: Situation) -> Iterator[Proposal]:
    for foe in now.foes:
        if now.goals.may_dismiss(foe):
            yield _talk(now, foe)
    if now.can_direct and (urgent := _most_needed(now)):
        name = holder(now.view, urgent[0])
        yield Proposal(Order("direct", target=name), urgent[1], f"An extra task for {name} would count for most.")
    still_to_roll = len(now.planner.ready) - 1
    pool = next(iter(now.rules.pools.gauges.values()), None)
    if pool and "rally" in now.kinds and not now.kinds["rally"].gains:
        yield Proposal(Order("rally"), 0.3, f"Build up {pool.name}, which buys dice for later rolls.")
    else:
        yield Proposal(
            Order("rally"), 0.6 * still_to_roll, "Everyone who acts after you this round rolls an extra die."
        )
    if "advantage" not in now.own.effects and (now.target or now.goals.tasks):
        yield Proposal(Order("advantage"), 2.2, "An opening makes the next hard roll easier.")


def _talk(now: Situation, foe: Vessel) -> Proposal:
    if "offering" in foe.effects:
        return Proposal(Order("accept", target=foe.name), 60, f"{foe.name} offers to break off: take the win.")
    order = Order("parley", target=foe.name)
    if now.goals.must_talk_to(foe):
        return Proposal(
            order, 20, f"Only talk will settle this, and {foe.name} has {foe.resolve} resolve left.", more=5
        )
    # Resolve and hull are separate races, so talk pays only when it could finish first.
    point = now.zeal * toughness(now.rules, foe) / max(1, foe.resolve) * min(1, 4 / max(1, foe.resolve))
    turn = 2.0 if foe.turns and foe.sheet.weapons else 0.0
    return Proposal(order, point + turn, f"Talking costs {foe.name} a turn and wears down its resolve.", more=point / 3)


def _most_needed(now: Situation) -> tuple[Station, float] | None:
    """The station whose extra task would count most, once there is one worth the captain's single chance."""
    if "core-breach" in now.own.effects or any(ship.zone == now.own.zone for ship in now.stranded):
        return "engineering", 14
    for track in workable(now):
        if track.task.name in now.goals.tasks and track.task.station != "command":
            return track.task.station, 14
    return ("tactical", 0.9 * now.offence_now) if now.target and now.offence_now > 4 else None
