"""The round, the pools, the goals and the extended tasks."""

from collections.abc import Iterable

from bridge import readouts
from bridge.model.battles import NO_LIMIT
from bridge.model.scenario import Track
from bridge.model.state import Encounter, GoalState, View
from bridge.readouts import voyage
from bridge.readouts.battlefield import left_to_rescue
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.gauges import pips
from bridge.ui.lcars.ink import DIM, LABEL, TEXT, VALUE, Role, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of

_GOAL_MARKS: dict[GoalState, tuple[str, Role]] = {"open": ("○", "active"), "met": ("✓", "good"), "lost": ("✕", "bad")}
_MOST_PIPS = 6
ALERT_LABELS: dict[str, tuple[str, Role]] = {"yellow": ("Yellow alert", "warn"), "red": ("Red alert", "bad")}
RESULT_LABELS: dict[str, tuple[str, Role]] = {
    "win": ("Victory", "good"),
    "loss": ("Defeat", "bad"),
    "draw": ("Draw", "warn"),
}


def standing(view: View, alert: str, calm: Role) -> Button:
    """The sidebar's tall block: the alert, or else where the ship is."""
    where = "Tour over" if view.tour.is_over else "Under way" if view.assignment else "In port"
    label, role = ALERT_LABELS.get(alert, (where, calm))
    return Button("", label, None, role)


def _mission(view: View) -> str:
    """A tour that is over has no next mission to number."""
    return "--" if view.tour.is_over else f"{view.mission:02}"


def draw_status(canvas: Canvas, line: Rect, view: View) -> bool:
    """The pools give up their pips for the goal, which is left out sooner than cut. Returns whether it was shown."""
    battle, gap, goal = view.encounter, 3 if line.width > 90 else 2, open_goal(view)
    if battle:
        limit = "" if battle.rounds == NO_LIMIT else f"/{battle.rounds:02}"
        start = canvas.spans(line, ("ROUND ", LABEL), (f"{battle.round:02}", VALUE), (limit, DIM))
    else:
        start = canvas.spans(
            line, ("MISSION ", LABEL), (_mission(view), VALUE), ("  TURN ", LABEL), (f"{view.turn:02}", VALUE)
        )
    rest, pools = line.indent(start - line.x), readouts.pools(view)
    x = draw_pools(canvas, start + gap, line.y, view, gap) if pools else start
    last = line.right - gap - width_of(f"GOAL {goal}")
    figures = [span for pool in pools for span in ((f"  {pool.name.upper()} ", LABEL), (str(pool.now), VALUE))]
    if start + sum(width_of(text) for text, _ in figures) <= last < x:
        canvas.fill(rest)
        x = canvas.spans(rest, *figures)
    if not goal or x > last:
        return False
    room = line.indent(x + gap - line.x)
    canvas.spans(room, ("GOAL ", LABEL), (goal, TEXT))
    canvas.on_click(room, Action("briefing"))
    return True


def open_goal(view: View) -> str:
    """The first that is still to be met, while the fight lasts."""
    if not view.fighting:
        return ""
    goals = zip(view.battle.goals, view.battle.goal_states, strict=True)
    if not (goal := next((goal for goal, state in goals if state == "open"), None)):
        return ""
    stranded = left_to_rescue(view, goal)
    return f"{goal.text}: {stranded} left" if stranded else goal.text


def draw_pools(canvas: Canvas, x: int, y: int, view: View, gap: int = 2) -> int:
    """Returns the column after the last. A pool with no limit is the opposition's."""
    for place, pool in enumerate(readouts.pools(view)):
        x = canvas.text(x + gap if place else x, y, f"{pool.name.upper()} ", LABEL)
        if pool.most:
            x = pips(canvas, x, y, pool.now, pool.most, "friend")
        else:
            marks = ("◆" * min(pool.now, _MOST_PIPS)).ljust(_MOST_PIPS - gap)
            x = canvas.text(canvas.text(x, y, f"{pool.now} ", VALUE), y, marks, bold("hostile"))
    return x


def draw_calendar(canvas: Canvas, line: Rect, view: View) -> None:
    """The clock, the crew's state and the stores, between fights."""
    crew, is_roomy = view.own.crew, line.width > 90
    readings: list[tuple[str, str, Role]] = [
        ("MISSION", _mission(view), "bright"),
        ("TURN", f"{view.turn:02}", "bright"),
        ("MORALE", f"{crew.morale:+}" if crew.morale else "0", "bad" if crew.morale < 0 else "good"),
        ("HEALTH", str(crew.health or "OK"), "bad" if crew.health else "good"),
        ("SUPPLIES", f"{view.supplies}/{voyage.supply_room(view)}", "bright"),
        ("TRAINING POOL" if is_roomy else "POOL", str(view.training_pool), "bright"),
    ]
    gap = " " * (4 if is_roomy else 2)
    canvas.spans(
        line, *(span for word, text, role in readings for span in ((f"{word} ", LABEL), (text + gap, bold(role))))
    )


def draw_goals(canvas: Canvas, area: Rect, battle: Encounter) -> None:
    goals = list(zip(battle.goals, battle.goal_states, strict=True))[: area.height]
    for row, (goal, state) in enumerate(goals):
        mark, role = _GOAL_MARKS[state]
        canvas.spans(
            area.row(row), (f"{mark} ", bold(role)), (goal.text, TEXT), (" (optional)" if goal.optional else "", DIM)
        )


def draw_tracks(canvas: Canvas, area: Rect, view: View, all_tracks: Iterable[Track]) -> Rect:
    """Each unfinished extended task: the breakthroughs that finish it, and then its Work if there is room."""
    tracks = [track for track in all_tracks if not track.finished][: area.height]
    names = min(area.width // 2, max((width_of(track.task.name) for track in tracks), default=0))
    rules = readouts.rule_set(view.rules).tracks
    word = rules.work
    for row, track in enumerate(tracks):
        task, line = track.task, area.row(row)
        canvas.left(line._replace(width=names), task.name.upper(), LABEL)
        most, left = min(task.magnitude, 6), rules.to_go(track)
        x = pips(canvas, line.x + names + 1, line.y, track.breakthroughs * most // task.magnitude, most, "active", "◆◇")
        rest, work = line.indent(x - line.x), f"{track.work}/{task.work}"
        forms = [(f" {rules.counted(left)} to go", f"  {word} {work}")]
        forms += [(f" {left} to go", words) for words in (f"  {word} {work}", f" {word[0]} {work}", "")]
        count, words = next((form for form in forms if len("".join(form)) <= rest.width), forms[-1])
        canvas.spans(rest, (count, VALUE), (words, DIM))
    return area.below(len(tracks))
