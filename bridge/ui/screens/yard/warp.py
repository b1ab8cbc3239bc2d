"""The warp table, and how long any trip takes."""

from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.chart import Chart, Star, draw_chart
from bridge.ui.lcars.form import Field, Number
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.vessel import draw_trip, draw_warp_table
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.screens.yard.page import Page
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_FURTHEST = 100_000
_USUAL = 20


class WarpPage(Page):
    page = "warp"

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        assignment = self.view.assignment
        self.light_years = max(1, round(assignment.left)) if assignment and assignment.left else _USUAL

    def menu(self) -> list[Item]:
        return [
            Item("", Action("distance"), detail="A ship's speed is her warp factor cubed, in multiples of light's.")
        ]

    def draw(self, canvas: Canvas) -> None:
        area = self.draw_page(canvas, "Distance", [self.button("up", "Further"), self.button("down", "Nearer")])
        legs = voyage.trip(self.view, self.light_years)
        area = draw_trip(canvas, draw_warp_table(canvas, area, self.view).below(1), legs, self.light_years)
        star = Star("", self.light_years, "active")
        draw_chart(canvas, area.below(area.height > 10), Chart(0, (star,), 0, 0, legs[0].light_years_a_turn))

    def do_up(self) -> None:
        self.light_years = min(_FURTHEST, self.light_years + 1)

    def do_down(self) -> None:
        self.light_years = max(1, self.light_years - 1)

    do_more, do_less = do_up, do_down

    def do_distance(self) -> None:
        self.shell.open_dialog(_Distance(self))


class _Distance(FormDialog):
    def __init__(self, page: WarpPage) -> None:
        self._page, self._number = page, Number(page.light_years, range(1, _FURTHEST + 1).__contains__)
        field = Field("Light years", self._number, f"From 1 to {_FURTHEST:,}.")
        super().__init__(page.shell, "Trip calculator", "Work it out", [field])

    def do_confirm(self) -> None:
        self._page.light_years = self._number.checked("The distance")
        self.do_back()
