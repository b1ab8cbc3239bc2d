"""Values and Directives: which one a point is spent on, what else a player can do with one, and the GM's list."""

from collections.abc import Sequence
from functools import partial

from bridge import readouts
from bridge.model.character_commands import InvokeValue, SetDirective
from bridge.model.commands import Command
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.readouts import character
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.options import ask, offer, order, step, typed
from bridge.ui.lcars.menu import Item
from bridge.ui.widgets.fields import Text


def _kind(view: View, value: str) -> str:
    return "Directive" if value in view.directives else ""


async def ask_which(app: ConsoleApp, command: Command, values: Sequence[str], then: play.Then) -> None:
    def listing(view: View) -> list[Item]:
        return [
            step(each, partial(play.send, app, character.with_value(command, each), then), each, _kind(view, each))
            for each in values
        ]

    await offer(app, "Determination: for which Value?", listing)


async def open_values(app: ConsoleApp) -> None:
    """The referee has the Directives and then each officer. A player has their own Values."""
    view, seat = app.session.board.view, app.session.seat
    if seat == view.referees_seat or not play.barred(app.session, SetDirective("?")):
        await offer(app, "Directives", partial(_directives, app))
    elif len(own := play.own_officers(app.session)) == 1:
        await _open_officer(app, own[0])
    else:
        await offer(app, "Whose Values?", lambda _: _officers(app), "This seat plays no officer with Values.")


def _officers(app: ConsoleApp) -> list[Item]:
    view = app.session.board.view
    if not readouts.has_command(view, InvokeValue):
        return []
    return [
        step(name, partial(_open_officer, app, name), "; ".join(view.officers[name].values), "Values")
        for name in play.own_officers(app.session)
        if view.officers[name].values or view.directives
    ]


def _directives(app: ConsoleApp, view: View) -> list[Item]:
    field = Text("directive", hint="What the mission asks of the crew. It stays on screen until the mission ends.")
    new = partial(ask, app, "New Directive", "Set", [field], lambda got: SetDirective(typed(got, "directive")))
    standing = [order(app, f"Withdraw: {each}", SetDirective(each, on=False), each) for each in view.directives]
    return [step("Set a Directive", new, field.hint), *standing, *_officers(app)]


async def _open_officer(app: ConsoleApp, name: str) -> None:
    def listing(view: View) -> list[Item]:
        officer = view.officers.get(name)
        return [
            step(character.value_text(officer, each), partial(_open_value, app, name, each), each, _kind(view, each))
            for each in (dict.fromkeys((*officer.values, *view.directives)) if officer else ())
            if officer
        ]

    await offer(app, f"Values: {name}", listing, f"{name} has no Values, and the mission has no Directives.")


async def _open_value(app: ConsoleApp, name: str, value: str) -> None:
    if value in app.session.board.view.officers[name].growth.crossed_out:
        raise Refusal("That is crossed out. A Value is rewritten in the Training Bay, after its mission.")
    complication = InvokeValue(name, value, "complication")
    play.require(app.session, complication)
    field = Text("trouble", hint="What it costs you. This becomes a trait of the scene.")

    def with_trait(got: dict[str, str]) -> InvokeValue:
        return InvokeValue(name, value, "complication", got["trouble"])

    hold = partial(ask, app, value, "Take it", [field], with_trait)
    crossing = "Gain Determination. It is crossed out until you rewrite it, after the mission."
    items = [
        step("Take a Complication from it", hold, "Gain Determination, because holding to it makes things worse."),
        order(app, "Challenge it", InvokeValue(name, value, "challenged"), crossing),
    ]
    await offer(app, value, lambda _: items)
