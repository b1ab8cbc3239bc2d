"""What each order needs before it can be given. A check refuses the order, or fills in what the situation sets."""

from collections.abc import Callable

from bridge.model.errors import Moot, Refusal
from bridge.model.sheets import STATIONS, SYSTEMS
from bridge.model.vessel import Vessel
from bridge.model.zones import distance, zone_names
from bridge.rules import work
from bridge.rules.encounter import tuning
from bridge.rules.encounter.catalogue import PARTY_JOBS
from bridge.rules.encounter.conditions import is_crippled, shields_missing
from bridge.rules.encounter.space import legs, opposed, towed_by, zone_of
from bridge.rules.interface import Attempt
from bridge.rules.registry import rule_set

_CHECKS: dict[str, Callable[[Attempt], None]] = {}


def check(attempt: Attempt) -> None:
    if requirement := _CHECKS.get(attempt.kind.key):
        requirement(attempt)


def _requires(*kinds: str) -> Callable[[Callable[[Attempt], None]], None]:
    return lambda requirement: _CHECKS.update(dict.fromkeys(kinds, requirement))


def _unless(condition: object, refusal: str) -> None:
    if not condition:
        raise Refusal(refusal)


def _moot_unless(condition: object, refusal: str) -> None:
    if not condition:
        raise Moot(refusal)


def _target(attempt: Attempt) -> Vessel:
    assert attempt.target
    return attempt.target


def _free_to_fly(attempt: Attempt) -> None:
    _unless("held" not in attempt.vessel.effects, "A tractor beam holds the ship: break free first.")


def _can_warp(attempt: Attempt) -> None:
    _unless("ejected" not in attempt.vessel.effects, "There is no warp without a core.")
    _unless(not towed_by(attempt.state, attempt.vessel), "There is no warp with a ship in tow: release it first.")


def _uncloaked(attempt: Attempt) -> None:
    _unless("cloaked" not in attempt.vessel.effects, "The ship is cloaked: decloak first, with a minor action.")


def _close(attempt: Attempt) -> None:
    if _target(attempt).zone != attempt.vessel.zone:
        raise Refusal(f"{_target(attempt).name} is not Close: move into its zone first.")


@_requires("direct")
def _direct(attempt: Attempt) -> None:
    _moot_unless("direct" not in attempt.state.scene.given, "Direct has been used in this fight.")
    _unless(attempt.officer, "It takes an officer in command to direct another.")
    chosen = attempt.state.officers[attempt.order.target]
    on_duty = chosen.status == "fit" and chosen.station in attempt.state.scene.stations
    _unless(on_duty and chosen is not attempt.officer, "Direct another officer who is on duty.")


@_requires("parley")
def _parley(attempt: Attempt) -> None:
    target = _target(attempt)
    _unless(target.temperament != "adrift", f"{target.name} does not answer.")
    softened = (not target.shields) + is_crippled(attempt.state, target)
    attempt.difficulty = max(1, target.mood + ("provoked" in target.effects) - softened)


@_requires("accept")
def _accept(attempt: Attempt) -> None:
    _moot_unless("offering" in _target(attempt).effects, f"{_target(attempt).name} has offered no terms.")


@_requires("offer")
def _offer(attempt: Attempt) -> None:
    _unless("offering" not in attempt.vessel.effects, "Terms are already on offer.")


@_requires("move")
def _move(attempt: Attempt) -> None:
    _free_to_fly(attempt)
    zone = attempt.order.zone
    if zone is None or zone not in zone_names(attempt.state.scene.radius):
        raise Refusal("Name a zone on the map to move to, such as: move C3")
    _unless(zone != attempt.vessel.zone, "The ship is already there.")
    if legs(attempt.vessel, zone) > 2:
        _can_warp(attempt)


_requires("evade", "pattern")(_free_to_fly)


@_requires("ram")
def _ram(attempt: Attempt) -> None:
    _free_to_fly(attempt)
    _uncloaked(attempt)


@_requires("escape")
def _escape(attempt: Attempt) -> None:
    _free_to_fly(attempt)
    _can_warp(attempt)


@_requires("break")
def _break(attempt: Attempt) -> None:
    _moot_unless("held" in attempt.vessel.effects, "No tractor beam holds the ship.")
    attempt.difficulty = attempt.vessel.amount("held")


@_requires("fire")
def _fire(attempt: Attempt) -> None:
    weapon, mode, vessel = attempt.weapon, attempt.order.mode, attempt.vessel
    assert weapon
    _uncloaked(attempt)
    _unless(mode != "salvo" or weapon.mount == "torpedo", "Only torpedoes fire in a salvo.")
    _unless(mode not in ("area", "spread") or weapon.mount == "array", "Only an array chooses Area or Spread.")
    if "calibration" in weapon.qualities and "prepared" not in vessel.effects:
        raise Refusal(f"{weapon.name} must be prepared first, with a minor action.")
    if vessel.torpedoes < torpedoes_for(attempt):
        raise Refusal(
            f"A salvo takes {tuning.SALVO_TORPEDOES} torpedoes." if vessel.torpedoes else "No torpedoes are left."
        )


def torpedoes_for(attempt: Attempt) -> int:
    if not attempt.weapon or attempt.weapon.mount != "torpedo":
        return 0
    return tuning.SALVO_TORPEDOES if attempt.order.mode == "salvo" else 1


@_requires("modulate")
def _modulate(attempt: Attempt) -> None:
    _unless(attempt.vessel.shields_up, "There are no shields up to modulate.")


@_requires("tractor")
def _tractor(attempt: Attempt) -> None:
    _close(attempt)
    _uncloaked(attempt)
    _unless("held" not in _target(attempt).effects, f"{_target(attempt).name} is already held.")
    _unless("held" not in attempt.vessel.effects, "A ship in a tractor beam cannot hold another.")
    _unless(not towed_by(attempt.state, attempt.vessel), "The tractor beam is in use: release it first.")


@_requires("release")
def _release(attempt: Attempt) -> None:
    _moot_unless(towed_by(attempt.state, attempt.vessel), "The tractor beam holds nothing.")


@_requires("repel")
def _repel(attempt: Attempt) -> None:
    _moot_unless("boarded" in attempt.vessel.effects, "There are no boarders.")


@_requires("cloak")
def _cloak(attempt: Attempt) -> None:
    _moot_unless(attempt.vessel.sheet.can_cloak, "This ship has no cloak.")
    _unless("cloaked" not in attempt.vessel.effects, "The ship is already cloaked.")


@_requires("launch")
def _launch(attempt: Attempt) -> None:
    _unless(attempt.vessel.hangar, "The hangar is empty.")
    _uncloaked(attempt)


@_requires("scan")
def _scan(attempt: Attempt) -> None:
    weapons = _target(attempt).sheet.weapons
    attempt.difficulty = max((weapon.qualities.get("hidden", 0) for weapon in weapons), default=0)


def _graded(attempt: Attempt) -> None:
    most = tuning.MOST_STRENGTH
    _unless(1 <= attempt.order.amount <= most, f"{attempt.kind.title} has a strength from 1 to {most}.")
    attempt.difficulty = attempt.order.amount


_requires("jam")(_graded)


@_requires("overcharge")
def _overcharge(attempt: Attempt) -> None:
    vessel = attempt.vessel
    _moot_unless(any(weapon.mount != "torpedo" for weapon in vessel.sheet.weapons), "This ship has no energy weapon.")
    _unless("overcharged" not in vessel.effects, "The weapons are overcharged already: score a hit first.")
    _graded(attempt)


@_requires("extend")
def _extend(attempt: Attempt) -> None:
    vessel, target = attempt.vessel, _target(attempt)
    _moot_unless(target.active and not opposed(vessel, target), f"{target.name} is no friend in the fight.")
    _unless(shields_missing(attempt.state, target), f"The shields of {target.name} are at full strength.")
    _unless(distance(vessel.zone, target.zone) <= 1, f"{target.name} is beyond Medium range: move closer first.")
    _unless(vessel.shields_up, "There are no shields up to extend.")


@_requires("shields")
def _shields(attempt: Attempt) -> None:
    _unless(shields_missing(attempt.state, attempt.vessel), "The shields are at full strength.")


def repairable(attempt: Attempt) -> list[str]:
    rules, vessel = rule_set(attempt.state.rules), attempt.vessel
    if vessel.sheet.minor:
        return []
    return [system for system in vessel.breaches if rules.report(vessel, system).state in ("damaged", "disabled")]


@_requires("repair")
def _repair(attempt: Attempt) -> None:
    hurt = repairable(attempt)
    _moot_unless(hurt, "No system is damaged or disabled.")
    _unless(attempt.order.subject in hurt, f"Name the system to repair: {', '.join(hurt)}.")


@_requires("transport")
def _transport(attempt: Attempt) -> None:
    target = _target(attempt)
    hostile = opposed(attempt.vessel, target)
    if hostile and not target.survivors:
        _unless(target.active and "boarded" not in target.effects, f"There is no need to board {target.name}.")
    else:
        _moot_unless(target.survivors, f"Nobody aboard {target.name} needs beaming off.")
    # Any other ship drops its shields to be helped.
    _unless(
        not (hostile and target.active and target.shields_up), f"The shields of {target.name} block the transporter."
    )
    _close(attempt)
    _unless(not attempt.vessel.shields_up, "The shields block the transporter: lower them first, with a minor action.")
    # The far end is never a pad.
    attempt.difficulty = 1


@_requires("eject")
def _eject(attempt: Attempt) -> None:
    _moot_unless("core-breach" in attempt.vessel.effects, "The core is sound.")


@_requires("stabilise")
def _stabilise(attempt: Attempt) -> None:
    _moot_unless("core-breach" in attempt.vessel.effects and attempt.track, "The core is sound.")
    attempt.difficulty = work.difficulty(attempt.track) if attempt.track else 0


@_requires("work")
def _work(attempt: Attempt) -> None:
    track, state = attempt.track, attempt.state
    assert track
    _unless(not track.finished, f"{track.task.name} is finished.")
    if near := track.task.near:
        _unless(zone_of(state, near) == attempt.vessel.zone, f"{track.task.name} needs the ship Close to {near}.")
    attempt.difficulty = work.difficulty(track)


@_requires("route")
def _route(attempt: Attempt) -> None:
    total, each = rule_set(attempt.state.rules).routable(attempt.vessel)
    shares = attempt.order.shares
    within = min(shares) >= 0 and max(shares) <= each and sum(shares) <= total
    _unless(within, f"At most {total} Power can be routed, and {each} to any one place.")


def check_job(job: str) -> None:
    _unless(job in ("", *SYSTEMS, *PARTY_JOBS), f"A party's job is a system, {', '.join(PARTY_JOBS)} or rest.")


@_requires("party")
def _party(attempt: Attempt) -> None:
    count, job = len(attempt.vessel.parties), attempt.order.subject
    _unless(1 <= attempt.order.amount <= count, f"Name a party from 1 to {count}.")
    check_job(job)
    _unless(attempt.vessel.parties[attempt.order.amount - 1].job != job, "That party has that job already.")


@_requires("aid")
def _aid(attempt: Attempt) -> None:
    patient = attempt.state.officers[attempt.order.target]
    _unless(patient.status != "dead", f"{patient.name} is past help.")
    wounded = patient.injuries and rule_set(attempt.state.rules).wounds_hinder
    _unless(patient.status != "fit" or wounded, f"{patient.name} needs no first aid.")


@_requires("triage")
def _triage(attempt: Attempt) -> None:
    _unless(attempt.vessel.crew.health < 0, "The crew is in good health.")


@_requires("brace")
def _brace(attempt: Attempt) -> None:
    _unless("braced" not in attempt.vessel.effects, "The medics are already posted.")


@_requires("advantage")
def _advantage(attempt: Attempt) -> None:
    _unless("advantage" not in attempt.vessel.effects, "The ship has an advantage waiting to be used.")


@_requires("restore")
def _restore(attempt: Attempt) -> None:
    jolted = attempt.vessel.jolted
    _moot_unless(jolted, "No system is jolted.")
    _unless(attempt.order.subject in jolted, f"Name the system to restore: {', '.join(jolted)}.")


@_requires("prepare")
def _prepare(attempt: Attempt) -> None:
    needed = any("calibration" in weapon.qualities for weapon in attempt.vessel.sheet.weapons)
    _moot_unless(needed and "prepared" not in attempt.vessel.effects, "No weapon needs preparing.")


@_requires("station")
def _station(attempt: Attempt) -> None:
    state, chosen = attempt.state, attempt.order.subject
    _unless(attempt.officer, "Only an officer changes station.")
    _unless(
        chosen in state.scene.stations,
        f"Name a station: {', '.join(s for s in STATIONS if s in state.scene.stations)}.",
    )
    _unless(not attempt.officer or attempt.officer.station != chosen, "They are at that station already.")
    led = any(officer.station == "command" and officer.status == "fit" for officer in state.officers.values())
    _unless(chosen != "command" or not led, "Someone else has command.")


@_requires("raise")
def _raise(attempt: Attempt) -> None:
    _moot_unless("lowered" in attempt.vessel.effects, "The shields are up.")


@_requires("lower")
def _lower(attempt: Attempt) -> None:
    _unless("lowered" not in attempt.vessel.effects, "The shields are down already.")


@_requires("decloak")
def _decloak(attempt: Attempt) -> None:
    _moot_unless("cloaked" in attempt.vessel.effects, "The ship is not cloaked.")
