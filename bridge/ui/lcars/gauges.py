"""Quantities as pictures. Full and empty differ in shape as well as colour."""

from collections.abc import Sequence
from math import ceil

from bridge.model.text import percent
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM, FAINT, LABEL, VALUE, Role, bold, plain
from bridge.ui.lcars.rect import Rect

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_READING_WIDTH = 4


def segments(canvas: Canvas, line: Rect, level: float, most: float, role: Role) -> int:
    """A segment a point, or scaled down to fit. Returns the column after the last."""
    most = max(most, level)
    count = max(0, min(line.width, ceil(most)))
    lit = ceil(count * level / most) if level > 0 else 0
    x = canvas.text(line.x, line.y, "■" * lit, plain(role))
    return canvas.text(x, line.y, "▪" * (count - lit), FAINT)


def gauge(
    canvas: Canvas, line: Rect, label: str, level: int, most: int, role: Role, label_width: int = 9, reading: str = ""
) -> int:
    """Returns the column after the last."""
    reading = reading or f"{level}/{most}"
    canvas.left(line._replace(width=label_width - 1), label.upper(), LABEL)
    bar = Rect(line.x + label_width, line.y, line.width - label_width - max(len(reading), _READING_WIDTH) - 1)
    return canvas.text(segments(canvas, bar, level, most, role) + 1, line.y, reading, VALUE)


def progress(canvas: Canvas, line: Rect, done: int, adding: int, most: int) -> int:
    """What is done, what is about to be and what is left, scaled down to fit. Returns the column after the last."""
    scale = min(1, line.width / max(1, most))
    lit, soon, count = (ceil(min(amount, most) * scale) for amount in (done, done + adding, most))
    x = canvas.text(line.x, line.y, "■" * lit, plain("active"))
    x = canvas.text(x, line.y, "■" * (soon - lit), plain("good"))
    return canvas.text(x, line.y, "▪" * (count - soon), FAINT)


def pips(canvas: Canvas, x: int, y: int, level: int, most: int, role: Role, shapes: str = "●○") -> int:
    x = canvas.text(x, y, shapes[0] * level, plain(role))
    return canvas.text(x, y, shapes[1] * (most - level), DIM)


def odds_role(chance: float) -> Role:
    return "good" if chance >= 0.7 else "warn" if chance >= 0.4 else "bad"


def odds_bar(canvas: Canvas, line: Rect, chance: float, *, is_estimate: bool = False) -> None:
    bar, figure = line.split_left(line.width - 5)
    segments(canvas, bar, round(chance * bar.width), bar.width, odds_role(chance))
    canvas.right(figure, ("~" if is_estimate else "") + percent(chance), VALUE)


def distribution(canvas: Canvas, area: Rect, chances: Sequence[float], needed: int | None) -> None:
    """A column for each likely number of successes, lit from the number needed. Columns narrow to fit."""
    likely = [count for count, chance in enumerate(chances) if chance >= 0.005]
    counts = sorted(sorted(likely, key=lambda count: -chances[count])[: area.width // 2])
    pitch = min(5, area.width // max(1, len(counts)))
    has_figures = pitch >= 4
    rows = area.height - 1 - has_figures
    for place, count in enumerate(counts):
        slot = Rect(area.x + place * pitch, area.y, pitch - 1)
        role: Role = "good" if needed is None or count >= needed else "dim"
        eighths = max(1, round(8 * rows * chances[count] / max(chances)))
        for row in range(rows):
            canvas.fill(slot.row(rows - 1 - row), plain(role), _EIGHTHS[max(0, min(8, eighths - 8 * row))])
        if pitch > 2 or place % 2 == 0:
            canvas.text(slot.x, slot.y + rows, str(count).center(slot.width), bold(role))
        if has_figures:
            canvas.text(slot.x, slot.y + rows + 1, percent(chances[count]).center(slot.width), DIM)
