"""Values and Directives: which of them someone can call on, and the record of those that they did."""

from typing import Any

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.character_commands import SetDirective
from bridge.model.errors import Refusal
from bridge.model.folds.edits import without
from bridge.model.growth import ValueUse
from bridge.model.names import checked_label
from bridge.model.seats import GM
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.rules.play import Play

MOST_DIRECTIVES = 6


def grown(officer: Officer, **changes: Any) -> Officer:
    return replace(officer, growth=replace(officer.growth, **changes))


def set_directive(play: Play, command: SetDirective) -> None:
    text, directives = checked_label(command.text, "A Directive"), play.state.directives
    if command.on == (text in directives):
        raise Refusal(f'"{text}" is {"a Directive already" if command.on else "no Directive of this mission"}.')
    if command.on and len(directives) >= MOST_DIRECTIVES:
        raise Refusal(f"A mission has at most {MOST_DIRECTIVES} Directives: drop one first.")
    changed = (*directives, text) if command.on else without(directives, text)
    play.emit(ev.DirectivesChanged(changed, f"{'Directive' if command.on else 'No longer a Directive'}: {text}"))


def usable(state: State, person: Officer) -> tuple[str, ...]:
    """Their Values and the mission's Directives, less those that they have challenged."""
    directives = state.directives if person.name in state.officers else ()
    return tuple(each for each in dict.fromkeys((*person.values, *directives)) if each not in person.growth.crossed_out)


def check_usable(state: State, person: Officer, value: str) -> None:
    if value in person.growth.crossed_out:
        raise Refusal(f'{person.name} has challenged "{value}", so it is crossed out.')
    if value not in usable(state, person):
        raise Refusal(f'"{value}" is neither one of {person.name}\'s Values nor a Directive.')


def called_on(play: Play, person: Officer) -> str:
    """The Value behind a point that is spent. Where none is named, one is picked only if nothing depends on it."""
    state = play.state
    if play.value:
        check_usable(state, person, play.value)
        return play.value
    options = usable(state, person)
    is_recorded = state.house.referee == GM and person.name in state.officers
    return options[state.rolls % len(options)] if options and not (is_recorded and options[1:]) else ""


def record(play: Play, name: str, use: ValueUse) -> None:
    """Milestones belong to a GM's table, so under the computer nothing is kept."""
    officer = play.state.officers.get(name)
    if not officer or play.state.house.referee != GM:
        return
    deeds = officer.growth.this_mission
    # Everyone sees an officer's sheet, even when a private roll changed it.
    with play.privately(None):
        play.emit(ev.OfficerRevised(grown(officer, this_mission=replace(deeds, uses=(*deeds.uses, use)))))
    play.rules.advancement.on_value(play, officer, use.value)


def to_rewrite(officer: Officer) -> tuple[str, ...]:
    """The Values that are crossed out since an earlier mission."""
    growth = officer.growth
    lately = [use.value for use in growth.this_mission.uses if use.how == "challenged"]
    return tuple(each for each in officer.values if each in growth.crossed_out and each not in lately)
