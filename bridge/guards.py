"""What the bus checks because a campaign is shared: stale orders, seats that changed name, and the host's files."""

from collections.abc import Iterable, Sequence

from bridge import library, resolver
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.house import HouseRules
from bridge.model.log import Record
from bridge.model.seats import GM
from bridge.model.sheets import Ship
from bridge.model.state import View

_NO_FILES = "A seat over SSH cannot name a file: give that order at the host's own console."


def check_unchanged(command: cmd.Command, seen: View, now: View) -> None:
    if seen is not now and _terms(command, seen) != _terms(command, now):
        raise Refusal("Another order got in first and changed this one, so it was not given: look again.")


def _terms(command: cmd.Command, view: View) -> object:
    """All that a player weighs before giving this command: its cost, its odds, and whether it is allowed."""
    match command:
        case cmd.Order():
            try:
                return view.pending, view.fighting and resolver.Planner(view).offer(command)
            except Refusal as barred:
                return str(barred)
        case cmd.Answer():
            return view.pending, resolver.prompt(view)
        case cmd.Respond():
            asked = [each for each in resolver.prompts_for(view, GM) if each.call == command.call]
            return view.calls.get(command.call), asked
        case cmd.SettlePoll():
            return view.poll, command.then and _terms(command.then, view)
        case cmd.FreeRoll():
            rollers = (command.leader, *command.helpers, *filter(None, [command.against]))
            sheets = [view.people.get(roller.who) or view.vessels.get(roller.who) for roller in rollers]
            return sheets, view.house, view.stage.traits, command.boost.dice and view.momentum
        case cmd.Undo() | cmd.Redo() | cmd.Auto() | cmd.Commit() | cmd.VoyageCommand():
            return view
    return None


def successor(name: str, records: Iterable[Record]) -> str | None:
    """What an officer is called after those records, or None if they retired."""
    for record in records:
        for event in record.events:
            if isinstance(event, ev.Retired) and event.officer == name:
                return None
            if isinstance(event, ev.Edited) and event.who == name and event.officer:
                name = event.officer.name
    return name


class ShelvesOnly:
    """The library of a seat on another machine: content by name, and never by path."""

    def engagement(self, name: str, rules: str, against: Ship | None = None) -> cmd.Engage:
        return library.engagement(_shelved(name), rules, against)

    def vessel(self, name: str, rules: str) -> Ship:
        return library.vessel(_shelved(name), rules)

    scenario_names = staticmethod(library.scenario_names)
    vessel_names = staticmethod(library.vessel_names)
    npc_templates = staticmethod(library.npc_templates)
    almanac = staticmethod(library.almanac)

    def house_rules(self, path: str, present: HouseRules) -> HouseRules:
        raise Refusal(_NO_FILES)

    def sheets(self, paths: Sequence[str], view: View, replace: bool, own: bool) -> cmd.Import:
        raise Refusal(_NO_FILES)


def _shelved(name: str) -> str:
    from bridge.content.shelves import is_path

    if is_path(name):
        raise Refusal(_NO_FILES)
    return name
