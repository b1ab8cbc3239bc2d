"""What each seat and each side may see. A view is the state less the rest, so nothing built from it can leak."""

from typing import Any, cast

from msgspec.structs import replace

from bridge.model.battles import BLANK
from bridge.model.creation import SHIP_DRAFT
from bridge.model.events import Event
from bridge.model.scenario import Goal
from bridge.model.scene import Scene
from bridge.model.seats import GM
from bridge.model.sheets import Officer, Ship
from bridge.model.state import Script, State, View
from bridge.model.vessel import Vessel
from bridge.model.voyage import Consequence
from bridge.rules.encounter.conditions import named_in_goal
from bridge.rules.registry import rule_set
from bridge.rules.sheets import even_crew
from bridge.rules.vessels import new_vessel

_NO_SCRIPT = Script()
_USUAL_CREW = even_crew(2)


def view_for(state: State, seat: str) -> View:
    """The GM sees all but the seed, which nobody sees."""
    if seat == GM:
        return _viewed(state)
    if incident := state.incident:
        untold = tuple(replace(option, success=Consequence(), failure=Consequence()) for option in incident.options)
        state = replace(state, incident=replace(incident, options=untold))
    calls = {n: call for n, call in state.calls.items() if not call.is_private or seat in call.privy}
    is_referee = seat == state.referees_seat
    return replace(
        side_view(_without_memories(state), "crew"),
        calls=calls,
        calls_made=max(calls, default=0),
        private_rolls=0,
        badges={},
        registry=state.registry if is_referee else {},
        requests={n: request for n, request in state.requests.items() if is_referee or request.asker == seat},
        requests_made=0,
        drafts={owner: draft for owner, draft in state.drafts.items() if is_referee or owner in (seat, SHIP_DRAFT)},
        scene=_as_met(state.scene),
    )


def _without_memories(state: State) -> State:
    """What the story remembers is secret, whether of the tour or of an officer, living or dead."""

    def plain(officer: Officer) -> Officer:
        return replace(officer, history=replace(officer.history, memories=())) if officer.history.memories else officer

    def all_plain(officers: dict[str, Officer]) -> dict[str, Officer]:
        return {name: plain(each) for name, each in officers.items()}

    if (battle := state.encounter) and (before := battle.before):
        state = replace(state, encounter=replace(battle, before=replace(before, officers=all_plain(before.officers))))
    tour = replace(state.tour, fallen=tuple(replace(each, officer=plain(each.officer)) for each in state.tour.fallen))
    officers, supporting = all_plain(state.officers), all_plain(state.supporting)
    return replace(state, memories={}, officers=officers, supporting=supporting, tour=tour)


def _as_met(scene: Scene) -> Scene:
    """The scene as players see it. An NPC's numbers are shown, since odds need them, but not their motives."""
    cast = {
        name: replace(npc, values=(), traits=(), talents=(), used={}, record=()) for name, npc in scene.cast.items()
    }
    return replace(scene, cast=cast) if cast else scene


def _viewed(state: State, **changes: Any) -> View:
    return cast(View, replace(state, seed="", board=state.board if state.offers_missions else (), **changes))


def may_see(event: Event, badge: str) -> bool:
    return not event.secret or (badge == GM and not event.personal) or badge in event.audience


def side_view(state: State, side: str) -> View:
    """The state as one side sees it. The enemy's view lacks the players' ship while that is hidden."""
    battle = state.encounter
    if not battle:
        return _viewed(state, wings={}, battles={})
    enemy = side == "enemy"
    vessels = {}
    for name, vessel in state.vessels.items():
        if vessel.side == side or (not enemy and vessel.side != "enemy" and not vessel.unknown):
            vessels[name] = vessel
        elif not vessel.hidden:
            vessels[name] = vessel if enemy else _from_outside(state, vessel)
    undecided = battle.undecided if enemy else tuple(name for name in battle.undecided if name in vessels)
    pending = state.pending if state.pending and state.pending.ship in vessels else None
    if pending and not enemy and vessels[pending.ship].unknown:
        # Its dice would give its figures away.
        pending = replace(pending, setup=None, outcome=None, rival=None)
    minors = battle.minors and tuple(name for name in battle.minors if name in vessels or name not in state.vessels)
    if battle.name == BLANK and not enemy:
        battle = replace(battle, goals=tuple(_as_told(goal, vessels) for goal in battle.goals))
    battle = replace(battle, script=_NO_SCRIPT, undecided=undecided, minors=minors)
    return _viewed(state, wings={}, battles={}, vessels=vessels, encounter=battle, pending=pending)


def _as_told(goal: Goal, seen: dict[str, Vessel]) -> Goal:
    """The goal without its conditions, for as long as those name a ship that the GM has yet to reveal."""
    return replace(goal, met=(), lost=()) if named_in_goal(goal) - {"ship", "enemies", *seen} else goal


def _from_outside(state: State, vessel: Vessel) -> Vessel:
    if not vessel.unknown:
        # That it has something to launch shows only when it means to.
        launches = sum(intent.order.kind == "launch" for intent in vessel.intents) if vessel.hangar else 0
        return replace(vessel, hangar=("a craft",) * launches) if vessel.hangar else vessel
    # Until it is identified, a ship is taken for a plain one of its size.
    rules = rule_set(state.rules)
    guess = Ship(vessel.name, {"scale": rules.sheets.rating(vessel.sheet, "scale")}, design="unidentified")
    seen = ("side", "zone", "status", "effects", "turns", "unknown", "survivors")
    plain = new_vessel(rules, guess, _USUAL_CREW)
    return replace(plain, resolve=4, mood=3, **{field: getattr(vessel, field) for field in seen})
