"""Events and away missions: a situation, a choice, perhaps a roll, and what comes of it."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Choose
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.text import counted
from bridge.model.voyage import Consequence, Incident, Option
from bridge.rules import purse
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.roster import noted
from bridge.rules.voyage import modules, projects, supplies, trials, tuning

REMEMBERED = 80


def remember(play: Play, name: str) -> None:
    career = play.state.career
    seen = (*(each for each in career.seen if each != name), name)
    play.emit(ev.CareerChanged(replace(career, seen=seen[-REMEMBERED:])))


def raise_named(play: Play, name: str) -> None:
    for incident in play.almanac.incidents:
        if incident.name == name:
            _raise(play, incident)


def raise_any(play: Play, kind: str) -> None:
    """One that this campaign has not met, while there are any. One written for a mission is kept for it."""
    kept = {lead.away for lead in play.almanac.leads}
    fitting = [incident for incident in play.almanac.incidents if incident.kind == kind and incident.name not in kept]
    if fresh := [incident for incident in fitting if incident.name not in play.state.career.seen] or fitting:
        [face] = play.draw("incident", play.state.turn)(1, len(fresh))
        _raise(play, fresh[face - 1])


def _raise(play: Play, incident: Incident) -> None:
    remember(play, incident.name)
    play.emit(ev.IncidentChanged(incident, secret=True))
    play.emit(ev.IncidentTold(incident.title, incident.text))


def barred(state: State, option: Option) -> str:
    for word, least in option.needs.items():
        if (has := rule_set(state.rules).rating(state.own.sheet, word)) < least:
            return f"That takes {word.title()} {least}, and the ship has {has}."
    if supplies.price(state, option.supplies) > state.supplies:
        return f"That takes {counted(option.supplies, 'supply', 'supplies')}, and the ship has {state.supplies}."
    return ""


def choose(play: Play, command: Choose) -> None:
    state, incident = play.state, play.state.incident
    if not incident:
        raise Refusal("Nothing is waiting for a choice.")
    if not 1 <= command.number <= len(incident.options):
        raise Refusal(f"Choose an option from 1 to {len(incident.options)}.")
    option = incident.options[command.number - 1]
    if reason := barred(state, option):
        raise Refusal(reason)
    play.emit(ev.IncidentChanged(None, secret=True))
    play.emit(ev.Narrated(f"{incident.title}: {option.text}"))
    supplies.spend(play, option.supplies, incident.title)
    if not option.trial:
        _suffer(play, option.success, state.captain, incident.title)
        return
    officer = trials.fit_officer(state, command.officer) if command.officer else trials.best_for(state, option.trial)
    outcome = trials.attempt(play, officer, option.trial, option.text.rstrip("."), command.boost) if officer else None
    if outcome:
        purse.bank(play, state.own, outcome.momentum)
        purse.change_pool(play, "threat", purse.COMPLICATION_THREAT * outcome.complications, "Complication")
        # d10's effects tell on the ship's stores: a windfall for a bonus, and waste for a negative one.
        supplies.stow(play, outcome.bonus_effects * outcome.passed - outcome.negative_effects, "luck")
    _suffer(play, option.success if outcome and outcome.passed else option.failure, officer, incident.title)


def _suffer(play: Play, result: Consequence, officer: Officer | None, why: str) -> None:
    ship = play.state.ship
    if result.text:
        play.emit(ev.Narrated(result.text))
    play.shift_crew(ship, "morale", result.morale, why)
    play.shift_crew(ship, "health", result.health, why)
    supplies.stow(play, result.supplies, why)
    # A rule set with no Determination gives training for it, and one with no Threat makes the mission more dangerous.
    instead = 0 if play.rules.uses_momentum else tuning.TRAINING_PER_DETERMINATION * result.determination
    purse.change_pool(play, "training_pool", result.training + instead, why)
    purse.change_pool(play, "threat", result.threat * play.rules.uses_momentum, why)
    for _ in range(result.research):
        projects.advance_research(play, "What was learned")
    if result.breach:
        play.emit(ev.Breached(ship, result.breach, why, jolts=False))
    if result.module:
        modules.grant(play, result.module)
    if officer:
        _mark_officer(play, play.state.officers[officer.name], result, why)
    _alter_assignment(play, result)
    if not play.rules.uses_momentum:
        add_danger(play, result.threat // tuning.THREAT_PER_DANGER, "The enemy is readier")
    if result.then:
        raise_named(play, result.then)


def _mark_officer(play: Play, officer: Officer, result: Consequence, why: str) -> None:
    if result.speciality and result.speciality not in officer.specialities:
        note = f"gains the {play.rules.speciality_word} {result.speciality}"
        specialities = (*officer.specialities, result.speciality)
        officer = noted(play.state, replace(officer, specialities=specialities), note[0].upper() + note[1:])
        play.emit(ev.OfficerRevised(officer, f"{officer.name} {note}."))
    if result.determination and play.rules.uses_momentum and officer.determination < purse.MOST_DETERMINATION:
        officer = replace(officer, determination=officer.determination + 1)
        play.emit(ev.OfficerRevised(officer, f"{officer.name} gains Determination."))
    if result.injury:
        play.rules.injure(play, officer, why, False)


def add_danger(play: Play, added: int, why: str) -> None:
    if added and (assignment := play.state.assignment):
        mission = replace(assignment.mission, danger=assignment.mission.danger + added)
        note = f"{why}: the danger rises to {mission.danger}."
        play.emit(ev.AssignmentChanged(replace(assignment, mission=mission), note))


def _alter_assignment(play: Play, result: Consequence) -> None:
    assignment = play.state.assignment
    if assignment and result.distance and assignment.left:
        assignment = replace(assignment, left=max(0.1, assignment.left + result.distance))
        change = "longer" if result.distance > 0 else "shorter"
        play.emit(
            ev.AssignmentChanged(assignment, f"The way is {counted(abs(result.distance), 'light year')} {change}.")
        )
    if assignment and result.edge:
        assignment = replace(assignment, edges=(*assignment.edges, result.edge))
        play.emit(ev.AssignmentChanged(assignment, f"For this mission, {modules.ABILITIES[result.edge]}."))
