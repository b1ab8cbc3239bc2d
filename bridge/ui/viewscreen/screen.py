"""The whole viewscreen: counters in the sidebar, the action above, and the dice below."""

from typing import NamedTuple

from bridge import readouts, resolver
from bridge.model.scene import Poll
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts.scene import due
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.frame import FrameParts, body_of, draw_frame, is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline_width
from bridge.ui.lcars.ink import LABEL, TEXT, VALUE, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.log import draw_recent
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.panels.status import standing
from bridge.ui.state.beats import staged
from bridge.ui.viewscreen.dice import draw_roll, roll_width
from bridge.ui.viewscreen.large import banner, counter, tall
from bridge.ui.viewscreen.moment import Moment, Voting
from bridge.ui.viewscreen.places import PLACES
from bridge.ui.viewscreen.poll import draw_poll

FULL = 120, 36
COMPACT = 80, 24

_COUNTERS = (Rect(0, 3, 15, 6), Rect(0, 9, 15, 6), Rect(0, 15, 15, 5))
_DICE_ROWS = 10
_DIRECTIVE_ROWS = 3
_LOG_ROWS = 8
_REPLY_WIDTH = 36


class _Layout(NamedTuple):
    picture: Rect
    figures: Rect
    log: Rect
    dice: Rect
    status: Rect
    divide: int = 0

    @classmethod
    def of(cls, canvas: Canvas, poll: Poll | None) -> "_Layout":
        body = body_of(canvas)
        rest, status = body.split_bottom(1)
        if is_compact(canvas):
            upper, lower = rest.split_bottom(_DICE_ROWS - 1)
            dice, log = lower.split_left(body.width // 2, gap=1)
            return cls(*upper.split_left(body.width * 4 // 9, gap=1), log, dice, status)
        upper, dice = rest.split_bottom(_DICE_ROWS - 1, gap=2)
        picture, column = upper.split_left(body.width * 4 // 7, gap=2)
        rows = max(_LOG_ROWS, column.height // 3, 2 * len(poll.options) + 3 if poll else 0)
        return cls(picture, *column.below(1).split_bottom(rows), dice, status, upper.bottom)


def draw_viewscreen(
    canvas: Canvas, moment: Moment, progress: float, voting: Voting, hints: tuple[Button, ...] = ()
) -> None:
    view, layout = moment.view, _Layout.of(canvas, moment.view.poll)
    title, draw_stage = PLACES[moment.focus]
    status = standing(view, moment.board.alert, "button_alt")
    subtitle = view.battle.title if view.fighting or moment.focus == "tactical" else view.ship
    draw_frame(canvas, FrameParts(title, subtitle, (), (), status, hints, layout.divide))
    _draw_status(canvas, layout.status, view)
    draw_stage(canvas, _under_directives(canvas, layout.picture, view), layout.figures, moment, progress)
    _draw_dice(canvas, layout.dice, moment, progress)
    canvas.fill(layout.log)
    if view.poll:
        draw_poll(canvas, layout.log, view.poll, voting)
    else:
        draw_recent(canvas, layout.log, moment.board.lines)


def _under_directives(canvas: Canvas, area: Rect, view: View) -> Rect:
    """Draws them, and returns what is left. A battle's map has no rows to spare."""
    if not view.directives or view.fighting:
        return area
    text, label = " · ".join(view.directives), "DIRECTIVES "
    rows = 1 if is_compact(canvas) else min(_DIRECTIVE_ROWS, len(wrap(text, area.width - len(label))))
    head, rest = area.split_top(rows)
    canvas.left(head, label, LABEL)
    canvas.paragraph(head.indent(len(label)), text, plain("active"))
    return rest


def draw_stand_by(canvas: Canvas) -> None:
    """All that is shown until a delayed broadcast's first moment is due."""
    draw_frame(canvas, FrameParts("Viewscreen", "", (), (), Button("", "", None, "frame_accent"), ()))
    room = body_of(canvas).centred(headline_width("Stand by"), HEADLINE_ROWS)
    tall(canvas, room.x, room.y, "Stand by", plain("frame_alt"))


def pools(view: View) -> list[tuple[str, int, Role]]:
    return [(each.name, each.now, "friend" if each.most else "hostile") for each in readouts.pools(view)]


def _counters(view: View) -> list[tuple[str, int, Role]]:
    counters: list[tuple[str, int, Role]]
    if view.fighting:
        roles: tuple[Role, ...] = "active", "button"
        stores = zip(readouts.stores(view, view.own), roles, strict=False)
        return [("Round", view.battle.round, "frame_alt"), *pools(view), *((s.name, s.now, role) for s, role in stores)]
    counters = [("Turn", view.turn, "frame_alt"), *pools(view), ("Mission", view.mission, "active")]
    return [*counters, ("Supplies", view.supplies, "button")]


def _draw_status(canvas: Canvas, line: Rect, view: View) -> None:
    for room, (label, value, role) in zip(_COUNTERS, _counters(view), strict=False):
        if is_compact(canvas):
            end = canvas.spans(line, (f"{label.upper()} ", LABEL), (f"{value}  ", bold(role)))
            line = line.indent(end - line.x)
        else:
            counter(canvas, room, label, value, role)
    if asked := resolver.prompt(view):
        canvas.spans(line, ("DECIDING ", LABEL), (asked.owner, VALUE), (f"  {asked.title}", plain("active")))
    elif names := due(view):
        short = (name.split()[-1] if name in view.officers and len(names) > 2 else name for name in names)
        canvas.spans(line, ("TO ACT ", LABEL), (" · ".join("the GM" if name == GM else name for name in short), VALUE))


def _draw_dice(canvas: Canvas, area: Rect, moment: Moment, progress: float) -> None:
    """The crew's roll, with the enemy's reply beside it if there is room. A reply that comes alone has the floor."""
    view, beats = moment.view, staged(moment.board.beats, progress)
    if len(beats) > 1 and beats[1][0].is_moving and not beats[0][0].is_moving:
        beats = beats[1:]
    if len(beats) > 1 and roll_width(beats[0][0]) + _REPLY_WIDTH + 2 <= area.width:
        area, reply = area.split_left(area.width - _REPLY_WIDTH - 2, gap=2)
        draw_beat(canvas, reply, view, *beats[1])
    if beats:
        draw_roll(canvas, area, view, *beats[0])
    elif view.fighting:
        canvas.paragraph(header(canvas, area, "Briefing", "friend"), " ".join(view.battle.briefing.split()))
    else:
        _draw_ship_name(canvas, header(canvas, area, view.own.sheet.design or "Ship", "friend"), view)


def _draw_ship_name(canvas: Canvas, area: Rect, view: View) -> None:
    """With her officers."""
    area = banner(canvas, area.below(1), view.ship, "friend", most_lines=1)
    posted = [officer for officer in view.officers.values() if officer.station]
    columns = area.columns(max(1, area.width // 32), gap=1)
    for place, officer in enumerate(posted[: len(columns) * area.height]):
        line = columns[place % len(columns)].row(place // len(columns))
        canvas.spans(line, (f"{officer.station} ".upper().ljust(12), LABEL), (officer.name, TEXT))
