"""The encounter on the sensor plot."""

from collections.abc import Sequence

from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM
from bridge.ui.lcars.plot import Contact, Plot, draw_beam, draw_plot, terrain_mark
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.ships import side_role
from bridge.ui.state.beats import Beat

_GLYPHS = {"crew": "▲", "enemy": "▼", "neutral": "◆"}


def draw_space(
    canvas: Canvas, area: Rect, view: View, target: Vessel | None, offered: tuple[Zone, ...], cursor: Zone | None
) -> None:
    battle = view.battle
    ships = [_contact(ship, ship is target) for ship in view.vessels.values() if ship.present]
    ghosts = [
        Contact("", zone, "?", "ghost", "warn") for name, zone in battle.ghosts.items() if name not in view.vessels
    ]
    draw_plot(canvas, area, Plot(battle.radius, battle.terrain, (*ships, *ghosts), offered, cursor))
    if area.width >= 50:
        # The hexagon leaves its corners free for a legend.
        for row, kind in enumerate(dict.fromkeys(kind for _, kind in battle.terrain)):
            canvas.spans(area.row(area.height - 1 - row), terrain_mark(kind), (f" {kind}", DIM))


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
