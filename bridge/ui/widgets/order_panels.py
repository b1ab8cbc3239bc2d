"""The lower half of a station's screen: orders or a decision on the left, and dice or odds on the right."""

import re
from collections.abc import Sequence

from bridge import readouts, resolver
from bridge.model.offers import Offer, Prompt
from bridge.model.roll import Roll
from bridge.model.seats import GM
from bridge.model.text import capitalised, percent
from bridge.story import LogLine
from bridge.ui import onward
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.gauges import distribution
from bridge.ui.lcars.ink import DIM, TEXT, Ink, Role, plain
from bridge.ui.lcars.menu import Item, draw_item
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of, wrap
from bridge.ui.panels import orders
from bridge.ui.panels.log import draw_news, draw_recent
from bridge.ui.panels.outcome import draw_outcomes
from bridge.ui.panels.rolls import risk_text
from bridge.ui.panels.round import draw_planned_turns
from bridge.ui.panels.stations import draw_holder, draw_tabs
from bridge.ui.state.beats import staged
from bridge.ui.state.board import Board, Recommendation
from bridge.ui.widgets.drawn import Draw
from bridge.ui.widgets.open_roll import draw_open_roll
from bridge.ui.widgets.order_menu import OrderMenu

_BRIGHT, _CHANGE = plain("bright"), plain("active")
_ROOMY, _VAST = 12, 18
# The columns of Enter's row that its caps, its gaps and its odds take.
_ROW_TRIM = 9
_HEADER_TRIM = 2
_CHART_ROWS = 3


def draw_choices(canvas: Canvas, area: Rect, menu: OrderMenu) -> Rect:
    """All that stands above the list of choices. Returns the room that is left for the list."""
    if menu.board.prompt:
        return _draw_decision(canvas, area, menu, menu.board.prompt)
    if menu.variants:
        target = menu.session.target if menu.zones and not menu.npc else None
        title = readouts.kinds(menu.view)[menu.variants[0].order.kind].title
        notes = (f"with the range to {target.name}", f"range to {target.name}") if target else ()
        note = next((each for each in notes if width_of(f"{title} {each}") <= area.width - _HEADER_TRIM), "")
        area = header(canvas, area, title, "active", note)
        if not any(item.aside for item in menu.items):
            preview, area = area.split_top(3 if area.height >= min(_ROOMY, len(menu.items) + 4) else 2)
            _draw_sentences(canvas, preview.indent(1), menu.preview.lines, _CHANGE)
        return area
    if menu.has_orders:
        return _draw_orders(canvas, area, menu)
    _draw_standing_by(canvas, area, menu)
    return area.below(area.height)


def draw_dice(canvas: Canvas, area: Rect, menu: OrderMenu, progress: float, instead: Draw | None) -> None:
    board = menu.board
    coach = board.view.battle.coach if board.view.fighting else ""
    if coach and area.height >= _ROOMY:
        area = canvas.paragraph(header(canvas, area, "Instructor", "active"), coach, _BRIGHT)
    elif coach and not instead:
        area = canvas.paragraph(area, coach, _CHANGE)
    if board.prompt and board.prompt.offer:
        _draw_odds(canvas, area, menu, board.prompt.offer)
    elif defence := _defence(board):
        draw_open_roll(canvas, area, board, defence, progress)
    elif instead:
        instead(canvas, area)
    else:
        area = draw_outcomes(canvas, area, board.view, staged(board.beats, progress))
        if progress == 1:
            draw_recent(canvas, area, [line for line in board.lines if line != board.remark])


def _defence(board: Board) -> Roll | None:
    """The roll to oppose another ship's order, while its dice are being chosen."""
    roll = board.view.pending
    return roll if board.prompt and roll and roll.rival and roll.step == "dice" else None


def draw_every_station(canvas: Canvas, area: Rect, menu: OrderMenu) -> None:
    """What each station that has yet to act could do, as far as there is room. Between orders, it is the round."""
    if not menu.has_orders or menu.npc:
        draw_planned_turns(canvas, area, menu.board.turns)
        return
    waiting, columns = readouts.waiting(menu.view).values(), list(area.columns(2, gap=2))
    for station in (each for each in menu.tabs if each in waiting):
        items = orders.order_items(menu.board, menu.keymap, menu.groups(station), station)
        items = [item._replace(note="", short_note="") for item in items if not item.barred]
        if len(columns) > 1 and columns[0].height <= len(items):
            del columns[0]
        if items and columns[0].height > len(items):
            canvas.on_click(columns[0].row(0), action("station", station))
            room = header(canvas, columns[0], station, "frame")
            for row, item in enumerate(items):
                draw_item(canvas, room.row(row), item, "button", 1, has_odds=True)
            columns[0] = room.below(len(items) + 1)


def draw_footnote(canvas: Canvas, area: Rect, menu: OrderMenu, *, is_moving: bool) -> None:
    board, area = menu.board, area.indent(1)
    if menu.cursor is not None:
        item = menu.items[menu.cursor]
        if item.barred:
            canvas.paragraph(area, item.barred, plain("bad"))
        else:
            # A price, or a choice's name, is never all that is said.
            least = 2 if item.note or board.prompt else 1
            _draw_sentences(canvas, area, _sentences(item.detail), _BRIGHT, least)
    elif not is_moving and (news := _news(board, area.width)):
        draw_news(canvas, area, news)
    elif menu.has_orders and menu.recommendation and menu.preview.lines:
        canvas.paragraph(area, menu.recommendation.reason, DIM)
    elif board.acting and board.view.battle.kind == "tutorial":
        key = menu.keymap.caption("confirm")
        canvas.paragraph(area, f"{key} gives the order on top. A letter opens a roll step by step.", DIM)


def _news(board: Board, width: int) -> list[LogLine]:
    """A blow that is too long for the row keeps its first sentence, since the log has all of it."""
    blows = [
        line if width_of(line.text) <= width else LogLine(_sentences(line.text)[0], line.tone)
        for line in board.told(board.fresh)
        if line.tone in ("good", "bad")
    ]
    return [*blows, board.remark] if board.remark else blows


def _draw_orders(canvas: Canvas, area: Rect, menu: OrderMenu) -> Rect:
    is_roomy = area.height >= _ROOMY
    advice, area = area.split_top(5 if area.height >= _VAST else 4 if area.height > _ROOMY else 3)
    if recommended := menu.recommendation:
        key = menu.keymap.caption("confirm") if menu.cursor is None else "★"
        item = orders.offer_item(menu.board, recommended.offer)
        item = item._replace(key=key, note="", short_note="", press=Action("recommended"))
        room = advice.below(1).indent(1)
        about = _about(menu, recommended, room)
        if min(map(width_of, filter(None, (item.label, item.short_label)))) > advice.width - len(key) - _ROW_TRIM:
            # The row keeps the order's name, and all of it is said below.
            about.insert(0, f"{item.label}.")
            item = item._replace(label=readouts.kinds(menu.view)[recommended.offer.order.kind].title)
        role: Role = "active" if menu.cursor is None else "button"
        draw_item(canvas, advice.row(0), item, role, len(key), has_odds=item.chance is not None, has_bar=False)
        if menu.cursor is None or not menu.preview.lines:
            _draw_sentences(canvas, room, about, _BRIGHT if menu.cursor is None else DIM)
        else:
            first, *rest = menu.preview.lines
            named = f"{menu.items[menu.cursor].label}: {first}"
            first = named if len(wrap(named, room.width)) <= room.height else first
            _draw_sentences(canvas, room, [first, *rest], _CHANGE)
    elif not menu.npc:
        canvas.paragraph(advice.indent(1), f"Yet to act: {', '.join(readouts.waiting(menu.view))}.", DIM)
    draw_tabs(canvas, area.row(0), menu.view, menu.tabs, menu.tab, menu.session.company.aboard)
    if is_roomy and menu.npc:
        key = menu.keymap.caption("delegate")
        canvas.spans(
            area.row(1).indent(1), (menu.npc.name, plain("hostile")), (f"  {key} leaves it to the computer", DIM)
        )
    elif is_roomy:
        draw_holder(canvas, area.row(1), menu.view, menu.tab, menu.session.company.aboard)
    return area.below(1 + is_roomy)


def _about(menu: OrderMenu, recommended: Recommendation, room: Rect) -> list[str]:
    """The rest of the recommended order and its cost, what it would change, and why it is advised."""
    outlay = orders.outlay(menu.view, recommended.offer)
    if len(wrap(f"{outlay}.", room.width)) > room.height:
        outlay = orders.outlay(menu.view, recommended.offer, is_short=True)
    chance = recommended.determined and menu.board.chance(recommended.determined)
    better = f"{menu.keymap.caption('determination')} adds Determination: {percent(chance)}." if chance else ""
    preview = menu.board.preview(recommended.offer)
    # A likely win is its own reason, and the preview has given its chance.
    reason = _sentences(recommended.reason) if preview.finish < 0.5 else []
    return [outlay and f"{outlay}.", better, *preview.lines, *reason]


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", text)


def _draw_sentences(canvas: Canvas, area: Rect, sentences: Sequence[str], ink: Ink, least: int = 1) -> Rect:
    """After the `least`, one that would be cut short is left out. Returns the area left below them."""
    kept: list[str] = []
    for sentence in filter(None, sentences):
        if len(kept) < least or len(wrap(" ".join([*kept, sentence]), area.width)) <= area.height:
            kept.append(sentence)
    return canvas.paragraph(area, " ".join(kept), ink)


def _draw_decision(canvas: Canvas, area: Rect, menu: OrderMenu, prompt: Prompt) -> Rect:
    title, rest, room = prompt.title, "", area.width - _HEADER_TRIM
    # What the header has no room for goes below it: first the system aimed at, and then the target.
    for joint in (", ", " at "):
        if width_of(title) > room and joint in title:
            title = title.partition(joint)[0]
            rest = capitalised(prompt.title.removeprefix(title).lstrip(", ")) + "."
    area = canvas.paragraph(header(canvas, area, title, "active").indent(1), rest, _BRIGHT).indent(-1)
    if not menu.is_deciding or menu.is_anothers(prompt.owner):
        advice = (
            " A letter answers for them." if menu.is_deciding else (" Helping uses your turn." if menu.items else "")
        )
        waiting = f"Waiting for {orders.decider(prompt.owner)}.{advice}"
        area = canvas.paragraph(area.indent(1), waiting, DIM).indent(-1)
    if not prompt.offer:
        defence = _defence(menu.board)
        text = f"Beat {defence.rival.ship}'s roll, and its order fails." if defence and defence.rival else prompt.text
        area = area.below(canvas.paragraph(area.indent(1).split_top(3)[0], text, _BRIGHT).y - area.y)
    return area


def _draw_odds(canvas: Canvas, area: Rect, menu: OrderMenu, offer: Offer) -> None:
    view, odds = menu.view, resolver.odds(menu.view, offer)
    if not odds:
        return
    area = header(
        canvas, area, offer.order.actor, "button", f"{'~' if offer.estimated else ''}{percent(odds.success)} TO PASS"
    )
    words, chart = area.split_bottom(max(_CHART_ROWS, area.height - 10) if area.height > 2 * _CHART_ROWS else 0)
    risk = risk_text(view, odds)
    guess = "The target's figures are a guess." if offer.estimated else ""
    words = _draw_sentences(canvas, words, [*dict.fromkeys((menu.preview.threat, *menu.preview.lines))], _CHANGE, 0)
    words = _draw_sentences(canvas, words, [orders.forecast_text(menu.board, offer), risk, guess], TEXT, least=0)
    if offer.setup:
        scoring = f"Scores on {readouts.rule_set(view.rules).dice.scoring(offer.setup.check)}."
        _draw_sentences(canvas, words, [scoring, readouts.formula(view, offer)], DIM, least=0)
    if chart.height:
        distribution(canvas, chart, odds.successes, readouts.needed(offer.setup))


def _draw_standing_by(canvas: Canvas, area: Rect, menu: OrderMenu) -> None:
    battle = menu.view.encounter
    is_out = readouts.awaits_ending(menu.view)
    if menu.view.fighting and menu.session.seat != GM:
        is_ours = not menu.npc and readouts.acting(menu.view)
        if is_ours:
            text = f"Yet to act: {', '.join(readouts.waiting(menu.view))}."
        elif is_out:
            text = "The ship is out of the fight. The GM says how it ends."
        else:
            text = "The GM is playing the other ships."
        canvas.paragraph(header(canvas, area, "Standing by", "active").indent(1), text)
        return
    if is_out:
        title, text, label = "Standing by", "The ship is out of the fight.", "Say how it ends"
    elif menu.view.fighting:
        title, text, label = "Standing by", "It is the other side's turn.", "Let the autopilot play it"
    else:
        text = battle.ending.account if battle and battle.ending else "All stations report ready."
        title, label = "Awaiting orders", onward.label(menu.view)
    area = header(canvas, area, title, "active")
    key = menu.keymap.caption("confirm")
    draw_item(canvas, area.row(1), Item(label, Action("confirm"), key), "active", len(key), has_odds=False)
    _draw_sentences(canvas, area.below(3).indent(1), _sentences(text), TEXT)
