"""Our ship and one other, bow to bow, with the fire that crosses between them and their gauges below."""

from collections.abc import Sequence

from bridge import readouts
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.readouts import battlefield
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.ink import DIM, Role, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.silhouette import COLUMNS_A_ROW, SHIELD_COLUMNS, Figure, Livery, draw_figure
from bridge.ui.panels.ships import COLUMN_ROWS, draw_column, draw_name, side_role
from bridge.ui.state.beats import Beat

Beats = Sequence[tuple[Beat, float]]

_LIVERIES = {
    "crew": Livery("dim", "friend", "active"),
    "enemy": Livery("hostile", "heading", "active"),
    "neutral": Livery("dim", "neutral", "active"),
}
_UNLIT = Livery("faint", "dim", "faint")
_LEAST_ROWS = 3
_FULL_SCALE = 4


def duel_rows(width: int) -> int:
    """As many as it can use."""
    return 1 + _ship_rows(width) + COLUMN_ROWS


def draw_duel(canvas: Canvas, area: Rect, view: View, other: Vessel | None, beats: Beats = ()) -> None:
    """Short of rows, the pictures give way first."""
    rows = min(_ship_rows(area.width), area.height - 1 - COLUMN_ROWS)
    rows = rows if rows >= _LEAST_ROWS else 0
    for column, ship in zip(area.columns(2, gap=2 + area.width % 2), (view.own, other), strict=True):
        if ship:
            draw_name(canvas, column, view, ship)
            draw_column(canvas, column.below(1 + rows), view, ship)
        else:
            canvas.centre(column.row(1 + rows // 2), "No contacts", DIM)
    if rows:
        draw_ships(canvas, area.below(1)._replace(height=rows), view, other, beats)


def draw_ships(canvas: Canvas, area: Rect, view: View, other: Vessel | None, beats: Beats = ()) -> None:
    """The pictures alone."""
    for half, ship in zip(area.columns(2, gap=area.width % 2), (view.own, other), strict=True):
        if ship:
            _draw_ship(canvas, half, view, ship)
    for beat, progress in beats:
        if beat.is_moving and beat.shot and progress:
            _draw_shot(canvas, area, view, other.name if other else "", beat, progress)


def _ship_rows(width: int) -> int:
    return (width // 2 - SHIELD_COLUMNS - width // 40) // COLUMNS_A_ROW


def _draw_ship(canvas: Canvas, half: Rect, view: View, ship: Vessel) -> None:
    is_theirs, most = ship.name != view.ship, min(half.height, _ship_rows(2 * half.width))
    smaller = max(0, _FULL_SCALE - battlefield.scale(view, ship.sheet)) if is_theirs else 0
    rows = max(min(most, _LEAST_ROWS + 1), most - smaller * most // 6)
    width = COLUMNS_A_ROW * rows + SHIELD_COLUMNS
    margin = (half.width - width) // 3
    room = Rect(half.right - width - margin if is_theirs else half.x + margin, half.centred(width, rows).y, width, rows)
    is_lit = ship.active and not ship.unknown and not ship.hidden
    is_shielded = ship.active and not ship.unknown
    figure = Figure(
        battlefield.silhouette(view, ship.sheet),
        _LIVERIES[ship.side] if is_lit else _UNLIT,
        faces_left=is_theirs,
        shields=min(1, ship.shields_up / max(1, readouts.full_shields(view, ship))) if is_shielded else 0,
        shield_role=side_role(ship),
        breaches=tuple(ship.breaches.items()),
    )
    draw_figure(canvas, room, figure)
    if ship.unknown:
        canvas.centre(room.indent(SHIELD_COLUMNS).row(rows // 2), " ? ", bold("bright"))


def _draw_shot(canvas: Canvas, area: Rect, view: View, other: str, beat: Beat, progress: float) -> None:
    """Ours flies above the middle and theirs below. A hit on us from a ship that is not shown has only its label."""
    is_ours, has_hit = beat.roll.ship == view.ship, beat.roll.outcome.passed
    if beat.shot != (other if is_ours else view.ship):
        return
    role: Role = "active" if is_ours else "hostile"
    y, middle = area.y + area.height // 2 - is_ours, area.x + area.width // 2
    if is_ours or beat.roll.ship == other:
        lane = _open_space(canvas, area, middle, y)[:: 1 if is_ours else -1]
        flown = lane[: round(len(lane) * (progress if has_hit else min(progress, 0.7)))]
        for x in flown:
            canvas.text(x, y, "━" if has_hit else "·", bold(role))
        if flown and has_hit:
            canvas.text(flown[-1], y, "★" if progress == 1 else "●", bold("bright"))
    if progress == 1:
        word = "MISS" if not has_hit else f"HIT {beat.damage}" if beat.strikes else "HIT"
        row = max(area.y, y - 2) if is_ours else min(area.bottom - 1, y + 2)
        chip(canvas, middle - len(word) // 2 - 1, row, word, role if has_hit else "dim")


def _open_space(canvas: Canvas, area: Rect, middle: int, y: int) -> list[int]:
    """The columns between the two hulls."""

    def is_open(x: int) -> bool:
        if not (area.holds(x, y) and canvas.area.holds(x, y)):
            return False
        return canvas.inks[y][x].back == "ground" and not "▀" <= canvas.chars[y][x] <= "▟"

    left = right = middle
    while is_open(left - 1):
        left -= 1
    while is_open(right):
        right += 1
    return list(range(left, right))
