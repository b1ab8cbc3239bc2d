"""The GM's hand in an encounter: adding, hiding, revealing and removing ships, and calling an end."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.scene_commands import EndEncounter, PlaceShip
from bridge.model.vessel import Vessel
from bridge.model.zones import named_zones
from bridge.rules.encounter import contacts, goals, rounds, setup
from bridge.rules.play import Play
from bridge.rules.roster import new_name


def check_open(play: Play) -> None:
    if not play.state.fighting:
        raise Refusal("No encounter is under way: engage one first.")
    if play.state.pending:
        raise Refusal("A roll is half made: finish it first.")


def _npc_ship(play: Play, name: str) -> Vessel:
    check_open(play)
    vessel = play.state.vessels[name]
    if name == play.state.ship:
        raise Refusal(f"{name} is the players' own ship.")
    if not vessel.present:
        raise Refusal(f"{name} has left the map.")
    return vessel


def place(play: Play, command: PlaceShip) -> None:
    check_open(play)
    state, battle = play.state, play.state.battle
    if command.placement.reserve:
        raise Refusal("Only a prepared battle has reserves. In this one, place the ship hidden, or when it arrives.")
    if len(state.vessels) + len(battle.script.reserves) >= limits.SHIPS:
        raise Refusal(f"An encounter holds at most {limits.SHIPS} ships.")
    placement = replace(command.placement, name=new_name(state, command.placement.name))
    if placement.zone not in named_zones(battle.radius):
        raise Refusal(f'This map has no zone called "{placement.zone}".')
    vessel = replace(setup.placed(play, placement, command.sheet, battle.radius), veiled=command.hidden)
    if vessel.veiled and vessel.side != "enemy":
        raise Refusal("Only an enemy can be hidden from the crew.")
    vessel = replace(vessel, hidden=contacts.is_concealed(state, vessel))
    note = f"{vessel.name} arrives in {placement.zone}."
    play.emit(ev.VesselRevised(vessel, note if vessel.hidden else "", secret=True))
    if not vessel.hidden:
        play.emit(ev.Narrated(note))
    rounds.carry_on(play, keep_turn=True)


def show(play: Play, name: str, shown: bool) -> None:
    if shown and play.state.fighting and name in play.state.battle.script.reserves:
        check_open(play)
        contacts.arrive(play, name)
    elif shown:
        vessel = _npc_ship(play, name)
        if not vessel.hidden and not vessel.unknown:
            raise Refusal(f"{name} is in plain sight already.")
        contacts.unveil(play, name)
        if contacts.is_concealed(play.state, play.state.vessels[name]):
            play.gain(name, "tracked", rounds=1)
        contacts.identify(play, name)
    else:
        vessel = _npc_ship(play, name)
        if vessel.veiled or vessel.side != "enemy":
            raise Refusal(
                f"{name} is hidden already." if vessel.veiled else "Only an enemy can be hidden from the crew."
            )
        play.emit(ev.VesselRevised(replace(vessel, veiled=True), f"{name} is hidden.", secret=True))
    rounds.carry_on(play, keep_turn=True)


def remove(play: Play, name: str) -> None:
    """For the scenario's goals, it has escaped. One that was never seen goes unseen."""
    vessel = _npc_ship(play, name)
    gone = replace(vessel, status="escaped", turns=0, intents=(), veiled=vessel.hidden)
    play.emit(ev.VesselRevised(gone, f"{name} is taken off the map." if vessel.hidden else "", secret=True))
    if not vessel.hidden:
        play.emit(ev.Narrated(f"{name} leaves."))
    rounds.carry_on(play, keep_turn=True)


def end(play: Play, command: EndEncounter) -> None:
    if not play.state.fighting:
        raise Refusal("No encounter is under way.")
    suggested = play.state.battle.script.suggested
    goals.finish(
        play, command.result, "called", suggested if suggested and suggested.result == command.result else None
    )
