"""An officer's Talents: the list, and the form for one."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import SetTalent
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.sheets import Officer
from bridge.model.talents import Talent
from bridge.model.voyage import Topic
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.amounts import adjustment, amount_fields
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask
from bridge.ui.dialogs.picker import Picker
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.menu import Item
from bridge.ui.widgets.fields import Dropdown, Switch, Text

_USES = {"on": "It applies to its orders by itself.", "off": "It waits to be called on.", "removed": "It is taken off."}


def any_change(officer: Officer) -> SetTalent:
    """One that is allowed exactly when the officer's Talents can be changed."""
    talent = officer.talents[0] if officer.talents else Talent("New")
    return SetTalent(officer.name, talent.name if officer.talents else "", talent)


async def list_talents(app: ConsoleApp, officer: Officer) -> None:
    play.require(app.session, any_change(officer))
    items = [
        Item(each.name, action("pick", each), note="on" if each.on else "off", detail=each.text)
        for each in officer.talents
    ]
    items.append(Item("Add a Talent", action("pick", Talent("")), detail="Name it, and say what it does to the dice."))
    await app.push_screen(Picker(f"Talents: {officer.name}", items, partial(_edit, app, officer)))


async def _edit(app: ConsoleApp, officer: Officer, talent: Talent) -> None:
    topics = "The orders and topics that it bears on, such as: fire scan diplomacy roll"
    fields = [
        Text("name", talent.name, NAME_CHARACTERS),
        Text("text", talent.text, hint="What it does, in your own words."),
        Dropdown("use", _USES, "on" if talent.on else "off"),
        Text("orders", " ".join(talent.orders), hint=topics),
        *amount_fields(app.session.board.view, talent.adjustment),
        Switch("focus", talent.adjustment.focus, hint="Whether it counts as a Focus."),
    ]
    await ask(app, f"Talent: {talent.name or 'new'}", "Save", fields, partial(_change, officer, talent))


def _change(officer: Officer, talent: Talent, values: Values) -> SetTalent:
    title, words = values["name"].strip(), tuple(values["orders"].lower().replace(",", " ").split())
    if values["use"] == "removed":
        return SetTalent(officer.name, talent.name, None)
    if title != talent.name and any(each.name == title for each in officer.talents):
        raise Refusal(f'{officer.name} has a Talent called "{title}" already: choose another name.')
    known = (*readouts.every_order(), *get_args(Topic), "roll", *talent.orders)
    if unknown := next((word for word in words if word not in known), None):
        raise Refusal(f'"{unknown}" is neither an order nor a topic.{did_you_mean(unknown, known)}')
    effect = replace(adjustment(values, talent.adjustment), focus=values["focus"])
    return SetTalent(
        officer.name, talent.name or title, Talent(title, values["text"], words, effect, values["use"] == "on")
    )
