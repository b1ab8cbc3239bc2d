"""A poll: its question, its options with their votes, and the time that is left."""

import re

from bridge.model.scene import Poll
from bridge.model.text import counted
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, header
from bridge.ui.lcars.gauges import segments
from bridge.ui.lcars.ink import TEXT, VALUE, Role, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.viewscreen.moment import Voting
from bridge.ui.viewscreen.pages import Pager

_NUMBER_WIDTH, _COUNT_WIDTH = 4, 6
_WIDE = 60


def votes_of(poll: Poll, voting: Voting) -> tuple[int, ...]:
    return poll.tally or voting.tally or (0,) * len(poll.options)


def poll_rows(poll: Poll, width: int) -> int:
    """The fewest rows in which the whole poll fits."""
    return 1 + len(wrap(poll.question, width)) + sum(_heights(poll, width, has_bars_below=False))


def draw_poll(canvas: Canvas, area: Rect, poll: Poll, voting: Voting, pager: Pager | None = None) -> None:
    """A click on an option asks for the action `vote`, with its number.

    Short of room, the options take turns or, with no `pager`, are all there and shortened.
    """
    tally = votes_of(poll, voting)
    is_open = poll.tally is None and voting.seconds is not None
    if is_open:
        minutes, seconds = divmod(voting.seconds or 0, 60)
        title = f"Type 1-{len(poll.options)} in chat" if voting.in_chat else f"Vote 1-{len(poll.options)}"
        area = header(canvas, area, title, "active", f"{minutes}:{seconds:02}")
        # Its pages keep to its own clock, however often the story moves on.
        pager = pager and Pager(0, max(0, poll.seconds - (voting.seconds or 0)))
    else:
        area = header(canvas, area, voting.verdict or "Poll", "active", counted(sum(tally), "vote").upper())
    question = area.split_bottom(0 if pager else len(poll.options))[0]
    area = area.below(min(canvas.paragraph(question, poll.question, VALUE).y, question.bottom) - area.y)
    has_bars_below = area.width < _WIDE and sum(_heights(poll, area.width, has_bars_below=True)) <= area.height
    heights = _heights(poll, area.width, has_bars_below=has_bars_below)
    if not pager and sum(heights) > area.height:
        heights = [max(1, area.height // len(heights))] * len(heights)
    pages: list[list[int]] = [[]]
    for place, height in enumerate(heights):
        if pages[-1] and sum(heights[each] for each in pages[-1]) + height > area.height:
            pages.append([])
        pages[-1].append(place)
    for place in pages[(pager or Pager()).page([sum(len(poll.options[n].text) for n in page) for page in pages])]:
        room, area = area.split_top(heights[place])
        if not room.height:
            break
        votes = tally[place] if place < len(tally) else 0
        leads = place == voting.chosen if voting.verdict else 0 < votes == max(tally)
        role: Role = "active" if leads else "button"
        canvas.on_click(room, action("vote", place + 1) if is_open else None)
        chip(canvas, room.x, room.y, str(place + 1), role)
        words = room.indent(_NUMBER_WIDTH)
        label, figures = words.split_left(_text_width(room.width, has_bars_below=has_bars_below), gap=1)
        figures = words.row(words.height - 1) if has_bars_below else figures.row(0)
        canvas.paragraph(label, poll.options[place].text, bold("active") if leads else TEXT)
        bar = figures._replace(width=max(0, figures.width - _COUNT_WIDTH))
        segments(canvas, bar, bar.width * votes / max(1, sum(tally)), bar.width, role)
        canvas.right(figures, f"★{votes}" if leads and not is_open else str(votes), VALUE)


def draw_pick(canvas: Canvas, line: Rect, poll: Poll, voting: Voting, chosen: int) -> None:
    """A result in one line. The odds and the cost are left out, since the order has been given."""
    tally = votes_of(poll, voting)
    canvas.fill(line, TEXT)
    line = line.indent(chip(canvas, line.x, line.y, voting.verdict.upper(), "active") + 1 - line.x)
    order = re.sub(r" \([^()]*\)$", "", poll.options[chosen].text)
    votes = f"{tally[chosen]} of {counted(sum(tally), 'vote')}" if any(tally) else "no votes"
    canvas.spans(line, (order, bold("active")), (f"  {votes}", TEXT))


def _text_width(width: int, *, has_bars_below: bool) -> int:
    if has_bars_below:
        return width - _NUMBER_WIDTH
    return width - _NUMBER_WIDTH - _COUNT_WIDTH - 1 - (width // 7 if width >= _WIDE else 0)


def _heights(poll: Poll, width: int, *, has_bars_below: bool) -> list[int]:
    room = _text_width(width, has_bars_below=has_bars_below)
    return [len(wrap(option.text, room)) + int(has_bars_below) for option in poll.options]
