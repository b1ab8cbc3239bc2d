"""The Tactical screen: the plot, the ships and every station's orders."""

from math import hypot

from msgspec.structs import replace

from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.ui.beats import staged
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.menu import stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import draw_recent
from bridge.ui.panels.orders import OTHER
from bridge.ui.panels.ships import draw_contacts, draw_own_ship, draw_target
from bridge.ui.panels.space import draw_shots, draw_space
from bridge.ui.panels.stations import holder_of
from bridge.ui.panels.status import draw_goals, draw_tracks
from bridge.ui.panels.systems import draw_ship
from bridge.ui.screens.desk import draw_desk
from bridge.ui.screens.station import Station

_SHIP_ROWS = 4


class Tactical(Station):
    name = "tactical"

    @property
    def tabs(self) -> list[str]:
        in_play = self.view.battle.stations if self.view.encounter and not self.npc else STATIONS
        return [*(station for station in STATIONS if station in in_play), OTHER]

    @property
    def delegates(self) -> list[str]:
        return [name for name in [holder_of(self.view, self.tab)] if name in self.view.officers]

    @property
    def _zones(self) -> tuple[Zone, ...]:
        """Where the ship could go, while a move is being chosen."""
        return tuple(offer.order.zone for offer in self.variants if offer.order.zone)

    def draw(self, canvas: Canvas) -> None:
        hints = [self.button("right", "Station")] + [self.button("target", "Target")] * (len(self.board.contacts) > 1)
        if self.session.seat == GM and self.view.fighting:
            hints[0] = self.button("ships", "Ships", "frame_accent")
        elif self.officer:
            hints.append(self.button("talk", "Talk"))
        layout, view = draw_desk(canvas, self, hints), self.view
        if not view.encounter:
            draw_ship(canvas, layout.left, view)
            own, log = layout.right.split_top(_SHIP_ROWS)
            draw_own_ship(canvas, own, view)
            draw_recent(canvas, log, self.board.lines)
            return
        zones = self._zones
        draw_space(canvas, layout.left, view, self.session.target, zones, zones[self.cursor or 0] if zones else None)
        draw_shots(canvas, layout.left, view, staged(self.board.beats, self.shell.progress))
        self._draw_readouts(canvas, layout.right)

    def _draw_readouts(self, canvas: Canvas, area: Rect) -> None:
        view, battle = self.view, self.view.battle
        coach = wrap(battle.coach, area.width) if battle.coach and view.fighting else ()
        rows = max(2, min(_SHIP_ROWS + (area.height > 20), (area.height - len(coach)) // 2))
        own, area = area.split_top(rows)
        target, area = area.split_top(rows)
        draw_own_ship(canvas, own, view)
        draw_target(canvas, target, view, self.session.target and self._known(self.session.target))
        if coach:
            area = header(canvas, area, "Instructor", "active") if area.height > len(coach) else area
            area = canvas.paragraph(area, battle.coach, plain("bright")).below(1)
        area = draw_tracks(canvas, area, battle.tracks.values())
        area = draw_contacts(
            canvas, area, view, [self._known(ship) for ship in self.board.contacts if ship is not self.session.target]
        )
        if len(battle.goals) > 1 and area.height > len(battle.goals) + 3:
            area = draw_goals(canvas, header(canvas, area, "Goals"), battle)
        if area.height > 2:
            draw_recent(canvas, area, self.board.lines)

    def _known(self, ship: Vessel) -> Vessel:
        """The GM sees the figures of a ship that the crew has yet to identify."""
        return replace(ship, unknown=False) if self.session.seat == GM else ship

    def do_target(self) -> None:
        self._cycle_target(1)

    def do_target_back(self) -> None:
        self._cycle_target(-1)

    async def do_contact(self, name: str) -> None:
        if self._zones and name in self.view.vessels:
            await self.do_zone(self.view.vessels[name].zone)
        elif name != self.view.ship and not self.variants:
            self.session.aim_at(name)

    async def do_zone(self, zone: Zone) -> None:
        """One click picks a zone to move to, and a second gives the order."""
        if self._zones and self._zones[self.cursor or 0] == zone:
            await self.do_confirm()
            return
        for offer in self.offers():
            if offer.order.zone == zone:
                if offer.barred:
                    raise Refusal(offer.barred)
                await self.do_order(offer.order.kind)
                self.selected = self._zones.index(zone)

    def do_up(self) -> None:
        if not self._steer(0, -1):
            super().do_up()

    def do_down(self) -> None:
        if not self._steer(0, 1):
            super().do_down()

    def do_left(self) -> None:
        if not self._steer(-1, 0):
            super().do_left()

    def do_right(self) -> None:
        if not self._steer(1, 0):
            super().do_right()

    def _steer(self, across: int, down: int) -> bool:
        """Move the plot's cursor to the nearest zone that way, and say whether there is such a cursor."""
        zones = self._zones
        if not zones:
            return False
        here = zones[self.cursor or 0]
        offsets = [(q - here[0] + (r - here[1]) / 2, r - here[1]) for q, r in zones]
        # Sideways drift counts double, and of two equally near zones the one toward the centre line wins.
        ahead = [
            (hypot(x * (1 + abs(down)), y * (1 + abs(across))), abs(2 * zones[place][0] + zones[place][1]), place)
            for place, (x, y) in enumerate(offsets)
            if x * across + y * down > 0
        ]
        if ahead:
            self.selected = min(ahead)[-1]
        return True

    def _cycle_target(self, step: int) -> None:
        contacts, target = self.board.contacts, self.session.target
        if target and not self.variants:
            self.session.aim_at(contacts[stepped(contacts.index(target), step, len(contacts))].name)
