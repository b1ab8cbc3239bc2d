"""Who plays whom: loans, the autopilot, real dice and the referee."""

import asyncio
from functools import partial

from bridge import readouts
from bridge.model.commands import Delegate, Say, SetField
from bridge.model.errors import Refusal
from bridge.model.scene_commands import Lend
from bridge.model.seats import COMPUTER, GM, SOLO
from bridge.model.sheets import Officer
from bridge.ui.lcars.canvas import Action, action
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.deck import Deck, opening_screen
from bridge.ui.screens.forms import edit_sheet
from bridge.ui.screens.picker import Picker
from bridge.ui.screens.table.options import Options, order, step
from bridge.ui.screens.table.pools import award
from bridge.ui.screens.table.talk import TalkLine
from bridge.ui.screens.table.task import TaskForm
from bridge.ui.session import Session

_COVER = "The autopilot takes their turns and answers their rolls, until they are handed back."


def _standing(deck: Deck, officer: Officer) -> str:
    notes = ["connected" if officer.name in deck.session.company.aboard else "away"]
    notes += ["autopilot"] * officer.autopilot + ["lent"] * bool(officer.lent_to) + ["real dice"] * officer.real_dice
    return ", ".join(notes)


def open_seats(deck: Deck) -> None:
    def listing() -> list[Item]:
        officers, aboard = deck.view.officers, deck.session.company.aboard
        empty = tuple(name for name, each in officers.items() if not (name in aboard or each.autopilot or each.lent_to))
        back = tuple(name for name, each in officers.items() if name in aboard and each.autopilot)
        return [
            order(deck, "Cover every empty seat", Delegate(empty), _COVER),
            order(deck, "Hand back to all who are connected", Delegate(back, on=False), ", ".join(back)),
            *(
                step(name, partial(open_seat, deck, name), note=_standing(deck, each))
                for name, each in officers.items()
            ),
        ]

    Options(deck, "Seats", listing).open()


def open_seat(deck: Deck, name: str) -> None:
    def listing() -> list[Item]:
        if not (officer := deck.view.officers.get(name)):
            return []
        dice = SetField(name, "real-dice", "off" if officer.real_dice else "on")
        cover = "Take them off the autopilot" if officer.autopilot else "Cover them with the autopilot"
        items = [
            step("Call for a task", lambda: TaskForm(deck, name, is_stepwise=True).open()),
            step("Whisper", partial(whisper, deck, name)),
            order(deck, cover, Delegate((name,), not officer.autopilot), _COVER),
            order(deck, "Forbid real dice" if officer.real_dice else "Allow real dice", dice),
            step("Lend them to another player", partial(lend, deck, name), note=officer.lent_to),
            step("Edit their sheet", partial(edit_sheet, deck, name)),
        ]
        has_momentum = readouts.rule_set(deck.view.rules).uses_momentum
        return items + [step("Award Determination", partial(award, deck, name))] * has_momentum

    Options(deck, name, listing).open()


def whisper(deck: Deck, name: str) -> None:
    line = TalkLine(deck, Say("", to=name))
    deck.shell.show(deck)
    line.open()


def lend(deck: Deck, name: str) -> None:
    def listing() -> list[Item]:
        officers, detail = deck.view.officers, f"That player gives the orders of {name} too."
        lent = [each for each in officers.values() if each.lent_to and name in (each.name, each.lent_to)]
        returns = [order(deck, f"End the loan of {each.name} to {each.lent_to}", Lend(each.name)) for each in lent]
        others = sorted(officers.values(), key=lambda each: each.name not in deck.session.company.aboard)
        loans = [
            order(deck, f"Lend to {each.name}", Lend(name, each.name), detail, _standing(deck, each))
            for each in others
            if each.name != name
        ]
        return returns + loans

    Options(deck, f"Lend {name}", listing).open()


def choose_referee(deck: Deck) -> None:
    referees = {
        GM: ("The GM referees", "You play the other ships, with the computer's suggestions, and settle mishaps."),
        COMPUTER: (
            "The computer referees",
            "It plays the other ships and settles mishaps, and the captain sets the pace.",
        ),
    }

    def listing() -> list[Item]:
        return [
            order(deck, label, SetField("table", "referee", word), detail, "now" * (word == deck.view.house.referee))
            for word, (label, detail) in referees.items()
        ]

    Options(deck, "Referee", listing).open()


def offer_the_gms_seat(deck: Deck, *, then_host: bool = False) -> None:
    """Whoever has the campaign on their own machine may change from playing it alone to running it."""
    shell = deck.shell
    if not shell.bus or deck.session.seat != SOLO:
        raise Refusal("That screen is the GM's alone.")
    bus = shell.bus

    async def sit_as_gm() -> None:
        session = await asyncio.to_thread(lambda: Session(bus.connect(GM)))
        deck.session.close()
        shell.follow(session, shell.held)
        if session.board.view.house.referee != GM:
            await session.send(SetField("table", "referee", GM))
        await opening_screen(shell, session).do_screen("gm")

    async def take(seat: str) -> None:
        if seat == GM:
            await sit_as_gm()
        else:
            shell.close_dialog()
        if then_host:
            await shell.screen.perform(Action("host"))

    detail = "You see every secret, play the other ships and run the table."
    items = [Item("Take the GM's seat", action("pick", GM), detail=detail)]
    along = "The computer referees, and you command whichever officers your friends do not."
    items += [Item("Play along with the crew", action("pick", SOLO), detail=along)] * then_host
    Picker(shell, "Who runs the table?" if then_host else "Game master", items, take).open()
