"""A screen from which orders are given. Its menu lists a station's orders, the ways to give one, or a decision."""

from abc import abstractmethod

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Answer, Auto, Delegate
from bridge.model.errors import Refusal
from bridge.model.offers import Offer, Prompt
from bridge.model.seats import GM, VIEWER
from bridge.model.vessel import Vessel
from bridge.model.zones import distance
from bridge.readouts import table
from bridge.ui.board import Recommendation
from bridge.ui.lcars.canvas import Action
from bridge.ui.lcars.menu import Item, stepped
from bridge.ui.panels import orders
from bridge.ui.panels.choices import choice_items
from bridge.ui.panels.stations import holder_of
from bridge.ui.screens.briefing import is_single
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.routing import Routing
from bridge.ui.session import Session
from bridge.ui.shell import Shell


class Station(Deck):
    is_station = True

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self.variants: orders.Group = ()
        self.selected: int | None = None
        """None is the recommended order, or a decision's default."""
        self._tab = ""
        self._seen = self.view
        self._menu: tuple[object, list[Item]] = None, []

    @property
    @abstractmethod
    def tabs(self) -> list[str]:
        """The stations whose orders this screen lists."""

    @property
    @abstractmethod
    def delegates(self) -> list[str]:
        """The officers whom the `delegate` key hands to the autopilot."""

    @property
    def recommendation(self) -> Recommendation | None:
        """An officer's seat is advised only on its own turn, and the GM on the other ships' too."""
        if self.npc:
            return self.board.npc_recommendation if self.session.seat == GM else None
        due = [name for name in self.board.due if name in self.view.officers]
        if any(map(self.is_anothers, due)):
            return next((self.board.recommendation(name) for name in due if not self.is_anothers(name)), None)
        return self.board.recommendation(self.officer)

    def is_anothers(self, name: str) -> bool:
        """Whether this seat could act for someone whose own player is connected. Enter alone never does."""
        officer, aboard = self.view.officers.get(name), self.session.company.aboard
        is_played = officer is not None and (name in aboard or officer.lent_to in aboard)
        return is_played and self.session.seat not in self.view.officers

    @property
    def npc(self) -> Vessel | None:
        """The other ship whose turn it is, if it is one's."""
        vessel = self.board.acting
        return vessel if vessel and vessel.name != self.view.ship else None

    @property
    def has_orders(self) -> bool:
        seat = self.session.seat
        return seat != VIEWER and (seat == GM or not self.npc) and bool(self.board.acting)

    @property
    def is_deciding(self) -> bool:
        """Whether the decision that waits is this seat's to make."""
        pending = self.view.pending
        return pending is not None and table.controls(self.view, self.session.seat, pending.owner)

    @property
    def officer(self) -> str:
        """At an officer's seat, who gives its orders: that officer or, once they have acted, one who is lent to it."""
        view, seat = self.view, self.session.seat
        if seat not in view.officers:
            return ""
        ready = [name for name in self.board.due if name in view.officers and table.controls(view, seat, name)]
        return seat if seat in ready or not ready else ready[0]

    @property
    def tab(self) -> str:
        """The station on show: the one that the player turned to, or else that of the recommended order."""
        offer = self.recommendation and self.recommendation.offer
        own = self.officer and self.view.officers[self.officer].station
        wanted = (self._tab, own, offer and (offer.station or readouts.waiting(self.view).get(offer.order.actor)))
        return next((tab for want in wanted for tab in self.tabs if tab == want), self.tabs[0])

    @property
    def items(self) -> list[Item]:
        board, keymap, target = self.board, self.shell.keymap, self.session.target
        inputs = board, self.tab, target and target.name, id(self.variants)
        if self._menu[0] != inputs:
            if board.prompt:
                items = self._choices(board.prompt)
            elif orders.is_by_party(self.variants):
                items = orders.party_items(board, keymap, self.variants)
            elif self.variants:
                items = orders.variant_items(board, keymap, self.variants)
            else:
                items = orders.order_items(board, keymap, self.groups(self.tab), self.tab)
            self._menu = inputs, items
        return self._menu[1]

    def _choices(self, prompt: Prompt) -> list[Item]:
        """Help is for its giver to offer: it is all that other players can choose, and the roller's seat cannot."""
        helps = {
            each.key: each.key.removeprefix("assist:") for each in prompt.choices if each.key.startswith("assist:")
        }
        if not self.is_deciding:
            own = [(each, helps[each.key]) for each in prompt.choices if helps.get(each.key) in self.own]
            offers = tuple(replace(each, label=f"Offer help: {name}") for each, name in own)
            return choice_items(self.shell.keymap, replace(prompt, choices=offers), self.own)
        theirs = {key for key, name in helps.items() if name not in self.own and not self.view.officers[name].autopilot}
        choices = tuple(
            replace(each, barred="Their own player can offer it.") if each.key in theirs else each
            for each in prompt.choices
            if each.key != "at-cost" or self.session.seat == GM
        )
        asked = replace(prompt, choices=choices)
        return choice_items(self.shell.keymap, asked, list(self.view.officers), self.board.suggestion)

    @property
    def cursor(self) -> int | None:
        """The menu item that Enter takes, if it takes one."""
        prompt = self.board.prompt
        if self.selected is None and prompt and self.is_deciding and not self.is_anothers(prompt.owner):
            return [item.press.args[0] for item in self.items].index(prompt.default)
        return None if self.selected is None or not self.items else min(self.selected, len(self.items) - 1)

    @property
    def is_delegated(self) -> bool:
        return bool(self._handed_over) and all(self.view.officers[name].autopilot for name in self._handed_over)

    @property
    def _handed_over(self) -> list[str]:
        return [self.session.seat] if self.officer else self.delegates

    def offers(self, tab: str = "") -> list[Offer]:
        """With a tab, only its own."""
        kinds = tuple(key for key, kind in readouts.KINDS.items() if (kind.station or orders.OTHER) == tab)
        return self.board.offers_for(self.officer, kinds) if self.has_orders else []

    def groups(self, tab: str = "") -> list[orders.Group]:
        target = None if self.npc else self.session.target
        return orders.groups(self.offers(tab), target.name if target else "")

    async def show_result(self) -> None:
        self._reset()
        await super().show_result()

    async def catch_up(self) -> None:
        """After another seat's order the old offers are stale, but the station on show stays."""
        seen, self._seen = self._seen, self.view
        if seen != self.view and (self.variants or seen.pending != self.view.pending):
            self.variants, self.selected = (), None

    def _reset(self) -> None:
        self.variants, self.selected, self._tab = (), None, ""

    def action_for(self, key: str) -> Action | None:
        """While there are choices, their letters outrank the orders' own keys."""
        items = self.items if self.board.prompt or self.variants else []
        if press := next((item.press for item in items if item.key == key), None):
            return press
        bound = self.shell.keymap.actions(key)
        # These keys are orders' too, and those come first in a fight.
        if self.view.fighting and (order := next((name for name in bound if name.startswith("order.")), "")):
            return Action("order", (order.removeprefix("order."),))
        return super().action_for(key)

    def do_up(self) -> None:
        self._step(-1)

    def do_down(self) -> None:
        self._step(1)

    def do_left(self) -> None:
        self._turn(-1)

    def do_right(self) -> None:
        self._turn(1)

    async def do_retry(self) -> None:
        self._require_single()
        await self.do_again()

    def do_encounter(self) -> None:
        self._require_single()
        self.do_another()

    def _require_single(self) -> None:
        if self.view.fighting or not is_single(self.view):
            raise Refusal(self._why_no_order())

    def do_station(self, tab: str) -> None:
        if not self.board.prompt:
            self.variants, self.selected, self._tab = (), 0, tab

    async def do_back(self) -> None:
        prompt = self.board.prompt
        if prompt and self.is_deciding and any(choice.key == "withdraw" for choice in prompt.choices):
            await self.send(Answer("withdraw"))
        else:
            self._reset()

    async def do_confirm(self) -> None:
        if not self.view.fighting:
            await self.do_onward()
        elif self.cursor is not None and self.board.prompt:
            await self.do_answer(str(self.items[self.cursor].press.args[0]))
        elif self.cursor is not None:
            await self.perform(self.items[self.cursor].press)
        else:
            await self.do_recommended()

    async def do_recommended(self) -> None:
        if self.view.pending:
            raise Refusal(self._why_no_order())
        if not self.recommendation:
            if self.has_orders and any(map(self.is_anothers, self.board.due)):
                raise Refusal("The players have yet to act. To act for one, pick the order.")
            if self.officer:
                raise Refusal(f"{self.officer} has no turn to take now: wait for the others.")
            await self.send(Auto())
        else:
            await self.send(self.recommendation.offer.order)

    async def do_determination(self) -> None:
        """Opens the recommended order with its Determination, which is spent only if it is then rolled."""
        if not (self.recommendation and self.recommendation.determined):
            raise Refusal("Determination goes into a roll: open an order by its letter first.")
        await self.do_give(self.recommendation.determined)

    async def do_order(self, name: str) -> None:
        named = [group for group in self.groups() if orders.hotkey_name(self.board, group) == name]
        if not named:
            raise Refusal(self._why_no_order())
        await self.do_group(min(named, key=lambda group: bool(group[0].barred)))

    async def do_group(self, group: orders.Group) -> None:
        if len(group) == 1 and not group[0].order.zone:
            await self.do_give(group[0])
        elif group[0].barred:
            raise Refusal(group[0].barred)
        elif group[0].order.kind == "route":
            wanted = self.recommendation and self.recommendation.offer.order
            Routing(self, group[0], wanted if wanted and wanted.kind == "route" else None).open()
        elif orders.is_by_party(group):
            idle = (place for place, party in enumerate(self.view.vessels[group[0].ship].parties) if not party.job)
            self.variants, self.selected = group, next(idle, 0)
        else:
            advised = self.recommendation and replace(self.recommendation.offer.order, boost=group[0].order.boost)
            here = self.view.vessels[group[0].ship].zone
            self.variants = tuple(sorted(group, key=lambda offer: distance(here, offer.order.zone or here)))
            self.selected = next((place for place, offer in enumerate(self.variants) if offer.order == advised), 0)

    async def do_give(self, offer: Offer) -> None:
        if offer.barred:
            raise Refusal(offer.barred)
        await self.send(replace(offer.order, stepwise=True))

    def do_consider(self, key: str) -> None:
        self.selected = [item.press.args[0] for item in self.items].index(key)

    async def do_answer(self, key: str) -> None:
        await self.send(Answer(key))

    async def do_auto(self) -> None:
        if self.officer:
            await self.send(Auto("turn", self.officer))
            return
        holder = holder_of(self.view, self.tab)
        is_due = self.has_orders and not self.npc and holder in readouts.waiting(self.view)
        await self.send(Auto("turn", holder if is_due and not self.view.battle.extra else ""))

    async def do_auto_round(self) -> None:
        await self.send(Auto("round"))

    async def do_delegate(self) -> None:
        if self.npc and self.session.seat == GM:
            await self.send(Delegate((self.npc.name,)))
            return
        if not self._handed_over:
            raise Refusal("There is no officer here to hand to the autopilot.")
        await self.send(Delegate(tuple(self._handed_over), on=not self.is_delegated))

    def _why_no_order(self) -> str:
        if not self.view.fighting:
            return "No encounter is under way: choose one first."
        if self.view.pending and (not self.is_deciding or self.is_anothers(self.view.pending.owner)):
            return f"Wait for {orders.decider(self.view.pending.owner)}, who has a decision to make."
        if self.board.prompt:
            key = self.shell.keymap.caption("confirm")
            return f"An order is still under way: finish it first. {key} takes the lit choice."
        return "This ship cannot give that order." if self.has_orders else "It is not the crew's turn."

    def _step(self, step: int) -> None:
        count = len(self.items)
        if self.board.prompt or self.variants:
            self.selected = stepped(self.cursor or 0, step, count)
        else:
            # The recommendation sits above the first order.
            place = stepped(0 if self.cursor is None else self.cursor + 1, step, count + 1)
            self._tab, self.selected = self.tab, place - 1 if place else None

    def _turn(self, step: int) -> None:
        self.do_station(self.tabs[stepped(self.tabs.index(self.tab), step, len(self.tabs))])
