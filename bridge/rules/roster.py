"""Starting a campaign, and who serves in it."""

from itertools import count

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Assign, Begin, Delegate, Promote, Recruit, SetTalent
from bridge.model.errors import Refusal
from bridge.model.scene_commands import Lend
from bridge.model.seats import GM, NEWCOMERS_SEAT, RESERVED_NAMES
from bridge.model.sheets import CREW_SKILLS, STAND_INS, STATIONS, Crew, Officer
from bridge.model.state import State
from bridge.model.talents import Talent
from bridge.model.text import is_printable
from bridge.rules import requests
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.sheets import with_gauges
from bridge.rules.talents.checking import problems
from bridge.rules.talents.owners import with_talents
from bridge.rules.talents.using import sheet_of
from bridge.rules.talents.wording import describe
from bridge.rules.vessels import new_vessel, with_sheet

RANKS = ("Crewman", "Ensign", "Lieutenant Junior Grade", "Lieutenant", "Lieutenant Commander", "Commander", "Captain")
RECORD_LINES = 24
MOST_TALENTS = 20
JUNIOR_SPECIALITIES = {
    "command": "Leadership",
    "helm": "Helm operations",
    "tactical": "Shipboard weapons",
    "science": "Sensor operations",
    "engineering": "Damage repair",
    "medical": "Emergency medicine",
}
JUNIOR_NAMES = (
    "Ila Brandt", "Oren Tace", "Mirel Anso", "Dov Harkaway", "Senna Uru", "Pell Varga", "Yara Lisk", "Corin Abe",
    "Nilo Ferrant", "Ruza Quay", "Edda Winlow", "Jory Nakht", "Lio Zemba", "Hesper Gault", "Wen Idrisi", "Fenn Calder",
)  # fmt: skip


def begin(command: Begin) -> ev.CampaignBegan:
    crew = Crew(dict.fromkeys(CREW_SKILLS, 0) | command.crew_skills)
    rules = rule_set(command.rules)
    officers = tuple(with_gauges(rules, officer) for officer in command.officers)
    return ev.CampaignBegan(command.rules, command.seed, new_vessel(rules, command.ship, crew), officers, secret=True)


def new_name(state: State, typed: str, replacing: str = "") -> str:
    name = " ".join(typed.split())
    if not 1 <= len(name) <= limits.NAME_CHARACTERS or not is_printable(name):
        raise Refusal(f"A name is from 1 to {limits.NAME_CHARACTERS} printable characters.")
    is_a_seat = name.casefold() in RESERVED_NAMES or NEWCOMERS_SEAT.fullmatch(name.capitalize())
    if is_a_seat or name.capitalize() in STAND_INS or name == "Determination":
        raise Refusal(f'"{name}" is a reserved word: choose another name.')
    reserves = state.battle.script.reserves if state.fighting else {}
    if any(
        name.casefold() == other.casefold()
        for other in (*state.people, *state.supporting, *state.vessels, *reserves)
        if other != replacing
    ):
        raise Refusal(f'The name "{name}" is taken: choose another.')
    return name


def take_name(play: Play, typed: str, replacing: str = "") -> str:
    """Checks a new name. If a secret NPC or ship has it, that one is renamed, since a refusal would reveal them."""
    state, wanted = play.state, " ".join(typed.split()).casefold()
    npcs = {name: npc for scene in state.wings.values() for name, npc in scene.cast.items()}
    ships = {name: each for name, each in state.vessels.items() if each.hidden and each.side == "enemy"}
    if play.seat != GM and (name := next((name for name in (*npcs, *ships) if name.casefold() == wanted), "")):
        taken = {other.casefold() for other in (*state.people, *state.vessels)}
        numbered = (f"{name[: limits.NAME_CHARACTERS - 5]} {number}" for number in count(2))
        other = next(each for each in numbered if each.casefold() not in taken)
        npc = replace(npcs[name], name=other) if name in npcs else None
        ship = replace(ships[name], sheet=replace(ships[name].sheet, name=other)) if name in ships else None
        play.emit(ev.Edited(name, "name", other, npc, ship, secret=True))
    return new_name(play.state, typed, replacing)


def junior_name(state: State, first: int = 0) -> str:
    """The next name in the list, from place `first`, that nobody living or dead has."""
    fallen = (each.officer.name for each in state.tour.fallen)
    taken = {name.casefold() for name in (*state.people, *state.supporting, *state.vessels, *state.registry, *fallen)}
    listed = (*JUNIOR_NAMES[first:], *JUNIOR_NAMES[:first])
    names = (f"{name} {number}".removesuffix(" 1") for number in count(1) for name in listed)
    return next(name for name in names if name.casefold() not in taken)


def check_room(state: State) -> None:
    if len(state.officers) >= limits.OFFICERS:
        raise Refusal(f"A campaign holds at most {limits.OFFICERS} officers.")


def recruit(play: Play, command: Recruit, badge: str = "") -> None:
    """A recruit takes their post if it is free. With none they take the first that is, so the first is the captain."""
    state, post = play.state, command.post
    if state.fighting and play.seat != GM:
        raise Refusal("That waits until the encounter is over.")
    check_room(state)
    ratings = play.rules.sheets.usual_ratings()
    manned = {officer.station for officer in state.officers.values() if officer.status != "dead"}
    station = next((each for each in ((post,) if post else STATIONS) if each not in manned), None)
    officer = Officer(take_name(play, command.name), ratings, station=station)
    if post:
        rank, trained = "Lieutenant" if post == "command" else "Ensign", play.rules.sheets.junior(post)
        officer = replace(officer, rank=rank, ratings=ratings | trained, specialities=(JUNIOR_SPECIALITIES[post],))
    play.emit(ev.Recruited(noted(state, with_gauges(play.rules, officer), "Came aboard"), badge))


def delegate(play: Play, command: Delegate) -> None:
    state = play.state
    ships = tuple(name for name in command.officers if name in state.vessels and name != state.ship)
    officers = tuple(officer_named(state, name).name for name in command.officers if name not in ships)
    if not command.officers:
        raise Refusal("There is nobody to hand over.")
    if ships:
        play.emit(ev.Delegated(ships, command.on, secret=True))
    if officers:
        play.emit(ev.Delegated(officers, command.on))


def lend(play: Play, command: Lend) -> None:
    name, to = command.officer, command.to
    officer = officer_named(play.state, name)
    if to == name or (to and officer_named(play.state, to).name) == officer.lent_to:
        raise Refusal(f"{name} is {f'with {to} already' if to else 'not lent to anyone'}.")
    note = f"The player of {to} gives the orders of {name} too." if to else f"{name} is back with their own player."
    play.emit(ev.OfficerRevised(replace(officer, lent_to=to), note, is_bookkeeping=True))


def follow_name(play: Play, old: str, new: str) -> None:
    """Loans, requests and a draft follow a player's officer to a new name, and end when they leave."""
    requests.follow_name(play, old, new)
    if draft := play.state.drafts.get(old):
        with play.privately((play.state.referees_seat, new) if new else (play.state.referees_seat,)):
            play.emit(ev.DraftChanged(old, None))
            if new:
                play.emit(ev.DraftChanged(new, draft))
    for officer in play.state.officers.values():
        if officer.lent_to == old:
            play.emit(ev.OfficerRevised(replace(officer, lent_to=new)))
    for officer in play.state.officers.values():
        if new and old in officer.history.opinions:
            opinions = {new if name == old else name: level for name, level in officer.history.opinions.items()}
            play.emit(ev.OfficerRevised(replace(officer, history=replace(officer.history, opinions=opinions))))


def officer_named(state: State, name: str) -> Officer:
    if name not in state.officers:
        raise Refusal(f'No officer is called "{name}".')
    return state.officers[name]


def living(state: State, name: str) -> Officer:
    officer = officer_named(state, name)
    if officer.status == "dead":
        raise Refusal(f"{name} is dead.")
    return officer


def noted(state: State, officer: Officer, entry: str) -> Officer:
    """The officer with one more line of service record. The sheet keeps the latest lines, and the log has all."""
    return replace(officer, record=(*officer.record, f"Turn {state.turn}: {entry}")[-RECORD_LINES:])


def promote(play: Play, command: Promote) -> None:
    officer = living(play.state, command.officer)
    ladder = ("", *RANKS)
    if not command.rank and officer.rank not in ladder[:-1]:
        raise Refusal(f"No rank follows {officer.rank}: name the new one.")
    rank = command.rank or ladder[ladder.index(officer.rank) + 1]
    if len(rank) > limits.NAME_CHARACTERS or not rank.isprintable():
        raise Refusal(f"A rank is up to {limits.NAME_CHARACTERS} printable characters.")
    promoted = noted(play.state, replace(officer, rank=rank), f"Promoted to {rank}")
    play.emit(ev.OfficerRevised(promoted, f"{officer.name} is promoted to {rank}."))


def assign(play: Play, command: Assign) -> None:
    state, officer = play.state, officer_named(play.state, command.officer)
    if officer.station == command.station or officer.status == "dead":
        raise Refusal(f"{officer.name} is {'dead' if officer.status == 'dead' else 'there already'}.")
    relieved = [other for other in state.officers.values() if command.station and other.station == command.station]
    swaps = [(other, None if other.status == "dead" else officer.station) for other in relieved[:1]]
    for moved, station in ((officer, command.station), *swaps):
        duty = f"takes {station.title()}" if station else "goes off watch"
        moved = noted(
            state, replace(moved, station=station), f"Posted to {station.title()}" if station else "Off watch"
        )
        play.emit(ev.OfficerRevised(moved, "" if moved.status == "dead" else f"{moved.name} {duty}."))


def retire(play: Play, name: str, note: str = "") -> None:
    officer_named(play.state, name)
    play.emit(ev.Retired(name, note))
    follow_name(play, name, "")
    hand_on(play, name)


def send_off(play: Play, person: Officer, note: str = "") -> None:
    """A supporting character leaves the scene. One who has died does not come back."""
    if person.status == "dead":
        retire(play, person.name)
        return
    play.emit(ev.SupportMoved(replace(person, lent_to="", station=None), is_present=False, note=note))
    follow_name(play, person.name, "")
    hand_on(play, person.name)


def clear_scene(play: Play) -> None:
    """The next scene starts with every main character, and no supporting one but those who hold a station."""
    for name in play.state.officers:
        officer = play.state.officers[name]
        if officer.tier == "supporting" and not officer.station and officer.status != "dying":
            send_off(play, officer)
        elif officer.is_elsewhere:
            play.emit(ev.OfficerRevised(replace(officer, is_elsewhere=False)))


def hand_on(play: Play, name: str) -> None:
    """An officer's goals end with their service, and their projects pass to the officer with the fewest."""
    state = play.state
    heirs = [other for other, officer in state.officers.items() if officer.status != "dead"]
    heir = min(heirs, key=lambda other: sum(each.officer == other for each in state.projects.values()), default=None)
    if any(aim.who == name for aim in state.plan):
        play.emit(ev.PlanChanged(tuple(aim for aim in state.plan if aim.who != name)))
    for item, project in state.projects.items():
        if project.officer == name:
            note = f"The {item.title()} project " + (f"passes to {heir}." if heir else "is shelved.")
            play.emit(ev.ProjectChanged(item, replace(project, officer=heir) if heir else None, note))


def _check_talent(play: Play, talent: Talent, old: Talent | None) -> None:
    words = "".join(clause.name + clause.text + clause.situation + clause.subject for clause in talent.clauses)
    if not (0 < len(talent.name) <= limits.NAME_CHARACTERS and words.isprintable()):
        raise Refusal(f"A Talent has a name of up to {limits.NAME_CHARACTERS} characters, and printable text.")
    if old != replace(talent, on=bool(old and old.on)):
        for key, problem in problems(talent, [play.rules]):
            raise Refusal(f"In {talent.name}, at {key}: {problem}")


def set_talent(play: Play, command: SetTalent, is_told: bool = True) -> None:
    state, who, talent = play.state, command.officer, command.talent
    sheet = sheet_of(state, who)
    talents = {each.name: each for each in sheet.talents}
    if talent:
        _check_talent(play, talent, talents.get(command.name))
    if not talent and command.name not in talents:
        raise Refusal(f'{who} has no Talent called "{command.name}".')
    if talent and not talent.on and isinstance(sheet, Officer) and sheet.history.has_scar(command.name):
        raise Refusal(f"{command.name} is a scar, and cannot be switched off.")
    kept = tuple(each for each in {**talents, command.name: talent}.values() if each)
    if len(kept) > MOST_TALENTS:
        raise Refusal(f"A sheet has at most {MOST_TALENTS} Talents.")
    news = (
        "is removed" if not talent else "is kept as text" if talent.is_text else "is on" if talent.on else "is offered"
    )
    is_new = talent and command.name not in talents and not talent.is_text
    about = f" {describe(talent)}" if talent and is_new else ""
    note = f"{who}'s Talent {command.name} {news}.{about}" if is_told else ""
    is_secret = who not in (state.ship, *state.officers)
    if isinstance(sheet, Officer):
        changed = with_talents(play.rules.sheets, sheet, kept)
        play.emit(ev.OfficerRevised(changed, note, is_bookkeeping=True, secret=is_secret))
    else:
        vessel = with_sheet(play.rules, state.vessels[who], with_talents(play.rules.sheets, sheet, kept))
        play.emit(ev.VesselRevised(vessel, note, secret=is_secret))
