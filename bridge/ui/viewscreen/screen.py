"""The whole viewscreen: counters in the sidebar, the place above, and what is happening below."""

import re

from bridge import readouts, resolver
from bridge.model.scene import Poll
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts.scene import due
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import FrameParts, body_of, draw_frame, is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline, headline_width
from bridge.ui.lcars.ink import LABEL, VALUE, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.status import standing
from bridge.ui.viewscreen.action import draw_action, fits_log
from bridge.ui.viewscreen.battle import poll_column
from bridge.ui.viewscreen.large import counter
from bridge.ui.viewscreen.moment import Showing
from bridge.ui.viewscreen.places import PLACES, subtitle
from bridge.ui.viewscreen.poll import draw_pick, draw_poll, poll_rows

FULL = 120, 36
COMPACT = 80, 24

_COUNTERS = (Rect(0, 3, 15, 6), Rect(0, 9, 15, 6), Rect(0, 15, 15, 6))
_ACTION_ROWS, _COMPACT_ACTION_ROWS = 11, 8
_DIRECTIVE_ROWS = 3
_LEAST_PLACE_ROWS = 5


def draw_viewscreen(canvas: Canvas, showing: Showing, hints: tuple[Button, ...] = ()) -> None:
    moment, view = showing.moment, showing.moment.view
    rest, status = body_of(canvas).split_bottom(1)
    upper, lower = rest.split_bottom(_COMPACT_ACTION_ROWS) if is_compact(canvas) else rest.split_bottom(_ACTION_ROWS, 1)
    title, draw_place = PLACES[moment.focus]
    block = standing(view, moment.board.alert, "button_alt")
    draw_frame(canvas, FrameParts(title, subtitle(moment), (), (), block, hints))
    _draw_status(canvas, status, view)
    if showing.poll and showing.poll.binding and showing.voting.chosen is not None and moment.focus == "tactical":
        # One vote follows another, so a result in the plot's place would hide the plot for the whole battle.
        draw_pick(canvas, status, showing.poll, showing.voting, showing.voting.chosen)
        showing = showing._replace(poll=None)
    band = upper._replace(height=0)
    poll = showing.poll
    # Viewers need the plot to choose between its zones, so such a poll takes the log's place.
    is_in_log = bool(poll and moment.focus == "tactical" and _names_a_zone(poll) and fits_log(canvas, lower, poll))
    if is_in_log:
        showing = showing._replace(poll=None)
    elif poll and not (moment.focus == "tactical" and poll_column(canvas, upper, showing)):
        upper, band = upper.split_bottom(min(poll_rows(poll, upper.width), upper.height - _LEAST_PLACE_ROWS))
        showing = showing._replace(poll=None)
    # A place that is squeezed may spill over, so it is drawn apart and cut to its room.
    place = Canvas(canvas.width, canvas.height)
    draw_place(place, upper if moment.focus == "tactical" else _under_directives(place, upper, showing), showing)
    canvas.blit(upper.x, upper.y, place.part(upper))
    if poll and band.height:
        draw_poll(canvas, band, poll, showing.voting, showing.pager)
    draw_action(canvas, lower, showing._replace(poll=poll if is_in_log else None))


def _names_a_zone(poll: Poll) -> bool:
    return any(re.search(r"\b[A-Z]\d\b", option.text) for option in poll.options)


def _under_directives(canvas: Canvas, area: Rect, showing: Showing) -> Rect:
    """Draws them, and returns what is left."""
    if not (text := " · ".join(showing.moment.view.directives)):
        return area
    label = "DIRECTIVES "
    rows = 1 if is_compact(canvas) else min(_DIRECTIVE_ROWS, len(wrap(text, area.width - len(label))))
    head, rest = area.split_top(rows)
    canvas.left(head, label, LABEL)
    showing.pager.write(canvas, head.indent(len(label)), [(text, plain("active"))])
    return rest


def draw_stand_by(canvas: Canvas) -> None:
    """All that is shown until a delayed broadcast's first moment is due."""
    draw_frame(canvas, FrameParts("Viewscreen", "", (), (), Button("", "", None, "frame_accent"), ()))
    room = body_of(canvas).centred(headline_width("Stand by"), HEADLINE_ROWS)
    headline(canvas, room.x, room.y, "Stand by", plain("frame_alt"))


def pools(view: View) -> list[tuple[str, int, Role]]:
    return [(each.name, each.now, "friend" if each.most else "hostile") for each in readouts.pools(view)]


def counters(view: View) -> list[tuple[str, int, Role]]:
    if view.fighting:
        roles: tuple[Role, ...] = "active", "button"
        stores = zip(readouts.stores(view, view.own), roles, strict=False)
        # The briefing is told before the first round has begun.
        number = max(1, view.battle.round)
        return [("Round", number, "frame_alt"), *pools(view), *((s.name, s.now, role) for s, role in stores)]
    supplies: tuple[str, int, Role] = "Supplies", view.supplies, "button"
    if fight := view.scene.fight:
        return [("Round", fight.round, "frame_alt"), *pools(view), ("Turn", view.turn, "active"), supplies]
    return [("Turn", view.turn, "frame_alt"), *pools(view), ("Mission", view.mission, "active"), supplies]


def _draw_status(canvas: Canvas, line: Rect, view: View) -> None:
    for room, (label, value, role) in zip(_COUNTERS, counters(view), strict=False):
        if is_compact(canvas):
            end = canvas.spans(line, (f"{label.upper()} ", LABEL), (f"{value}  ", bold(role)))
            line = line.indent(end - line.x)
        else:
            counter(canvas, room, label, value, role)
    if asked := resolver.prompt(view):
        canvas.spans(line, ("DECIDING ", LABEL), (asked.owner, VALUE), (f"  {asked.title}", plain("active")))
    elif names := [name for name in due(view) if name != GM or view.referees_seat == GM]:
        short = (name.split()[-1] if name in view.officers and len(names) > 2 else name for name in names)
        canvas.spans(line, ("TO ACT ", LABEL), (" · ".join("the GM" if name == GM else name for name in short), VALUE))
