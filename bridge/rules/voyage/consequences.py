"""What comes of a choice or a passage, and what players are told of that beforehand."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import SetTalent
from bridge.model.sheets import MOST_OPINION, Officer
from bridge.model.state import State
from bridge.model.talents import Talent
from bridge.model.text import capitalised, counted
from bridge.model.voyage import Consequence, Fate, Option
from bridge.rules.play import Play
from bridge.rules.roster import MOST_TALENTS, noted, set_talent
from bridge.rules.talents.vocabulary import ABILITIES
from bridge.rules.talents.wording import describe
from bridge.rules.voyage import modules, projects, supplies
from bridge.rules.voyage.conditions import Roles, filled, with_captain
from bridge.rules.voyage.faith import shift_faith


def remember(play: Play, *facts: str) -> None:
    for fact in map(str.casefold, facts):
        play.emit(ev.Remembered(fact, play.state.memories.get(fact, 0) + 1, secret=True))


def forget(play: Play, *facts: str) -> None:
    for fact in map(str.casefold, facts):
        if fact in play.state.memories:
            play.emit(ev.Remembered(fact, 0, secret=True))


def count_parts(play: Play, roles: Roles) -> None:
    for member in roles.values():
        if officer := play.state.officers.get(member.name):
            history = replace(officer.history, parts=officer.history.parts + 1)
            play.emit(ev.OfficerRevised(replace(officer, history=history)))


def apply(play: Play, result: Consequence, roles: Roles, cause: str, *, is_plain: bool = False) -> None:
    """Applies a consequence, except for its sequel in `then`.

    If the cause `is_plain` from what has just been told, only an injury or a death names it.
    """
    ship, roller, why = play.state.ship, roles.get("roller"), "" if is_plain else cause
    if result.text:
        play.emit(ev.Narrated(filled(play.state, result.text, roles)))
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
    forget(play, *result.forget)
    remember(play, *result.remember)
    _alter_assignment(play, result)
    add_danger(play, result.danger, why)
    shift_faith(play, result.faith, why)
    play.rules.voyage.consequence(play, result, roller and play.state.officers.get(roller.name), why)
    roles = with_captain(play.state, roles)
    for role, fate in _fates(result):
        officer = play.state.officers.get(roles[role].name) if role in roles else None
        if officer and officer.status != "dead":
            _apply_fate(play, officer.name, fate, roles, cause)


def _fates(result: Consequence) -> list[tuple[str, Fate]]:
    return [("roller", Fate(speciality=result.speciality, injury=result.injury)), *result.to.items()]


def _record(play: Play, officer: Officer, news: str, more: str = "") -> None:
    revised = noted(play.state, officer, capitalised(news))
    play.emit(ev.OfficerRevised(revised, f"{officer.name} {news}. {more}".strip()))


def _teach(play: Play, officer: Officer, talent: Talent) -> bool:
    """Returns whether their sheet had room for it."""
    if has_room := len(officer.talents) < MOST_TALENTS:
        set_talent(play, SetTalent(officer.name, talent.name, talent), is_told=False)
    return has_room


def _apply_fate(play: Play, name: str, fate: Fate, roles: Roles, why: str) -> None:
    def now() -> Officer:
        return play.state.officers[name]

    if fate.speciality and fate.speciality not in now().specialities:
        learned = replace(now(), specialities=(*now().specialities, fate.speciality))
        _record(play, learned, f"gains the {play.rules.sheets.speciality} {fate.speciality}")
    if fate.scar and fate.scar not in now().history.scars:
        history = replace(now().history, scars=(*now().history.scars, fate.scar))
        effect = next((each for each in play.almanac.scars if each.name.casefold() == fate.scar.casefold()), None)
        more = describe(effect) if effect and _teach(play, now(), effect) else ""
        _record(play, replace(now(), history=history), f"is left with {fate.scar[0].lower()}{fate.scar[1:]}", more)
    if fate.talent and _teach(play, now(), fate.talent):
        _record(play, now(), f"gains the Talent {fate.talent.name}", describe(fate.talent))
    for role, change in fate.opinion.items():
        if role in roles and roles[role].name != name:
            _change_opinion(play, now(), roles[role].name, change)
    if fate.remember:
        history = replace(now().history, memories=tuple(dict.fromkeys((*now().history.memories, *fate.remember))))
        play.emit(ev.OfficerRevised(replace(now(), history=history)))
    if fate.dies and play.state.tour.committed:
        play.emit(ev.OfficerChanged(name, "dead", now().injuries, why))
    elif fate.dies or fate.injury:
        play.rules.people.injure(play, now(), why, False)


def _change_opinion(play: Play, officer: Officer, other: str, change: int) -> None:
    opinions = officer.history.opinions
    level = max(-MOST_OPINION, min(MOST_OPINION, opinions.get(other, 0) + change))
    if level != opinions.get(other, 0):
        history = replace(officer.history, opinions=opinions | {other: level})
        note = f"{officer.name} thinks {'better' if change > 0 else 'worse'} of {other}."
        play.emit(ev.OfficerRevised(replace(officer, history=history), note))


def add_danger(play: Play, added: int, why: str) -> None:
    assignment = play.state.assignment
    if assignment and (danger := max(0, assignment.mission.danger + added)) != assignment.mission.danger:
        note = f"{f'{why}: the' if why else 'The'} danger {'rises' if added > 0 else 'falls'} to {danger}."
        play.emit(ev.AssignmentChanged(replace(assignment, mission=replace(assignment.mission, danger=danger)), note))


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


def _kinds(state: State, result: Consequence, roles: Roles) -> Iterator[tuple[str, int]]:
    """Each kind of thing that a result can move, and a number whose sign says whether that is for the better."""
    lowers_danger = result.danger < 0 and not (state.assignment and state.assignment.mission.danger == 0)
    yield from {
        "Morale": result.morale,
        "Health": result.health,
        "supplies": result.supplies,
        "training": result.training,
        "research": result.research,
        "time": -result.distance,
        "the fleet's faith": result.faith,
        "an edge in the fight": bool(result.edge or lowers_danger or result.threat < 0),
        "a harder fight": -(result.danger > 0 or result.threat > 0),
        "resolve": result.determination,
        "an upgrade": bool(result.module),
        "a breach": -bool(result.breach),
    }.items()
    for role, fate in _fates(result):
        yield "an injury", -(fate.injury or (fate.dies and not state.tour.committed))
        yield "a scar", -bool(fate.scar)
        yield "a speciality", bool(fate.speciality)
        yield "a Talent", bool(fate.talent)
        for other, change in fate.opinion.items():
            # A captain who is cast in the role has no opinion of the captain to change.
            if not (role in roles and other in roles and roles[role].name == roles[other].name):
                yield f"the regard of {_called(role)}", change


def _called(role: str) -> str:
    return "whoever does it" if role == "roller" else f"{{{role}}}"


def lives_at_risk(state: State, option: Option) -> list[str]:
    """The roles whose officers this option could kill."""
    fates = (pair for result in option.results.values() for pair in result.to.items())
    return list(dict.fromkeys(role for role, fate in fates if fate.dies and state.tour.committed))


def stakes_of(state: State, option: Option, roles: Roles) -> str:
    """The kinds of thing that it can win and lose. How much, and what follows, stay hidden."""
    kinds = [kind for result in option.results.values() for kind in _kinds(state, result, roles)]
    better = dict.fromkeys(word for word, sign in kinds if sign > 0)
    worse = dict.fromkeys(word for word, sign in kinds if sign < 0)
    both = [word for word in better if word in worse and option.trial]
    gains, losses = (", ".join(word for word in words if word not in both) for words in (better, worse))
    sentences = [
        *(f"It could kill {_called(role)}." for role in lives_at_risk(state, option)),
        option.stakes,
        f"To win or lose: {', '.join(both)}." if both else "",
        gains and f"{'Could win' if option.trial else 'Brings'}: {gains}.",
        losses and f"{'Risks' if option.trial else 'Its price'}: {losses}.",
    ]
    is_remembered = any(
        result.remember or any(fate.remember for fate in result.to.values()) for result in option.results.values()
    )
    return " ".join(filter(None, sentences)) or ("It will be remembered." if is_remembered else "")
