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
from bridge.rules.voyage import consequences, supplies, trials, tuning
from bridge.rules.voyage.conditions import Roles, casting, filled, holds, shuffled, tour_facts, with_captain

MOST_SEEN = 200
CHOSEN = "The choice: "


def note_seen(play: Play, name: str) -> None:
    career = play.state.career
    seen = (*(each for each in career.seen if each != name), name)
    play.emit(ev.CareerChanged(replace(career, seen=seen[-MOST_SEEN:])))


def on_the_way(play: Play, is_first_turn: bool) -> None:
    """A journey opens with a story, if one is due. Any other turn may bring an event."""
    if is_first_turn:
        _raise_any(play, "story")
    if not play.state.incident and play.draw("event", play.state.turn)(1, 100)[0] <= tuning.EVENT_PERCENT:
        _raise_any(play, "event")


def on_arrival(play: Play, away: str) -> None:
    raise_named(play, away, {})
    if not play.state.incident:
        _raise_any(play, "away")


def raise_named(play: Play, name: str, kept: Roles) -> None:
    _raise_first(play, [incident for incident in play.almanac.incidents if incident.name == name], kept)


def _raise_any(play: Play, kind: str) -> None:
    """Raises an incident of that kind, but not one that is kept for a mission.

    An incident comes up twice only if it has no conditions, and all the others have been seen.
    """
    kept, seen = {lead.away for lead in play.almanac.leads}, play.state.career.seen
    fitting = [
        incident
        for incident in play.almanac.incidents
        if incident.kind == kind and incident.name not in kept
        if incident.name not in seen or not (incident.when or kind == "story")
    ]
    order = shuffled(play, fitting, "incident")
    _raise_first(play, sorted(order, key=lambda each: (each.name in seen, -each.priority)), {})


def _raise_first(play: Play, incidents: list[Incident], kept: Roles) -> None:
    facts = tour_facts(play.state)
    for incident in incidents:
        if holds(incident.when, facts) and (roles := casting(play, incident.cast, kept)) is not None:
            note_seen(play, incident.name)
            consequences.count_parts(play, {role: each for role, each in roles.items() if role not in kept})
            staged = _staged(play.state, incident, roles)
            play.emit(ev.IncidentChanged(staged, secret=True))
            play.emit(ev.IncidentTold(staged.title, staged.text))
            return


def _staged(state: State, incident: Incident, roles: Roles) -> Incident:
    """With names in its text, its stakes stated, and only the options whose conditions hold."""
    facts, names = tour_facts(state), {role: officer.name for role, officer in roles.items()}
    rollers = {role: officer.name for role, officer in with_captain(state, roles).items()}
    options = tuple(
        replace(
            option,
            text=filled(state, option.text, roles),
            stakes=filled(state, consequences.stakes_of(state, option, with_captain(state, roles)), roles),
            by=rollers.get(option.by, ""),
            is_deadly=bool(consequences.lives_at_risk(state, option)),
            when=(),
        )
        for option in incident.options
        if holds(option.when, facts)
    )
    title, text = filled(state, incident.title, roles), filled(state, incident.text, roles)
    return Incident(incident.name, title, text, options, incident.kind, players=names)


def bound_roller(state: State, option: Option) -> str:
    """The officer who alone can make the roll, while they are on duty."""
    return option.by if option.by in state.officers and state.officers[option.by].status == "fit" else ""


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
    bound = bound_roller(state, option)
    if bound and command.officer not in ("", bound):
        raise Refusal(f"Only {bound} can do that.")
    if not option.trial:
        officer = state.officers[bound] if bound else state.captain
    elif name := bound or command.officer:
        officer = trials.fit_officer(state, name)
    else:
        officer = trials.best_for(state, option.trial)
    if option.trial and officer:
        command = replace(command, officer=officer.name, faces=())
        machine.begin(play, TrialRoll(state, Roll(command, state.ship, officer.name, state.calls_made + 1)))
    else:
        _take(play, option)
        _suffer(play, option.failure if option.trial else option.success, officer, incident)


def _take(play: Play, option: Option) -> None:
    play.emit(ev.Narrated(CHOSEN + option.text))
    supplies.spend(play, option.supplies, "")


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
        _take(play, self._option[1])
        self.rules.pools.pay(play, self.spender, cost, "dice")
        return replace(self.roll, setup=setup)

    def apply(self, play: Play) -> None:
        (incident, option, _), outcome = self._option, self.roll.result
        self.rules.voyage.luck(play, outcome.earned if outcome.passed else 0, outcome.mishaps)
        _suffer(play, option.success if outcome.passed else option.failure, self.spender.person, incident)


def _suffer(play: Play, result: Consequence, roller: Officer | None, incident: Incident) -> None:
    def roles() -> Roles:
        everyone = {each.officer.name: each.officer for each in play.state.tour.fallen} | play.state.officers
        return {role: everyone[name] for role, name in incident.players.items() if name in everyone}

    play.emit(ev.IncidentChanged(None, secret=True))
    consequences.apply(
        play, result, {**roles(), "roller": roller} if roller else roles(), incident.title, is_plain=True
    )
    if result.then:
        raise_named(play, result.then, roles())
