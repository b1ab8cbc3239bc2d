"""An officer's Talents: the list, and the form for one."""

from typing import get_args

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Command, SetTalent
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.limits import NAME_CHARACTERS, ORDER_CHARACTERS
from bridge.model.sheets import Officer
from bridge.model.talents import Talent
from bridge.model.voyage import Topic
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Switch
from bridge.ui.lcars.menu import Item
from bridge.ui.screens.amounts import Amounts
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.forms import CommandForm
from bridge.ui.screens.picker import Picker

_USES = {"on": "It applies to its orders by itself.", "off": "It waits to be called on.", "removed": "It is taken off."}


def list_talents(deck: Deck, officer: Officer) -> None:
    async def edit(talent: Talent) -> None:
        deck.shell.open_dialog(_form(deck, officer, talent))

    deck.require(SetTalent(officer.name, "", Talent("New")) if not officer.talents else _kept(officer))
    items = [
        Item(each.name, action("pick", each), note="on" if each.on else "off", detail=each.text)
        for each in officer.talents
    ]
    items.append(Item("Add a Talent", action("pick", Talent("")), detail="Name it, and say what it does to the dice."))
    deck.shell.open_dialog(Picker(deck.shell, f"Talents: {officer.name}", items, edit))


def _kept(officer: Officer) -> SetTalent:
    return SetTalent(officer.name, officer.talents[0].name, officer.talents[0])


def _form(deck: Deck, officer: Officer, talent: Talent) -> CommandForm:
    name, text = Editor(talent.name, limit=NAME_CHARACTERS), Editor(talent.text, limit=ORDER_CHARACTERS)
    orders, use = Editor(" ".join(talent.orders), limit=ORDER_CHARACTERS), Choice(_USES, "on" if talent.on else "off")
    amounts, focus = Amounts(talent.adjustment), Switch(talent.adjustment.focus)
    fields = [
        Field("Name", name),
        Field("Text", text, "What it does, in your own words."),
        Field("Use", use),
        Field("Orders", orders, "The orders and topics that it bears on, such as: fire scan diplomacy roll"),
        *amounts.fields(),
        Field("Focus", focus, "Whether it counts as a Focus."),
    ]

    def make() -> Command:
        title, words = name.text.strip(), tuple(orders.text.lower().replace(",", " ").split())
        if use.text == "removed":
            return SetTalent(officer.name, talent.name, None)
        if title != talent.name and any(each.name == title for each in officer.talents):
            raise Refusal(f'{officer.name} has a Talent called "{title}" already: choose another name.')
        known = (*readouts.KINDS, *get_args(Topic), "roll", *talent.orders)
        if unknown := next((word for word in words if word not in known), None):
            raise Refusal(f'"{unknown}" is neither an order nor a topic.{did_you_mean(unknown, known)}')
        adjustment = replace(amounts.adjustment(), focus=focus.is_on)
        return SetTalent(
            officer.name, talent.name or title, Talent(title, text.text, words, adjustment, use.text == "on")
        )

    return CommandForm(deck, f"Talent: {talent.name or 'new'}", "Save", fields, make)
