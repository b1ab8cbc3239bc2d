"""The Tactical screen: the plot, the ships and every station's orders."""

from msgspec.structs import replace
from textual import getters
from textual.app import ComposeResult
from textual.screen import Screen

from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.story.scenes import turns_left
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.ink import DIM, plain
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
from bridge.ui.state.beats import staged
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.order_menu import OrderMenu
from bridge.ui.widgets.orders_body import OrdersBody

_SHIP_ROWS = 4


class _EveryStation(OrderMenu):
    @property
    def tabs(self) -> list[str]:
        in_play = self.view.battle.stations if self.view.encounter and not self.npc else STATIONS
        return [*(station for station in STATIONS if station in in_play), OTHER]

    @property
    def delegates(self) -> list[str]:
        return [name for name in [holder_of(self.view, self.tab)] if name in self.view.officers]


def _draw_for_the_gm(canvas: Canvas, area: Rect, view: View, acting: Vessel | None, target: Vessel | None) -> Rect:
    """The turns of the GM's ship that is due, or else of the target. Returns the area left below."""
    ship = acting if acting and acting.name != view.ship else target
    if ship and ship.active and ship.name != view.ship:
        canvas.left(area.row(0), f"{ship.name}: {turns_left(ship)}", DIM)
        return area.below(1)
    return area


class TacticalScreen(Screen[None]):
    app = getters.app(ConsoleApp)
    BINDINGS = bind(target="target(1)", target_back="target(-1)")

    def compose(self) -> ComposeResult:
        app, session = self.app, self.app.session
        menu = self.menu = _EveryStation(session, app.keymap)
        self._desk = OrdersBody(
            menu,
            Drawn(
                self._draw_plot,
                depends=lambda: (session.board, session.target, menu.zones, menu.zone, app.motion.progress),
                classes="left",
            ),
            Drawn(self._draw_readouts, depends=lambda: (session.board, session.target), classes="right"),
            Drawn(self._draw_own_systems, depends=lambda: session.board, classes="extra"),
        )
        yield CampaignFrame(self._hints, self._desk)

    def _hints(self) -> list[Button]:
        button, menu = self.app.button, self.menu
        is_refereeing = menu.session.seat == GM and menu.view.fighting
        ships = "End it?" if is_refereeing and menu.view.battle.script.suggested else "Ships"
        hints = [button("ships", ships, "frame_accent") if is_refereeing else button("right", "Station")]
        if len(menu.board.contacts) > 1:
            hints.append(button("target", "Target"))
        if menu.officer:
            hints.append(button("talk", "Talk"))
        return self._desk.hints(hints)

    def _draw_plot(self, canvas: Canvas, area: Rect) -> None:
        menu = self.menu
        if menu.view.encounter:
            draw_space(canvas, area, menu.view, menu.session.target, menu.zones, menu.zone)
            draw_shots(canvas, area, menu.view, staged(menu.board.beats, self.app.motion.progress))
        else:
            draw_ship(canvas, area, menu.view)

    def _draw_own_systems(self, canvas: Canvas, area: Rect) -> None:
        """Only the largest terminals have room for it."""
        if self.menu.view.encounter:
            draw_ship(canvas, header(canvas, area, "Systems", "friend"), self.menu.view)

    def _draw_readouts(self, canvas: Canvas, area: Rect) -> None:
        board, view, target = self.menu.board, self.menu.view, self.menu.session.target
        if not view.encounter:
            own, log = area.split_top(_SHIP_ROWS)
            draw_own_ship(canvas, own, view)
            draw_recent(canvas, log, board.lines)
            return
        battle = view.battle
        coach = wrap(battle.coach, area.width) if battle.coach and view.fighting else ()
        rows = max(2, min(_SHIP_ROWS + (area.height > 20), (area.height - len(coach)) // 2))
        own, area = area.split_top(rows)
        theirs, area = area.split_top(rows)
        draw_own_ship(canvas, own, view)
        draw_target(canvas, theirs, view, target and self._known(target))
        if self.menu.session.seat == GM and view.fighting and area.height:
            area = _draw_for_the_gm(canvas, area, view, board.acting, target)
        if coach:
            area = header(canvas, area, "Instructor", "active") if area.height > len(coach) else area
            area = canvas.paragraph(area, battle.coach, plain("bright")).below(1)
        area = draw_tracks(canvas, area, view, battle.tracks.values())
        area = draw_contacts(canvas, area, view, [self._known(ship) for ship in board.contacts if ship is not target])
        if len(battle.goals) > 1 and area.height > len(battle.goals) + 3:
            area = draw_goals(canvas, header(canvas, area, "Goals"), battle)
        if area.height > 2:
            draw_recent(canvas, area, board.lines)

    def _known(self, ship: Vessel) -> Vessel:
        """The GM sees the figures of a ship that the crew has yet to identify."""
        return replace(ship, unknown=False) if self.menu.session.seat == GM else ship

    def action_target(self, step: int = 1) -> None:
        session = self.menu.session
        contacts, target = session.board.contacts, session.target
        if target and not self.menu.variants:
            session.aim_at(contacts[stepped(contacts.index(target), step, len(contacts))].name)

    async def action_contact(self, name: str) -> None:
        menu = self.menu
        if menu.zones and name in menu.view.vessels:
            await self.action_zone(menu.view.vessels[name].zone)
        elif name != menu.view.ship and not menu.variants:
            menu.session.aim_at(name)

    async def action_zone(self, zone: Zone) -> None:
        """One click picks a zone to move to, and a second gives the order."""
        menu = self.menu
        if menu.zone == zone:
            await self._desk.action_confirm()
        elif offer := next((each for each in menu.offers() if each.order.zone == zone), None):
            if offer.barred:
                raise Refusal(offer.barred)
            await self._desk.action_order(offer.order.kind)
            menu.selected = menu.zones.index(zone)
