"""The upper part of the viewscreen, for each place that it looks."""

from collections.abc import Callable

from bridge.model import events as ev
from bridge.model.state import View
from bridge.model.text import counted
from bridge.model.tour import VERDICT_NAMES, Closing
from bridge.model.voyage import Mission
from bridge.readouts import rewards, voyage
from bridge.story.cuts import OPENERS
from bridge.story.scenes import whereabouts
from bridge.story.telling import flowing
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, LABEL, TEXT, VALUE, Role, block, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.journey import draw_mission, draw_sky
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.status import draw_tracks
from bridge.ui.panels.systems import draw_core_breach, draw_ship, draw_systems
from bridge.ui.panels.training import draw_dice_due, draw_skills
from bridge.ui.viewscreen.battle import draw_battle
from bridge.ui.viewscreen.large import draw_title
from bridge.ui.viewscreen.moment import Focus, Moment, Showing
from bridge.ui.viewscreen.pages import Row, rows_of
from bridge.ui.viewscreen.people import PEOPLE_ROWS, draw_people
from bridge.ui.viewscreen.ships import SHIP_ROWS, draw_vessel

_BRIGHT = plain("bright")
_REWARD_ROWS, _LEAST_SKY_ROWS = 16, 9
_MISSION_WIDTH = 46
_GAP: Row = "", TEXT


def subtitle(moment: Moment) -> str:
    view = moment.view
    return view.battle.title if view.fighting or moment.focus == "tactical" else view.ship


def _halves(canvas: Canvas, area: Rect) -> tuple[Rect, Rect]:
    """Splits the area into room for a picture and room for its figures."""
    return (
        area.split_left(area.width // 2, gap=1) if is_compact(canvas) else area.split_left(area.width * 4 // 7, gap=2)
    )


def _own_ship(canvas: Canvas, area: Rect, view: View) -> Rect:
    if is_compact(canvas):
        draw_own_ship(canvas, area.split_top(3)[0], view)
        return area.below(3)
    return draw_vessel(canvas, area, view, view.own)


def _engineering(canvas: Canvas, area: Rect, showing: Showing) -> None:
    view, (left, right) = showing.moment.view, _halves(canvas, area)
    left = draw_core_breach(canvas, left, view)
    projects = [] if view.fighting else [report for report in voyage.items(view) if report.project]
    left, foot = left.split_bottom(min(len(projects), left.height // 4))
    draw_ship(canvas, left, view)
    for row, report in enumerate(projects[: foot.height]):
        canvas.spans(foot.row(row), (f"{report.item.upper()} ", bold("active")), (report.status, TEXT))
    draw_systems(canvas, _own_ship(canvas, right, view), view)


def _training(canvas: Canvas, area: Rect, showing: Showing) -> None:
    view, (left, right) = showing.moment.view, _halves(canvas, area)
    paid = [entry.event.who for entry in showing.moment.recent if isinstance(entry.event, ev.TrainingPaid)]
    pupil = paid[-1] if paid and paid[-1] in view.officers else "crew"
    draw_skills(canvas, left.below(not is_compact(canvas)), view, voyage.steps(view, pupil))
    right = header(canvas, right, "Training pool", "active")
    x = headline(canvas, right.x + 2, right.y, f"{view.training_pool:02}", plain("active"))
    canvas.paragraph(right.indent(x + 2 - right.x).split_top(3)[0], "Successes from drills, to buy new dice with.", DIM)
    draw_dice_due(canvas, right.below(HEADLINE_ROWS + 1), view)


def _voyage(canvas: Canvas, area: Rect, showing: Showing) -> None:
    view, (left, right) = showing.moment.view, _halves(canvas, area)
    pace = view.assignment.pace if view.assignment else "cruise"
    if incident := view.incident:
        _titled(canvas, left, showing, incident.title, [(flowing(incident.text), _BRIGHT)])
        # Chat's poll lists only the options that can be taken, and a second list would muddle its numbers.
        if not (view.poll and view.poll.binding):
            options = [(f"▸ {option.text}", TEXT) for option in incident.options]
            right = header(canvas, right, "Options", "active")
            right = showing.pager.write(canvas, right, _spaced(options, right)).below(1)
        if view.assignment and right.height >= _LEAST_SKY_ROWS:
            draw_sky(canvas, right, view, None, pace, [], 0)
        return
    if (closing := view.tour.closing) and not view.assignment:
        _closing(canvas, area, showing, closing)
        return
    title, outcome = _outcome(showing.moment)
    if outcome:
        _titled(canvas, left, showing, title, _spaced(outcome, left.below(HEADLINE_ROWS)))
        draw_sky(canvas, right, view, None, pace, [""] * len(view.board), 0)
        return
    if view.offer and not view.assignment:
        _rewards(canvas, area, showing)
        return
    if not is_compact(canvas):
        left, right = area.split_left(area.width - _MISSION_WIDTH - 2, gap=2)
    draw_sky(canvas, left, view, None, pace, [""] * len(view.board), 0)
    if view.assignment:
        draw_mission(canvas, right, view, view.assignment.mission, pace)
    elif not view.board:
        draw_systems(canvas, _own_ship(canvas, right, view), view)
    else:
        _missions(canvas, right, showing)


def _missions(canvas: Canvas, area: Rect, showing: Showing) -> None:
    """Viewers may have to choose one, so the ship's gauges give way to what each is about."""
    view = showing.moment.view
    words: list[Row] = []
    for mission in view.board:
        words += [(mission_heading(mission), VALUE), (flowing(mission.text), TEXT)]
    if len(rows_of(words, area.width)) + SHIP_ROWS < area.height:
        area = _own_ship(canvas, area, view)
    showing.pager.write(canvas, header(canvas, area, "Missions on offer", "active"), words)


def mission_heading(mission: Mission) -> str:
    return f"{mission.title} · {mission.place}"


def _outcome(moment: Moment) -> tuple[str, list[Row]]:
    """The title of the event that has just been settled, and what was chosen and came of it."""
    told: list[Row] = []
    for entry in reversed(moment.recent):
        if isinstance(entry.event, ev.IncidentTold):
            return entry.event.title, told[::-1]
        if isinstance(entry.event, OPENERS):
            break
        if isinstance(entry.event, ev.Narrated):
            told.append((flowing(entry.event.text), _BRIGHT))
    return "", []


def _rewards(canvas: Canvas, area: Rect, showing: Showing) -> None:
    view = showing.moment.view
    if area.height > _REWARD_ROWS:
        area = draw_title(canvas, area.below(1), "Pick a reward", "active", most_lines=1).below(1)
    elif not is_compact(canvas):
        # The cards would run into the frame's top bar, which is their colour.
        area = area.below(1)
    for number, (room, reward) in enumerate(zip(area.columns(len(view.offer), gap=2), view.offer, strict=True), 1):
        head, room = room.split_top(len(wrap(f"{number}  {reward.name}", room.width - 2)))
        canvas.fill(head, block("frame"))
        canvas.paragraph(
            head.indent(1)._replace(width=head.width - 2), f"{number}  {reward.name.upper()}", block("frame")
        )
        words = [(rewards.kind(view, reward), LABEL), (rewards.effect(view, reward), _BRIGHT), (reward.text, TEXT)]
        showing.pager.write(canvas, room, _spaced([each for each in words if each[0]], room))


def _closing(canvas: Canvas, area: Rect, showing: Showing, closing: Closing) -> None:
    left, right = area.columns(2, gap=2)
    words = [(flowing(showing.moment.view.career.ending), _BRIGHT), (f"Score: {closing.score:,}", VALUE)]
    _titled(canvas, left, showing, VERDICT_NAMES[closing.verdict], words, "good" if closing.is_won else "bad")
    right = header(canvas, right, "What became of them", "friend")
    epilogues = [row for text in closing.epilogues.values() for row in ((flowing(text), TEXT), _GAP)]
    showing.pager.write(canvas, right, epilogues[:-1])


def _spaced(paragraphs: list[Row], area: Rect) -> list[Row]:
    """With a blank row above each, if they still fit."""
    spaced = [row for each in paragraphs for row in (_GAP, each)]
    return spaced if len(rows_of(spaced, area.width)) <= area.height else paragraphs


def _titled(canvas: Canvas, area: Rect, showing: Showing, title: str, words: list[Row], role: Role = "active") -> None:
    """The title is as tall as the words leave room for."""
    lines = min(2, (area.height - 2 - len(rows_of(words, area.width))) // HEADLINE_ROWS)
    if lines > 0:
        area = draw_title(canvas, area.below(1), title, role, most_lines=lines).below(1)
    else:
        area = canvas.paragraph(area, title.upper(), bold(role))
    showing.pager.write(canvas, area, words)


def _scene(canvas: Canvas, area: Rect, showing: Showing) -> None:
    moment, view = showing.moment, showing.moment.view
    scene = view.scene
    facts = (
        [(f"Traits: {' · '.join(map(scene.trait_text, scene.traits))}", plain("button_alt"))] if scene.traits else []
    )
    facts += [(line, TEXT) for line in whereabouts(view)] if scene.zones else []
    if scene.countdown is not None:
        facts.append((f"Countdown: {counted(scene.countdown, 'interval')} left", bold("warn")))
    area, people = area.split_bottom(min(PEOPLE_ROWS, area.height // 2 + 1))
    draw_people(canvas, people, moment)
    tracks = [track for track in scene.tracks.values() if not track.finished]
    narration = [(text, plain("friend")) for text in scene_narration(moment)]
    words = [(scene.text, _BRIGHT)] if scene.text else []
    if narration or facts or tracks:
        area, right = area.columns(2, gap=2)
        right = draw_tracks(canvas, right.below(int(not is_compact(canvas))), view, tracks)
        showing.pager.write(canvas, right, facts + narration)
    _titled(canvas, area, showing, scene.title or "Away team", words)


def scene_narration(moment: Moment) -> list[str]:
    """The scene's latest narration, which stays on screen while play goes on."""
    for entry in reversed(moment.recent):
        if isinstance(entry.event, ev.SceneOpened):
            break
        if isinstance(entry.event, ev.Said) and entry.event.voice == "narration":
            return [] if entry.seq == moment.seq else [entry.event.text]
    return []


PLACES: dict[Focus, tuple[str, Callable[[Canvas, Rect, Showing], None]]] = {
    "tactical": ("Tactical", draw_battle),
    "engineering": ("Engineering", _engineering),
    "training": ("Training Bay", _training),
    "voyage": ("Voyage", _voyage),
    "scene": ("Scene", _scene),
}
