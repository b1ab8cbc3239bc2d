"""Events and away missions: a situation, a choice, perhaps a roll, and what comes of it."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Choose, RollCommand
from bridge.model.dice import Setup
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.seats import GM
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.text import counted
from bridge.model.voyage import Consequence, Incident, Option, Trial
from bridge.rules.interface.dice import Spender
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.roll import machine
from bridge.rules.roll.purpose import Purpose
from bridge.rules.roster import noted
from bridge.rules.talents.vocabulary import ABILITIES
from bridge.rules.voyage import modules, projects, supplies, trials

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
        if (has := rule_set(state.rules).sheets.rating(state.own.sheet, word)) < least:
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
    if any(isinstance(roll.command, Choose) for roll in state.calls.values()):
        raise Refusal(f"The roll for {incident.title} is under way: see `orders`.")
    if not option.trial:
        officer = state.captain
    else:
        officer = (
            trials.fit_officer(state, command.officer) if command.officer else trials.best_for(state, option.trial)
        )
    if option.trial and officer:
        command = replace(command, officer=officer.name, faces=())
        machine.begin(play, TrialRoll(state, Roll(command, state.ship, officer.name, state.calls_made + 1)))
    else:
        _take(play, incident, option)
        _suffer(play, option.failure if option.trial else option.success, officer, incident.title)


def _take(play: Play, incident: Incident, option: Option) -> None:
    play.emit(ev.Narrated(f"{incident.title}: {option.text}"))
    supplies.spend(play, option.supplies, incident.title)


class TrialRoll(Purpose, serves=Choose):
    """The incident stays until the roll has its result, since it holds what each option leads to."""

    def __init__(self, state: State, roll: Roll) -> None:
        super().__init__(state, roll)
        assert isinstance(roll.command, Choose)
        self.choice, self.who = roll.command, roll.command.officer
        self.spender = Spender("crew", state.officers.get(self.who))

    @property
    def has_lapsed(self) -> bool:
        return not self.spender.person or (not self.state.incident and self.roll.step != "mishap")

    @property
    def _option(self) -> tuple[Incident, Option, Trial]:
        incident = self.state.incident
        assert incident
        option = incident.options[self.choice.number - 1]
        assert option.trial
        return incident, option, option.trial

    @property
    def kind(self) -> str:
        return self._option[2].topic

    @property
    def title(self) -> str:
        return "" if self.roll.step == "mishap" else self._option[1].text.rstrip(".")

    def plan(self, command: RollCommand) -> tuple[Setup, Cost]:
        officer = trials.fit_officer(self.state, self.who)
        setup, cost = self.rules.voyage.trial(self.state, officer, self._option[2], command.boost)
        self.rules.pools.check(self.state, self.spender, cost)
        return setup, cost

    def has_a_choice(self) -> bool:
        person = self.spender.person
        return bool(self.state.house.referee == GM or (person and person.real_dice) or any(self.changes()))

    def commit(self, play: Play) -> Roll:
        setup, cost = self.plan(self.choice)
        _take(play, *self._option[:2])
        self.rules.pools.pay(play, self.spender, cost, "dice")
        return replace(self.roll, setup=setup)

    def apply(self, play: Play) -> None:
        (incident, option, _), outcome = self._option, self.roll.result
        self.rules.voyage.luck(play, outcome.earned if outcome.passed else 0, outcome.mishaps)
        _suffer(play, option.success if outcome.passed else option.failure, self.spender.person, incident.title)


def _suffer(play: Play, result: Consequence, officer: Officer | None, why: str) -> None:
    ship = play.state.ship
    play.emit(ev.IncidentChanged(None, secret=True))
    if result.text:
        play.emit(ev.Narrated(result.text))
    play.shift_crew(ship, "morale", result.morale, why)
    play.shift_crew(ship, "health", result.health, why)
    supplies.stow(play, result.supplies, why)
    play.change_pool("training_pool", result.training, why)
    for _ in range(result.research):
        projects.advance_research(play, "What was learned")
    if result.breach:
        play.emit(ev.Breached(ship, result.breach, why, jolts=False))
    if result.module:
        modules.grant(play, result.module)
    if officer:
        _mark_officer(play, play.state.officers[officer.name], result, why)
    _alter_assignment(play, result)
    play.rules.voyage.consequence(play, result, officer and play.state.officers[officer.name], why)
    if result.then:
        raise_named(play, result.then)


def _mark_officer(play: Play, officer: Officer, result: Consequence, why: str) -> None:
    if result.speciality and result.speciality not in officer.specialities:
        note = f"gains the {play.rules.sheets.speciality} {result.speciality}"
        specialities = (*officer.specialities, result.speciality)
        officer = noted(play.state, replace(officer, specialities=specialities), note[0].upper() + note[1:])
        play.emit(ev.OfficerRevised(officer, f"{officer.name} {note}."))
    if result.injury:
        play.rules.people.injure(play, officer, why, False)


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
        play.emit(ev.AssignmentChanged(assignment, f"For this mission, {ABILITIES[result.edge].text}."))
