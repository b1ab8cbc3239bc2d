"""A GM's scene, and what waits in the wings, as plain text."""

from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.model.table import Stage
from bridge.model.text import counted, harmless


def condition(person: Officer) -> str:
    notes = [person.status] * (person.status != "fit") + [f"{person.stress_taken} Stress lost"] * bool(
        person.stress_taken
    )
    notes += [counted(person.injuries, "injury", "injuries")] * bool(person.injuries)
    return f" [{', '.join(notes)}]" if notes else ""


def describe(stage: Stage) -> list[str]:
    lines = [f"Scene: {stage.title}. {stage.text}".strip()] * bool(stage.title)
    lines += [f"  Traits: {'; '.join(stage.traits)}"] * bool(stage.traits)
    for name, track in stage.tracks.items():
        task = track.task
        lines.append(f"  {name}: Work {track.work}/{task.work}, breakthroughs {track.breakthroughs}/{task.magnitude}")
    lines += [f"  Present: {name}{condition(npc)}" for name, npc in stage.cast.items()]
    if fight := stage.fight:
        lines.append(f"  A fight, in round {fight.round}: {' against '.join(', '.join(side) for side in fight.sides)}")
    return lines


def wings(view: View) -> str:
    lines = [text for title, stage in view.wings.items() for text in ["Waiting:"] * (not title) + describe(stage)]
    if view.fighting and view.scene.script.reserves:
        lines.append(f"In reserve: {', '.join(view.scene.script.reserves)}")
    lines += [f"On file: {', '.join(view.registry)}"] * bool(view.registry)
    return "\n".join(map(harmless, lines)) or "Nothing waits in the wings."
