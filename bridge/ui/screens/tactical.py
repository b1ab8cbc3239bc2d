"""The Tactical screen: the ships, the plot, the round and every station's orders."""

from msgspec.structs import replace
from textual.app import ComposeResult

from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.model.sheets import STATIONS
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone
from bridge.story.scenes import turns_left
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import DIM, LABEL, TEXT, plain
from bridge.ui.lcars.menu import stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.duel import Beats, draw_duel, duel_rows
from bridge.ui.panels.orders import OTHER
from bridge.ui.panels.round import draw_round
from bridge.ui.panels.ships import draw_contacts, draw_own_ship
from bridge.ui.panels.space import draw_shots, draw_space
from bridge.ui.panels.stations import holder_of
from bridge.ui.panels.status import draw_goals, draw_status, draw_tracks, open_goal
from bridge.ui.panels.systems import draw_ship
from bridge.ui.state.beats import staged
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.order_menu import OrderMenu
from bridge.ui.widgets.order_panels import draw_every_station
from bridge.ui.widgets.orders_body import OrdersBody
from bridge.ui.widgets.screen import ConsoleScreen

_SHIP_ROWS = 4
_LEAST_DUEL_ROWS = 3
_LEAST_CUTAWAY_ROWS, _LEAST_CUTAWAY_WIDTH = 7, 90


def _plot_width(area: Rect, radius: int) -> int:
    """Zones are as wide as they can be while the ships keep over half of the area."""
    span = 2 * radius + 1
    across = max(4, min(area.width * 4 // 9 // span, max(6, 4 * (area.height // span) - 2)) // 2 * 2)
    return across * span + 1


class _EveryStation(OrderMenu):
    @property
    def tabs(self) -> list[str]:
        in_play = self.view.battle.stations if self.view.encounter and not self.npc else STATIONS
        return [*(station for station in STATIONS if station in in_play), OTHER]

    @property
    def delegates(self) -> list[str]:
        return [name for name in [holder_of(self.view, self.tab)] if name in self.view.officers]


class TacticalScreen(ConsoleScreen):
    BINDINGS = bind(target="target(1)", target_back="target(-1)")

    def compose(self) -> ComposeResult:
        app, session = self.app, self.app.session
        menu = self.menu = _EveryStation(session, app.keymap)
        self._body = OrdersBody(
            menu,
            Drawn(
                self._draw_round,
                depends=lambda: (session.board.contents, menu.preview.changes, app.keymap.caption("sums"), self._whose),
                is_shared=True,
                id="round",
            ),
            Drawn(self._draw_battle, depends=self._battle_sources, is_shared=True, id="battle"),
            beside=[
                Drawn(
                    lambda canvas, area: draw_every_station(canvas, area, menu),
                    depends=lambda: (session.board, session.target),
                    classes="extra",
                )
            ],
        )
        yield CampaignFrame(self._hints, self._body)

    def _hints(self) -> list[Button]:
        button, menu = self.app.button, self.menu
        is_refereeing = menu.session.seat == GM and menu.view.fighting
        ships = "End it?" if is_refereeing and menu.view.battle.script.suggested else "Ships"
        hints = [button("ships", ships, "frame_accent") if is_refereeing else button("right", "Station")]
        if len(menu.board.contacts) > 1:
            hints.append(button("target", "Target"))
        if menu.officer:
            hints.append(button("talk", "Talk"))
        return self._body.hints(hints)

    @property
    def _whose(self) -> str:
        return "CREW'S" if self.menu.session.seat == GM else "YOUR"

    def _draw_round(self, canvas: Canvas, area: Rect) -> None:
        board, changes = self.menu.board, self.menu.preview.changes
        if board.view.fighting:
            draw_round(canvas, area, board.view, board.turns, changes, self.app.keymap.caption("sums"), self._whose)
        elif board.view.encounter:
            draw_goals(canvas, area, board.view.battle)

    def _battle_sources(self) -> object:
        app, menu, session = self.app, self.menu, self.menu.session
        chosen = session.target, menu.zones, menu.zone
        return app.motion.progress, session.seat == GM, chosen, session.board.contents

    def _draw_battle(self, canvas: Canvas, area: Rect) -> None:
        menu, board, view = self.menu, self.menu.board, self.menu.view
        if not view.encounter:
            ship, gauges = area.columns(2, gap=2)
            draw_ship(canvas, ship, view)
            draw_own_ship(canvas, gauges.split_top(_SHIP_ROWS)[0], view)
            return
        status = Canvas(area.width, 1)
        if open_goal(view) and not draw_status(status, status.area, view):
            # The line above had no room for it.
            area = canvas.paragraph(area, f"GOAL {open_goal(view)}", TEXT)
            canvas.text(0, 0, "GOAL", LABEL)
        ships, plot = area.split_left(area.width - _plot_width(area, view.battle.radius) - 1, gap=1)
        beats = staged(board.beats, self.app.motion.progress)
        draw_space(canvas, plot, view, menu.session.target, menu.zones, menu.zone, board.turns)
        draw_shots(canvas, plot, view, beats)
        self._draw_ships(canvas, ships, beats)

    def _draw_ships(self, canvas: Canvas, area: Rect, beats: Beats) -> None:
        """Under the two ships comes as much as there is room for, the most pressing first."""
        board, view, battle = self.menu.board, self.menu.view, self.menu.view.battle
        gone = (ship for ship in view.vessels.values() if ship.name != view.ship)
        # While a shot is in flight, the ship at its other end stands in for the target.
        flying = (
            name for beat, progress in beats if beat.shot and progress < 1 for name in (beat.shot, beat.roll.ship)
        )
        fought = next((view.vessels[name] for name in flying if name != view.ship and name in view.vessels), None)
        target = fought or self.menu.session.target or next(gone, None)
        others = [self._known(ship) for ship in board.contacts if ship is not target]
        spoiled = [turn for turn in board.turns if turn.spoiled and turn.when != "done" and turn.side == "enemy"][:1]
        notes = [(f"{turn.ship}'s plan is spoiled. {turn.spoiled}", plain("good")) for turn in spoiled]
        risky = [turn for turn in board.turns if turn.risks_goal][:1]
        notes += [(f"{turn.ship}'s shot could stop {turn.target}.", plain("bad")) for turn in risky]
        run = self.menu.npc or target
        if self.menu.session.seat == GM and view.fighting and run and run.active:
            notes.append((f"{run.name}: {turns_left(run)}", DIM))
        needed = sum(len(wrap(text, area.width)) for text, _ in notes)
        needed += sum(not track.finished for track in battle.tracks.values())
        rows = max(_LEAST_DUEL_ROWS, min(duel_rows(area.width), area.height - needed))
        duel, area = area.split_top(rows, gap=int(area.height - rows > needed + len(others) + 1))
        draw_duel(canvas, duel, view, target and self._known(target), beats)
        if area.height >= _LEAST_CUTAWAY_ROWS and area.width >= _LEAST_CUTAWAY_WIDTH:
            cutaway, area = area.columns(2, gap=2 + area.width % 2)
            draw_ship(canvas, cutaway.split_bottom(1)[0], view)
        for text, ink in notes:
            area = canvas.paragraph(area, text, ink)
        area = draw_tracks(canvas, area, view, battle.tracks.values())
        area = draw_contacts(canvas, area, view, others)
        if view.fighting and len(battle.goals) > 1 and area.height >= len(battle.goals):
            draw_goals(canvas, area, battle)

    def _known(self, ship: Vessel) -> Vessel:
        """The GM sees the figures of a ship that the crew has yet to identify."""
        return replace(ship, unknown=False) if self.menu.session.seat == GM else ship

    def action_target(self, step: int = 1) -> None:
        session = self.menu.session
        contacts, target = session.board.contacts, session.target
        if target and not self.menu.variants:
            session.aim_at(contacts[stepped(contacts.index(target), step, len(contacts))].name)

    def action_system(self, _: str) -> None:
        """A click on the cutaway turns to the orders that mend it."""
        self.menu.turn_to("engineering")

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
            await self._body.action_confirm()
        elif offer := next((each for each in menu.offers() if each.order.zone == zone), None):
            if offer.barred:
                raise Refusal(offer.barred)
            await self._body.action_order(offer.order.kind)
            menu.selected = menu.zones.index(zone)
