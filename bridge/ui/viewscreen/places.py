"""The upper part of the viewscreen: a picture on the left and its figures on the right, for each place it looks."""

from collections.abc import Callable

from bridge.model import events as ev
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.readouts import stress, voyage
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import chip, header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.headline import HEADLINE_ROWS
from bridge.ui.lcars.ink import DIM, TEXT, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import shorten, width_of
from bridge.ui.panels.duel import draw_ships
from bridge.ui.panels.journey import draw_mission, draw_sky
from bridge.ui.panels.ships import draw_contacts, draw_own_ship, draw_target
from bridge.ui.panels.space import draw_shots, draw_space
from bridge.ui.panels.status import RESULT_LABELS, draw_goals, draw_tracks
from bridge.ui.panels.systems import draw_core_breach, draw_ship, draw_systems
from bridge.ui.panels.training import draw_coming, draw_skills
from bridge.ui.state.beats import staged
from bridge.ui.viewscreen.large import banner, tall
from bridge.ui.viewscreen.moment import Focus, Moment
from bridge.ui.viewscreen.ships import SHIP_ROWS, draw_vessel

_BRIGHT = plain("bright")
_SHIP_PICTURE_ROWS, _LEAST_PLOT_ROWS = 8, 13


def _tactical(canvas: Canvas, left: Rect, right: Rect, moment: Moment, progress: float) -> None:
    view, board = moment.view, moment.board
    shot_at = [name for beat in board.beats for name in (beat.shot, beat.roll.ship)]
    contacts = sorted(board.contacts, key=lambda ship: not (ship.name in shot_at and ship.active))
    target = contacts[0] if contacts else None
    if left.height >= _SHIP_PICTURE_ROWS + _LEAST_PLOT_ROWS:
        ships, left = left.below(1).split_top(_SHIP_PICTURE_ROWS - 2, gap=1)
        draw_ships(canvas, ships, view, target, staged(board.beats, progress))
    draw_space(canvas, left, view, target, (), None, board.turns)
    draw_shots(canvas, left, view, staged(board.beats, progress))
    if ending := view.battle.ending:
        word, role = RESULT_LABELS[ending.result]
        right = banner(canvas, right.below(1), word, role, most_lines=1)
        draw_goals(canvas, canvas.paragraph(right, ending.text, _BRIGHT).below(1), view.battle)
        return
    right = _own_ship(canvas, right, view)
    if target and is_compact(canvas):
        draw_target(canvas, right.split_top(3)[0], view, target)
        right = right.below(3)
    elif target:
        gap = int(SHIP_ROWS + len(contacts) + len(view.battle.goals) + len(view.battle.tracks) < right.height)
        right = draw_vessel(canvas, right.below(gap), view, target).below(gap)
    right = draw_contacts(canvas, right.split_bottom(1)[0], view, contacts[1:])
    draw_goals(
        canvas,
        draw_tracks(canvas, right._replace(height=right.height + 1), view, view.battle.tracks.values()),
        view.battle,
    )


def _own_ship(canvas: Canvas, area: Rect, view: View) -> Rect:
    if is_compact(canvas):
        draw_own_ship(canvas, area.split_top(3)[0], view)
        return area.below(3)
    return draw_vessel(canvas, area, view, view.own)


def _engineering(canvas: Canvas, left: Rect, right: Rect, moment: Moment, progress: float) -> None:
    view = moment.view
    if "core-breach" in view.own.effects and view.fighting:
        alarm, left = left.split_top(2)
        draw_core_breach(canvas, alarm, view)
    projects = [] if view.fighting else [report for report in voyage.items(view) if report.project]
    left, foot = left.split_bottom(min(len(projects), left.height // 4))
    draw_ship(canvas, left, view)
    for row, report in enumerate(projects[: foot.height]):
        canvas.spans(foot.row(row), (f"{report.item.upper()} ", bold("active")), (report.status, TEXT))
    draw_systems(canvas, _own_ship(canvas, right, view), view)


def _training(canvas: Canvas, left: Rect, right: Rect, moment: Moment, progress: float) -> None:
    view = moment.view
    paid = [entry.event.who for entry in moment.recent if isinstance(entry.event, ev.TrainingPaid)]
    pupil = paid[-1] if paid and paid[-1] in view.officers else "crew"
    draw_skills(canvas, left.below(not is_compact(canvas)), view, voyage.steps(view, pupil), None)
    right = header(canvas, right, "Training pool", "active")
    x = tall(canvas, right.x + 2, right.y, f"{view.training_pool:02}", plain("active"))
    canvas.paragraph(right.indent(x + 2 - right.x).split_top(3)[0], "Successes from drills, to buy new dice with.", DIM)
    draw_coming(canvas, right.below(HEADLINE_ROWS + 1), view)


def _voyage(canvas: Canvas, left: Rect, right: Rect, moment: Moment, progress: float) -> None:
    view = moment.view
    pace = view.assignment.pace if view.assignment else "cruise"
    if incident := view.incident:
        left = _titled(canvas, left, incident.title)
        canvas.paragraph(left, " ".join(incident.text.split()), _BRIGHT)
        right = header(canvas, right, "Options", "active")
        for option in incident.options:
            canvas.left(right, "▸" * bool(right.height), bold("active"))
            right = right.below(canvas.paragraph(right.indent(2), option.text).y - right.y)
        return
    draw_sky(canvas, left, view, None, pace, [""] * len(view.board), 0)
    if view.assignment:
        draw_mission(canvas, right, view, view.assignment.mission, pace)
    elif not view.board:
        draw_systems(canvas, _own_ship(canvas, right, view), view)
    else:
        right = header(canvas, _own_ship(canvas, right, view), "Missions on offer", "active")
        for row, mission in enumerate(view.board[: right.height]):
            end = canvas.right(right.row(row), f"{mission.distance} ly", DIM)
            canvas.left(right.row(row)._replace(width=end - right.x - 1), mission.title, _BRIGHT)


def _titled(canvas: Canvas, area: Rect, title: str) -> Rect:
    if is_compact(canvas):
        return header(canvas, area, title, "active")
    return banner(canvas, area.below(1), title, "active", most_lines=2).below(1)


def _scene(canvas: Canvas, left: Rect, right: Rect, moment: Moment, progress: float) -> None:
    view, scene = moment.view, moment.view.scene
    left, tracks = _titled(canvas, left, scene.title or "Away team").split_bottom(min(4, len(scene.tracks)))
    draw_tracks(canvas, tracks, view, scene.tracks.values())
    words = left.split_bottom(2 if scene.traits else 0)[0]
    x, y = left.x, min(canvas.paragraph(words, scene.text, _BRIGHT).y, words.bottom) + 1
    for trait in (shorten(trait.upper(), left.width - 2) for trait in scene.traits):
        if x + width_of(trait) + 2 > left.right:
            x, y = left.x, y + 1
        if y < left.bottom:
            x = chip(canvas, x, y, trait, "button_alt")
    people = view.people
    sides = scene.fight.sides if scene.fight else (tuple(view.officers), tuple(scene.cast))
    groups: tuple[tuple[str, Role], ...] = (("Officers", "friend"), ("Also present", "neutral"))
    if scene.fight:
        groups = (("Away team", "friend"), ("Opponents", "hostile"))
    rooms = right.split_bottom(min(right.height // 2, len(sides[1]) + 1) if sides[1] else 0)
    for (title, role), names, room in zip(groups, sides, rooms, strict=True):
        room = header(canvas, room, title, role)
        for row, name in enumerate([name for name in names if name in people][: room.height]):
            _person(canvas, room.row(row), view, people[name], role)


def _person(canvas: Canvas, line: Rect, view: View, person: Officer, role: Role) -> None:
    name, rest = line.split_left(line.width * 3 // 5, gap=1)
    has_acted = bool(view.scene.fight and person.name in view.scene.fight.acted)
    canvas.left(name, "✓ " * has_acted + person.name, DIM if has_acted else bold(role))
    if person.status != "fit":
        canvas.left(rest, person.status.upper(), bold("bad"))
    elif person.name in view.officers and (left := stress(view, person)):
        segments(canvas, rest, left.now, left.most or 0, "good")


PLACES: dict[Focus, tuple[str, Callable[[Canvas, Rect, Rect, Moment, float], None]]] = {
    "tactical": ("Tactical", _tactical),
    "engineering": ("Engineering", _engineering),
    "training": ("Training Bay", _training),
    "voyage": ("Voyage", _voyage),
    "scene": ("Scene", _scene),
}
