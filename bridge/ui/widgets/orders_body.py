"""The body of a screen from which orders are given: its own panels above, and the menu and the dice below."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual import events, getters
from textual.app import ComposeResult
from textual.widget import Widget

from bridge import readouts
from bridge.model.commands import Answer, Auto, Delegate
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.seats import GM, SOLO
from bridge.ui import onward, play, routes
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import orders
from bridge.ui.panels.outcome import summary, sums
from bridge.ui.panels.round import round_in_words
from bridge.ui.panels.stations import holder_of
from bridge.ui.panels.status import draw_status
from bridge.ui.tools import dice_buttons
from bridge.ui.widgets import order_panels
from bridge.ui.widgets.choices import Choices
from bridge.ui.widgets.directives import DirectiveLine
from bridge.ui.widgets.drawn import Draw, Drawn
from bridge.ui.widgets.frame import Group
from bridge.ui.widgets.order_menu import OrderMenu

# The answers that are meant to close a decision.
_CLOSING = ("done", "keep", "none")


class _Footnote(Drawn):
    """One that is too long for its row starts in a row `above`, which the menu and the dice give up meanwhile."""

    def __init__(self, menu: OrderMenu) -> None:
        super().__init__(self._draw_last_row, depends=self._sources, id="footnote")
        self._menu = menu
        self.above = Drawn(self._draw_first_row, depends=self._sources, id="long-footnote")

    def _sources(self) -> object:
        return self._menu.state, self.app.motion.is_moving

    def _rows(self, width: int) -> Canvas:
        rows = Canvas(width, 2)
        order_panels.draw_footnote(rows, rows.area, self._menu, is_moving=self.app.motion.is_moving)
        return rows

    def _draw_first_row(self, canvas: Canvas, line: Rect) -> None:
        canvas.blit(0, 0, self._rows(line.width))

    def _draw_last_row(self, canvas: Canvas, line: Rect) -> None:
        rows = self._rows(line.width)
        is_long = bool("".join(rows.chars[1]).strip())
        canvas.blit(0, -is_long, rows)
        if is_long != self.above.display:
            self.above.display = is_long


class OrdersBody(Group):
    """`draw_dice` takes the place of the last rolls, and `beside` stands between them and the menu."""

    app = getters.app(ConsoleApp)
    BINDINGS = bind(
        *("confirm", "back", "down", "right", "determination"),
        *("auto", "auto_round", "delegate", "retry", "encounter", "sums"),
        up="down(-1)",
        left="right(-1)",
    )

    def __init__(
        self, menu: OrderMenu, *upper: Widget, draw_dice: Draw | None = None, beside: Sequence[Widget] = ()
    ) -> None:
        super().__init__()
        self.menu, self._upper, self._draw_dice, self._beside = menu, upper, draw_dice, beside
        self._closed_keys: set[str] = set()
        """Those of a decision that closed by itself, which a hand may still be on its way to."""

    def compose(self) -> ComposeResult:
        menu, app = self.menu, self.app
        self._upper[0].add_class("above-divide")
        yield Drawn(
            lambda canvas, line: draw_status(canvas, line, menu.view),
            depends=lambda: menu.board.contents,
            is_shared=True,
            id="status",
        )
        yield DirectiveLine()
        yield Group(*self._upper, id="upper")
        footnote = _Footnote(menu)
        yield Group(
            footnote.above,
            Choices(menu),
            *self._beside,
            Drawn(
                lambda canvas, area: order_panels.draw_dice(canvas, area, menu, app.motion.progress, self._draw_dice),
                depends=object if self._draw_dice else lambda: (menu.board.contents, app.motion.progress),
                is_shared=not self._draw_dice,
                id="dice",
            ),
            id="lower",
        )
        yield footnote

    def on_mount(self) -> None:
        self.watch(self.app, "board", self._hear, init=False)

    def _hear(self) -> None:
        if self.app.is_own_board:
            self.menu.reset()
        else:
            self.menu.catch_up()

    def hints(self, extras: list[Button]) -> list[Button]:
        app, menu = self.app, self.menu
        button, prompt, seat = app.button, menu.board.prompt, menu.session.seat
        is_master = seat in (GM, SOLO)
        common = [button("line", "Order", "button_alt")]
        if is_master:
            common.insert(0, button("undo", "Undo", "button_alt"))
        if not menu.view.fighting:
            return [*onward.buttons(app, menu.view), *common]
        if (prompt and not menu.is_deciding) or not (is_master or menu.has_orders or prompt):
            return [button("talk", "Talk"), *common]
        if prompt or menu.variants:
            hints = [button("confirm", "Choose", "active"), button("down", "Next")]
            if menu.variants or (prompt and prompt.offer):
                hints.append(button("back", "Withdraw"))
            if prompt and prompt.step == "spend" and any(choice.key == "done" for choice in prompt.choices):
                # On a small screen, its row can be below the fold.
                hints.append(Button(app.keymap.caption("decide.done"), "Go on", action("answer", "done")))
            if prompt and seat == GM:
                hints.append(button("adjust", "Adjust"))
            if seat != SOLO:
                hints += dice_buttons(app)
            return hints + common
        hints = [button("confirm", "Go" if app.is_compact else "Engage", "active"), *extras, button("auto", "Auto")]
        if is_master:
            hints.append(button("auto_round", "Round" if app.is_compact else "Auto round"))
        return [*hints, *common, button("sums", "Sums")]

    def on_key(self, event: events.Key) -> None:
        """The keys that follow from the rule set: a decision's choices first, and then the orders."""
        key = event.character if event.character and event.is_printable else event.key.upper()
        closed, self._closed_keys = self._closed_keys, set()
        items = self.menu.items if self.menu.board.prompt or self.menu.variants else []
        if item := next((item for item in items if item.key == key), None):
            event.stop()
            self.app.attempt(lambda: self._perform(item.press))
        elif key in closed:
            event.stop()
            self.app.refuse(f"That decision has already closed. Press {key} again for what it does here.")
        elif self.menu.view.fighting and (name := self._order_named(event)):
            event.stop()
            if self.menu.variants:
                # The keys that roll and withdraw a step later would otherwise rally, or pass the turn.
                self.app.refuse(f"Choose from this list, or leave it with {self.app.keymap.caption('back')}.")
            else:
                self.app.attempt(lambda: self.action_order(name))

    def _order_named(self, event: events.Key) -> str:
        names = self.app.keymap.actions(event.character if event.character and event.is_printable else event.key)
        return next((name.removeprefix("order.") for name in names if name.startswith("order.")), "")

    def on_mouse_scroll_up(self) -> None:
        self.app.attempt(lambda: self.menu.step(-1))

    def on_mouse_scroll_down(self) -> None:
        self.app.attempt(lambda: self.menu.step(1))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Between fights, the orders' keys are free for the ways on."""
        return action != "order" or self.menu.view.fighting

    async def _perform(self, action: Action) -> None:
        await self.app.run_action(("", action.name, action.args), self)

    def action_down(self, step: int = 1) -> None:
        self.menu.steer(0, step)

    def action_right(self, step: int = 1) -> None:
        self.menu.steer(step, 0)

    async def action_sums(self) -> None:
        board = self.menu.board
        passages = [("This round", ""), *round_in_words(board.turns)] if board.turns else []
        for beat in board.beats:
            passages += [(summary(board.view, beat), ""), *sums(board.view, beat)]
        if not passages:
            raise Refusal("Nothing has been rolled yet.")
        await self.app.push_screen(routes.load("dialogs.reader:Reader")("The round and the sums", passages))

    def action_station(self, tab: str) -> None:
        self.menu.turn_to(tab)

    async def action_retry(self) -> None:
        self._require_single()
        await onward.try_again(self.app)

    async def action_encounter(self) -> None:
        self._require_single()
        await onward.choose_another(self.app)

    def _require_single(self) -> None:
        if self.menu.view.fighting or not onward.is_single(self.menu.view):
            raise Refusal(self.menu.why_no_order())

    async def action_back(self) -> None:
        prompt = self.menu.board.prompt
        if prompt and self.menu.is_deciding and any(choice.key == "withdraw" for choice in prompt.choices):
            await play.send(self.app, Answer("withdraw"))
        else:
            self.menu.reset()

    async def action_confirm(self) -> None:
        menu = self.menu
        if not menu.view.fighting:
            await onward.go_on(self.app)
        elif menu.session.seat == GM and readouts.awaits_ending(menu.view) and not menu.view.pending:
            await self.app.push_screen(routes.load("dialogs.ships:ending")(self.app))
        elif menu.cursor is None:
            await self.action_recommended()
        elif menu.board.prompt:
            await self.action_answer(str(menu.items[menu.cursor].press.args[0]))
        else:
            await self._perform(menu.items[menu.cursor].press)

    async def action_recommended(self) -> None:
        menu = self.menu
        if menu.view.pending:
            raise Refusal(menu.why_no_order())
        if menu.recommendation:
            await play.send(self.app, menu.recommendation.offer.order)
        elif menu.has_orders and any(map(menu.is_anothers, menu.board.due)):
            raise Refusal("The players have yet to act. To act for one, pick the order.")
        elif menu.officer:
            raise Refusal(f"{menu.officer} has no turn to take now: wait for the others.")
        else:
            await play.send(self.app, Auto())

    async def action_determination(self) -> None:
        """Opens the recommended order with its Determination, which is spent only if it is then rolled."""
        advice = self.menu.recommendation
        if not (advice and advice.determined):
            raise Refusal("Determination goes into a roll: open an order by its letter first.")
        await self.action_give(advice.determined)

    async def action_order(self, name: str) -> None:
        named = [group for group in self.menu.groups() if orders.hotkey_name(self.menu.board, group) == name]
        if not named:
            raise Refusal(self.menu.why_no_order())
        await self.action_group(min(named, key=lambda group: bool(group[0].barred)))

    async def action_group(self, group: orders.Group) -> None:
        if len(group) == 1 and not group[0].order.zone:
            await self.action_give(group[0])
        elif group[0].barred:
            raise Refusal(group[0].barred)
        elif group[0].order.kind == "route":
            wanted = self.menu.recommendation and self.menu.recommendation.offer.order
            advised = wanted if wanted and wanted.kind == "route" else None
            await self.app.push_screen(routes.load("dialogs.routing:RoutingDialog")(group[0], advised))
        else:
            self.menu.open(group)

    async def action_give(self, offer: Offer) -> None:
        if offer.barred:
            raise Refusal(offer.barred)
        await play.send(self.app, replace(offer.order, stepwise=True))

    def action_consider(self, key: str) -> None:
        self.menu.selected = [item.press.args[0] for item in self.menu.items].index(key)

    async def action_answer(self, key: str) -> None:
        prompt, keys = self.menu.board.prompt, {item.key for item in self.menu.items}
        await play.send(self.app, Answer(key))
        if key not in _CLOSING:
            was_spending = prompt is not None and prompt.step == "spend" and key != "best"
            self._closed_keys = {self.app.keymap.caption("decide.done"), *(keys if was_spending else ())}

    async def action_auto(self) -> None:
        menu = self.menu
        if menu.officer:
            await play.send(self.app, Auto("turn", menu.officer))
            return
        holder = holder_of(menu.view, menu.tab)
        is_due = menu.has_orders and not menu.npc and holder in readouts.waiting(menu.view)
        await play.send(self.app, Auto("turn", holder if is_due and not menu.view.battle.extra else ""))

    async def action_auto_round(self) -> None:
        await play.send(self.app, Auto("round"))

    async def action_delegate(self) -> None:
        menu = self.menu
        if menu.npc and menu.session.seat == GM:
            await play.send(self.app, Delegate((menu.npc.name,)))
        elif menu.handed_over:
            await play.send(self.app, Delegate(tuple(menu.handed_over), on=not menu.is_delegated))
        else:
            raise Refusal("There is no officer here to hand to the autopilot.")
