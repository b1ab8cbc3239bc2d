"""Repairs, and the supplies that pay for them."""

from textual.app import ComposeResult

from bridge.model.commands import Overhaul, Restock
from bridge.model.sheets import System
from bridge.model.state import View
from bridge.model.text import counted
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.gauges import gauge
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.systems import draw_ship, draw_systems
from bridge.ui.screens.yard.page import YardPage
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.rows import Rows


class RepairsPage(YardPage):
    def menu(self) -> list[Item]:
        whole = "Mends every breach and the hull at once, as far as the supplies go."
        systems = [
            self.priced(
                f"Overhaul {name.title()}", Overhaul(name), f"Mends {counted(count, 'breach', 'breaches')} at once."
            )
            for name, count in self.view.own.breaches.items()
            if count
        ]
        restock = self.priced("Restock torpedoes", Restock(), "Fills the racks, as far as the supplies go.")
        return [self.priced("Overhaul the ship", Overhaul(), whole), *systems, restock]

    def hints(self) -> dict[str, str]:
        return {"confirm": "Do it", "right": "Page", "wait": "Turn"}

    def columns(self) -> ComposeResult:
        self.rows = Rows(lambda: self.items).add_class("gap")
        heading = self.heading("Work for the yard", "active"), self.of_view(_draw_supplies, "line")
        yield Group(self.of_view(draw_ship), Group(*heading, self.rows, classes="jobs gap"))
        yield Group(self.of_view(draw_own_ship, "gauges"), self.of_view(draw_systems, "gap"), classes="aside")
        yield self.recent("extra")

    async def action_system(self, system: System) -> None:
        presses = [item.press for item in self.items]
        if (overhaul := action("send", Overhaul(system))) in presses:
            await self.action_pick(presses.index(overhaul))


def _draw_supplies(canvas: Canvas, line: Rect, view: View) -> None:
    gauge(canvas, line, "supplies", view.supplies, voyage.supply_room(view), "active")
