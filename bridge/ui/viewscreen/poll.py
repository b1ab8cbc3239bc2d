"""A poll: its question, its options with their votes, and the time that is left."""

from bridge.model.scene import Poll
from bridge.model.text import counted
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, header
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.ink import TEXT, VALUE, Role, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.viewscreen.moment import Voting

_COUNT_WIDTH = 6


def draw_poll(canvas: Canvas, area: Rect, poll: Poll, voting: Voting) -> None:
    """A click on an option asks for the action `vote`, with its number."""
    tally = poll.tally or voting.tally or (0,) * len(poll.options)
    is_open = poll.tally is None and voting.seconds is not None
    if is_open:
        minutes, seconds = divmod(voting.seconds or 0, 60)
        area = header(canvas, area, f"Vote 1-{len(poll.options)}", "active", f"{minutes}:{seconds:02}")
    else:
        area = header(canvas, area, "Poll", "active", counted(sum(tally), "vote").upper())
    pitch = 2 if area.height > 2 * len(poll.options) else 1
    question = area.split_bottom(pitch * len(poll.options))[0]
    area = area.below(min(canvas.paragraph(question, poll.question, VALUE).y, question.bottom) - area.y)
    for place, (option, votes) in enumerate(zip(poll.options, tally, strict=False)):
        line = area.row(place * pitch)
        leads = 0 < votes == max(tally)
        role: Role = "active" if leads else "button"
        canvas.on_click(line._replace(height=pitch), action("vote", place + 1) if is_open else None)
        chip(canvas, line.x, line.y, str(place + 1), role)
        words = line.indent(4)
        room = words.width - _COUNT_WIDTH
        label, gauge = (words, words.row(1)) if pitch == 2 else words.split_left(room * 5 // 6, gap=1)
        canvas.left(label, option.text, bold("active") if leads else TEXT)
        gauge, count = gauge.split_left(gauge.width - _COUNT_WIDTH)
        segments(canvas, gauge, gauge.width * votes / max(1, sum(tally)), gauge.width, role)
        canvas.right(count, "★" * (leads and not is_open) + str(votes), VALUE)
