"""Helping with a called roll: who can, and with which of their ratings."""

from functools import partial

from msgspec.structs import replace

from bridge.model.commands import Answer, FreeRoll
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.readouts import scene
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.options import offer, step
from bridge.ui.dialogs.roll_form import Asked, RollerFields, RollForm
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.sheets import CREW


class _HelpForm(RollForm):
    """A helper picks their own ratings."""

    def __init__(self, number: int, names: list[str], then: play.Then) -> None:
        self._call = self.view.calls[number]
        self._helper = RollerFields("helper", names, words=self._called.leader.ratings)
        title = f"Help: {scene.roll_title(self.view, self._call) or 'a task'}"
        super().__init__(title, "Help", then, first=0 if names[1:] else 1)

    @property
    def _called(self) -> FreeRoll:
        task = self.view.calls.get(self._call.call, self._call).command
        assert isinstance(task, FreeRoll)
        return task

    def ask(self) -> Asked:
        return self._helper.ask(self.view, self.values)

    def command(self) -> Answer:
        return Answer(call=self._call.call, helper=self._helper.participant(self.values))

    def roll(self) -> FreeRoll:
        roll, helper = self._called, self._helper.participant(self.values)
        return replace(roll, helpers=(*(each for each in roll.helpers if each.who != helper.who), helper))


async def help_with(app: ConsoleApp, number: int, names: list[str] | None = None, then: play.Then = None) -> None:
    """Without `names`, it offers all who help on this seat's word alone."""
    await app.push_screen(_HelpForm(number, names or _at_hand(app, number), then))


def _at_hand(app: ConsoleApp, number: int) -> list[str]:
    view, seat = app.session.board.view, app.session.seat
    people = view.people if seat == GM else view.officers
    own = [name for name, each in people.items() if scene.controls(view, seat, name) and each.can_help]
    return [name for name in (view.ship, CREW, *own) if name != view.calls[number].leader]


async def offer_help(app: ConsoleApp) -> None:
    """A player joins in with a roll that nobody has asked them to."""

    def listing(view: View) -> list[Item]:
        return [
            step(scene.roll_title(view, call) or "A task", partial(help_with, app, n, names), note=call.leader)
            for n, call in view.calls.items()
            if scene.helpers(call) is not None and not call.is_private
            if (names := [name for name in _at_hand(app, n) if name in view.officers])
        ]

    await offer(app, "Offer help", listing, "Nobody else is about to roll.")
