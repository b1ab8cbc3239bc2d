"""Who plays whom: loans, the autopilot, real dice and the referee."""

import asyncio
from functools import partial

from bridge.model.commands import Delegate, SetField
from bridge.model.errors import Refusal
from bridge.model.scene_commands import Lend
from bridge.model.seats import COMPUTER, GM, SOLO
from bridge.model.sheets import Officer
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.options import offer, order, step
from bridge.ui.dialogs.pools import award, has_pools
from bridge.ui.dialogs.sheet import edit_sheet
from bridge.ui.dialogs.talk import whisper
from bridge.ui.dialogs.task import TaskForm
from bridge.ui.lcars.menu import Item
from bridge.ui.state.session import Session

_COVER = "The autopilot takes their turns and answers their rolls, until they are handed back."
_REFEREES = {
    GM: ("The GM referees", "You play the other ships, with the computer's suggestions, and settle mishaps."),
    COMPUTER: ("The computer referees", "It plays the other ships and settles mishaps, and the captain sets the pace."),
}


def _standing(app: ConsoleApp, officer: Officer) -> str:
    notes = {"autopilot": officer.autopilot, "lent": officer.lent_to, "real dice": officer.real_dice}
    here = "connected" if officer.name in app.session.company.aboard else "away"
    return ", ".join([here, *(note for note, holds in notes.items() if holds)])


async def open_seats(app: ConsoleApp) -> None:
    def listing(view: View) -> list[Item]:
        officers, aboard = view.officers, app.session.company.aboard
        empty = tuple(name for name, each in officers.items() if not (name in aboard or each.autopilot or each.lent_to))
        back = tuple(name for name, each in officers.items() if name in aboard and each.autopilot)
        return [
            order(app, "Cover every empty seat", Delegate(empty), _COVER),
            order(app, "Hand back to all who are connected", Delegate(back, on=False), ", ".join(back)),
            *(step(name, partial(open_seat, app, name), note=_standing(app, each)) for name, each in officers.items()),
        ]

    await offer(app, "Seats", listing)


async def open_seat(app: ConsoleApp, name: str) -> None:
    def listing(view: View) -> list[Item]:
        if not (officer := view.officers.get(name)):
            return []
        dice = SetField(name, "real-dice", "off" if officer.real_dice else "on")
        cover = "Take them off the autopilot" if officer.autopilot else "Cover them with the autopilot"
        whispering = step("Whisper", partial(whisper, app, name))
        covering = order(app, cover, Delegate((name,), not officer.autopilot), _COVER)
        lending = step("Lend them to another player", partial(lend, app, name), note=officer.lent_to)
        if view.tour.committed:
            return [whispering, covering, lending]
        return [
            step("Call for a task", lambda: app.push_screen(TaskForm(app, name, is_stepwise=True))),
            whispering,
            covering,
            order(app, "Forbid real dice" if officer.real_dice else "Allow real dice", dice),
            lending,
            step("Edit their sheet", partial(edit_sheet, app, name)),
            *([step("Award Determination", partial(award, app, name))] if has_pools(view) else []),
        ]

    await offer(app, name, listing)


async def lend(app: ConsoleApp, name: str) -> None:
    def listing(view: View) -> list[Item]:
        officers, detail = view.officers.values(), f"That player gives the orders of {name} too."
        lent = [each for each in officers if each.lent_to and name in (each.name, each.lent_to)]
        return [order(app, f"End the loan of {each.name} to {each.lent_to}", Lend(each.name)) for each in lent] + [
            order(app, f"Lend to {each.name}", Lend(name, each.name), detail, _standing(app, each))
            for each in sorted(officers, key=lambda each: each.name not in app.session.company.aboard)
            if each.name != name
        ]

    await offer(app, f"Lend {name}", listing)


async def choose_referee(app: ConsoleApp) -> None:
    def listing(view: View) -> list[Item]:
        return [
            order(app, label, SetField("table", "referee", word), detail, "now" if word == view.house.referee else "")
            for word, (label, detail) in _REFEREES.items()
        ]

    await offer(app, "Referee", listing)


async def offer_the_gms_seat(app: ConsoleApp, *, then_host: bool = False) -> None:
    """Whoever has the campaign on their own machine may change from playing it alone to running it."""
    if not (bus := app.seat.bus) or app.session.seat != SOLO:
        raise Refusal("That screen is the GM's alone.")

    async def take(seat: str) -> None:
        await app.close_dialogs()
        if seat == GM:
            session = await asyncio.to_thread(lambda: Session(bus.connect(GM)))
            if session.board.view.house.referee != GM:
                await session.send(SetField("table", "referee", GM))
            app.session.close()
            app.seat.sit(session)
            await play.begin(app, "gm")
        if then_host:
            await app.action_tool("host")

    detail = "You see every secret, play the other ships and run the table."
    items = [step("Take the GM's seat", partial(take, GM), detail)]
    if then_host:
        along = "The computer referees, and you command whichever officers your friends do not."
        items.append(step("Play along with the crew", partial(take, SOLO), along))
    await offer(app, "Who runs the table?" if then_host else "Game master", lambda _: items)
