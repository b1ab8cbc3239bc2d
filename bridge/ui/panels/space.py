"""The encounter on the sensor plot."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bridge.model.battles import PreparedBattle
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, named_zones
from bridge.readouts import battlefield
from bridge.readouts.round import Turn
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM, Ink, Role, bold
from bridge.ui.lcars.plot import Contact, Course, Mark, Plot, draw_beam, draw_plot, terrain_mark
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.ships import side_role
from bridge.ui.state.beats import Beat

_GLYPHS = {"crew": "▲", "enemy": "▼", "neutral": "◆"}
_GOAL_ROLES: dict[str, Role] = {"goal": "active", "exit": "frame_alt"}


def draw_space(
    canvas: Canvas,
    area: Rect,
    view: View,
    target: Vessel | None,
    offered: tuple[Zone, ...],
    cursor: Zone | None,
    turns: Sequence[Turn] = (),
) -> None:
    """`turns` are the round's, whose planned moves and attacks are drawn."""
    battle = view.battle
    ships = [_contact(ship, ship is target) for ship in view.vessels.values() if ship.present]
    ghosts = [
        Contact("", zone, "?", "ghost", "warn") for name, zone in battle.ghosts.items() if name not in view.vessels
    ]
    marks, courses = _plans(view, turns)
    marks |= {Mark(zone, "◎", _GOAL_ROLES[word]): word for zone, word in battlefield.goal_zones(view).items()}
    plot = Plot(battle.radius, battle.terrain, (*ships, *ghosts), offered, cursor, tuple(marks), courses)
    draw_plot(canvas, area, plot)
    legend = {word: (mark.glyph, bold(mark.role)) for mark, word in reversed(marks.items())}
    _draw_legend(canvas, area, legend | {kind: terrain_mark(kind) for _, kind in battle.terrain})


def _plans(view: View, turns: Sequence[Turn]) -> tuple[dict[Mark, str], tuple[Course, ...]]:
    marks, moves, shots = {}, [], []
    for turn in turns:
        if turn.when == "done" or turn.spoiled or not turn.origin:
            continue
        if turn.destination:
            marks[Mark(turn.destination, "→", "button_alt")] = "move"
            moves.append(Course(turn.origin, turn.destination, "button_alt"))
        if turn.damage and (victim := view.vessels.get(turn.target)):
            marks[Mark(victim.zone, "━", "hostile")] = "fire"
            shots.append(Course(turn.destination or turn.origin, victim.zone, "hostile"))
    return marks, (*moves, *shots)


def _draw_legend(canvas: Canvas, area: Rect, legend: Mapping[str, tuple[str, Ink]]) -> None:
    """In the corners that the hexagon leaves free, as far as they go."""
    rows = [area.bottom - 1, area.bottom - 2, area.bottom - 3, area.y, area.y + 1, area.y + 2]
    slots = [(y, is_right) for y in rows if 0 <= y < canvas.height for is_right in (False, True)]
    for word, mark in legend.items():
        width = len(word) + 2
        for y, is_right in slots:
            x = area.right - width if is_right else area.x
            if not "".join(canvas.chars[y][x : x + width]).strip():
                canvas.spans(Rect(x, y, width), mark, (f" {word}", DIM))
                break


def plot_of(view: View) -> Plot:
    ships = tuple(_contact(ship, False) for ship in view.vessels.values() if ship.present)
    return Plot(view.battle.radius, view.battle.terrain, ships)


def prepared_plot(view: View, battle: PreparedBattle) -> Plot:
    """A ship that is hidden, or in reserve, is hollow."""
    zones = named_zones(battle.setting.radius)
    ships = [replace(view.own, zone=zones[battle.setting.start], status="active")]
    for name, ship in battle.ships.items():
        placed, sheet = ship.placement, replace(ship.sheet, name=name)
        is_unseen = ship.hidden or placed.reserve
        ships.append(Vessel(sheet, view.own.crew, name, side=placed.side, zone=zones[placed.zone], hidden=is_unseen))
    terrain = tuple((zones[name], kind) for name, kind in battle.terrain.items())
    return Plot(battle.setting.radius, terrain, tuple(_contact(ship, False) for ship in ships))


def draw_shots(canvas: Canvas, area: Rect, view: View, beats: Sequence[tuple[Beat, float]]) -> None:
    for beat, progress in beats:
        attacker, victim = view.vessels.get(beat.roll.ship), view.vessels.get(beat.shot)
        if beat.is_moving and attacker and victim:
            reach = progress if beat.roll.outcome.passed else min(progress, 0.6)
            role = "active" if attacker.name == view.ship else side_role(attacker)
            draw_beam(canvas, area, view.battle.radius, (attacker.zone, victim.zone), role, reach)


def _contact(ship: Vessel, is_target: bool) -> Contact:
    glyph = "✕" if not ship.active else "?" if ship.unknown else _GLYPHS[ship.side]
    glyph = "▽" if ship.hidden and ship.side != "crew" else glyph
    return Contact(ship.name, ship.zone, glyph, ship.name, side_role(ship), is_target)
