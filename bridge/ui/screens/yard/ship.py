"""The ship's whole stat block."""

from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, can_headline, headline
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import sheets, vessel
from bridge.ui.panels.systems import draw_ship
from bridge.ui.screens.forms import edit_sheet
from bridge.ui.screens.yard.page import Page


class ShipPage(Page):
    page = "ship"

    def menu(self) -> list[Item]:
        return [Item("Edit", Action("edit"), detail="Ratings count modules and pluses in, and show what those add.")]

    def draw(self, canvas: Canvas) -> None:
        view, area, gap = self.view, self.draw_page(canvas, "Edit"), int(not is_compact(canvas))
        groups = vessel.stat_groups(view)
        rows = 2 + min(9, max(map(len, groups.values()))) + 3 + len(view.own.sheet.weapons)
        if gap:
            portrait, area = area.split_bottom(rows, gap=1)
            words, picture = portrait.split_left(portrait.width // 2, gap=2)
            draw_ship(canvas, picture, view)
            if can_headline(view.ship, words.width):
                headline(canvas, words.x, words.y, view.ship, "frame_alt")
                words = words.below(HEADLINE_ROWS)
            self._draw_fittings(canvas, words)
        area = vessel.draw_weapons(canvas, sheets.draw_groups(canvas, area, groups, is_headed=True).below(gap), view)
        if not gap:
            self._draw_fittings(canvas, area)

    def _draw_fittings(self, canvas: Canvas, area: Rect) -> None:
        view, sheet = self.view, self.view.own.sheet
        marks = [
            f"{each.item.title()} {voyage.mark_name(each.mark)}"
            for each in voyage.items(view)
            if each.item in sheet.marks
        ]
        passages = [
            ("Class", sheet.design),
            ("Warp", ", ".join(f"{leg.pace.replace('-', ' ')} {leg.warp:g}" for leg in voyage.trip(view, 1))),
            ("Modules", ", ".join(module.name for module in sheet.modules)),
            ("Marks", ", ".join(marks)),
            ("Abilities", "; ".join(voyage.ABILITIES[each] for each in sheet.abilities)),
        ]
        area = header(canvas, area, view.ship, "frame_alt")
        sheets.draw_flow(canvas, area, sheets.flowed([each for each in passages if each[1]], area.width))

    def do_edit(self) -> None:
        edit_sheet(self, self.view.ship)
