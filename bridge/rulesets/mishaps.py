"""What goes wrong at each station, when no GM says otherwise."""

from collections.abc import Mapping

from bridge.model import events as ev
from bridge.model.sheets import Station
from bridge.rules.encounter import casualties
from bridge.rules.encounter.giving import SETBACK
from bridge.rules.interface.orders import Attempt, Mishap
from bridge.rules.play import Play
from bridge.rules.registry import rule_set


def _can_jolt(attempt: Attempt) -> bool:
    return attempt.kind.system not in (None, "structure", *attempt.vessel.jolted) and not attempt.vessel.sheet.minor


def _jolt(play: Play, attempt: Attempt) -> None:
    assert attempt.kind.system
    play.emit(ev.SystemJolted(attempt.vessel.name, attempt.kind.system))


def _injure(play: Play, attempt: Attempt) -> None:
    assert attempt.officer
    casualties.injure(play, attempt.officer, "a console explodes")


def _core_is_weak(attempt: Attempt) -> bool:
    engines = rule_set(attempt.state.rules).damage.report(attempt.vessel, "engines").state
    is_lost = {"core-breach", "ejected"} & attempt.vessel.effects.keys()
    return attempt.ours and engines in ("damaged", "disabled") and not is_lost


_EXPOSED = Mishap(
    "exposed",
    lambda attempt: "exposed" not in attempt.vessel.effects,
    lambda play, attempt: play.gain(attempt.vessel.name, "exposed"),
)
_JOLT = Mishap("jolt", _can_jolt, _jolt)
_DRAIN = Mishap(
    "drain",
    lambda attempt: attempt.vessel.gauge("power"),
    lambda play, attempt: play.shift(attempt.vessel.name, "power", -1),
)
_INJURY = Mishap("injury", lambda attempt: attempt.officer and attempt.officer.status == "fit", _injure)
_CASUALTIES = Mishap(
    "casualties", lambda attempt: attempt.ours, lambda play, _: casualties.lose_health(play, "sickbay is overwhelmed")
)
_CORE = Mishap("core", _core_is_weak, lambda play, attempt: casualties.start_core_breach(play, attempt.vessel.name, 0))

MISHAPS: Mapping[Station | None, tuple[tuple[Mishap, str], ...]] = {
    "command": (
        (SETBACK, "The order is misheard, and the next roll is harder."),
        (_EXPOSED, "The bridge is distracted, and the next attack on the ship is easier."),
    ),
    "helm": (
        (_EXPOSED, "The turn shows the ship's flank, and the next attack on it is easier."),
        (_JOLT, "The strain jolts a system."),
        (_DRAIN, "The drive gulps Power."),
    ),
    "tactical": (
        (_JOLT, "Feedback jolts a system."),
        (_DRAIN, "A capacitor dumps its charge, and Power is lost."),
        (_EXPOSED, "The shields flicker, and the next attack on the ship is easier."),
    ),
    "science": (
        (SETBACK, "A false reading misleads the bridge, and the next roll is harder."),
        (_EXPOSED, "The signal lights the ship up, and the next attack on it is easier."),
        (_JOLT, "An overload jolts a system."),
    ),
    "engineering": (
        (_DRAIN, "A conduit blows, and Power is lost."),
        (_INJURY, "A console explodes."),
        (_CORE, "Containment slips: the core will start to breach after this round."),
    ),
    "medical": (
        (_CASUALTIES, "Sickbay is overwhelmed."),
        (SETBACK, "Wounded clog the corridors, and the next roll is harder."),
    ),
}
