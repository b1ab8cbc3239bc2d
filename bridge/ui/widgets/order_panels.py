"""The lower half of a station's screen: orders or a decision on the left, and dice or odds on the right."""

from bridge import readouts, resolver
from bridge.model.offers import Offer, Prompt
from bridge.model.seats import GM
from bridge.model.text import percent
from bridge.ui import onward
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.gauges import distribution
from bridge.ui.lcars.ink import DIM, TEXT, Role, plain
from bridge.ui.lcars.menu import Item, draw_item, draw_menu
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import orders
from bridge.ui.panels.log import draw_news, draw_recent
from bridge.ui.panels.outcome import draw_outcomes
from bridge.ui.panels.rolls import risk_text
from bridge.ui.panels.stations import draw_holder, draw_tabs
from bridge.ui.state.beats import staged
from bridge.ui.state.board import Recommendation
from bridge.ui.widgets.drawn import Draw
from bridge.ui.widgets.order_menu import OrderMenu

_BRIGHT = plain("bright")
_ROOMY = 12


def draw_choices(canvas: Canvas, area: Rect, menu: OrderMenu) -> None:
    if menu.board.prompt:
        _draw_decision(canvas, area, menu, menu.board.prompt)
    elif menu.variants:
        title = readouts.kinds(menu.view)[menu.variants[0].order.kind].title
        draw_menu(canvas, header(canvas, area, title, "active"), menu.items, menu.cursor)
    elif menu.has_orders:
        _draw_orders(canvas, area, menu)
    else:
        _draw_lull(canvas, area, menu)


def draw_dice(canvas: Canvas, area: Rect, menu: OrderMenu, progress: float, instead: Draw | None) -> None:
    board = menu.board
    if board.view.fighting and board.view.battle.coach and area.height >= _ROOMY:
        area = canvas.paragraph(header(canvas, area, "Instructor", "active"), board.view.battle.coach, _BRIGHT)
    if board.prompt and board.prompt.offer:
        _draw_odds(canvas, area, menu, board.prompt.offer)
    elif instead:
        instead(canvas, area)
    else:
        area = draw_outcomes(canvas, area, board.view, staged(board.beats, progress))
        if progress == 1:
            draw_recent(canvas, area, board.lines)


def draw_footnote(canvas: Canvas, line: Rect, menu: OrderMenu, *, is_moving: bool) -> None:
    board, line = menu.board, line.indent(1)
    if menu.cursor is not None:
        item = menu.items[menu.cursor]
        canvas.left(line, item.barred or item.detail, plain("bad") if item.barred else _BRIGHT)
    elif not is_moving and (blows := [each for each in board.told(board.fresh) if each.tone in ("good", "bad")]):
        draw_news(canvas, line, blows)
    elif board.acting and board.view.battle.kind == "tutorial":
        key = menu.keymap.caption("confirm")
        canvas.left(line, f"{key} gives the order on top. A letter opens a roll step by step.", DIM)


def _draw_orders(canvas: Canvas, area: Rect, menu: OrderMenu) -> None:
    is_roomy = area.height >= _ROOMY
    advice, area = area.split_top(3, gap=area.height >= 13)
    if recommended := menu.recommendation:
        key = menu.keymap.caption("confirm") if menu.cursor is None else "★"
        item = orders.offer_item(menu.board, recommended.offer)
        reason = _reason(menu, recommended)
        item = item._replace(key=key, note="", short_note="", press=Action("recommended"))
        role: Role = "active" if menu.cursor is None else "button"
        draw_item(canvas, advice.row(0), item, role, len(key), has_odds=item.chance is not None, has_bar=False)
        canvas.paragraph(advice.below(1).indent(1), reason, _BRIGHT if menu.cursor is None else DIM)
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
    draw_menu(canvas, area.below(1 + is_roomy), menu.items, menu.cursor)


def _reason(menu: OrderMenu, recommended: Recommendation) -> str:
    outlay = orders.outlay(menu.view, recommended.offer)
    chance = recommended.determined and menu.board.chance(recommended.determined)
    better = f"{menu.keymap.caption('determination')} adds Determination: {percent(chance)}" if chance else ""
    return ". ".join(filter(None, (better, outlay, recommended.reason)))


def _draw_decision(canvas: Canvas, area: Rect, menu: OrderMenu, prompt: Prompt) -> None:
    area = header(canvas, area, prompt.title, "active")
    if not menu.is_deciding or menu.is_anothers(prompt.owner):
        advice = (
            " A letter answers for them." if menu.is_deciding else (" Helping uses your turn." if menu.items else "")
        )
        waiting = f"Waiting for {orders.decider(prompt.owner)}.{advice}"
        area = canvas.paragraph(area.indent(1), waiting, DIM).indent(-1)
    if not prompt.offer:
        area = area.below(canvas.paragraph(area.indent(1).split_top(2)[0], prompt.text, _BRIGHT).y - area.y)
    draw_menu(canvas, area, menu.items, menu.cursor)


def _draw_odds(canvas: Canvas, area: Rect, menu: OrderMenu, offer: Offer) -> None:
    view, odds = menu.view, resolver.odds(menu.view, offer)
    if not odds:
        return
    area = header(canvas, area, offer.order.actor, "button", f"{'~' * offer.estimated}{percent(odds.success)} TO PASS")
    words, chart = area.split_bottom(max(3, area.height - 8))
    risk = risk_text(view, odds)
    guess = " The target's figures are a guess." if offer.estimated else ""
    if offer.setup:
        words = canvas.paragraph(
            words, f"Scores on {readouts.rule_set(view.rules).dice.scoring(offer.setup.check)}.", _BRIGHT
        )
    words = canvas.paragraph(words, readouts.formula(view, offer), TEXT)
    canvas.paragraph(words, f"{orders.forecast_text(menu.board, offer)} {risk}{guess}", DIM)
    distribution(canvas, chart, odds.successes, readouts.needed(offer.setup))


def _draw_lull(canvas: Canvas, area: Rect, menu: OrderMenu) -> None:
    battle = menu.view.encounter
    if menu.view.fighting and menu.session.seat != GM:
        is_ours = not menu.npc and readouts.acting(menu.view)
        text = (
            f"Yet to act: {', '.join(readouts.waiting(menu.view))}."
            if is_ours
            else "The GM is playing the other ships."
        )
        canvas.paragraph(header(canvas, area, "Standing by", "active").indent(1), text)
        return
    if menu.view.fighting:
        title, text, label = "Standing by", "It is the other side's turn.", "Let the autopilot play it"
    else:
        text = battle.ending.account if battle and battle.ending else "All stations report ready."
        title, label = "Awaiting orders", onward.label(menu.view)
    area = header(canvas, area, title, "active")
    key = menu.keymap.caption("confirm")
    draw_item(canvas, area.row(1), Item(label, Action("confirm"), key), "active", len(key), has_odds=False)
    canvas.paragraph(area.below(3).indent(1), text)
