"""Folds an event into the state. It only copies what the event says: no rule is consulted, nothing is refused."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.state import State

E = TypeVar("E", bound=ev.Event)
_FOLDS: dict[type[ev.Event], Callable[[State, Any], State]] = {}


def evolve(state: State, event: ev.Event) -> State:
    """Events that only tell the story have no fold, and leave the state as it was."""
    fold = _FOLDS.get(type(event))
    return fold(state, event) if fold else state


def _folds(kind: type[E]) -> Callable[[Callable[[State, E], State]], None]:
    return lambda fold: _FOLDS.__setitem__(kind, fold)


def _vessel(state: State, name: str, **changes: Any) -> State:
    return replace(state, vessels={**state.vessels, name: replace(state.vessels[name], **changes)})


def _officer(state: State, name: str, **changes: Any) -> State:
    return replace(state, officers={**state.officers, name: replace(state.officers[name], **changes)})


def _scene(state: State, **changes: Any) -> State:
    return replace(state, encounter=replace(state.scene, **changes))


def _without(items: tuple[Any, ...], item: object) -> tuple[Any, ...]:
    return tuple(other for other in items if other != item)


def _dropping(mapping: dict[Any, Any], key: object) -> dict[Any, Any]:
    return {other: value for other, value in mapping.items() if other != key}


def _renaming(mapping: dict[str, Any], old: str, item: Any) -> dict[str, Any]:
    return dict((item.name, item) if name == old else (name, other) for name, other in mapping.items())


@_folds(ev.CampaignBegan)
def _campaign_began(state: State, event: ev.CampaignBegan) -> State:
    officers = {officer.name: officer for officer in event.officers}
    name = event.vessel.name
    return State(rules=event.rules, seed=event.seed, ship=name, vessels={name: event.vessel}, officers=officers)


@_folds(ev.Edited)
def _edited(state: State, event: ev.Edited) -> State:
    if event.officer:
        state = replace(state, officers=_renaming(state.officers, event.who, event.officer))
    if event.vessel:
        ship = event.vessel.name if event.who == state.ship else state.ship
        state = replace(state, ship=ship, vessels=_renaming(state.vessels, event.who, event.vessel))
    counters: dict[Any, int] = event.counters
    return replace(state, house=event.house or state.house, **counters)


@_folds(ev.Recruited)
def _recruited(state: State, event: ev.Recruited) -> State:
    return replace(state, officers={**state.officers, event.officer.name: event.officer})


@_folds(ev.Delegated)
def _delegated(state: State, event: ev.Delegated) -> State:
    for name in event.officers:
        state = _officer(state, name, autopilot=event.on)
    return state


@_folds(ev.TimePassed)
def _time_passed(state: State, event: ev.TimePassed) -> State:
    return replace(state, turn=state.turn + event.turns)


@_folds(ev.Mustered)
def _mustered(state: State, event: ev.Mustered) -> State:
    muster = event.muster
    vessels = {**state.vessels, state.ship: muster.vessel}
    return replace(state, vessels=vessels, officers=muster.officers, momentum=muster.momentum, threat=muster.threat)


@_folds(ev.Rolled)
def _rolled(state: State, event: ev.Rolled) -> State:
    return replace(state, rolls=event.number)


@_folds(ev.ChallengeRolled)
def _challenge_rolled(state: State, event: ev.ChallengeRolled) -> State:
    return replace(state, rolls=event.number) if event.number else state


@_folds(ev.PoolChanged)
def _pool_changed(state: State, event: ev.PoolChanged) -> State:
    if event.limited:
        state = _scene(state, threat_spent=state.scene.threat_spent - event.change)
    return replace(state, **{event.pool: event.to})


@_folds(ev.DeterminationSpent)
def _determination_spent(state: State, event: ev.DeterminationSpent) -> State:
    return _officer(state, event.officer, determination=state.officers[event.officer].determination - 1)


@_folds(ev.Asked)
def _asked(state: State, event: ev.Asked) -> State:
    return replace(state, pending=event.pending)


@_folds(ev.Answered)
def _answered(state: State, event: ev.Answered) -> State:
    return replace(state, pending=None)


@_folds(ev.EncounterBegan)
def _encounter_began(state: State, event: ev.EncounterBegan) -> State:
    return replace(state, encounter=event.encounter, vessels={vessel.name: vessel for vessel in event.vessels})


@_folds(ev.EncounterLeft)
def _encounter_left(state: State, event: ev.EncounterLeft) -> State:
    return replace(state, encounter=None, vessels={state.ship: state.own})


@_folds(ev.RoundBegan)
def _round_began(state: State, event: ev.RoundBegan) -> State:
    vessels = {name: replace(vessel, stations_used=(), attacks=0) for name, vessel in state.vessels.items()}
    return _scene(replace(state, vessels=vessels), round=event.round, acted=(), minors=(), hurried=(), threat_spent=0)


@_folds(ev.TurnsDealt)
def _turns_dealt(state: State, event: ev.TurnsDealt) -> State:
    vessels = {name: replace(vessel, turns=event.turns.get(name, 0)) for name, vessel in state.vessels.items()}
    return _scene(replace(state, vessels=vessels), undecided=event.undecided)


@_folds(ev.SideChanged)
def _side_changed(state: State, event: ev.SideChanged) -> State:
    return _scene(state, side=event.side)


@_folds(ev.OrderGiven)
def _order_given(state: State, event: ev.OrderGiven) -> State:
    scene, vessel = state.scene, state.vessels[event.ship]
    ours = event.ship == state.ship
    if ours and event.kind not in scene.given:
        scene = replace(scene, given=(*scene.given, event.kind))
    if event.takes == "minor":
        return replace(state, encounter=replace(scene, minors=(*scene.minors, event.actor)))
    if event.takes == "nothing":
        return replace(state, encounter=scene)
    if ours:
        acted = (event.actor, *event.helpers) if event.takes == "turn" else event.helpers
        scene = replace(scene, acted=scene.acted + acted, extra=None)
    elif event.actor in scene.minors:
        scene = replace(scene, minors=_without(scene.minors, event.actor))
    vessel = replace(
        vessel,
        stations_used=(*vessel.stations_used, event.station) if event.station else vessel.stations_used,
        attacks=vessel.attacks + event.attack,
        turns=0 if ours else vessel.turns - 1,
    )
    return replace(state, encounter=scene, vessels={**state.vessels, event.ship: vessel})


@_folds(ev.ExtraTaskGranted)
def _extra_task_granted(state: State, event: ev.ExtraTaskGranted) -> State:
    hurried = state.scene.hurried
    return _scene(state, extra=event.extra, hurried=hurried if event.extra.helper else (*hurried, event.extra.actor))


@_folds(ev.IntentCommitted)
def _intent_committed(state: State, event: ev.IntentCommitted) -> State:
    state = _scene(state, undecided=_without(state.scene.undecided, event.ship))
    return _vessel(state, event.ship, intent=event.intent)


@_folds(ev.IntentEnded)
def _intent_ended(state: State, event: ev.IntentEnded) -> State:
    return _vessel(state, event.ship, intent=None)


@_folds(ev.TriggerFired)
def _trigger_fired(state: State, event: ev.TriggerFired) -> State:
    script = state.scene.script
    return _scene(state, script=replace(script, fired={**script.fired, event.index: state.scene.round}))


@_folds(ev.Coached)
def _coached(state: State, event: ev.Coached) -> State:
    return _scene(state, coach=event.text)


@_folds(ev.StationsOpened)
def _stations_opened(state: State, event: ev.StationsOpened) -> State:
    return _scene(state, stations=state.scene.stations + event.stations)


@_folds(ev.TerrainSpread)
def _terrain_spread(state: State, event: ev.TerrainSpread) -> State:
    terrain = dict(state.scene.terrain) | dict.fromkeys(event.zones, event.terrain)
    return _scene(state, terrain=tuple(terrain.items()))


@_folds(ev.TrackChanged)
def _track_changed(state: State, event: ev.TrackChanged) -> State:
    return _scene(state, tracks={**state.scene.tracks, event.track.task.name: event.track})


@_folds(ev.GoalSettled)
def _goal_settled(state: State, event: ev.GoalSettled) -> State:
    states = state.scene.goal_states
    return _scene(state, goal_states=(*states[: event.index], event.state, *states[event.index + 1 :]))


@_folds(ev.EncounterEnded)
def _encounter_ended(state: State, event: ev.EncounterEnded) -> State:
    return _scene(replace(state, pending=None), ending=event.ending, extra=None, undecided=(), coach="", before=None)


@_folds(ev.ShipArrived)
def _ship_arrived(state: State, event: ev.ShipArrived) -> State:
    script = state.scene.script
    vessel = replace(script.reserves[event.ship], zone=event.zone, hidden=event.hidden)
    if event.launched_by:
        hangar = _without(state.vessels[event.launched_by].hangar, event.ship)
        state = _vessel(state, event.launched_by, hangar=hangar)
    state = replace(state, vessels={**state.vessels, event.ship: vessel})
    return _scene(state, script=replace(script, reserves=_dropping(script.reserves, event.ship)))


@_folds(ev.ShipMoved)
def _ship_moved(state: State, event: ev.ShipMoved) -> State:
    return _vessel(state, event.ship, zone=event.zone)


@_folds(ev.ContactChanged)
def _contact_changed(state: State, event: ev.ContactChanged) -> State:
    ghosts = state.scene.ghosts
    state = _scene(state, ghosts={**ghosts, event.ship: event.zone} if event.hidden else _dropping(ghosts, event.ship))
    return _vessel(state, event.ship, hidden=event.hidden)


@_folds(ev.Identified)
def _identified(state: State, event: ev.Identified) -> State:
    return _vessel(state, event.ship, unknown=False)


@_folds(ev.LevelChanged)
def _level_changed(state: State, event: ev.LevelChanged) -> State:
    return _vessel(state, event.ship, **{event.level: event.to})


@_folds(ev.CrewChanged)
def _crew_changed(state: State, event: ev.CrewChanged) -> State:
    return _vessel(state, event.ship, crew=replace(state.vessels[event.ship].crew, **{event.field: event.to}))


@_folds(ev.Struck)
def _struck(state: State, event: ev.Struck) -> State:
    return _vessel(state, event.ship, shields=event.shields, hull=event.hull)


@_folds(ev.Breached)
def _breached(state: State, event: ev.Breached) -> State:
    vessel, system = state.vessels[event.ship], event.system
    return _vessel(
        state,
        event.ship,
        breaches={**vessel.breaches, system: vessel.breaches.get(system, 0) + 1},
        jolted=(*_without(vessel.jolted, system), system) if event.jolts else vessel.jolted,
        patched=_without(vessel.patched, system),
    )


@_folds(ev.SystemJolted)
def _system_jolted(state: State, event: ev.SystemJolted) -> State:
    return _vessel(state, event.ship, jolted=(*_without(state.vessels[event.ship].jolted, event.system), event.system))


@_folds(ev.SystemMended)
def _system_mended(state: State, event: ev.SystemMended) -> State:
    vessel = state.vessels[event.ship]
    patched = (*vessel.patched, event.system) if event.patched else vessel.patched
    return _vessel(state, event.ship, jolted=_without(vessel.jolted, event.system), patched=patched)


@_folds(ev.EffectGained)
def _effect_gained(state: State, event: ev.EffectGained) -> State:
    return _vessel(state, event.ship, effects={**state.vessels[event.ship].effects, event.kind: event.effect})


@_folds(ev.EffectLost)
def _effect_lost(state: State, event: ev.EffectLost) -> State:
    return _vessel(state, event.ship, effects=_dropping(state.vessels[event.ship].effects, event.kind))


@_folds(ev.PowerRouted)
def _power_routed(state: State, event: ev.PowerRouted) -> State:
    return _vessel(state, event.ship, routing=event.routing)


@_folds(ev.PartiesChanged)
def _parties_changed(state: State, event: ev.PartiesChanged) -> State:
    return _vessel(state, event.ship, parties=event.parties)


@_folds(ev.StatusChanged)
def _status_changed(state: State, event: ev.StatusChanged) -> State:
    return _vessel(state, event.ship, status=event.status, turns=0, intent=None)


@_folds(ev.StationChanged)
def _station_changed(state: State, event: ev.StationChanged) -> State:
    return _officer(state, event.officer, station=event.station)


@_folds(ev.OfficerChanged)
def _officer_changed(state: State, event: ev.OfficerChanged) -> State:
    return _officer(state, event.officer, status=event.status, injuries=event.injuries)
