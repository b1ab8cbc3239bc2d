"""Repairs, and the supplies that pay for them."""

from bridge.model.commands import Command, Overhaul, Restock
from bridge.model.text import counted
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.gauges import gauge
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.ships import draw_own_ship
from bridge.ui.panels.systems import draw_ship, draw_systems
from bridge.ui.screens.yard.page import Page


class RepairsPage(Page):
    page = "repairs"

    def menu(self) -> list[Item]:
        whole = "Mends every breach and the hull at once, as far as the supplies go."
        jobs: list[tuple[str, Command, str]] = [("Overhaul the ship", Overhaul(), whole)]
        jobs += [
            (f"Overhaul {system.title()}", Overhaul(system), f"Mends {counted(count, 'breach', 'breaches')} at once.")
            for system, count in self.view.own.breaches.items()
            if count
        ]
        jobs.append(("Restock torpedoes", Restock(), "Fills the racks, as far as the supplies go."))
        return [self.priced(self.item(label, job, detail=detail), job) for label, job, detail in jobs]

    def draw(self, canvas: Canvas) -> None:
        view, gap = self.view, int(not is_compact(canvas))
        area = self.draw_page(canvas, "Do it", [self.button("wait", "Turn")])
        left, right = area.split_left(area.width // 2 - 1, gap=2)
        picture, jobs = left.split_bottom(min(left.height - 7, len(self.items) + 3 + 6 * gap), gap=gap)
        draw_ship(canvas, picture, view)
        jobs = header(canvas, jobs, "Work for the yard", "active")
        gauge(canvas, jobs.row(0), "supplies", view.supplies, voyage.supply_room(view), "active")
        self.draw_items(canvas, jobs.below(1 + gap))
        gauges, systems = right.split_top(4, gap=gap)
        draw_own_ship(canvas, gauges, view)
        draw_systems(canvas, systems, view)

    async def do_system(self, system: str) -> None:
        for place, item in enumerate(self.items):
            if item.label.lower().endswith(system):
                await self.do_pick(place)
                return
