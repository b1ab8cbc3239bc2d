"""Engineering's orders."""

from collections.abc import Iterator
from typing import cast

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State
from bridge.model.vessel import Party, Vessel
from bridge.model.zones import distance
from bridge.rules.encounter.casualties import CORE_TASK
from bridge.rules.encounter.conditions import shields_missing
from bridge.rules.encounter.orders.general import REPAIRS, work
from bridge.rules.encounter.orders.needs import close, has, moot_unless, require
from bridge.rules.encounter.orders.tactical import SHIELDING
from bridge.rules.encounter.planning import check_job
from bridge.rules.encounter.space import in_sight, opposed
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play
from bridge.rules.registry import rule_set

CORE = ("warp", "core", "antimatter")


def _missing(attempt: Attempt) -> int:
    return shields_missing(attempt.state, attempt.vessel)


def _restore_shields(play: Play, attempt: Attempt, amount: int) -> None:
    play.shift(attempt.vessel.name, "shields", min(amount, _missing(attempt)), "restored")


SHIELDS = OrderKind(
    "shields", "Restore shields", "engineering", "Build the shields back up.", "i",
    aliases=("regenerate",), system="structure", skill="engineering", topics=SHIELDING,
    needs=lambda attempt: require(_missing(attempt), "The shields are at full strength."),
    effect=_restore_shields, room=_missing, promise="+{} shields",
)  # fmt: skip


def _friends(state: State, vessel: Vessel) -> list[str]:
    return [ship.name for ship in in_sight(state, vessel) if ship.active and not opposed(vessel, ship)]


def _can_extend(attempt: Attempt) -> None:
    vessel, target = attempt.vessel, attempt.other
    moot_unless(target.active and not opposed(vessel, target), f"{target.name} is no friend in the fight.")
    require(shields_missing(attempt.state, target), f"The shields of {target.name} are at full strength.")
    require(distance(vessel.zone, target.zone) <= 1, f"{target.name} is beyond Medium range: move closer first.")
    require(vessel.shields_up, "There are no shields up to extend.")


def _to_give(attempt: Attempt) -> int:
    return min(attempt.vessel.shields, shields_missing(attempt.state, attempt.other))


def _extend(play: Play, attempt: Attempt, amount: int) -> None:
    given = min(amount, _to_give(attempt))
    play.shift(attempt.vessel.name, "shields", -given)
    play.shift(attempt.order.target, "shields", given, f"extended by {attempt.vessel.name}")


EXTEND = OrderKind(
    "extend", "Extend shields", "engineering", "Give some of the ship's shields to a friend within Medium range.", "J",
    given_by="crew", target="ship", system="structure", skill="engineering", topics=SHIELDING,
    targets=_friends, nobody="No friendly ship is in sight.", needs=_can_extend, effect=_extend,
    describe=lambda state, vessel, order: order.target and f"Extend shields to {order.target}",
    room=_to_give, promise="gives up to {} shields",
)  # fmt: skip


def _can_repair(attempt: Attempt) -> None:
    report, vessel = rule_set(attempt.state.rules).damage.report, attempt.vessel
    hurt = [system for system in vessel.breaches if report(vessel, system).state in ("damaged", "disabled")]
    moot_unless(hurt and not vessel.sheet.minor, "No system is damaged or disabled.")
    require(attempt.order.subject in hurt, f"Name the system to repair: {', '.join(hurt)}.")


def _repair(play: Play, attempt: Attempt, amount: int) -> None:
    play.emit(ev.SystemMended(attempt.vessel.name, cast(System, attempt.order.subject), patched=True))


REPAIR = OrderKind(
    "repair", "Damage control", "engineering", "Lift a damaged system's penalty. Its breaches stay.", "c",
    argument="system", skill="repair", topics=REPAIRS, needs=_can_repair, effect=_repair,
    variants=lambda state, vessel, order: [Order("repair", subject=system) for system in vessel.breaches],
)  # fmt: skip


def _to_beam(state: State, vessel: Vessel) -> list[str]:
    return [ship.name for ship in sorted(in_sight(state, vessel), key=lambda ship: not ship.survivors)]


def _can_transport(attempt: Attempt) -> None:
    target = attempt.other
    hostile = opposed(attempt.vessel, target)
    if hostile and not target.survivors:
        require(target.active and "boarded" not in target.effects, f"There is no need to board {target.name}.")
    else:
        moot_unless(target.survivors, f"Nobody aboard {target.name} needs beaming off.")
    # Any other ship drops its shields to be helped.
    is_blocked = hostile and target.active and target.shields_up
    require(not is_blocked, f"The shields of {target.name} block the transporter.")
    close(attempt)
    require(not attempt.vessel.shields_up, "The shields block the transporter: lower them first, with a minor action.")
    # One for each end that is off a pad, as the far end usually is.
    attempt.difficulty = {"pads": 0, "no-pads": 2}.get(attempt.order.mode, 1)


def _transport(play: Play, attempt: Attempt, amount: int) -> None:
    if attempt.other.survivors:
        play.shift(attempt.order.target, "survivors", -amount, "beamed off")
    else:
        play.gain(attempt.order.target, "boarded", source=attempt.vessel.name)


TRANSPORT = OrderKind(
    "transport", "Transport", "engineering",
    "Beam survivors off a Close ship, or boarders onto a foe. Shields block it.", "n",
    target="ship", system="sensors", skill="engineering", topics=("transporter",), signals=True, reveals=True,
    drops="shields", targets=_to_beam, needs=_can_transport, effect=_transport,
    room=lambda attempt: attempt.other.survivors, promise="groups beamed across: {}",
)  # fmt: skip


def _find_core(attempt: Attempt) -> None:
    attempt.track = attempt.state.battle.tracks.get(CORE_TASK)


def _can_stabilise(attempt: Attempt) -> None:
    moot_unless("core-breach" in attempt.vessel.effects and attempt.track, "The core is sound.")
    attempt.difficulty = rule_set(attempt.state.rules).tracks.difficulty(attempt.track) if attempt.track else 0


def _stabilise(play: Play, attempt: Attempt, amount: int) -> None:
    work(play, attempt, amount)
    if play.state.battle.tracks[CORE_TASK].finished:
        play.lose(attempt.vessel.name, "core-breach")


STABILISE = OrderKind(
    "stabilise", "Stabilise the core", "engineering", "Work to stop a core breach and keep the core.", "S",
    aliases=("stabilize",), given_by="crew", skill="repair", topics=CORE,
    finds=_find_core, needs=_can_stabilise, effect=_stabilise,
)  # fmt: skip

EJECT = OrderKind(
    "eject", "Eject the core", "engineering", "End a core breach at once, at the cost of warp.", "E",
    skill="repair", topics=CORE, needs=has("core-breach", "The core is sound."), loses="core-breach",
    gains=EffectKind("ejected", "core ejected", False, "{ship} ejects its warp core."),
)  # fmt: skip


def _jobs(state: State, vessel: Vessel, order: Order) -> Iterator[Order]:
    jobs = (*rule_set(state.rules).orders.party_jobs, *SYSTEMS, "")
    return (Order("party", subject=job, amount=number + 1) for number in range(len(vessel.parties)) for job in jobs)


def _can_assign(attempt: Attempt) -> None:
    count, job = len(attempt.vessel.parties), attempt.order.subject
    require(1 <= attempt.order.amount <= count, f"Name a party from 1 to {count}.")
    check_job(attempt.state, job)
    require(attempt.vessel.parties[attempt.order.amount - 1].job != job, "That party has that job already.")


def _assign(play: Play, attempt: Attempt, amount: int) -> None:
    parties = list(attempt.vessel.parties)
    parties[attempt.order.amount - 1] = Party(attempt.order.subject)
    play.emit(ev.PartiesChanged(attempt.vessel.name, tuple(parties)))


PARTY = OrderKind(
    "party", "Assign party", "engineering", "Give a damage-control party a job. It works as each round ends.", "k",
    given_by="crew", takes="nothing", argument="job", rolls=False, variants=_jobs, needs=_can_assign, effect=_assign,
    describe=lambda state, vessel, order: f"Party {order.amount} to {order.subject or 'rest'}" if order.amount else "",
)  # fmt: skip
