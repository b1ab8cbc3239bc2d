"""Helping with a called roll: who can, and with which of their ratings."""

from msgspec.structs import replace

from bridge.model.commands import FreeRoll, Respond
from bridge.model.seats import GM
from bridge.readouts import table
from bridge.ui.lcars.form import Field
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.sheets import CREW
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.table.options import Options, step
from bridge.ui.screens.table.roll_form import RollForm
from bridge.ui.screens.table.roller import Roller


def helpers_at_hand(deck: Deck, number: int) -> list[str]:
    """Those who help with a call on this seat's word alone."""
    view, seat = deck.view, deck.session.seat
    people = view.people if seat == GM else view.officers
    own = [name for name, each in people.items() if table.controls(view, seat, name) and each.status == "fit"]
    return [name for name in (view.ship, CREW, *own) if name != view.calls[number].roll.leader.who]


class HelpForm(RollForm):
    """A helper picks their own ratings."""

    def __init__(self, deck: Deck, number: int, names: list[str], then: Then = None) -> None:
        self._call, self._then = deck.view.calls[number], then
        self._helper = Roller(deck.view, "Helper", names, words=self._call.roll.leader.ratings)
        super().__init__(deck, f"Help: {table.roll_title(self._call.roll) or 'a task'}", "Help")
        self.form.choose(int(len(names) == 1))

    def rows(self) -> list[Field]:
        return self._helper.fields(self.view)

    def command(self) -> Respond:
        return Respond(self._call.number, helper=self._helper.participant())

    def roll(self) -> FreeRoll:
        roll, helper = self.view.calls.get(self._call.number, self._call).roll, self._helper.participant()
        return replace(roll, helpers=(*(each for each in roll.helpers if each.who != helper.who), helper))

    def after(self) -> None:
        if self._then:
            self._then()


def offer_help(deck: Deck) -> None:
    """A player joins in with a roll that nobody has asked them to."""

    def listing() -> list[Item]:
        items = []
        for number, call in deck.view.calls.items():
            names = [name for name in helpers_at_hand(deck, number) if name in deck.own]
            if names and call.step == "dice" and not call.roll.private:
                form = HelpForm(deck, number, names)
                items.append(step(table.roll_title(call.roll) or "A task", form.open, note=call.roll.leader.who))
        return items

    Options(deck, "Offer help", listing).open_unless_empty("Nobody else is about to roll.")
