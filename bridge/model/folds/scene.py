"""How the events of a GM's table change the state."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.folds.edits import copies, folds, setting, unchanged
from bridge.model.state import State


@folds(ev.WingsChanged)
def _wings_changed(state: State, event: ev.WingsChanged) -> State:
    return replace(state, wings=setting(state.wings, event.title, event.scene))


@folds(ev.SupportMoved)
def _support_moved(state: State, event: ev.SupportMoved) -> State:
    person = event.person
    return replace(
        state,
        officers=setting(state.officers, person.name, person if event.is_present else None),
        supporting=setting(state.supporting, person.name, None if event.is_present else person),
        support_spent=state.support_spent + event.price,
    )


@folds(ev.BattlePrepared)
def _battle_prepared(state: State, event: ev.BattlePrepared) -> State:
    return replace(state, battles=setting(state.battles, event.title, event.battle))


@folds(ev.VesselRevised)
def _vessel_revised(state: State, event: ev.VesselRevised) -> State:
    if state.fighting and not state.battle.goals and event.vessel.name not in state.vessels:
        # With no goals, a win was suggested only because no enemy was left.
        state = replace(state, encounter=replace(state.battle, script=replace(state.battle.script, suggested=None)))
    return replace(state, vessels={**state.vessels, event.vessel.name: event.vessel})


@folds(ev.Filed)
def _filed(state: State, event: ev.Filed) -> State:
    return replace(state, registry=setting(state.registry, event.name, event.ship))


@folds(ev.PollChanged)
def _poll_changed(state: State, event: ev.PollChanged) -> State:
    return replace(state, poll=event.poll, polls_held=event.poll.number if event.poll else state.polls_held)


@folds(ev.RequestChanged)
def _request_changed(state: State, event: ev.RequestChanged) -> State:
    requests = setting(state.requests, event.number, event.request)
    return replace(state, requests=requests, requests_made=max(state.requests_made, event.number))


@folds(ev.DraftChanged)
def _draft_changed(state: State, event: ev.DraftChanged) -> State:
    return replace(state, drafts=setting(state.drafts, event.owner, event.draft))


copies(ev.SceneChanged, scene="scene")
copies(ev.DirectivesChanged, directives="directives")
copies(ev.AlertChanged, alert="alert")
folds(ev.SceneOpened, ev.Posted, ev.Trusted)(unchanged)
