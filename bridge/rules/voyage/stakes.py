"""What the voyage brings to an encounter, and what it takes from one."""

from collections import Counter
from itertools import cycle, islice

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.scenario import Result, Status
from bridge.model.sheets import Ability, Ship
from bridge.model.state import State
from bridge.model.talents import Use
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.talents.using import carry_out, trigger
from bridge.rules.talents.vocabulary import ABILITIES
from bridge.rules.vessels import new_vessel
from bridge.rules.voyage import clock, missions, projects, tuning


def toughened(state: State, sheet: Ship, danger: int) -> Ship:
    steps = islice(cycle(rule_set(state.rules).voyage.danger_steps), danger // 2 if sheet.minor else danger)
    return replace(sheet, bonuses=dict(Counter(word for step in steps for word in step.split())))


def is_early(state: State) -> bool:
    return state.assignment is not None and state.assignment.mission.deadline - state.turn >= tuning.EARLY_TURNS


def edges(state: State) -> set[Ability]:
    """What the journey has won for the mission's encounter."""
    found = set(state.assignment.edges) if state.assignment else set()
    if is_early(state):
        found.add("ambush")
    return found - set(state.own.sheet.abilities)


def _lengthen_tasks(play: Play, danger: int) -> None:
    """Or a mission that is won by Work would never grow harder."""
    added = danger // tuning.DANGER_PER_BREAKTHROUGH
    for track in play.state.battle.tracks.values() if added else ():
        play.emit(ev.TrackChanged(replace(track, task=play.rules.tracks.lengthened(track.task, added))))


def open_with(play: Play, won: set[Ability]) -> None:
    """Before the first round."""
    ship, assignment = play.state.ship, play.state.assignment
    if assignment and assignment.engaged and not assignment.result:
        _lengthen_tasks(play, assignment.mission.danger)
    for ability in sorted(won):
        if ABILITIES[ability].when == "encounter":
            carry_out(play, Use(ship, ABILITIES[ability]))
    on_duty = [name for name, officer in play.state.officers.items() if officer.status == "fit"]
    for owner in (*play.state.vessels, *on_duty):
        trigger(play, owner, "encounter", (f"{play.state.battle.opens}-opens",))


def settle(play: Play, result: Result, fate: Status) -> None:
    """Defeat is a setback: a lost ship is towed home or replaced, at a cost in turns, Morale and upgrades."""
    state, house, assignment = play.state, play.state.house, play.state.assignment
    lost = fate in ("destroyed", "disabled", "surrendered")
    if assignment and assignment.engaged and not assignment.result:
        play.emit(ev.AssignmentChanged(replace(assignment, result=result)))
    if lost and house.is_on(house.recovery):
        replaced = fate == "destroyed"
        projects.lose_upgrades(play, all_items=replaced)
        vessel = replace(new_vessel(play.rules, play.state.own.sheet, state.own.crew), zone=state.own.zone)
        note = "A sister ship is made ready and given her name." if replaced else "The ship is towed home and repaired."
        play.emit(ev.ShipRevised(vessel, note))
        for _ in range(tuning.REPLACEMENT_TURNS if replaced else tuning.TOW_TURNS):
            clock.tick(play, "in the yard")
        if not assignment:
            missions.post_board(play)
    if house.is_on(house.morale_drift) and result != "draw":
        play.shift_crew(
            state.ship, "morale", 1 if result == "win" else -1 - lost, "a win" if result == "win" else "defeat"
        )
