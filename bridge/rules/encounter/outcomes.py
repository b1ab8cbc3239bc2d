"""What each order does when it passes. `amount` is how much the rule set says that it achieved."""

from collections.abc import Callable
from typing import cast

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import Station, System
from bridge.model.state import ExtraTask
from bridge.model.vessel import CHANNELS, EffectKind, Party, Vessel
from bridge.model.zones import Zone
from bridge.rules import casualties, work
from bridge.rules.encounter.catalogue import CORE_TASK
from bridge.rules.encounter.conditions import is_crippled, shields_missing
from bridge.rules.encounter.contacts import identify, is_concealed, set_hidden
from bridge.rules.encounter.space import concealment, foes, opposed, place_name, towed_by
from bridge.rules.encounter.titles import title
from bridge.rules.interface import Attempt
from bridge.rules.play import Play

Outcome = Callable[[Play, Attempt, int], None]
_OUTCOMES: dict[str, Outcome] = {}
_GAINS: dict[str, EffectKind] = {
    "advantage": "advantage",
    "offer": "offering",
    "evade": "evasive",
    "pattern": "pattern",
    "modulate": "modulated",
    "brace": "braced",
    "overcharge": "overcharged",
    "prepare": "prepared",
    "lower": "lowered",
}
_LOSSES: dict[str, EffectKind] = {"break": "held", "repel": "boarded", "raise": "lowered", "decloak": "cloaked"}


def apply(play: Play, attempt: Attempt, amount: int) -> None:
    key = attempt.kind.key
    if key in _GAINS:
        play.gain(attempt.vessel.name, _GAINS[key], amount)
    elif key in _LOSSES:
        play.lose(attempt.vessel.name, _LOSSES[key])
    elif key in _OUTCOMES:
        _OUTCOMES[key](play, attempt, amount)


def _does(*kinds: str) -> Callable[[Outcome], None]:
    return lambda outcome: _OUTCOMES.update(dict.fromkeys(kinds, outcome))


def _target(play: Play, attempt: Attempt) -> Vessel:
    return play.state.vessels[attempt.order.target]


@_does("direct")
def _direct(play: Play, attempt: Attempt, amount: int) -> None:
    play.emit(ev.ExtraTaskGranted(attempt.vessel.name, ExtraTask(attempt.order.target, helper=attempt.order.actor)))


@_does("rally")
def _rally(play: Play, attempt: Attempt, amount: int) -> None:
    # Where a rally earns Momentum, that is all it does.
    if amount:
        play.gain(attempt.vessel.name, "rallied", rounds=1)


@_does("parley")
def _parley(play: Play, attempt: Attempt, amount: int) -> None:
    target = _target(play, attempt)
    play.shift(target.name, "resolve", -amount, "parley")
    if target.resolve > amount:
        play.shift(target.name, "turns", -1, "kept talking")
    else:
        casualties.put_out(play, target.name, "surrendered" if is_crippled(play.state, target) else "parleyed")


@_does("accept")
def _accept(play: Play, attempt: Attempt, amount: int) -> None:
    casualties.put_out(play, attempt.order.target, "parleyed")


@_does("surrender")
def _surrender(play: Play, attempt: Attempt, amount: int) -> None:
    casualties.put_out(play, attempt.vessel.name, "surrendered")


def move_ship(play: Play, vessel: Vessel, zone: Zone) -> None:
    for moved in (vessel, *towed_by(play.state, vessel)):
        if moved.zone != zone:
            play.emit(ev.ShipMoved(moved.name, place_name(play.state, zone), zone))


@_does("move")
def _move(play: Play, attempt: Attempt, amount: int) -> None:
    assert attempt.order.zone
    move_ship(play, attempt.vessel, attempt.order.zone)


@_does("tractor")
def _tractor(play: Play, attempt: Attempt, amount: int) -> None:
    strength = max(1, play.rules.rating(attempt.vessel.sheet, "scale") - 1)
    play.gain(attempt.order.target, "held", strength, attempt.vessel.name)
    play.lose(attempt.order.target, "evasive", "pattern")


@_does("release")
def _release(play: Play, attempt: Attempt, amount: int) -> None:
    for held in towed_by(play.state, attempt.vessel):
        play.lose(held.name, "held")


@_does("cloak")
def _cloak(play: Play, attempt: Attempt, amount: int) -> None:
    play.gain(attempt.vessel.name, "cloaked")
    play.lose(attempt.vessel.name, "tracked", "scanned", "read")


def arrive(play: Play, name: str, zone: Zone | None = None, launched_by: str = "") -> None:
    vessel = play.state.scene.script.reserves.get(name)
    if vessel:
        zone = zone or vessel.zone
        hidden = is_concealed(play.state, replace(vessel, zone=zone))
        play.emit(ev.ShipArrived(name, place_name(play.state, zone), zone, hidden, launched_by, secret=hidden))


@_does("launch")
def _launch(play: Play, attempt: Attempt, amount: int) -> None:
    arrive(play, attempt.vessel.hangar[0], attempt.vessel.zone, attempt.vessel.name)


def read_intent(play: Play, ship: str) -> None:
    play.gain(ship, "read", rounds=2)
    tell_intent(play, ship)


def tell_intent(play: Play, ship: str) -> None:
    vessel = play.state.vessels[ship]
    if vessel.intent and "read" in vessel.effects:
        play.emit(ev.IntentRead(ship, title(play.state, vessel, vessel.intent)))


@_does("sweep")
def _sweep(play: Play, attempt: Attempt, amount: int) -> None:
    for other in play.state.vessels.values():
        if other.active and opposed(attempt.vessel, other) and concealment(other) <= amount:
            if other.hidden:
                set_hidden(play, other.name, False)
            if is_concealed(play.state, other) or "tracked" in other.effects:
                play.gain(other.name, "tracked", rounds=2)
    if attempt.ours:
        for other in play.state.vessels.values():
            if not other.hidden:
                identify(play, other.name)
        for foe in foes(play.state, attempt.vessel):
            read_intent(play, foe.name)


@_does("scan")
def _scan(play: Play, attempt: Attempt, amount: int) -> None:
    play.gain(attempt.order.target, "scanned", amount)


@_does("jam")
def _jam(play: Play, attempt: Attempt, amount: int) -> None:
    play.gain(attempt.order.target, "jammed", attempt.order.amount, rounds=2)


@_does("power")
def _power(play: Play, attempt: Attempt, amount: int) -> None:
    play.shift(attempt.vessel.name, "power", amount, "power management")


@_does("shields")
def _shields(play: Play, attempt: Attempt, amount: int) -> None:
    play.shift(attempt.vessel.name, "shields", amount, "restored", play.rules.gauges(attempt.vessel.sheet).shields)


@_does("extend")
def _extend(play: Play, attempt: Attempt, amount: int) -> None:
    friend = _target(play, attempt)
    given = min(amount, attempt.vessel.shields, shields_missing(play.state, friend))
    play.shift(attempt.vessel.name, "shields", -given)
    play.shift(friend.name, "shields", given, f"extended by {attempt.vessel.name}")


@_does("repair", "restore")
def _repair(play: Play, attempt: Attempt, amount: int) -> None:
    system = cast(System, attempt.order.subject)
    play.emit(ev.SystemMended(attempt.vessel.name, system, patched=attempt.kind.key == "repair"))


@_does("transport")
def _transport(play: Play, attempt: Attempt, amount: int) -> None:
    target = _target(play, attempt)
    if target.survivors:
        play.shift(target.name, "survivors", -amount, "beamed off")
    else:
        play.gain(target.name, "boarded", source=attempt.vessel.name)


@_does("eject")
def _eject(play: Play, attempt: Attempt, amount: int) -> None:
    name = attempt.vessel.name
    play.lose(name, "core-breach")
    play.gain(name, "ejected")
    play.shift(name, "power", -play.state.vessels[name].power, "core ejected")


@_does("work", "stabilise")
def _work(play: Play, attempt: Attempt, amount: int) -> None:
    assert attempt.track
    track = work.advance(attempt.track, amount)
    play.emit(ev.TrackChanged(track, amount, track.breakthroughs - attempt.track.breakthroughs))
    if track.finished and track.task.name == CORE_TASK:
        play.lose(attempt.vessel.name, "core-breach")


@_does("route")
def _route(play: Play, attempt: Attempt, amount: int) -> None:
    shares = zip(CHANNELS, attempt.order.shares, strict=True)
    play.emit(ev.PowerRouted(attempt.vessel.name, {channel: share for channel, share in shares if share}))


@_does("party")
def _party(play: Play, attempt: Attempt, amount: int) -> None:
    parties = list(attempt.vessel.parties)
    parties[attempt.order.amount - 1] = Party(attempt.order.subject)
    play.emit(ev.PartiesChanged(attempt.vessel.name, tuple(parties)))


@_does("aid")
def _aid(play: Play, attempt: Attempt, amount: int) -> None:
    patient = play.state.officers[attempt.order.target]
    if patient.status == "dying" and amount < 2:
        play.emit(ev.OfficerChanged(patient.name, "injured", patient.injuries, "first aid"))
    elif patient.status != "dead":
        play.emit(ev.OfficerChanged(patient.name, "fit", max(0, patient.injuries - 1), "first aid"))


@_does("triage")
def _triage(play: Play, attempt: Attempt, amount: int) -> None:
    play.shift_crew(attempt.vessel.name, "health", 1, "triage")


@_does("station")
def _station(play: Play, attempt: Attempt, amount: int) -> None:
    play.emit(ev.StationChanged(attempt.order.actor, cast(Station, attempt.order.subject)))
