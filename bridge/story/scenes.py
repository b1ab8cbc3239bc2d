"""A GM's scene, and what waits in the wings, as plain text."""

from bridge.model.battles import PreparedBattle, PreparedShip
from bridge.model.scene import Scene
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.model.text import counted, harmless
from bridge.model.vessel import Vessel
from bridge.readouts.scene import occupants
from bridge.rules.registry import rule_set


def condition(view: View, person: Officer) -> str:
    people = rule_set(view.rules).people
    notes: list[str] = [] if person.status == "fit" else [person.status]
    lost = (reading.lost for reading in people.readings(person) if person.gauge(reading.lost))
    notes += [people.gauges[key].counted(person.gauge(key)) for key in lost]
    notes += people.states(person)
    return f" [{', '.join(notes)}]" if notes else ""


def track_text(view: View, scene: Scene, name: str) -> str:
    track, gates = scene.tracks[name], scene.gates(name)
    if track.is_key:
        text = "done" if track.finished else "one pass does it"
    else:
        text = rule_set(view.rules).tracks.progress(track)
    return f"{text}, after {' and '.join(gates)}" if gates else text


def whereabouts(view: View) -> list[str]:
    lines, zones = [], view.scene.zones
    for name, people in occupants(view).items():
        beside = [other for other in zones if other in zones[name].beside or name in zones[other].beside]
        facts = [f"beside {' and '.join(beside)}"] if beside else []
        facts += [f"cover {zones[name].cover}"] if zones[name].cover else []
        lines.append(harmless(f"{', '.join((name, *facts))}: {', '.join(people) or 'nobody'}"))
    return lines


def describe(view: View, scene: Scene) -> list[str]:
    lines = [f"Scene: {scene.title}. {scene.text}".strip()] if scene.title else []
    lines += [f"  Traits: {'; '.join(map(scene.trait_text, scene.traits))}"] if scene.traits else []
    lines += [f"  {name}: {track_text(view, scene, name)}" for name in scene.tracks]
    lines += [f"  Countdown: {counted(scene.countdown, 'interval')}"] if scene.countdown is not None else []
    lines += [f"  Zones: {', '.join(scene.zones)}"] if scene.zones else []
    lines += [f"  Present: {name}{condition(view, npc)}" for name, npc in scene.cast.items()]
    if fight := scene.fight:
        lines.append(f"  A fight, in round {fight.round}: {' against '.join(', '.join(side) for side in fight.sides)}")
    return lines


def prepared_ship(ship: PreparedShip) -> str:
    """Where it waits, and how."""
    placement = ship.placement
    facts = {
        placement.zone: True,
        "friend" if placement.side == "crew" else placement.side: placement.side != "enemy",
        "hidden": ship.hidden,
        f"round {ship.arrives}" if ship.arrives else "reserve": placement.reserve,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _prepared(battle: PreparedBattle) -> list[str]:
    setting = battle.setting
    lines = [f"Battle: {battle.title}. {setting.briefing}".strip(), f"  The crew starts in {setting.start}."]
    lines += [f"  {name} ({ship.sheet.design}): {prepared_ship(ship)}" for name, ship in battle.ships.items()]
    lines += [f"  {kind.title()}: {', '.join(zones)}" for kind, zones in battle.engagement().scenario.terrain.items()]
    return lines + [f"  Goal {number}: {goal.text}" for number, goal in enumerate(battle.goals, 1)]


def turns_left(ship: Vessel) -> str:
    used = f"; used {', '.join(ship.stations_used)}" if ship.stations_used else ""
    return f"{counted(ship.turns, 'turn')} left{used}"


def wings(view: View) -> str:
    lines = []
    for title, scene in view.wings.items():
        lines += describe(view, scene) if title else ["Waiting:", *describe(view, scene)]
    for battle in view.battles.values():
        lines += _prepared(battle)
    if view.fighting and view.battle.script.reserves:
        lines.append(f"In reserve: {', '.join(view.battle.script.reserves)}")
    if view.registry:
        lines.append(f"On file: {', '.join(view.registry)}")
    return "\n".join(map(harmless, lines)) or "Nothing waits in the wings."
