"""The encounter on the sensor plot."""

from collections.abc import Sequence

from msgspec.structs import replace

from bridge.model.battles import PreparedBattle
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, named_zones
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
