"""Sheets brought from elsewhere, and the ships on file."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Import
from bridge.model.errors import Refusal
from bridge.model.names import caseless, pick
from bridge.model.scene_commands import AddNpc
from bridge.model.sheets import CREW_SKILLS, NPC_TIERS, Officer, Ship
from bridge.rules.play import Play
from bridge.rules.roster import check_room, new_name, take_name
from bridge.rules.scene import scenes
from bridge.rules.sheets import even_crew, with_gauges
from bridge.rules.vessels import new_vessel, with_sheet
from bridge.rules.voyage import modules

MOST_ON_FILE = 200


def _existing(name: str, names: list[str], command: Import) -> str:
    found = next((other for other in names if caseless(other) == caseless(" ".join(name.split()))), "")
    if found and not command.replace:
        raise Refusal(f"{found} is in the campaign already, so nothing was imported: add --replace to overwrite.")
    return found


def _add_officer(play: Play, sheet: Officer, command: Import) -> None:
    state, sheet = play.state, with_gauges(play.rules, sheet)
    if name := _existing(sheet.name, list(state.officers), command):
        # Whoever imports it may not see what the story remembers.
        history = replace(sheet.history, memories=state.officers[name].history.memories or sheet.history.memories)
        play.emit(ev.OfficerRevised(replace(sheet, name=name, history=history), f"{name} has a new sheet."))
    else:
        check_room(state)
        play.emit(ev.Recruited(replace(sheet, name=take_name(play, sheet.name))))


def _add_npc(play: Play, sheet: Officer, command: Import) -> None:
    state = play.state
    if name := _existing(sheet.name, [name for name in state.people if name not in state.officers], command):
        sheet = replace(with_gauges(play.rules, sheet), name=name, station=None, zone=state.people[name].zone)
        play.emit(ev.Edited(name, "sheet", "the imported one", sheet, secret=True))
    else:
        scenes.add_npcs(play, AddNpc(sheet))


def _file(play: Play, name: str, sheet: Ship | None, note: str = "") -> None:
    play.emit(ev.Filed(name, sheet, note, secret=True, audience=(play.state.referees_seat,)))


def _add_ship(play: Play, sheet: Ship, command: Import) -> str:
    state = play.state
    name = _existing(sheet.name, [state.ship, *state.registry], command)
    if name == state.ship:
        sheet = modules.totalled(state, replace(sheet, name=name))
        play.emit(ev.ShipRevised(with_sheet(play.rules, state.own, sheet), f"{name} has a new sheet."))
        return name
    if not name and len(state.registry) >= MOST_ON_FILE:
        raise Refusal(f"A campaign keeps at most {MOST_ON_FILE} ships on file.")
    name = name or new_name(replace(state, vessels={}, encounter=None), sheet.name)
    _file(play, name, modules.totalled(state, replace(sheet, name=name)), f"{name} is on file.")
    return name


def bring_in(play: Play, command: Import) -> None:
    names = [caseless(each.name) for each in command.officers] + [caseless(each.name) for each in command.ships]
    if not names and not command.crew:
        raise Refusal("There is nothing to import.")
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise Refusal(f'Two of these sheets are called "{twice}": import one at a time.')
    if play.state.fighting and (command.officers or command.crew or command.own or caseless(play.state.ship) in names):
        raise Refusal("Only other ships can be imported during an encounter.")
    for text in command.report:
        play.emit(ev.Narrated(text, secret=True, audience=(play.state.referees_seat,)))
    for officer in command.officers:
        (_add_npc if officer.tier in NPC_TIERS else _add_officer)(play, officer, command)
    filed = {ship.name: _add_ship(play, ship, command) for ship in command.ships}
    if command.crew:
        crew = replace(command.crew, skills=dict.fromkeys(CREW_SKILLS, 0) | command.crew.skills)
        play.emit(ev.ShipRevised(replace(play.state.own, crew=crew), "The crew has a new sheet."))
    if command.own and filed.get(command.own) != play.state.ship:
        take_command(play, filed.get(command.own, command.own))


def commission(play: Play, sheet: Ship) -> None:
    """The crew moves to a new ship. The old one goes on file, unless she is a bare hull or hands her name on."""
    old = play.state.own
    play.leave_encounter()
    sheet = replace(sheet, name=take_name(play, sheet.name, replacing=old.name))
    if not old.sheet.is_blank and caseless(old.name) != caseless(sheet.name):
        _file(play, old.name, old.sheet, f"{old.name} is on file.")
    # A bare hull's crew has no skills, so she gets one like a stock ship's.
    crew = old.crew if old.sheet.design or any(old.crew.skills.values()) else even_crew(1)
    play.emit(ev.ShipRevised(new_vessel(play.rules, sheet, crew), f"The crew moves to {sheet.name}."))


def take_command(play: Play, typed: str) -> None:
    state = play.state
    if not (name := pick(typed, state.registry)):
        raise Refusal(f'No ship called "{typed}" is on file.')
    play.leave_encounter()
    old = state.own
    take_name(play, name)
    _file(play, name, None)
    if not old.sheet.is_blank:
        _file(play, old.name, old.sheet, f"{old.name} is on file.")
    play.emit(ev.ShipRevised(new_vessel(play.rules, state.registry[name], old.crew), f"The crew moves to {name}."))
