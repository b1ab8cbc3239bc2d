"""Whose turn it is."""

from bridge.model.sheets import STATIONS, Station
from bridge.model.state import State
from bridge.model.vessel import Vessel

# The crew stands a station that has no officer, under these names.
STAND_INS: dict[str, Station] = {f"{station.title()} crew": station for station in STATIONS}


def waiting(state: State) -> dict[str, Station]:
    """Everyone on the players' bridge who has yet to act this round, with their station."""
    scene = state.scene
    found: dict[str, Station] = {}
    manned = set()
    for officer in state.officers.values():
        if officer.station and officer.station in scene.stations and officer.status == "fit":
            manned.add(officer.station)
            if officer.name not in scene.acted:
                found[officer.name] = officer.station
    if len(manned) < len(scene.stations):
        for name, station in STAND_INS.items():
            vacant = station in scene.stations and station not in manned and name not in scene.acted
            # Leaving a station empty must not give the ship more turns than it has stations.
            if vacant and len(found) + len(scene.acted) < len(scene.stations):
                found[name] = station
    return found


def next_up(state: State, side: str) -> Vessel | None:
    """The ship of that side that acts next. Friendly and neutral ships follow the officers."""
    if side == "crew" and state.ship in state.vessels and (state.scene.extra or waiting(state)):
        return state.own
    best = None
    for vessel in state.vessels.values():
        if vessel.turns and (vessel.side == "enemy") == (side == "enemy") and (not best or vessel.turns > best.turns):
            best = vessel
    return best


def acting(state: State) -> Vessel | None:
    """The ship that may give an order now."""
    if not state.fighting or state.scene.undecided:
        return None
    return next_up(state, state.scene.side)


def holder(state: State, station: Station) -> str:
    """Who stands a station, whether or not they have acted."""
    for officer in state.officers.values():
        if officer.station == station and officer.status == "fit":
            return officer.name
    return f"{station.title()} crew"


def crew_is_due(state: State) -> bool:
    """Whether play waits on the players' bridge, rather than on the referee's ships."""
    if state.pending:
        return state.pending.owner in state.officers or state.pending.owner in STAND_INS
    vessel = acting(state)
    return vessel is not None and vessel.name == state.ship
