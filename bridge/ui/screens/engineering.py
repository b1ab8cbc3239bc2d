"""The Engineering screen: the ship laid open, her Power and her damage-control parties."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.sheets import STATIONS
from bridge.ui.beats import staged
from bridge.ui.board import Recommendation
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import TONES, hanging
from bridge.ui.panels.orders import OTHER
from bridge.ui.panels.rolls import draw_rolls
from bridge.ui.panels.ships import draw_own_ship, draw_target
from bridge.ui.panels.systems import draw_core_breach, draw_parties, draw_routing, draw_ship, draw_systems
from bridge.ui.screens.desk import draw_desk
from bridge.ui.screens.station import Station

_MENDING = ("restore", "repair", "party")
_TALL_SHIP = 16
_LEAST_DICE_ROWS = 4


class Engineering(Station):
    name = "engineering"

    @property
    def tabs(self) -> list[str]:
        own = [self.view.officers[name].station for name in self.own] if self.officer else []
        return [*(station for station in STATIONS if station in (*own, "engineering") or self.npc), OTHER]

    @property
    def delegates(self) -> list[str]:
        return [name for name, officer in self.view.officers.items() if officer.station not in (None, "engineering")]

    @property
    def recommendation(self) -> Recommendation | None:
        is_free = not (self.officer or self.npc or self.is_anothers(self._engineer))
        return (is_free and self.board.recommendation(self._engineer)) or super().recommendation

    @property
    def _engineer(self) -> str:
        return readouts.holder(self.view, "engineering")

    def offers(self, tab: str = "") -> list[Offer]:
        """Here, the orders that anyone could give are the engineer's."""
        board = self.board
        if self.officer or self.npc:
            return super().offers(tab)
        return [
            each if each.station else board.offer(replace(each.order, actor=self._engineer)) for each in board.offers
        ]

    def draw(self, canvas: Canvas) -> None:
        view, caption, is_small = self.view, self.shell.keymap.caption, is_compact(canvas)
        label = "Autopilot" if self.officer else "Only me" if is_small else "Others on auto"
        label = "Take back" if self.is_delegated else label
        layout = draw_desk(canvas, self, [self.button("delegate", label, "frame_accent")], self._draw_since)
        gauges, systems = layout.right.split_top(2 if is_small else 4)
        party_rows = 1 + len(view.own.parties)
        if is_small:
            (ship, parties), (systems, routing) = layout.left.split_bottom(party_rows), systems.split_bottom(2)
        else:
            (ship, routing), (systems, parties) = layout.left.split_bottom(4), systems.split_bottom(party_rows)
        if view.fighting and (target := self.session.target):
            rows = 2 if is_small else 3
            enemy, ship = ship.split_top(rows, gap=ship.height > _TALL_SHIP)
            draw_target(canvas, enemy, view, target, has_defences=not is_small)
        if "core-breach" in view.own.effects and view.fighting:
            alarm, ship = ship.split_top(2)
            draw_core_breach(canvas, alarm, view)
        draw_ship(canvas, ship, view)
        draw_own_ship(canvas, gauges, view)
        draw_systems(canvas, systems, view)
        draw_routing(canvas, routing, view, caption("order.route"))
        draw_parties(canvas, parties, view, caption("order.party"))

    def _draw_since(self, canvas: Canvas, area: Rect) -> None:
        """The engineer's own dice, and then what the ship has taken since."""
        board, who = self.board, self.officer or self._engineer
        beats = [each for each in staged(board.beats, self.shell.progress) if each[0].roll.ship == self.view.ship]
        harm = board.remember(("harm", who), lambda: board.harm_since(who))
        if not harm:
            draw_rolls(canvas, area, self.view, staged(board.beats, self.shell.progress))
            return
        rows = [row for line in harm for row in hanging(line.text, area.width, TONES[line.tone])]
        dice, since = area.split_bottom(min(1 + len(rows), area.height - _LEAST_DICE_ROWS * bool(beats)))
        if beats:
            draw_rolls(canvas, dice, self.view, beats)
        left_out = len(rows) - since.height + 1
        canvas.on_click(since, action("screen", "log"))
        since = header(
            canvas, since if beats else area, "Since your last turn", "hostile", f"{left_out} MORE" * (left_out > 0)
        )
        for place, (text, ink) in enumerate(rows[: since.height] * (not self.shell.is_moving)):
            canvas.left(since.row(place), text, ink)

    def do_system(self, system: str) -> None:
        """List what can be done for one system."""
        offers = [offer for offer in self.offers() if offer.order.kind in _MENDING and offer.order.subject == system]
        if not offers:
            (report,) = (report for report in readouts.systems(self.view, self.view.own) if report.system == system)
            raise Refusal(f"{system.title()}: {report.state}. No order can be given for it now.")
        self.variants, self.selected = tuple(sorted(offers, key=lambda offer: bool(offer.barred))), 0
