"""The lower half of a station's screen: orders or a decision on the left, and dice or odds on the right."""

from collections.abc import Callable

from bridge import readouts, resolver
from bridge.model.offers import Offer, Prompt
from bridge.model.seats import GM, SOLO
from bridge.model.text import percent
from bridge.ui.beats import staged
from bridge.ui.board import Recommendation
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button, header
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.gauges import distribution
from bridge.ui.lcars.ink import DIM, TEXT, Role, plain
from bridge.ui.lcars.menu import Item, draw_item, draw_menu
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import orders
from bridge.ui.panels.log import draw_news
from bridge.ui.panels.rolls import draw_rolls, risk_text
from bridge.ui.panels.stations import draw_holder, draw_tabs
from bridge.ui.panels.status import draw_status
from bridge.ui.screens.briefing import onward_buttons, onward_label
from bridge.ui.screens.layout import Layout
from bridge.ui.screens.station import Station

_BRIGHT = plain("bright")


def draw_desk(
    canvas: Canvas, screen: Station, extra_hints: list[Button], draw_dice: Callable[[Canvas, Rect], None] | None = None
) -> Layout:
    """Draws the frame and all but the two upper panels. `draw_dice` takes the place of the last rolls."""
    layout, body, board = Layout.of(canvas), body_of(canvas), screen.board
    screen.draw_frame(canvas, _hints(screen, extra_hints, is_compact(canvas)), layout.divide)
    draw_status(canvas, body.row(0), board.view)
    if board.prompt:
        _draw_decision(canvas, layout.menu, screen, board.prompt)
    elif screen.variants:
        title = readouts.KINDS[screen.variants[0].order.kind].title
        draw_menu(canvas, header(canvas, layout.menu, title, "active"), screen.items, screen.cursor)
    elif screen.has_orders:
        _draw_orders(canvas, layout.menu, screen)
    else:
        _draw_lull(canvas, layout.menu, screen)
    if board.prompt and board.prompt.offer:
        _draw_odds(canvas, layout.dice, screen, board.prompt.offer)
    elif draw_dice:
        draw_dice(canvas, layout.dice)
    else:
        draw_rolls(canvas, layout.dice, board.view, staged(board.beats, screen.shell.progress))
    footnote = body.row(body.height - 1).indent(1)
    if screen.cursor is not None:
        item = screen.items[screen.cursor]
        canvas.left(footnote, item.barred or item.detail, plain("bad") if item.barred else _BRIGHT)
    elif blows := [line for line in board.told(board.fresh) if line.tone in ("good", "bad")] * (
        not screen.shell.is_moving
    ):
        draw_news(canvas, footnote, blows)
    elif board.acting and board.view.battle.kind == "tutorial":
        key = screen.shell.keymap.caption("confirm")
        canvas.left(footnote, f"{key} gives the order on top. A letter opens a roll step by step.", DIM)
    return layout


def _hints(screen: Station, extras: list[Button], is_small: bool) -> list[Button]:
    button, prompt = screen.button, screen.board.prompt
    is_master = screen.session.seat in (GM, SOLO)
    common = [button("undo", "Undo", "button_alt")] * is_master + [button("line", "Order", "button_alt")]
    if not screen.view.fighting:
        return [*onward_buttons(screen, screen.view), *common]
    if (prompt and not screen.is_deciding) or not (is_master or screen.has_orders or prompt):
        return [button("talk", "Talk"), *common]
    if prompt or screen.variants:
        back = [button("back", "Withdraw")] if screen.variants or (prompt and prompt.offer) else []
        return [
            button("confirm", "Choose", "active"),
            button("down", "Next"),
            *back,
            *[button("adjust", "Adjust")] * (bool(prompt) and screen.session.seat == GM),
            *screen.dice_buttons() * (screen.session.seat != SOLO),
            *common,
        ]
    auto = [button("auto", "Auto")] + [button("auto_round", "Round" if is_small else "Auto round")] * is_master
    return [button("confirm", "Go" if is_small else "Engage", "active"), *extras, *auto, *common]


def _draw_orders(canvas: Canvas, area: Rect, screen: Station) -> None:
    is_roomy = area.height >= 12
    advice, area = area.split_top(3, gap=area.height >= 13)
    if recommended := screen.recommendation:
        key = screen.shell.keymap.caption("confirm") if screen.cursor is None else "★"
        item = orders.offer_item(screen.board, recommended.offer)
        reason = _reason(screen, recommended)
        item = item._replace(key=key, note="", short_note="", press=Action("recommended"))
        role: Role = "active" if screen.cursor is None else "button"
        draw_item(canvas, advice.row(0), item, role, len(key), has_odds=item.chance is not None, has_bar=False)
        canvas.paragraph(advice.below(1).indent(1), reason, _BRIGHT if screen.cursor is None else DIM)
    elif not screen.npc:
        canvas.paragraph(advice.indent(1), f"Yet to act: {', '.join(readouts.waiting(screen.view))}.", DIM)
    draw_tabs(canvas, area.row(0), screen.view, screen.tabs, screen.tab, screen.session.company.aboard)
    if is_roomy and screen.npc:
        key = screen.shell.keymap.caption("delegate")
        canvas.spans(
            area.row(1).indent(1), (screen.npc.name, plain("hostile")), (f"  {key} leaves it to the computer", DIM)
        )
    elif is_roomy:
        draw_holder(canvas, area.row(1), screen.view, screen.tab, screen.session.company.aboard)
    draw_menu(canvas, area.below(1 + is_roomy), screen.items, screen.cursor)


def _reason(screen: Station, recommended: Recommendation) -> str:
    outlay = orders.outlay(recommended.offer)
    chance = recommended.determined and screen.board.chance(recommended.determined)
    better = f"{screen.shell.keymap.caption('determination')} adds Determination: {percent(chance)}" if chance else ""
    return ". ".join(filter(None, (better, outlay, recommended.reason)))


def _draw_decision(canvas: Canvas, area: Rect, screen: Station, prompt: Prompt) -> None:
    area = header(canvas, area, prompt.title, "active")
    if not screen.is_deciding or screen.is_anothers(prompt.owner):
        advice = (
            " A letter answers for them." if screen.is_deciding else " Helping uses your turn." * bool(screen.items)
        )
        waiting = f"Waiting for {orders.decider(prompt.owner)}.{advice}"
        area = canvas.paragraph(area.indent(1), waiting, DIM).indent(-1)
    if not prompt.offer:
        area = area.below(canvas.paragraph(area.indent(1).split_top(2)[0], prompt.text, _BRIGHT).y - area.y)
    draw_menu(canvas, area, screen.items, screen.cursor)


def _draw_odds(canvas: Canvas, area: Rect, screen: Station, offer: Offer) -> None:
    view, odds = screen.view, resolver.odds(screen.view, offer)
    if not odds:
        return
    area = header(canvas, area, offer.order.actor, "button", f"{'~' * offer.estimated}{percent(odds.success)} TO PASS")
    words, chart = area.split_bottom(max(3, area.height - 8))
    risk = risk_text(view, odds)
    guess = " The target's figures are a guess." * offer.estimated
    if offer.setup:
        words = canvas.paragraph(
            words, f"Scores on {readouts.rule_set(view.rules).dice.scoring(offer.setup.check)}.", _BRIGHT
        )
    words = canvas.paragraph(words, readouts.formula(view, offer), TEXT)
    canvas.paragraph(words, f"{orders.forecast_text(screen.board, offer)} {risk}{guess}", DIM)
    distribution(canvas, chart, odds.successes, readouts.needed(offer))


def _draw_lull(canvas: Canvas, area: Rect, screen: Station) -> None:
    battle = screen.view.encounter
    if screen.view.fighting and screen.session.seat != GM:
        is_ours = not screen.npc and readouts.acting(screen.view)
        text = (
            f"Yet to act: {', '.join(readouts.waiting(screen.view))}."
            if is_ours
            else "The GM is playing the other ships."
        )
        canvas.paragraph(header(canvas, area, "Standing by", "active").indent(1), text)
        return
    if screen.view.fighting:
        title, text, label = "Standing by", "It is the other side's turn.", "Let the autopilot play it"
    else:
        text = battle.ending.account if battle and battle.ending else "All stations report ready."
        title, label = "Awaiting orders", onward_label(screen.view)
    area = header(canvas, area, title, "active")
    key = screen.shell.keymap.caption("confirm")
    draw_item(canvas, area.row(1), Item(label, Action("confirm"), key), "active", len(key), has_odds=False)
    canvas.paragraph(area.below(3).indent(1), text)
