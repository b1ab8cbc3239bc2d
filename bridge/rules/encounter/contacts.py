"""Where ships come and go, and what the other side can see of them."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.rules.encounter.lookup import title
from bridge.rules.encounter.space import opposed, place_name, terrain_at, towed_by
from bridge.rules.play import Play


def is_concealed(state: State, vessel: Vessel) -> bool:
    """A cloak hides a ship anywhere, and a nebula from all but the ships in its own zone."""
    if vessel.veiled:
        return True
    if not vessel.active or "tracked" in vessel.effects or "held" in vessel.effects:
        return False
    if "cloaked" in vessel.effects:
        return True
    if vessel.side == "neutral" or terrain_at(state, vessel.zone) != "nebula":
        return False
    others = state.vessels.values()
    return not any(other.zone == vessel.zone and other.active and opposed(vessel, other) for other in others)


def set_hidden(play: Play, ship: str, hidden: bool) -> None:
    """No sensor finds a ship that the GM has hidden."""
    vessel = play.state.vessels[ship]
    if hidden or not vessel.veiled:
        play.emit(ev.ContactChanged(ship, hidden, place_name(play.state, vessel.zone), vessel.zone))


def unveil(play: Play, ship: str) -> None:
    vessel = play.state.vessels[ship]
    if vessel.veiled:
        play.emit(ev.VesselRevised(replace(vessel, veiled=False), secret=True))
    if vessel.hidden:
        set_hidden(play, ship, False)


def update_contacts(play: Play) -> None:
    for vessel in play.state.vessels.values():
        if is_concealed(play.state, vessel) != vessel.hidden:
            set_hidden(play, vessel.name, not vessel.hidden)


def identify(play: Play, ship: str) -> None:
    vessel = play.state.vessels[ship]
    if vessel.unknown:
        play.emit(ev.Identified(ship, vessel.sheet.design))


def give_away(play: Play, ship: str) -> None:
    """Firing shows the other side where a ship is, and what it is."""
    unveil(play, ship)
    if terrain_at(play.state, play.state.vessels[ship].zone) == "nebula":
        play.gain(ship, "tracked", rounds=1)
    identify(play, ship)


def move_ship(play: Play, vessel: Vessel, zone: Zone) -> None:
    for moved in (vessel, *towed_by(play.state, vessel)):
        if moved.zone != zone:
            play.emit(ev.ShipMoved(moved.name, place_name(play.state, zone), zone))


def arrive(play: Play, name: str, zone: Zone | None = None, launched_by: str = "") -> None:
    if vessel := play.state.battle.script.reserves.get(name):
        zone = zone or vessel.zone
        hidden = is_concealed(play.state, replace(vessel, zone=zone))
        play.emit(ev.ShipArrived(name, place_name(play.state, zone), zone, hidden, launched_by, secret=hidden))


def read_intent(play: Play, ship: str) -> None:
    play.gain(ship, "read", rounds=2)
    vessel = play.state.vessels[ship]
    if plan := [title(play.state, vessel, intent.order) for intent in vessel.intents]:
        play.emit(ev.IntentRead(ship, ", then ".join(plan)))
