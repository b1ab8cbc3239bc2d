"""The Engineering screen in a fight: the ship laid open, her Power and her damage-control parties."""

from msgspec.structs import replace
from textual.app import ComposeResult

from bridge import readouts
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.sheets import STATIONS
from bridge.ui import play
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import TONES, hanging
from bridge.ui.panels.orders import OTHER
from bridge.ui.panels.rolls import draw_rolls
from bridge.ui.panels.round import draw_planned_turns
from bridge.ui.panels.ships import draw_own_ship, draw_target
from bridge.ui.panels.space import draw_space
from bridge.ui.panels.systems import draw_core_breach, draw_parties, draw_routing, draw_ship, draw_systems
from bridge.ui.state.beats import staged
from bridge.ui.state.board import Recommendation
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.order_menu import OrderMenu
from bridge.ui.widgets.orders_body import OrdersBody
from bridge.ui.widgets.screen import ConsoleScreen

_MENDING = ("restore", "repair", "party")
_LEAST_DICE_ROWS = 4


class _EngineersOrders(OrderMenu):
    @property
    def tabs(self) -> list[str]:
        own = [self.view.officers[name].station for name in play.own_officers(self.session)] if self.officer else []
        return [*(station for station in STATIONS if station in (*own, "engineering") or self.npc), OTHER]

    @property
    def delegates(self) -> list[str]:
        return [name for name, officer in self.view.officers.items() if officer.station not in (None, "engineering")]

    @property
    def recommendation(self) -> Recommendation | None:
        is_free = not (self.officer or self.npc or self.is_anothers(self.engineer))
        return (is_free and self.board.recommendation(self.engineer)) or super().recommendation

    @property
    def engineer(self) -> str:
        return readouts.holder(self.view, "engineering")

    def offers(self, tab: str = "") -> list[Offer]:
        """Here, the orders that anyone could give are the engineer's."""
        if self.officer or self.npc:
            return super().offers(tab)
        board = self.board
        return [
            each if each.station else board.offer(replace(each.order, actor=self.engineer)) for each in board.offers
        ]


class EngineeringScreen(ConsoleScreen):
    def compose(self) -> ComposeResult:
        session = self.app.session
        self.menu = _EngineersOrders(session, self.app.keymap)
        drawings = {"left": self._draw_ship, "right": self._draw_systems, "extra": self._draw_plot}
        panels = [
            Drawn(drawings[name], depends=lambda: (session.board, session.target), classes=name) for name in drawings
        ]
        coming = Drawn(
            lambda canvas, area: draw_planned_turns(canvas, area, session.board.turns),
            depends=lambda: session.board,
            classes="extra",
        )
        self._body = OrdersBody(self.menu, *panels, draw_dice=self._draw_since, beside=[coming])
        yield CampaignFrame(self._hints, self._body)

    def _hints(self) -> list[Button]:
        label = "Autopilot" if self.menu.officer else "Only me" if self.app.is_compact else "Others on auto"
        label = "Take back" if self.menu.is_delegated else label
        return self._body.hints([self.app.button("delegate", label, "frame_accent")])

    def _draw_ship(self, canvas: Canvas, area: Rect) -> None:
        view, is_small = self.menu.view, self.app.is_compact
        gauges, area = area.split_top(2 if is_small else 4)
        area = self._draw_parties(canvas, area) if is_small else self._draw_routing(canvas, area, 4)
        draw_own_ship(canvas, gauges, view)
        draw_ship(canvas, draw_core_breach(canvas, area, view), view)

    def _draw_systems(self, canvas: Canvas, area: Rect) -> None:
        """The enemy comes last, so that nothing of ours stands under its name."""
        view, is_small = self.menu.view, self.app.is_compact
        if view.fighting and (target := self.menu.session.target):
            area, enemy = area.split_bottom(2 if is_small else 3)
            draw_target(canvas, enemy, view, target, has_defences=not is_small)
        draw_systems(
            canvas, self._draw_routing(canvas, area, 2) if is_small else self._draw_parties(canvas, area), view
        )

    def _draw_parties(self, canvas: Canvas, area: Rect) -> Rect:
        above, foot = area.split_bottom(1 + len(self.menu.view.own.parties))
        draw_parties(canvas, foot, self.menu.view, self.app.keymap.caption("order.party"))
        return above

    def _draw_routing(self, canvas: Canvas, area: Rect, rows: int) -> Rect:
        above, foot = area.split_bottom(rows)
        draw_routing(canvas, foot, self.menu.view, self.app.keymap.caption("order.route"))
        return above

    def _draw_plot(self, canvas: Canvas, area: Rect) -> None:
        if self.menu.view.encounter:
            draw_space(canvas, area, self.menu.view, self.menu.session.target, (), None, self.menu.board.turns)

    def _draw_since(self, canvas: Canvas, area: Rect) -> None:
        """The engineer's own dice, and then what the ship has taken since."""
        board, who, motion = self.menu.board, self.menu.officer or self.menu.engineer, self.app.motion
        beats, harm = staged(board.beats, motion.progress), board.remember(("harm", who), lambda: board.harm_since(who))
        if not harm:
            draw_rolls(canvas, area, board.view, beats)
            return
        rows = [row for line in harm for row in hanging(line.text, area.width, TONES[line.tone])]
        if ours := [each for each in beats if each[0].roll.ship == board.view.ship]:
            dice, area = area.split_bottom(min(1 + len(rows), area.height - _LEAST_DICE_ROWS))
            draw_rolls(canvas, dice, board.view, ours)
        left_out = len(rows) - area.height + 1
        canvas.on_click(area, action("screen", "log"))
        area = header(canvas, area, "Since your last turn", "hostile", f"{left_out} MORE" if left_out > 0 else "")
        canvas.lines(area, [] if motion.is_moving else rows)

    def action_system(self, system: str) -> None:
        """Lists what can be done for one system."""
        menu = self.menu
        offers = [offer for offer in menu.offers() if offer.order.kind in _MENDING and offer.order.subject == system]
        if not offers:
            (report,) = (report for report in readouts.systems(menu.view, menu.view.own) if report.system == system)
            raise Refusal(f"{system.title()}: {report.state}. No order can be given for it now.")
        menu.variants, menu.selected = tuple(sorted(offers, key=lambda offer: bool(offer.barred))), 0

    def action_contact(self, name: str) -> None:
        if name != self.menu.view.ship and not self.menu.variants:
            self.menu.session.aim_at(name)
