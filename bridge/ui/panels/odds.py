"""The odds of a roll that has yet to be made."""

from collections.abc import Sequence

from bridge import readouts
from bridge.model.commands import FreeRoll
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.model.text import percent
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.gauges import distribution, odds_bar
from bridge.ui.lcars.ink import DIM, TEXT, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.rolls import risk_text

_LEAST_CHART = 3
_TALLEST_CHART = 8


def draw_chance(canvas: Canvas, area: Rect, view: View, roll: FreeRoll) -> None:
    """A roll that cannot be made has none to draw."""
    roll = readouts.on_its_track(view, roll)
    try:
        chance = voyage.roll_chance(view, roll)
    except Refusal:
        return
    needed = None if roll.against else roll.leader.difficulty + roll.boost.adjustment.difficulty
    draw_odds(canvas, area, view, chance, needed)


def draw_odds(
    canvas: Canvas, area: Rect, view: View, chance: voyage.Chance, needed: int | None, wins: float | None = None
) -> None:
    """`needed` is the successes that pass, unless that rests on another's roll. `wins` is a defender's chance."""
    success = chance.odds.success if wins is None else wins
    area = header(canvas, area, chance.who or "The roll", "button", f"{percent(success)} TO PASS")
    cost = readouts.cost_text(view, chance.cost)
    sums, risk = (f"Costs {cost}. " if cost else "") + f"{chance.formula}.", risk_text(view, chance.odds)
    rows = len(wrap(sums, area.width)) + len(wrap(risk, area.width))
    if area.height - len(wrap(sums, area.width)) >= _LEAST_CHART:
        chart, area = area.split_top(max(_LEAST_CHART, min(_TALLEST_CHART, area.height - rows)))
        distribution(canvas, chart, chance.odds.successes, needed)
    canvas.paragraph(canvas.paragraph(area, sums, TEXT), risk, DIM)


def draw_ranking(canvas: Canvas, area: Rect, title: str, chances: Sequence[voyage.Chance], picked: str = "") -> None:
    """A click on a row asks for the action `roller` with its name."""
    area = header(canvas, area, title, "frame_alt")
    for row, each in enumerate(chances[: area.height]):
        name, odds = area.row(row).split_left(area.width - 12, gap=1)
        canvas.left(name, each.who, bold("active") if each.who == picked else TEXT)
        odds_bar(canvas, odds, each.odds.success)
        canvas.on_click(area.row(row), action("roller", each.who))
