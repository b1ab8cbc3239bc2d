"""Turns that pass between encounters. A turn is a week."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer, System
from bridge.model.state import Muster
from bridge.model.vessel import Vessel
from bridge.rules.play import Play

HULL_A_TURN = 3
TORPEDOES_A_TURN = 2


def pass_time(play: Play, turns: int) -> None:
    if play.state.fighting:
        raise Refusal("Turns wait until the encounter is over.")
    if not 1 <= turns <= limits.TURNS_AT_ONCE:
        raise Refusal(f"From 1 to {limits.TURNS_AT_ONCE:,} turns can pass at once.")
    if play.state.encounter:
        play.emit(ev.EncounterLeft())
    play.emit(ev.TimePassed(turns))
    state = play.state
    if not state.house.is_on(state.house.recovery):
        return
    vessel = _repaired(play, state.own, turns)
    officers = {name: _healed(officer, turns) for name, officer in state.officers.items()}
    if vessel != state.own or officers != state.officers:
        notes = ["Repairs go ahead." if vessel.breaches else "The ship is in good repair."] * (vessel != state.own)
        notes += [
            f"{name} is back on duty." for name, now in officers.items() if now.status != state.officers[name].status
        ]
        play.emit(ev.Mustered(Muster(vessel, officers, state.momentum, state.threat), tuple(notes)))
    play.shift_crew(state.ship, "health", turns, "rest")


def _repaired(play: Play, vessel: Vessel, turns: int) -> Vessel:
    """Each turn mends one breach, and one more for each die of the crew's Repair, the worst system first."""
    full = play.rules.gauges(vessel.sheet)
    breaches: dict[System, int] = dict(vessel.breaches)
    for _ in range(min(sum(breaches.values()), turns * (1 + vessel.crew.skills.get("repair", 0)))):
        breaches[max(breaches, key=breaches.__getitem__)] -= 1
    left = {system: count for system, count in breaches.items() if count}
    return replace(
        vessel,
        breaches=left,
        patched=tuple(system for system in vessel.patched if system in left),
        shields=full.shields,
        power=full.power,
        hull=min(full.hull, vessel.hull + HULL_A_TURN * turns),
        torpedoes=min(full.torpedoes, vessel.torpedoes + TORPEDOES_A_TURN * turns),
    )


def _healed(officer: Officer, turns: int) -> Officer:
    if officer.status == "dead":
        return officer
    injuries = max(0, officer.injuries - turns)
    return replace(
        officer, status="fit", injuries=injuries, stress_taken=0, determination=max(1, officer.determination)
    )
