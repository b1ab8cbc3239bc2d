"""A view as plain text: all that the screens show, for scripts and screen readers."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from bridge import readouts
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.model.text import harmless, percent
from bridge.model.vessel import Vessel
from bridge.readouts.table import due
from bridge.story.effects import effect_name
from bridge.story.scenes import describe
from bridge.story.telling import flowing


def _ship(view: View, vessel: Vessel) -> list[str]:
    design = f" ({vessel.sheet.design})" if vessel.sheet.design else ""
    ours = vessel.name == view.ship
    facts: list[str] = [] if ours else [vessel.side, vessel.status if not vessel.active else vessel.temperament or ""]
    if view.fighting and vessel.present:
        facts.append(f"in {readouts.place_name(view, vessel.zone)}")
        facts += [] if ours else [f"{readouts.range_to(view, vessel)} range"]
    if vessel.present and not (vessel.unknown and vessel.sheet.design == "unidentified"):
        full = readouts.gauges(view, vessel)
        levels = (("shields", "shields"), ("hull", "hull"), ("Power", "power"), ("torpedoes", "torpedoes"))
        facts += [f"{word} {getattr(vessel, key)}/{getattr(full, key)}" for word, key in levels if getattr(full, key)]
    facts += ["hidden"] * vessel.hidden + [f"{vessel.survivors} groups of survivors"] * bool(vessel.survivors)
    facts += [f"resolve {vessel.resolve}"] * (vessel.side == "enemy" and vessel.active and not vessel.unknown)
    facts += [effect_name(kind, effect) for kind, effect in vessel.effects.items()]
    lines = [f"{vessel.name}{design}: {', '.join(fact for fact in facts if fact)}"]
    if vessel.intent:
        lines.append(f"  intends: {readouts.order_title(view, vessel.name, vessel.intent)}")
    for report in readouts.systems(view, vessel) if vessel.present else ():
        if report.breaches or report.cost:
            cost = f" ({report.cost})" if report.cost else ""
            lines.append(f"  {report.system.title()}: breaches {report.breaches}, {report.state}{cost}")
    if ours and view.fighting:
        lines += [f"  Power to {channel}: {share}" for channel, share in vessel.routing.items()]
        lines += [f"  Party {n}: {party.job or 'resting'}" for n, party in enumerate(vessel.parties, start=1)]
        if "core-breach" in vessel.effects:
            lines.append(f"  The core has a {percent(readouts.core_risk(view, vessel))} chance to blow this round")
    return lines


def _officer(view: View, officer: Officer) -> str:
    notes = [officer.status] * (officer.status != "fit") + ["autopilot"] * officer.autopilot
    ratings = ", ".join(f"{word.title()} {value}" for word, value in officer.ratings.items())
    name = f"{officer.rank} {officer.name}".strip()
    state = f" [{', '.join(notes)}]" if notes else ""
    return f"  {(officer.station or 'off watch').title()}: {name}{state}" + ("" if view.fighting else f" ({ratings})")


def _encounter(view: View) -> list[str]:
    scene = view.scene
    if scene.ending:
        return [
            f"{scene.title}: {scene.ending.result} ({scene.ending.kind}) in round {scene.round}",
            flowing(scene.ending.account),
        ]
    lines = [f"{scene.title}, round {scene.round} of {scene.rounds}"]
    lines += [f"  Goal ({state}): {goal.text}" for goal, state in zip(scene.goals, scene.goal_states, strict=True)]
    for terrain in dict.fromkeys(kind for _, kind in scene.terrain):
        places = (readouts.place_name(view, zone) for zone, kind in scene.terrain if kind == terrain)
        lines.append(f"  {terrain.title()}: {', '.join(places)}")
    for name, track in scene.tracks.items():
        task = track.task
        lines.append(f"  {name}: Work {track.work}/{task.work}, breakthroughs {track.breakthroughs}/{task.magnitude}")
    for name, vessel in view.vessels.items():
        lines += _ship(view, vessel) if name != view.ship else []
    unseen = {name: zone for name, zone in scene.ghosts.items() if name not in view.vessels}
    lines += [f"{name}: last seen in {readouts.place_name(view, zone)}" for name, zone in unseen.items()]
    return [*lines, f"Yet to act: {', '.join(readouts.waiting(view)) or 'nobody'}"]


def _voyage(view: View) -> list[str]:
    lines = [f"Supplies {view.supplies}, training pool {view.training_pool}"]
    if assignment := view.assignment:
        mission = assignment.mission
        where = f"{assignment.left:.1f} light years from" if assignment.left else "at"
        lines.append(f"{mission.title}: {where} {mission.place}, due by turn {mission.deadline}")
    return lines + ([f"{view.incident.title} needs a choice: see `orders`"] if view.incident else [])


def summary(view: View) -> str:
    crew, rules = view.own.crew, readouts.rule_set(view.rules)
    pools = f", Momentum {view.momentum}, Threat {view.threat}" if rules.uses_momentum else ""
    lines = [
        f"{rules.title}; mission {view.mission}, turn {view.turn}{pools}",
        *_ship(view, view.own),
        f"  Crew: Morale {crew.morale}, Health {crew.health}",
        *(_officer(view, officer) for officer in view.officers.values()),
        *(_encounter(view) if view.encounter else _voyage(view)),
        *describe(view.stage),
    ]
    if waiting := due(view):
        lines.append(f"Waiting for {', '.join(waiting)}: see `orders`")
    if view.poll:
        lines.append(f"A poll is {'open' if view.poll.tally is None else 'counted'}: {view.poll.question}")
    return "\n".join(map(harmless, lines))


def _spelled_out(value: Any) -> Any:
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return {key: _spelled_out(item) for key, item in value.items()}
    return [_spelled_out(item) for item in value] if isinstance(value, tuple) else value


def as_data(view: View) -> dict[str, Any]:
    """The view with every field present, even at its default, so that scripts can rely on each."""
    return {key: value for key, value in _spelled_out(view).items() if key != "seed"}
