"""The form for one Talent: its trigger, condition, price, limit and effects."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import SetTalent
from bridge.model.errors import Refusal
from bridge.model.limits import ADJUSTMENT, NAME_CHARACTERS
from bridge.model.sheets import Officer, Ship
from bridge.model.state import View
from bridge.model.talents import Talent
from bridge.readouts import talents
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.amounts import adjustment, amount_fields
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask
from bridge.ui.widgets.fields import Dropdown, FormField, Number, Switch, Text

_NONE = "none"
_USES = {"on": "It applies by itself, if it is free.", "off": "It waits to be chosen.", "removed": "It is taken off."}
_WHEN = {
    "roll": "Before the dice are rolled.",
    "reroll": "Once the dice are seen, as a re-roll that is offered.",
    "pass": "On a pass. With a price, it is one of the spends.",
    "failure": "On a failure.",
    "spend": "On the spend that its subject names, such as question or initiative.",
    "determination": "When its owner spends Determination.",
    "encounter": "As a fight begins.",
    "round": "As each round of a ship's fight ends.",
    "struck": "When an attack hits the ship.",
    "journey": "Every other turn of a journey, for a ship.",
    "action": "At will.",
    "always": "At all times.",
}
_WHOSE = {
    "own": "Its owner's rolls.",
    "assisted": "The rolls that its owner assists.",
    "allies": "Any officer's rolls.",
    "others": "The other officers' rolls.",
}
_LISTS = {
    "orders": "The orders, topics or circumstances that it bears on, such as: fire diplomacy plain. Empty means all.",
    "using": "The roll must use one of these ratings, such as: science sensors",
    "needs": "All of these must be so, such as: bought-threat salvo first-round",
    "unless": "None of these may be so, such as: combat breached",
}
_AMOUNTS = {
    "price": "What it costs, such as: threat 1",
    "gives": "What it adds to a pool or a gauge, such as: shields 2",
    "gains": "A state that it puts the ship in, such as: modulated 2",
    "inflicts": "What it does to an enemy ship, such as: burning 2",
    "raises": "A derived figure that it raises at all times, such as: stress 2",
}


def _written(name: str, talent: Talent, heading: str = "") -> Text:
    text = ", ".join(f"{word} {amount}" for word, amount in getattr(talent, name).items())
    return Text(name, text, hint=_AMOUNTS[name], heading=heading)


def _read(name: str, text: str) -> dict[str, Any]:
    """Each is a word and its amount, either way round. What raises a figure may be a rating."""
    amounts: dict[str, Any] = {}
    for part in filter(str.strip, text.lower().split(",")):
        words = sorted(part.split(), key=_is_number)
        if len(words) != 2 or not (_is_number(words[1]) or name == "raises"):
            raise Refusal(f'"{part.strip()}" is not a word and an amount. {_AMOUNTS[name]}')
        amounts[words[0]] = int(words[1]) if _is_number(words[1]) else words[1]
    return amounts


def _is_number(word: str) -> bool:
    return re.fullmatch(r"[-+]?[0-9]{1,6}", word) is not None


def _effect_fields(talent: Talent, known: list[str]) -> list[FormField]:
    """Those that it has, and room for one more."""
    options = {_NONE: "Space lists what else a Talent can do."} | talents.effects_described(known)
    fields: list[FormField] = []
    for place, (key, amount) in enumerate((*talent.effects.items(), (_NONE, 1))):
        hint = "The N of the effect above, if it has one."
        fields.append(Dropdown(f"effect {place}", options, key, label="effect"))
        fields.append(Number(f"amount {place}", amount, range(1, ADJUSTMENT + 1), label="its amount", hint=hint))
    return fields


def _fields(view: View, talent: Talent) -> list[FormField]:
    known, change = talents.vocabulary([readouts.rule_set(view.rules)]), talent.adjustment
    amounts = amount_fields(view, change)
    amounts[0].heading = "Effects"
    lists = [Text(name, " ".join(getattr(talent, name)), hint=hint) for name, hint in _LISTS.items()]
    return [
        Text("name", talent.name, NAME_CHARACTERS),
        Text("text", talent.text, hint="What it does, in your own words. Leave it empty for the console's words."),
        Dropdown("use", _USES, "on" if talent.on else "off"),
        Dropdown("when", _WHEN, talent.when, heading="Trigger and condition"),
        Dropdown("whose", _WHOSE, talent.whose),
        *lists,
        Text("situation", talent.situation, hint="What only the story can settle, such as: when hiding"),
        _written("price", talent, "Price and limit"),
        Dropdown("limit", (_NONE, "scene", "mission"), talent.limit or _NONE, hint="Once a scene, or once a mission."),
        *amounts,
        Switch("focus", change.focus, hint="Whether it counts as a Focus."),
        Text(
            "rolls",
            f"{change.attribute} {change.discipline}".strip(),
            hint="Ratings to roll instead, such as: medicine",
        ),
        *_effect_fields(talent, known["effects"]),
        Text("subject", talent.subject, NAME_CHARACTERS, hint="The spend, system, trait or attack that it is about."),
        *(_written(name, talent) for name in ("gives", "gains", "inflicts", "raises")),
        Text("chance", talent.chance, hint="A rating to roll a d20 under, before it does anything."),
    ]


def _ratings(view: View, text: str) -> dict[str, str]:
    attributes, _ = readouts.rule_set(view.rules).sheets.officer_groups.values()
    named = {"attribute" if word in attributes else "discipline": word for word in text.lower().split()}
    return {"attribute": "", "discipline": ""} | named


def _effects(values: Mapping[str, Any]) -> dict[str, int]:
    chosen = ((key, name.replace("effect", "amount")) for name, key in values.items() if name.startswith("effect "))
    return {key: values[amount] for key, amount in chosen if key != _NONE}


def _change(view: View, sheet: Officer | Ship, talent: Talent, values: Values) -> SetTalent:
    title = values["name"]
    if values["use"] == "removed":
        return SetTalent(sheet.name, talent.name, None)
    if title != talent.name and any(each.name == title for each in sheet.talents):
        raise Refusal(f'{sheet.name} has a Talent called "{title}" already: choose another name.')
    fields: dict[str, Any] = {name: values[name] for name in ("name", "text", "when", "whose", "situation", "subject")}
    fields |= {name: _read(name, values[name]) for name in _AMOUNTS}
    # A Focus among its ratings is several words, so a list that has not been touched stays as it is.
    touched = (name for name in _LISTS if values[name] != " ".join(getattr(talent, name)))
    fields |= {name: tuple(values[name].lower().replace(",", " ").split()) for name in touched}
    change = replace(adjustment(values, talent.adjustment), focus=values["focus"], **_ratings(view, values["rolls"]))
    limit = "" if values["limit"] == _NONE else values["limit"]
    fields |= {"adjustment": change, "effects": _effects(values), "limit": limit, "chance": values["chance"].lower()}
    return SetTalent(sheet.name, talent.name or title, replace(talent, on=values["use"] == "on", **fields))


async def edit_talent(app: ConsoleApp, sheet: Officer | Ship, talent: Talent) -> None:
    view = app.session.board.view
    await ask(
        app, f"Talent: {talent.name or 'new'}", "Save", _fields(view, talent), partial(_change, view, sheet, talent)
    )
