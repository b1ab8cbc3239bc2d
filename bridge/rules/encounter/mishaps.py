"""What a Complication or a negative effect does, from a table that fits the order."""

from bridge.model import events as ev
from bridge.model.seats import GM
from bridge.model.sheets import Station
from bridge.model.state import Action
from bridge.rules import casualties
from bridge.rules.interface import Attempt
from bridge.rules.play import Play
from bridge.rules.purse import COMPLICATION_THREAT, cause, change_pool
from bridge.rules.registry import rule_set

_TABLES: dict[Station | None, dict[str, str]] = {
    "command": {
        "setback": "The order is misheard, and the next roll is harder.",
        "exposed": "The bridge is distracted, and the next attack on the ship is easier.",
    },
    "helm": {
        "exposed": "The turn shows the ship's flank, and the next attack on it is easier.",
        "jolt": "The strain jolts a system.",
        "drain": "The drive gulps Power.",
    },
    "tactical": {
        "jolt": "Feedback jolts a system.",
        "drain": "A capacitor dumps its charge, and Power is lost.",
        "exposed": "The shields flicker, and the next attack on the ship is easier.",
    },
    "science": {
        "setback": "A false reading misleads the bridge, and the next roll is harder.",
        "exposed": "The signal lights the ship up, and the next attack on it is easier.",
        "jolt": "An overload jolts a system.",
    },
    "engineering": {
        "drain": "A conduit blows, and Power is lost.",
        "injury": "A console explodes.",
        "core": "Containment slips: the core will start to breach after this round.",
    },
    "medical": {
        "casualties": "Sickbay is overwhelmed.",
        "setback": "Wounded clog the corridors, and the next roll is harder.",
    },
}
DRAIN = 1


def options(attempt: Attempt) -> dict[str, str]:
    """The entries that would change something, by key."""
    vessel, system = attempt.vessel, attempt.kind.system
    rules = rule_set(attempt.state.rules)
    possible = {
        "setback": "hindered" not in vessel.effects,
        "exposed": "exposed" not in vessel.effects,
        "jolt": system not in (None, "structure", *vessel.jolted) and not vessel.sheet.minor,
        "drain": vessel.power > 0,
        "injury": attempt.officer is not None and attempt.officer.status == "fit",
        "casualties": attempt.ours,
        "core": attempt.ours
        and rules.report(vessel, "engines").state in ("damaged", "disabled")
        and not {"core-breach", "ejected"} & vessel.effects.keys(),
    }
    table = {key: text for key, text in _TABLES[attempt.kind.station].items() if possible[key]}
    if rules.uses_momentum:
        change = "loses" if vessel.side == "enemy" else "gains"
        holder = "GM" if attempt.state.house.referee == GM else "enemy"
        table["threat"] = f"The {holder} {change} {COMPLICATION_THREAT} Threat."
    return table or {"setback": _TABLES["command"]["setback"]}


def default(attempt: Attempt, action: Action) -> str:
    """The dice already on the table pick the entry."""
    keys = list(options(attempt))
    faces = sum(die.face for die in action.outcome.dice) if action.outcome else 0
    return keys[(faces + action.mishaps) % len(keys)]


def apply(play: Play, attempt: Attempt, key: str) -> None:
    name = attempt.vessel.name
    play.emit(ev.MishapStruck(name, play.rules.mishap_word, options(attempt)[key]))
    match key:
        case "setback":
            play.gain(name, "hindered")
        case "exposed":
            play.gain(name, "exposed")
        case "jolt" if attempt.kind.system:
            play.emit(ev.SystemJolted(name, attempt.kind.system))
        case "drain":
            play.shift(name, "power", -DRAIN)
        case "injury" if attempt.officer:
            casualties.injure(play, attempt.officer, "a console explodes")
        case "casualties":
            casualties.lose_health(play, "sickbay is overwhelmed")
        case "core":
            casualties.start_core_breach(play, name, dice=0)
        case "threat":
            sign = -1 if attempt.vessel.side == "enemy" else 1
            change_pool(play, "threat", sign * COMPLICATION_THREAT, cause(attempt.vessel, play.rules.mishap_word))
