"""Who is in the scene and how they stand, who is connected, and whose turn it is."""

from collections.abc import Collection

from bridge import readouts
from bridge.model.seats import GM
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.readouts import scene
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.ink import DIM, TEXT, VALUE, Ink, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.panels.sheets import short_name

_ROOMY = 42
_NOTE_WIDTH = 8


def draw_company(canvas: Canvas, area: Rect, view: View, seat: str, aboard: Collection[str]) -> None:
    """A click on someone asks for the action `person` with their name."""
    fight, due = view.scene.fight, scene.due(view)
    present = view.scene.cast | view.officers
    stress = next(filter(None, (readouts.stress(view, person) for person in (view.officers | present).values())), None)
    note = (stress.name.upper() if stress else "WOUNDS" if present else "") + ("  GM ●" if GM in aboard else "")
    if fight:
        names = [name for name in (*fight.sides[0], *fight.sides[1]) if name in present]
        area = header(canvas, area, f"Fight: round {fight.round}", "hostile", note)
    else:
        here = [name for name, each in view.officers.items() if not each.is_elsewhere]
        names = [*sorted(here, key=lambda name: not view.officers[name].station), *view.scene.cast]
        area = header(canvas, area, "Present", "friend", note)
    if len(names) > area.height:
        # Those whom play waits for stay in sight, and then those who are played.
        ranked = sorted(
            names, key=lambda name: (name not in due, name != seat, name not in (*aboard, *view.scene.cast))
        )
        left_out = ranked[max(0, area.height - 1) :]
        names = [name for name in names if name not in left_out]
        if area.height:
            canvas.left(area.row(area.height - 1).indent(3), f"+ {', '.join(map(brief_name, left_out))}", DIM)
    for row, name in enumerate(names):
        line, is_npc = area.row(row), name not in view.officers
        canvas.on_click(line, action("person", name))
        has_acted = bool(fight and name in fight.acted)
        canvas.text(line.x, line.y, "▸" if name in due else "✓" * has_acted, bold("active") if name in due else DIM)
        side: Role = "neutral" if not fight else "hostile" if is_npc else "friend"
        mark = ("◆", plain(side)) if is_npc else ("●", plain("good")) if name in aboard else ("○", DIM)
        canvas.text(line.x + 1, line.y, *mark)
        ink = bold("active") if name in due else VALUE if name == seat else TEXT
        _draw_person(canvas, line.indent(3), view, present[name], ink)
    for row, name in enumerate(sorted(filter(view.is_newcomer, aboard)), len(names)):
        if row < area.height:
            canvas.spans(area.row(row), (" ● ", plain("good")), (name, TEXT), ("  making a character", DIM))


def brief_name(name: str) -> str:
    """Numbered NPCs need more than their last word."""
    return name if name[-1].isdigit() else short_name(name)


def _draw_person(canvas: Canvas, line: Rect, view: View, person: Officer, ink: Ink) -> None:
    is_roomy = line.width >= _ROOMY
    rest, note = line.split_left(line.width - _NOTE_WIDTH - bool(is_roomy or view.scene.fight), gap=1)
    name, bar = rest.split_left(rest.width - (19 if is_roomy else 9), gap=1)
    canvas.left(name, person.name if width_of(person.name) <= name.width else brief_name(person.name), ink)
    if stress := readouts.stress(view, person):
        left, most, points = stress.now, stress.most or 0, readouts.points(view, person)
        bar, reading = bar.split_left(bar.width - (6 if is_roomy else 3))
        segments(canvas, bar, left, most, "good" if 2 * left > most else "warn")
        canvas.left(reading.indent(1), f"{left:>2}" + (f" {'◆' * points.now}" if points and is_roomy else ""), VALUE)
    else:
        canvas.left(bar, "✕" * person.injuries or "unhurt", bold("bad") if person.injuries else DIM)
    canvas.right(note, *_note(view, person))


def _note(view: View, person: Officer) -> tuple[str, Ink]:
    name, calls = person.name, view.calls.values()
    if person.status != "fit":
        return person.status.upper(), bold("bad")
    if any(call.leader == name and call.step != "mishap" for call in calls):
        return "rolling", plain("active")
    if any(name in call.awaited for call in calls):
        return "asked", plain("active")
    if any(name == helper.who for call in calls for helper in scene.helpers(call) or ()):
        return "helping", plain("active")
    states = readouts.rule_set(view.rules).people.states(person) if view.scene.fight else []
    if fitting := [state for state in states if width_of(state) <= _NOTE_WIDTH]:
        return fitting[-1], TEXT
    return "auto" if person.autopilot else f"→{short_name(person.lent_to)}" if person.lent_to else "", DIM
