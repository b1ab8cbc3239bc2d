"""A Talent or a ruling, added to a roll that is already open. A player's is a request."""

from functools import partial

from bridge.model.commands import Adjust
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.readouts import scene
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.amounts import NOTHING, adjustment, amount_fields
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask, offer, step
from bridge.ui.lcars.menu import Item
from bridge.ui.play import Then


async def open_adjustment(app: ConsoleApp) -> None:
    def listing(view: View) -> list[Item]:
        rolls = {0: scene.roller(view, view.pending)} if view.pending else {}
        rolls |= {n: f"{each.leader}: {scene.roll_title(view, each)}" for n, each in view.calls.items()}
        return [step(name.strip(": "), partial(adjust_roll, app, n, name.strip(": "))) for n, name in rolls.items()]

    await offer(app, "Adjust which roll?", listing, "No roll is open: call for one first.", skips_one=True)


async def adjust_roll(app: ConsoleApp, call: int, name: str, then: Then = None) -> None:
    def make(values: Values) -> Adjust:
        if (added := adjustment(values)) == NOTHING:
            raise Refusal("Set what the Talent or the ruling adds first.")
        return Adjust(added, call)

    await ask(app, f"Adjust: {name or 'the roll'}", "Add", amount_fields(app.session.board.view), make, then)
