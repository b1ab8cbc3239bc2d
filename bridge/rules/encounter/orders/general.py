"""The orders of no one station: extended tasks, standing by, and minor actions."""

from typing import cast

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.sheets import STATIONS, Station, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.casualties import CORE_TASK
from bridge.rules.encounter.orders.helm import FLYING
from bridge.rules.encounter.orders.needs import has, lacks, moot_unless, require
from bridge.rules.encounter.space import zone_of
from bridge.rules.interface.orders import Attempt, EffectKind, OrderKind
from bridge.rules.play import Play
from bridge.rules.registry import rule_set

REPAIRS = ("repair", "damage", "maintenance")
DOCTORING = ("medicine", "triage", "trauma", "surgery", "emergency", "aid")
# What `work` depends on, by the station that the extended task belongs to: topics, system and crew skill.
_WORK_AT: dict[Station, tuple[tuple[str, ...], System, str]] = {
    "command": (("diploma", "negotia"), "communications", "diplomacy"),
    "helm": (FLYING, "sensors", "operations"),
    "tactical": (("targeting", "security", "demolition"), "weapons", "security"),
    "science": (("analysis", "physics", "research"), "computers", "science"),
    "engineering": (REPAIRS, "structure", "repair"),
    "medical": (DOCTORING, "computers", "medical"),
}


def _tasks(state: State, vessel: Vessel) -> list[str]:
    return [name for name, track in state.battle.tracks.items() if name != CORE_TASK and not track.finished]


def _find_task(attempt: Attempt) -> None:
    track = attempt.state.battle.tracks.get(attempt.order.target)
    if not track or attempt.order.target == CORE_TASK:
        raise Refusal(f'There is no extended task called "{attempt.order.target}".')
    topics, system, skill = _WORK_AT[track.task.station]
    attempt.track = track
    attempt.kind = replace(attempt.kind, station=track.task.station, topics=topics, system=system, skill=skill)


def _can_work(attempt: Attempt) -> None:
    track, state = attempt.track, attempt.state
    assert track
    require(not track.finished, f"{track.task.name} is finished.")
    if near := track.task.near:
        require(zone_of(state, near) == attempt.vessel.zone, f"{track.task.name} needs the ship Close to {near}.")
    attempt.difficulty = rule_set(state.rules).tracks.difficulty(track)


def work(play: Play, attempt: Attempt, amount: int) -> None:
    assert attempt.track
    track = play.rules.tracks.advance(attempt.track, amount)
    play.emit(ev.TrackChanged(track, amount, track.breakthroughs - attempt.track.breakthroughs))


WORK = OrderKind(
    "work", "Work", None, "Make progress on an extended task.", "W",
    given_by="crew", target="task", targets=_tasks, finds=_find_task, needs=_can_work, effect=work,
)  # fmt: skip

PASS = OrderKind("pass", "Stand by", None, "Let the turn go.", "-", rolls=False)


def _can_restore(attempt: Attempt) -> None:
    jolted = attempt.vessel.jolted
    moot_unless(jolted, "No system is jolted.")
    require(attempt.order.subject in jolted, f"Name the system to restore: {', '.join(jolted)}.")


def _restore(play: Play, attempt: Attempt, amount: int) -> None:
    play.emit(ev.SystemMended(attempt.vessel.name, cast(System, attempt.order.subject)))


RESTORE = OrderKind(
    "restore", "Restore system", None, "Clear the jolt that a fresh breach gives a system.",
    takes="minor", rolls=False, argument="system", needs=_can_restore, effect=_restore,
    variants=lambda state, vessel, order: [Order("restore", subject=system) for system in vessel.jolted],
)  # fmt: skip


def _can_prepare(attempt: Attempt) -> None:
    needed = any("calibration" in weapon.qualities for weapon in attempt.vessel.sheet.weapons)
    moot_unless(needed and "prepared" not in attempt.vessel.effects, "No weapon needs preparing.")


PREPARE = OrderKind(
    "prepare", "Prepare", None, "Calibrate a weapon that needs it.",
    takes="minor", rolls=False, needs=_can_prepare, gains=EffectKind("prepared", "prepared", True),
)  # fmt: skip


def _can_change_station(attempt: Attempt) -> None:
    state, chosen = attempt.state, attempt.order.subject
    in_play = [station for station in STATIONS if station in state.battle.stations]
    require(attempt.officer, "Only an officer changes station.")
    require(chosen in in_play, f"Name a station: {', '.join(in_play)}.")
    require(not attempt.officer or attempt.officer.station != chosen, "They are at that station already.")
    led = any(officer.station == "command" and officer.status == "fit" for officer in state.officers.values())
    require(chosen != "command" or not led, "Someone else has command.")


def _change_station(play: Play, attempt: Attempt, amount: int) -> None:
    play.emit(ev.StationChanged(attempt.order.actor, cast(Station, attempt.order.subject)))


STATION = OrderKind(
    "station", "Change station", None, "Take another station.",
    given_by="crew", takes="minor", rolls=False, argument="station", needs=_can_change_station, effect=_change_station,
    variants=lambda state, vessel, order: [Order("station", subject=station) for station in STATIONS],
)  # fmt: skip

RAISE = OrderKind(
    "raise", "Raise shields", None, "Put the shields back up.",
    takes="minor", rolls=False, needs=has("lowered", "The shields are up."), loses="lowered",
)  # fmt: skip

LOWER = OrderKind(
    "lower", "Lower shields", None, "Drop the shields, so that the transporter can work.",
    takes="minor", rolls=False, needs=lacks("lowered", "The shields are down already."),
    gains=EffectKind("lowered", "shields lowered"),
)  # fmt: skip

DECLOAK = OrderKind(
    "decloak", "Decloak", None, "Drop the cloak.",
    takes="minor", rolls=False, needs=has("cloaked", "The ship is not cloaked."), loses="cloaked",
)  # fmt: skip

MINOR_ACTIONS = (RESTORE, PREPARE, STATION, RAISE, LOWER, DECLOAK)
