"""A battle: its goals, two ships bow to bow with the plot beside them, the other ships, and the round."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.story.telling import flowing
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.ink import DIM, TEXT, Ink, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.duel import draw_duel, duel_rows
from bridge.ui.panels.round import draw_round
from bridge.ui.panels.ships import COLUMN_ROWS, draw_contacts
from bridge.ui.panels.space import draw_shots, draw_space
from bridge.ui.panels.status import RESULT_LABELS, draw_tracks
from bridge.ui.state.beats import Beat
from bridge.ui.viewscreen.moment import Moment, Showing
from bridge.ui.viewscreen.pages import Row, rows_of
from bridge.ui.viewscreen.poll import draw_poll, poll_rows

_GOALS: dict[str, tuple[str, Ink]] = {
    "open": ("○ GOAL", TEXT),
    "met": ("✓ GOAL MET", plain("good")),
    "lost": ("✕ GOAL LOST", plain("bad")),
}
_LEAST_DUEL = 1 + 3 + COLUMN_ROWS


def poll_column(canvas: Canvas, area: Rect, showing: Showing) -> int:
    """The width that a poll takes in place of the plot, or 0 if it would not be whole there."""
    widths, strip = ((28,), 2) if is_compact(canvas) else ((34, 42), 3)
    rows = area.height - strip - len(rows_of(_goals(showing.moment), area.width))
    return next((width for width in widths if showing.poll and poll_rows(showing.poll, width) <= rows), 0)


def draw_battle(canvas: Canvas, area: Rect, showing: Showing) -> None:
    """Short of rows, the ships' pictures give way first, and then the round."""
    moment, view, column = showing.moment, showing.moment.view, poll_column(canvas, area, showing)
    goals = rows_of(_goals(moment), area.width)
    head, area = area.split_top(min(len(goals), max(1, area.height // 3)))
    showing.pager.write(canvas, head, _goals(moment))
    strip_rows = 0 if area.height < _LEAST_DUEL else 2 if is_compact(canvas) else 3
    area, strip = area.split_bottom(strip_rows)
    if strip.height:
        _draw_strip(canvas, strip, moment)
    area, side = area.split_left(area.width - (column or area.width * 3 // 10) - 2, gap=2)
    (near, other), shots = _duellists(moment), _shots(showing)
    if column and showing.poll:
        draw_poll(canvas, side, showing.poll, showing.voting, showing.pager)
    elif side.height >= _LEAST_DUEL:
        draw_space(canvas, side, view, other, (), None, moment.board.turns)
        draw_shots(canvas, side, view, shots)
    rest = [ship for ship in (view.own, *moment.board.contacts) if ship is not other and ship.name != near.ship]
    tracks = [track for track in view.battle.tracks.values() if not track.finished]
    spare = area.height - min(_LEAST_DUEL, max(3, area.height - 2))
    area, foot = area.split_bottom(max(0, min(len(rest) + len(tracks), spare)))
    if area.height:
        draw_duel(canvas, area.below(int(area.height > duel_rows(area.width))), near, other, shots)
    foot = draw_tracks(canvas, foot, view, tracks)
    if len(rest) > foot.height > 0:
        foot, last = foot.split_bottom(1)
        canvas.left(last, "Also: " + ", ".join(ship.name for ship in rest[foot.height :]), DIM)
    draw_contacts(canvas, foot, view, rest)


def _goals(moment: Moment) -> list[Row]:
    battle = moment.view.battle
    return [
        (f"{_GOALS[state][0]}{' (optional)' if goal.optional else ''}: {goal.text}", _GOALS[state][1])
        for goal, state in zip(battle.goals, battle.goal_states, strict=True)
    ]


def _draw_strip(canvas: Canvas, area: Rect, moment: Moment) -> None:
    """An ending is never shown above a roll, which would seem to have caused it."""
    if not (ending := moment.view.battle.ending):
        draw_round(canvas, area, moment.view, moment.board.turns)
    elif not (moment.roll or moment.effort or (moment.last_passage or moment).has(ev.EncounterEnded)):
        word, role = RESULT_LABELS[ending.result]
        words = area.indent(chip(canvas, area.x, area.y, word.upper(), role) + 1 - area.x)
        canvas.paragraph(words, flowing(ending.text), plain("bright"))


def _duellists(moment: Moment) -> tuple[View, Vessel | None]:
    """The view from the ship on the left, and the ship on the right. An attack between two others shows those two."""
    view, beat = moment.view, moment.roll
    pair = [view.vessels[name] for name in (beat.roll.ship, beat.shot) if name in view.vessels] if beat else []
    if len(pair) < 2 or view.own in pair:
        return view, _other_ship(moment)
    near, other = sorted(pair, key=lambda ship: ship.side == "enemy")
    return replace(view, ship=near.name, officers={}), other


def _other_ship(moment: Moment) -> Vessel | None:
    """The one that last acted or was aimed at. A wreck stays in sight until the next order."""
    others = {name: ship for name, ship in moment.view.vessels.items() if name != moment.view.ship}
    orders = [entry.event for entry in moment.board.recent if isinstance(entry.event, ev.OrderGiven)]
    for order in reversed(orders):
        ship = others.get(order.ship) or others.get(order.target)
        if ship and (ship.active or order is orders[-1]):
            return ship
    return next(iter(moment.board.contacts), None)


def _shots(showing: Showing) -> list[tuple[Beat, float]]:
    """A miss flies with its dice, and a hit with its damage."""
    beat = showing.moment.roll
    if not beat or not beat.shot or showing.moment.is_passage or (beat.roll.outcome.passed and not beat.strikes):
        return []
    return [(replace(beat, is_fresh=True), showing.progress)]
