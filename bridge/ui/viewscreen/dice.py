"""The last roll, as large as its room allows."""

from bridge import readouts
from bridge.model.state import View
from bridge.model.text import counted
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.dice import draw_small_dice
from bridge.ui.lcars.headline import HEADLINE_ROWS
from bridge.ui.lcars.ink import DIM, LABEL, VALUE, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.rolls import extra_rows, faces
from bridge.ui.state.beats import Beat
from bridge.ui.viewscreen.large import draw_pool, giant_width, tall

_LABEL_WIDTH = 5
_VERDICT_WIDTH = 16


def roll_width(beat: Beat) -> int:
    """The columns that it takes at its largest."""
    return giant_width(faces(beat.roll.outcome.dice, 1)) + 2 + _VERDICT_WIDTH


def draw_roll(canvas: Canvas, area: Rect, view: View, beat: Beat, progress: float) -> None:
    roll, outcome = beat.roll, beat.roll.outcome
    has_landed = progress == 1 or not beat.is_fresh
    ship = view.vessels.get(roll.ship)
    is_enemy = bool(ship and ship.side == "enemy")
    role: Role = "good" if outcome.passed != is_enemy else "bad"
    word, _, effects = readouts.verdict(view, outcome).partition(", ")
    score = f"{outcome.successes} of {outcome.needed}"
    if outcome.against:
        score = f"{outcome.successes} against {outcome.against.successes}"
    elif not outcome.needed:
        score = counted(outcome.successes, "success", "successes")
    is_roomy = area.width > 3 * _VERDICT_WIDTH
    note = f"{score} {word}".upper() * (has_landed and not is_roomy)
    title = f"{roll.who}: {roll.title}" if roll.who and is_roomy else roll.title
    pool, foot = header(canvas, area, title, "hostile" if is_enemy else "friend", note).split_bottom(1)
    dice = faces(outcome.dice, progress if beat.is_fresh else 1)
    end = draw_pool(canvas, pool._replace(width=pool.width - (_VERDICT_WIDTH + 2 if is_roomy else 0)), dice)
    if has_landed and is_roomy:
        beside = pool.indent(end + 2 - pool.x).below(1)
        tall(canvas, beside.x, beside.y, word, plain(role))
        rest = canvas.paragraph(beside.below(HEADLINE_ROWS), score, VALUE)
        canvas.paragraph(rest, effects.replace(", ", "\n"), bold(role))
    extras = extra_rows(beat, progress, has_landed)
    for (label, row), room in zip(extras, foot.columns(max(1, len(extras)), gap=1), strict=False):
        canvas.left(room, label, LABEL)
        draw_small_dice(canvas, room.indent(_LABEL_WIDTH), row)
    if not extras:
        canvas.left(foot, *((effects, bold(role)) if effects and note else (roll.formula, DIM)))
