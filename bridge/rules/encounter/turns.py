"""Whose turn it is."""

from itertools import zip_longest

from bridge.model.sheets import STAND_INS, Station
from bridge.model.state import State
from bridge.model.vessel import Vessel

OUT_OF_THE_FIGHT = "The ship is out of the fight: the GM says how it ends, with `end`."


def waiting(state: State) -> dict[str, Station]:
    """Everyone on the players' bridge who has yet to act this round, with their station."""
    battle = state.battle
    found: dict[str, Station] = {}
    manned = set()
    for officer in state.officers.values():
        if officer.station and officer.station in battle.stations and officer.status == "fit":
            manned.add(officer.station)
            if officer.name not in battle.acted:
                found[officer.name] = officer.station
    if len(manned) < len(battle.stations):
        for name, station in STAND_INS.items():
            vacant = station in battle.stations and station not in manned and name not in battle.acted
            # Leaving a station empty must not give the ship more turns than it has stations.
            if vacant and len(found) + len(battle.acted) < len(battle.stations):
                found[name] = station
    return found


def able_to_help(state: State) -> list[str]:
    """The officers who have yet to act, and one who is `assisting` already and has help left to give."""
    again = state.own.effects.get("assisting")
    names = [*waiting(state), *([again.source] if again else [])]
    return [name for name in names if name in state.officers and state.officers[name].status == "fit"]


def next_up(state: State, side: str) -> Vessel | None:
    """The ship of that side that acts next. Friendly and neutral ships follow the officers."""
    if side == "crew" and state.ship in state.vessels:
        battle = state.battle
        # Until each station has had a turn, someone is sure to be waiting.
        if len(battle.acted) < len(battle.stations) or battle.extra or waiting(state):
            return state.own
    best = None
    for vessel in state.vessels.values():
        if vessel.turns and (vessel.side == "enemy") == (side == "enemy") and (not best or vessel.turns > best.turns):
            best = vessel
    return best


def turn_order(state: State) -> list[str]:
    """The ship that takes each turn left this round, if nobody assists or keeps the initiative."""
    battle = state.battle
    queues: dict[str, list[str]] = {"crew": [state.ship] * len(waiting(state)), "enemy": []}
    for left in range(max(vessel.turns for vessel in state.vessels.values()), 0, -1):
        for vessel in state.vessels.values():
            if vessel.turns >= left:
                queues["enemy" if vessel.side == "enemy" else "crew"].append(vessel.name)
    first, second = queues[battle.side], queues["enemy" if battle.side == "crew" else "crew"]
    if battle.extra:
        queues["crew"].insert(0, state.ship)
    elif state.pending and state.pending.step != "dice":
        # The turn in hand has been counted already.
        first, second = second, first
    return [name for pair in zip_longest(first, second) for name in pair if name]


def awaits_ending(state: State) -> bool:
    """Whether the players' ship is out of a fight that the GM has yet to end."""
    # The enemy's view lacks that ship while it is hidden.
    own = state.vessels.get(state.ship)
    return state.fighting and own is not None and not own.active


def acting(state: State) -> Vessel | None:
    """The ship that may give an order now."""
    if not state.fighting or state.battle.undecided or awaits_ending(state):
        return None
    return next_up(state, state.battle.side)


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
