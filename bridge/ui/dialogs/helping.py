"""Helping with a called roll: who can, and with which of their ratings."""

from functools import partial

from msgspec.structs import replace

from bridge.model.commands import FreeRoll, Respond
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts import table
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.options import offer, step
from bridge.ui.dialogs.roll_form import Asked, Roller, RollForm
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.sheets import CREW


class _HelpForm(RollForm):
    """A helper picks their own ratings."""

    def __init__(self, number: int, names: list[str], then: play.Then) -> None:
        self._call = self.view.calls[number]
        self._helper = Roller("helper", names, words=self._call.roll.leader.ratings)
        title = f"Help: {table.roll_title(self._call.roll) or 'a task'}"
        super().__init__(title, "Help", then, first=0 if names[1:] else 1)

    def ask(self) -> Asked:
        return self._helper.ask(self.view, self.values)

    def command(self) -> Respond:
        return Respond(self._call.number, helper=self._helper.participant(self.values))

    def roll(self) -> FreeRoll:
        roll, helper = self.view.calls.get(self._call.number, self._call).roll, self._helper.participant(self.values)
        return replace(roll, helpers=(*(each for each in roll.helpers if each.who != helper.who), helper))


async def help_with(app: ConsoleApp, number: int, names: list[str] | None = None, then: play.Then = None) -> None:
    """Without `names`, it offers all who help on this seat's word alone."""
    await app.push_screen(_HelpForm(number, names or _at_hand(app, number), then))


def _at_hand(app: ConsoleApp, number: int) -> list[str]:
    view, seat = app.session.board.view, app.session.seat
    people = view.people if seat == GM else view.officers
    own = [name for name, each in people.items() if table.controls(view, seat, name) and each.status == "fit"]
    return [name for name in (view.ship, CREW, *own) if name != view.calls[number].roll.leader.who]


async def offer_help(app: ConsoleApp) -> None:
    """A player joins in with a roll that nobody has asked them to."""

    def listing(view: View) -> list[Item]:
        return [
            step(table.roll_title(call.roll) or "A task", partial(help_with, app, n, names), note=call.roll.leader.who)
            for n, call in view.calls.items()
            if call.step == "dice" and not call.roll.private
            if (names := [name for name in _at_hand(app, n) if name in view.officers])
        ]

    await offer(app, "Offer help", listing, "Nobody else is about to roll.")
