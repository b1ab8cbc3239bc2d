"""A mission, the way to it, and the tour that it is part of."""

from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.model.voyage import Mission, Pace
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.chart import Chart, Star, draw_chart
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.ink import DIM, FAINT, LABEL, TEXT, VALUE, Ink, Role, bold, plain
from bridge.ui.lcars.rect import Rect

PACE_NAMES: dict[Pace, str] = {"cruise": "cruise", "max-cruise": "maximum cruise"}
_STAR_ROLES: tuple[Role, ...] = ("frame_accent", "button", "frame")
_MOST_DANGER_PIPS = 16


def draw_sky(
    canvas: Canvas, area: Rect, view: View, shown: int | None, pace: Pace, keys: list[str], lag: float
) -> None:
    """The journey or else the board, where a click asks for the action `mission`. The ship is drawn `lag` back."""
    stride = next(leg.light_years_a_turn for leg in voyage.trip(view, 1) if leg.pace == pace)
    if assignment := view.assignment:
        whole = max(assignment.mission.distance, assignment.left, 1)
        star = Star(assignment.mission.place, whole, "active")
        draw_chart(canvas, area, Chart(view.mission, (star,), 0, max(0, whole - assignment.left - lag), stride))
        return
    stars = tuple(
        Star(
            each.place, max(1, each.distance), "active" if n == shown else _STAR_ROLES[n % 3], key, action("mission", n)
        )
        for n, (each, key) in enumerate(zip(view.board, keys, strict=False))
    )
    draw_chart(canvas, area, Chart(view.mission, stars, shown, 0, stride))


def draw_mission(canvas: Canvas, area: Rect, view: View, mission: Mission, pace: Pace) -> None:
    left = view.assignment.left if view.assignment else mission.distance
    area = header(canvas, area, mission.title, "active", f"{left:.3g} LY" if left else "ARRIVED")
    is_roomy = area.height > 12
    words, figures = area.split_bottom(8 if is_roomy else 4)
    canvas.paragraph(words, mission.text, plain("bright"))
    x = canvas.left(figures, "DANGER ", LABEL)
    bar = Rect(x, figures.y, _MOST_DANGER_PIPS if is_roomy else 6)
    x = segments(canvas, bar, mission.danger, _MOST_DANGER_PIPS, "hostile")
    reward = (f" {mission.danger}  ", VALUE), ("REWARD ", LABEL), (str(mission.reward), VALUE), (" supplies", TEXT)
    canvas.spans(figures.indent(x - figures.x), *reward)
    figures = figures.below(1 + is_roomy)
    deadline = [("ARRIVE BY ", LABEL), (f"turn {mission.deadline}", VALUE)]
    if not view.assignment and mission.expires < mission.deadline - 1:
        deadline.append((f", accept by {mission.expires}", DIM))
    canvas.spans(figures, *deadline)
    if left:
        _draw_paces(canvas, figures.below(1), view, left, mission.deadline - view.turn, pace)
    else:
        canvas.paragraph(figures.below(1), _on_arrival(view), TEXT)


def _on_arrival(view: View) -> str:
    assignment = view.assignment
    if assignment and assignment.result:
        return {"win": "The mission is won.", "loss": "The mission is lost."}.get(assignment.result, "It is unsettled.")
    return "The ship is early, and will take the enemy by surprise." * voyage.is_early(view)


def _draw_paces(canvas: Canvas, area: Rect, view: View, light_years: float, allowed: int, chosen: Pace) -> None:
    """For each pace, its turns laid against those that the deadline allows."""
    legs = {leg.pace: leg for leg in voyage.trip(view, light_years)}
    longest = max(1, allowed, *(leg.turns or 0 for leg in legs.values()))
    for row, pace in enumerate(PACE_NAMES):
        label, rest = area.row(row).split_left(12, gap=1)
        turns, (verdict, ink) = legs[pace].turns or 0, _margin(allowed - (legs[pace].turns or 0))
        canvas.on_click(area.row(row), action("pace", pace))
        tag(
            canvas, label, f"{'▸' * (pace == chosen)}warp {legs[pace].warp:g}", "active" if pace == chosen else "button"
        )
        canvas.right(rest, verdict, ink)
        scale = min(1, (rest.width - 16) / longest)
        used, limit = round(turns * scale), round(max(0, allowed) * scale)
        bar = ("■" * min(used, limit), plain("friend")), ("▪" * (limit - used), FAINT), ("│", VALUE)
        canvas.spans(rest, *bar, ("✕" * (used - limit), plain("bad")))
    if area.height > 3 and (chance := voyage.holding_pace(view)):
        risk = f"Maximum cruise takes a roll each turn ({percent(chance.odds.success)}), and can breach the engines."
        canvas.paragraph(area.below(2), risk, DIM)


def _margin(spare: int) -> tuple[str, Ink]:
    if spare < 0:
        return f"{counted(-spare, 'turn')} late", bold("bad")
    return f"{counted(spare, 'turn')} spare" if spare else "just in time", bold("good" if spare else "warn")


def draw_tour(canvas: Canvas, area: Rect, view: View, chapters: int) -> Rect:
    """The arc as a line of marks, with the record so far. Returns the area left below."""
    career = view.career
    note = f"{career.chapter} OF {chapters}" if career.chapter <= chapters else "COMPLETE"
    area = header(canvas, area, "The tour", "frame_alt", note)
    link = "━" * (1 if area.width >= 2 * chapters + 24 else 0)
    x = area.x
    for chapter in range(1, chapters + 1):
        mark = ("●", plain("frame_alt")) if chapter < career.chapter else ("○", DIM)
        x = canvas.text(x, area.y, *(("◆", bold("active")) if chapter == career.chapter else mark))
        x = canvas.text(x, area.y, link * (chapter < chapters), FAINT)
    missed = f", {career.missed} missed" * bool(career.missed)
    canvas.right(area.indent(x + 1 - area.x), f"{counted(career.won, 'win')}, {career.lost} lost{missed}", TEXT)
    return area.below(1)
