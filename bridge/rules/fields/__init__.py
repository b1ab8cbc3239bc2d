"""The fields that `get` reads and `set` edits, in the sheets' own words."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import SetField
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.names import matches, pick
from bridge.model.state import State
from bridge.rules.fields.people import crew_slots, officer_slots
from bridge.rules.fields.ships import ship_slots
from bridge.rules.fields.slot import Slot, shown
from bridge.rules.fields.table import table_slots
from bridge.rules.play import Play
from bridge.rules.roster import new_name


def slots(state: State, who: str) -> dict[str, Slot]:
    """`who` is an exact name, "crew" or "table"."""
    if who == "table":
        return table_slots(state)
    if who == "crew":
        return crew_slots(state)
    if who in state.officers:
        return officer_slots(state, state.officers[who])
    if who in state.vessels:
        return ship_slots(state, state.vessels[who])
    raise Refusal(f'Nobody is called "{who}".')


def _find(state: State, who: str, typed: str) -> tuple[str, Slot]:
    known = slots(state, who)
    found = matches(typed.replace("_", "-"), known)
    # "eng" means engineering, not engineering-paid.
    word = pick(typed.replace("_", "-"), [each for each in found if each.rpartition("-")[0] not in found])
    if not word:
        hint = did_you_mean(typed, known) or f" It has: {', '.join(each for each in known if '-' not in each)}."
        raise Refusal(f'{"The " + who if who in ("crew", "table") else who} has no field called "{typed}".{hint}')
    return word, known[word]


def get_field(state: State, who: str, field: str) -> str:
    return shown(_find(state, who, field)[1].value)


def set_field(play: Play, command: SetField) -> None:
    state, who = play.state, command.who
    word, slot = _find(state, who, command.field)
    if not slot.edit:
        raise Refusal(f"{word.capitalize()} follows from other fields, so it cannot be set.")
    if word in ("name", "station", "status") and state.pending:
        raise Refusal("A roll is half made: finish it first.")
    if word == "name" and state.fighting:
        raise Refusal("Names cannot change during an encounter.")
    try:
        value = slot.parse(command.value)
    except Refusal as expected:
        raise Refusal(f'{word.capitalize()} takes {expected}, not "{command.value}".') from None
    if word == "name":
        value = new_name(state, value, replacing=who)
    vessel = state.vessels.get(who)
    secret = bool(vessel and vessel.side != "crew" and (vessel.hidden or vessel.unknown))
    play.emit(ev.Edited(who, word, shown(value), **slot.edit(value), secret=secret))
    if word == "name" and who in state.officers:
        _follow_name(play, who, value)


def _follow_name(play: Play, old: str, new: str) -> None:
    state = play.state
    if any(aim.who == old for aim in state.plan):
        play.emit(ev.PlanChanged(tuple(replace(aim, who=new) if aim.who == old else aim for aim in state.plan)))
    for item, project in state.projects.items():
        if project.officer == old:
            play.emit(ev.ProjectChanged(item, replace(project, officer=new)))
