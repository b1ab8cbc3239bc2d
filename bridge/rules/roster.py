"""Starting a campaign, and adding people to it."""

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Begin, Delegate
from bridge.model.errors import Refusal
from bridge.model.seats import RESERVED_NAMES
from bridge.model.sheets import CREW_SKILLS, STATIONS, Crew, Officer
from bridge.model.state import State
from bridge.rules.encounter.turns import STAND_INS
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.vessels import new_vessel


def begin(command: Begin) -> ev.CampaignBegan:
    crew = Crew(dict.fromkeys(CREW_SKILLS, 0) | command.crew_skills)
    vessel = new_vessel(rule_set(command.rules), command.ship, crew)
    return ev.CampaignBegan(command.rules, command.seed, vessel, command.officers, secret=True)


def new_name(state: State, typed: str, replacing: str = "") -> str:
    name = " ".join(typed.split())
    if not 1 <= len(name) <= limits.NAME_CHARACTERS or not name.isprintable():
        raise Refusal(f"A name is from 1 to {limits.NAME_CHARACTERS} printable characters.")
    if name.casefold() in RESERVED_NAMES or name.capitalize() in STAND_INS or name == "Determination":
        raise Refusal(f'"{name}" is a reserved word: choose another name.')
    reserves = state.encounter.script.reserves if state.encounter else {}
    if any(
        name.casefold() == other.casefold()
        for other in (*state.officers, *state.vessels, *reserves)
        if other != replacing
    ):
        raise Refusal(f'The name "{name}" is taken: choose another.')
    return name


def recruit(play: Play, name: str) -> None:
    """A recruit takes the first station that is free, so the first of all is the captain."""
    state = play.state
    if len(state.officers) >= limits.OFFICERS:
        raise Refusal(f"A campaign holds at most {limits.OFFICERS} officers.")
    ratings = {word: field.default for word, field in play.rules.officer_fields.items() if field.default is not None}
    manned = {officer.station for officer in state.officers.values() if officer.status != "dead"}
    station = next((station for station in STATIONS if station not in manned), None)
    play.emit(ev.Recruited(Officer(new_name(state, name), ratings, station=station)))


def delegate(play: Play, command: Delegate) -> None:
    for name in command.officers:
        if name not in play.state.officers:
            raise Refusal(f'No officer is called "{name}".')
    play.emit(ev.Delegated(command.officers, command.on))
