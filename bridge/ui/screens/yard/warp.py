"""The warp table, and how long any trip takes."""

from textual.app import ComposeResult

from bridge.readouts import voyage
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.chart import Chart, Star, draw_chart
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.journey import draw_board
from bridge.ui.panels.vessel import draw_trip, draw_warp_table
from bridge.ui.screens.yard.page import YardPage
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import Number

_FURTHEST = 100_000
_USUAL = 20


class WarpPage(YardPage):
    BINDINGS = bind("up", "down", more="up", less="down")

    def menu(self) -> list[Item]:
        return [
            Item("", Action("distance"), detail="A ship's speed is her warp factor cubed, in multiples of light's.")
        ]

    def hints(self) -> dict[str, str]:
        return {"confirm": "Distance", "right": "Page", "up": "Further", "down": "Nearer"}

    def columns(self) -> ComposeResult:
        assignment = self.view.assignment
        self._light_years = max(1, round(assignment.left)) if assignment and assignment.left else _USUAL
        yield Drawn(self._draw_trip, depends=lambda: (self.board, self._light_years), classes="main")
        yield self.of_view(draw_board, "extra")

    def _draw_trip(self, canvas: Canvas, area: Rect) -> None:
        legs, star = voyage.trip(self.view, self._light_years), Star("", self._light_years, "active")
        area = draw_trip(canvas, draw_warp_table(canvas, area, self.view).below(1), legs, self._light_years)
        draw_chart(canvas, area.below(area.height > 10), Chart(0, (star,), 0, 0, legs[0].light_years_a_turn))

    def action_up(self) -> None:
        self._light_years = min(_FURTHEST, self._light_years + 1)

    def action_down(self) -> None:
        self._light_years = max(1, self._light_years - 1)

    async def action_distance(self) -> None:
        async def take(values: Values) -> None:
            self._light_years = values["Light years"]
            await self.app.close_dialogs()

        field = Number("Light years", self._light_years, range(1, _FURTHEST + 1), hint=f"From 1 to {_FURTHEST:,}.")
        await self.app.push_screen(FormDialog("Trip calculator", "Work it out", [field], take))
