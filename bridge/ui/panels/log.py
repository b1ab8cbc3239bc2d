"""The story's lines on screen."""

from collections.abc import Sequence

from bridge import story
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.ink import DIM, TEXT, Ink, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of, wrap

SECRET_MARK = "░"
_LEAST_ROWS = 3
TONES: dict[str, Ink] = {
    "plain": TEXT,
    "good": plain("good"),
    "bad": plain("bad"),
    "heading": bold("heading"),
    "voice": plain("bright"),
    "quiet": DIM,
    "secret": plain("button_alt"),
}


def marked(line: story.LogLine) -> str:
    """What not everyone can see differs by more than its colour."""
    return f"{SECRET_MARK} {line.text}" if line.tone == "secret" else line.text


def hanging(text: str, width: int, ink: Ink, indent: str = "") -> list[tuple[str, Ink]]:
    """Wrapped rows, those after the first indented."""
    return [
        (indent + ("  " if row else "") + line, ink) for row, line in enumerate(wrap(text, width - len(indent) - 2))
    ]


def draw_news(canvas: Canvas, area: Rect, lines: Sequence[story.LogLine]) -> None:
    """As many of the latest lines as fit on one row, with the quiet ones only if there are no others."""
    lines = [each for each in lines if each.tone != "quiet"] or lines
    shown = list(lines[-1:])
    for each in reversed(lines[:-1]):
        if sum(width_of(other.text) + 1 for other in (each, *shown)) > area.width:
            break
        shown.insert(0, each)
    if len(shown) == 1:
        canvas.paragraph(area, shown[0].text, TONES[shown[0].tone])
    else:
        canvas.spans(area.row(0), *((f"{each.text} ", TONES[each.tone]) for each in shown))


def draw_recent(canvas: Canvas, area: Rect, lines: Sequence[story.LogLine]) -> None:
    rows: list[tuple[str, Ink]] = []
    for line in reversed(lines[-area.height :]):
        told = hanging(marked(line), area.width, TONES[line.tone])
        # Only whole lines are shown, but for a long one that has the panel to itself.
        if len(told) + len(rows) >= area.height and (rows or area.height <= _LEAST_ROWS):
            break
        rows[:0] = told
    if rows or area.height > _LEAST_ROWS:
        canvas.on_click(area, Action("screen", ("log",)))
        area = header(canvas, area, "Ship's log", "button_alt")
    canvas.lines(area, rows)
