"""How the events of a GM's table change the state."""

from typing import Any

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.folds.edits import dropping, folds, unchanged
from bridge.model.state import State


def _setting(mapping: dict[Any, Any], key: object, value: object) -> dict[Any, Any]:
    return dropping(mapping, key) if value is None else {**mapping, key: value}


@folds(ev.SceneChanged)
def _scene_changed(state: State, event: ev.SceneChanged) -> State:
    return replace(state, scene=event.scene)


@folds(ev.WingsChanged)
def _wings_changed(state: State, event: ev.WingsChanged) -> State:
    return replace(state, wings=_setting(state.wings, event.title, event.scene))


@folds(ev.DirectivesChanged)
def _directives_changed(state: State, event: ev.DirectivesChanged) -> State:
    return replace(state, directives=event.directives)


@folds(ev.SupportMoved)
def _support_moved(state: State, event: ev.SupportMoved) -> State:
    person = event.person
    return replace(
        state,
        officers=_setting(state.officers, person.name, person if event.is_present else None),
        supporting=_setting(state.supporting, person.name, None if event.is_present else person),
        support_spent=state.support_spent + event.price,
    )


@folds(ev.BattlePrepared)
def _battle_prepared(state: State, event: ev.BattlePrepared) -> State:
    return replace(state, battles=_setting(state.battles, event.title, event.battle))


@folds(ev.AlertChanged)
def _alert_changed(state: State, event: ev.AlertChanged) -> State:
    return replace(state, alert=event.alert)


@folds(ev.VesselRevised)
def _vessel_revised(state: State, event: ev.VesselRevised) -> State:
    return replace(state, vessels={**state.vessels, event.vessel.name: event.vessel})


@folds(ev.Filed)
def _filed(state: State, event: ev.Filed) -> State:
    return replace(state, registry=_setting(state.registry, event.name, event.ship))


@folds(ev.PollChanged)
def _poll_changed(state: State, event: ev.PollChanged) -> State:
    return replace(state, poll=event.poll, polls_held=event.poll.number if event.poll else state.polls_held)


@folds(ev.RequestChanged)
def _request_changed(state: State, event: ev.RequestChanged) -> State:
    requests = _setting(state.requests, event.number, event.request)
    return replace(state, requests=requests, requests_made=max(state.requests_made, event.number))


@folds(ev.DraftChanged)
def _draft_changed(state: State, event: ev.DraftChanged) -> State:
    return replace(state, drafts=_setting(state.drafts, event.owner, event.draft))


folds(ev.SceneOpened, ev.Posted, ev.Trusted)(unchanged)
