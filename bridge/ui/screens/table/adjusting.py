"""A Talent or a ruling, added to a roll that is already open."""

from functools import partial

from bridge import readouts
from bridge.model.commands import Adjust
from bridge.model.errors import Refusal
from bridge.model.seats import GM, SOLO
from bridge.model.talents import Adjustment
from bridge.readouts import table
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.amounts import Amounts
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.table.options import Options, step


def open_adjustment(deck: Deck) -> None:
    def rolls() -> dict[int, str]:
        pending, calls = deck.view.pending, deck.view.calls
        order = {0: pending.action.order.actor} if pending else {}
        return order | {
            n: f"{call.roll.leader.who}: {table.roll_title(call.roll)}".strip(": ") for n, call in calls.items()
        }

    def listing() -> list[Item]:
        return [step(name, partial(adjust_roll, deck, number, name)) for number, name in rolls().items()]

    _require_referee(deck)
    if len(found := rolls()) == 1:
        adjust_roll(deck, *found.popitem())
    else:
        Options(deck, "Adjust which roll?", listing).open_unless_empty("No roll is open: call for one first.")


def adjust_roll(deck: Deck, call: int, name: str, then: Then = None) -> None:
    _require_referee(deck)
    amounts = Amounts(Adjustment(), has_talents=readouts.rule_set(deck.view.rules).uses_momentum)

    def make() -> Adjust:
        if (added := amounts.adjustment()) == Adjustment():
            raise Refusal("Set what the Talent or the ruling adds first.")
        return Adjust(added, call)

    CommandForm(deck, f"Adjust: {name or 'the roll'}", "Add", amounts.fields(), make, then).open()


def _require_referee(deck: Deck) -> None:
    if deck.session.seat not in (GM, SOLO):
        raise Refusal("Only the GM adjusts a roll: say which Talent applies.")
