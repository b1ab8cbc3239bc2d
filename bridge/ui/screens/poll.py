"""The table's side of a poll: choosing what to ask the viewers, watching their votes, and the last word."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from time import monotonic

from bridge.language.encounter import write_order
from bridge.model.commands import Ballot, ClosePoll, OpenPoll, SettlePoll
from bridge.model.errors import Refusal
from bridge.model.scene import Poll
from bridge.model.seats import VIEWER
from bridge.model.state import View
from bridge.readouts import MOST_POLL_OPTIONS, POLL_CHARACTERS, POLL_SECONDS, voyage
from bridge.ui.board import Board
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Field, Number
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.panels.orders import offer_item
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.screens.picker import Picker
from bridge.ui.viewscreen.alarm import Alarm
from bridge.ui.viewscreen.moment import Voting
from bridge.ui.viewscreen.poll import draw_poll
from bridge.views import view_for

_WIDTH = 76
_MOST_ROWS = 16
_FEW_FORMS = 3
_USUAL_SECONDS = 60
_NO_AUDIENCE = "Nobody can vote until this campaign is hosted."


def open_poll(deck: Deck) -> None:
    if deck.view.poll:
        deck.shell.open_dialog(PollDesk(deck, deck.view.poll))
    elif barred := deck.barred(OpenPoll("?", (Ballot("Yes"), Ballot("No")))):
        raise Refusal(barred)
    elif orders := _legal_orders(deck.view):
        deck.shell.open_dialog(OrderList(deck, orders))
    else:
        deck.shell.open_dialog(PollForm(deck, ()))


def _legal_orders(own_view: View) -> list[tuple[Ballot, Item]]:
    """As the viewers see things, so that a GM's list holds no hidden ship and no order of the enemy's."""
    view = view_for(own_view, VIEWER)
    if view.fighting:
        board = Board(view, ())
        offers = [offer for offer in board.offers if offer.ship == view.ship and not offer.barred and not offer.moot]
        # Weapons first, and the many ways to move or to route Power last.
        forms = Counter(offer.order.kind for offer in offers)
        offers.sort(key=lambda offer: (offer.order.kind != "fire", forms[offer.order.kind] > _FEW_FORMS))
        return [(Ballot(board.title(each), write_order(view, each.order)), offer_item(board, each)) for each in offers]
    if view.incident:
        options = enumerate(view.incident.options, 1)
        ballots = [Ballot(each.text, f"choose {n}") for n, each in options if not voyage.option_barred(view, each)]
    else:
        ballots = [Ballot(each.title, f"mission {n}") for n, each in enumerate(view.board, 1) if not view.assignment]
    return [(ballot, Item(ballot.text, action("tick"))) for ballot in ballots]


class OrderList(Dialog):
    """The legal orders, to be ticked."""

    def __init__(self, deck: Deck, orders: Sequence[tuple[Ballot, Item]]) -> None:
        super().__init__(deck.shell)
        self._deck = deck
        self._ballots = [ballot for ballot, _ in orders]
        self._items = [item._replace(press=action("tick", place)) for place, (_, item) in enumerate(orders)]
        self._ticked: list[int] = []
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        buttons = [self.button("confirm", "Next", "active"), self.button("tick", "Tick"), self.button("back", "Back")]
        area = draw_dialog(canvas, "Poll the viewers", _WIDTH, min(len(self._items), _MOST_ROWS) + 2, buttons)
        menu, hint = area.split_bottom(1, gap=1)
        keys = {place: str(number) for number, place in enumerate(self._ticked, 1)}
        draw_menu(
            canvas, menu, [item._replace(key=keys.get(n, " ")) for n, item in enumerate(self._items)], self._selected
        )
        canvas.left(hint, f"Tick up to {MOST_POLL_OPTIONS} orders, or none. Free choices come next.", plain("bright"))

    def do_up(self) -> None:
        self._selected = stepped(self._selected, -1, len(self._items))

    def do_down(self) -> None:
        self._selected = stepped(self._selected, 1, len(self._items))

    def do_page_up(self) -> None:
        self._selected = max(0, self._selected - _MOST_ROWS)

    def do_page_down(self) -> None:
        self._selected = min(len(self._items) - 1, self._selected + _MOST_ROWS)

    def do_tick(self, place: int | None = None) -> None:
        self._selected = place = self._selected if place is None else place
        if place in self._ticked:
            self._ticked.remove(place)
        elif len(self._ticked) == MOST_POLL_OPTIONS:
            raise Refusal(f"A poll has at most {MOST_POLL_OPTIONS} options: untick one first.")
        else:
            self._ticked.append(place)

    def do_confirm(self) -> None:
        self.shell.open_dialog(PollForm(self._deck, [self._ballots[place] for place in self._ticked]))


class PollForm(FormDialog):
    def __init__(self, deck: Deck, orders: Sequence[Ballot]) -> None:
        self._deck = deck
        self._ballots = [*orders, *[Ballot("")] * (MOST_POLL_OPTIONS - len(orders))]
        self._question = Editor("What should we do?", limit=POLL_CHARACTERS)
        self._options = [Editor(ballot.text, limit=POLL_CHARACTERS) for ballot in self._ballots]
        self._seconds = Number(_USUAL_SECONDS, lambda seconds: POLL_SECONDS[0] <= seconds <= POLL_SECONDS[1])
        free = "A free choice, for the table to act on. An empty one is left out."
        options = [
            Field(
                f"Option {number}", editor, f"If accepted, this gives the order: {each.order}" if each.order else free
            )
            for number, (editor, each) in enumerate(zip(self._options, self._ballots, strict=True), 1)
        ]
        seconds = Field("Seconds", self._seconds, "Allow for your streaming service's own lag.")
        super().__init__(deck.shell, "Poll the viewers", "Ask", [Field("Question", self._question), *options, seconds])

    async def do_confirm(self) -> None:
        worded = zip((editor.text.strip() for editor in self._options), self._ballots, strict=True)
        options = tuple(Ballot(text, ballot.order) for text, ballot in worded if text)
        await self._deck.send(OpenPoll(self._question.text.strip(), options, self._seconds.value))
        open_poll(self._deck)


class PollDesk(Dialog):
    """Closing it leaves the poll running."""

    def __init__(self, deck: Deck, poll: Poll) -> None:
        super().__init__(deck.shell)
        self._deck, self._poll, self._alarm = deck, poll, Alarm(deck.shell)

    async def refresh(self) -> None:
        if poll := self._deck.view.poll:
            self._poll = poll
        elif self in self.shell.dialogs:
            del self.shell.dialogs[self.shell.dialogs.index(self) :]

    def draw(self, canvas: Canvas) -> None:
        poll, company = self._poll, self._deck.session.company
        left = None if company.poll_closes is None else max(0, company.poll_closes - monotonic())
        self._alarm.set(left % 1 if left else None)
        area = draw_dialog(canvas, "The viewers' poll", _WIDTH, 2 * len(poll.options) + 5, self._buttons())
        area, hint = area.split_bottom(1, gap=1)
        draw_poll(canvas, area, poll, Voting(company.tally, None if left is None else ceil(left)))
        canvas.left(hint, self._standing(is_timed=left is not None), plain("bright"))

    async def do_confirm(self) -> None:
        leaders, options = self._poll.leaders, self._poll.options
        if self._poll.tally is None:
            await self._deck.session.send(ClosePoll())
            await self.refresh()
        elif len(leaders) > 1:
            items = [Item(options[place].text, action("pick", place)) for place in leaders]
            self.shell.open_dialog(Picker(self.shell, "Break the tie", items, self._accept))
        elif leaders:
            await self._accept(leaders[0])
        else:
            await self.do_veto()

    async def do_veto(self) -> None:
        await self._deck.send(SettlePoll(None))

    async def _accept(self, place: int) -> None:
        await self._deck.session.run(f"poll accept {place + 1}")
        await self._deck.show_result()

    def _buttons(self) -> list[Button]:
        verb = "Close voting" if self._poll.tally is None else "Accept" if self._poll.leaders else "Dismiss"
        powers = [self.button("confirm", verb, "active"), self.button("veto", "Veto", "frame_accent")]
        return powers * (not self._deck.barred(SettlePoll(None))) + [self.button("back", "Back")]

    def _standing(self, *, is_timed: bool) -> str:
        if self._poll.tally is None:
            if is_timed and not self._poll.seconds:
                return "The count comes once the viewers have seen the poll close."
            return "Play can go on while they vote." if is_timed else _NO_AUDIENCE
        leaders = [self._poll.options[place] for place in self._poll.leaders]
        if len(leaders) != 1:
            return "It is a tie, for the table to break." if leaders else "Nobody voted."
        return f"Accepting gives the order: {leaders[0].order}" if leaders[0].order else "The table has the last word."
