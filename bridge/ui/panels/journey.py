"""A mission, the way to it, and the tour that it is part of."""

from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.model.tour import MOST_FAITH, Tour
from bridge.model.voyage import Mission, Pace
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.chart import Chart, Star, draw_chart
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.ink import DIM, FAINT, LABEL, TEXT, VALUE, Ink, Role, bold, plain
from bridge.ui.lcars.menu import Item, draw_item
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of, wrap
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.systems import draw_ship
from bridge.ui.panels.training import draw_dice_due

PACE_NAMES: dict[Pace, str] = {"cruise": "cruise", "max-cruise": "maximum cruise"}
_STAR_ROLES: tuple[Role, ...] = ("frame_accent", "button", "frame")
_MOST_DANGER_PIPS = 16
_MISSION_ROWS = 13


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


def draw_advice(canvas: Canvas, area: Rect, item: Item, *, is_lit: bool) -> int:
    """The recommended step and its reason, which a note joins if it has no room. Returns the rows that they need."""
    if item.note and width_of(f"{item.key}{item.label}{item.note}") + 5 > area.width:
        item = item._replace(note="", detail=f"{item.note.capitalize()}. {item.detail}")
    draw_item(canvas, area.row(0), item, "active" if is_lit else "button", len(item.key), has_odds=False)
    canvas.paragraph(area.below(1).indent(1), item.detail, plain("bright") if is_lit else DIM)
    return 1 + len(wrap(item.detail, area.width - 1))


def draw_brief(canvas: Canvas, area: Rect, view: View, mission: Mission | None, pace: Pace) -> None:
    """The mission and, where there is room, the ship."""
    if area.height > _MISSION_ROWS + 8:
        area, ship = area.split_top(_MISSION_ROWS)
        draw_own_ship(canvas, ship.split_top(4)[0], view)
        draw_ship(canvas, ship.below(4), view)
    if mission:
        draw_mission(canvas, area, view, mission, pace)
    else:
        words = "The board is empty." if view.offers_missions else "The story is told in scenes."
        title, words = (view.ship, "The tour is over.") if view.tour.is_over else (f"Mission {view.mission}", words)
        canvas.paragraph(header(canvas, area, title, "frame_alt"), words, DIM)


def draw_board(canvas: Canvas, area: Rect, view: View) -> None:
    """Every mission on offer, or the one that was taken."""
    missions = [view.assignment.mission] if view.assignment else [voyage.as_offered(view, each) for each in view.board]
    for mission in missions:
        room, area = area.split_top(9, gap=1)
        draw_mission(canvas, room, view, mission, view.assignment.pace if view.assignment else "cruise")
    canvas.pressable.clear()


def draw_aboard(canvas: Canvas, area: Rect, view: View) -> None:
    """What the passing turns will bring."""
    area = header(canvas, area, "Projects", "button")
    projects = [f"{each.next} is {each.status}." for each in voyage.items(view) if each.project]
    for words in projects or ["None is under way. They are started in Engineering."]:
        area = canvas.paragraph(area, words, TEXT if projects else DIM)
    draw_dice_due(canvas, area.below(1), view)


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
    return "The ship is early, and will take the enemy by surprise." if voyage.is_early(view) else ""


def _draw_paces(canvas: Canvas, area: Rect, view: View, light_years: float, allowed: int, chosen: Pace) -> None:
    """For each pace, its turns laid against those that the deadline allows."""
    legs = {leg.pace: leg for leg in voyage.trip(view, light_years)}
    longest = max(1, allowed, *(leg.turns or 0 for leg in legs.values()))
    for row, pace in enumerate(PACE_NAMES):
        label, rest = area.row(row).split_left(12, gap=1)
        turns, (verdict, ink) = legs[pace].turns or 0, _margin(allowed - (legs[pace].turns or 0))
        canvas.on_click(area.row(row), action("pace", pace))
        warp = f"warp {legs[pace].warp:g}"
        tag(canvas, label, f"▸{warp}" if pace == chosen else warp, "active" if pace == chosen else "button")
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
    career, tour = view.career, view.tour
    note = f"{career.chapter} OF {chapters}" if career.chapter <= chapters else "COMPLETE"
    title = f"Committed, {tour.difficulty}" if tour.committed else "The tour"
    area = header(canvas, area, title, "frame_alt", "OVER" if tour.is_over else note)
    link = "━" if area.width >= 2 * chapters + 24 else ""
    x = area.x
    for chapter in range(1, chapters + 1):
        mark = ("●", plain("frame_alt")) if chapter < career.chapter else ("○", DIM)
        is_current = chapter == career.chapter and not tour.is_over
        x = canvas.text(x, area.y, *(("◆", bold("active")) if is_current else mark))
        x = canvas.text(x, area.y, link if chapter < chapters else "", FAINT)
    room = area.indent(x + 1 - area.x)
    tally = f"{career.won} won, {career.lost} lost" + (f", {career.missed} missed" if career.missed else "")
    canvas.right(room, tally if len(tally) <= room.width else f"{career.won} of {career.chapter - 1} won", TEXT)
    _draw_faith(canvas, area.row(1), tour)
    return area.below(2)


def _draw_faith(canvas: Canvas, line: Rect, tour: Tour) -> None:
    """It is drawn as a warning once a failed mission would use it all up."""
    moves = voyage.faith_moves(tour)
    is_at_risk = tour.committed and not tour.closing and tour.faith + moves["loss"] <= 0
    x = canvas.left(line, "FAITH ", LABEL)
    x = segments(canvas, Rect(x, line.y, MOST_FAITH), tour.faith, MOST_FAITH, "bad" if is_at_risk else "good")
    x = canvas.text(x, line.y, f" {tour.faith}", VALUE)
    usual = f"win {moves['win']:+}, fail {moves['loss']:+}"
    words, ink = ("last chance", bold("bad")) if is_at_risk else (usual, DIM)
    if len(words) < line.right - x and not tour.closing:
        canvas.right(line, words, ink)
    canvas.on_click(line, action("tour"))
