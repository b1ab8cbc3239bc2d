"""A moment's dice, as large as their room allows."""

from bridge.model import events as ev
from bridge.model.state import View
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.dice import draw_small_dice, small_rows
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, LABEL, VALUE, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.panels.outcome import tally
from bridge.ui.panels.rolls import extra_rows, faces
from bridge.ui.state.beats import Beat
from bridge.ui.viewscreen.captions import effort_total, fortune, is_hostile, verdict
from bridge.ui.viewscreen.large import draw_pool
from bridge.ui.viewscreen.moment import Moment

_VERDICT_WIDTH = 16
_ROOMY = 3 * _VERDICT_WIDTH
ROW_LABELS = {"VS": "AGAINST", "DMG": "DAMAGE"}
_LABEL_WIDTH = 8


def draw_dice_of(canvas: Canvas, area: Rect, moment: Moment, progress: float) -> None:
    if moment.roll:
        _draw_roll(canvas, area, moment.view, moment.roll, progress)
    elif moment.effort:
        _draw_effort(canvas, area, moment.view, moment.effort, progress if moment.has(ev.EffortRolled) else 1)


def _draw_roll(canvas: Canvas, area: Rect, view: View, beat: Beat, progress: float) -> None:
    """The verdict keeps one place, whatever the size of the pool."""
    roll, has_landed, is_roomy = beat.roll, progress == 1 or not beat.is_fresh, area.width > _ROOMY
    word, extras = verdict(view, beat)
    title = f"{roll.who}: {roll.title}" if roll.who and roll.title and is_roomy else roll.title or roll.who
    note = word.upper() if has_landed and not is_roomy else ""
    area = header(canvas, area, title, "hostile" if is_hostile(view, roll) else "friend", note)
    rows = extra_rows(beat, progress, has_landed)
    heights = [min(2, small_rows(area.width - _LABEL_WIDTH, len(dice))) for _, dice in rows]
    area, foot = area.split_bottom(min(area.height // 2, sum(heights) or int(is_roomy)))
    pool, beside = area.split_left(area.width - _VERDICT_WIDTH - 1, gap=1) if is_roomy else area.split_bottom(1)
    draw_pool(canvas, pool, faces(roll.outcome.dice, 1 if has_landed else progress))
    if has_landed and is_roomy:
        headline(canvas, beside.x, beside.y, word, plain(fortune(view, beat)))
        beside = canvas.paragraph(beside.below(HEADLINE_ROWS), tally(beat).replace(", ", "\n"), VALUE)
        for text, role in extras:
            beside = canvas.paragraph(beside, text, bold(role))
    elif has_landed:
        canvas.spans(beside, (tally(beat), VALUE), *((f"  {text}", bold(role)) for text, role in extras))
    if not rows and foot.height and width_of(roll.formula) <= foot.width:
        canvas.left(foot, roll.formula, DIM)
    for (label, dice), height in zip(rows, heights, strict=True):
        room, foot = foot.split_top(height)
        if room.height:
            canvas.left(room, ROW_LABELS.get(label, label), LABEL)
            draw_small_dice(canvas, room.indent(_LABEL_WIDTH), dice)


def _draw_effort(canvas: Canvas, area: Rect, view: View, effort: ev.EffortRolled, progress: float) -> None:
    total, is_roomy = effort_total(view, effort), area.width > _ROOMY
    area = header(canvas, area, effort.title, "friend", total.upper() if progress == 1 and not is_roomy else "")
    pool, beside = area.split_left(area.width - _VERDICT_WIDTH - 1 if is_roomy else area.width, gap=1)
    # A challenge die's mark is no number, so it must not be padded with a nought.
    draw_pool(canvas, pool, [die._replace(face=die.face.rjust(2)) for die in faces(effort.dice, progress)])
    if progress == 1 and is_roomy:
        headline(canvas, beside.x, beside.y, f"{sum(die.score for die in effort.dice):02}", plain("active"))
        canvas.paragraph(beside.below(HEADLINE_ROWS), total, VALUE)
