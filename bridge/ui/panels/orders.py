"""The legal orders and a pending decision, as items for a menu."""

import re
from collections.abc import Sequence

from bridge import readouts, resolver
from bridge.model.offers import Offer, Prompt
from bridge.model.seats import GM
from bridge.ui.board import Board
from bridge.ui.keymap import Keymap
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.menu import Item

OTHER = "other"
"""Stands for the station of orders that anyone can give."""

_SHORT_WORDS = {
    " Power": "P",
    " Momentum": "M",
    " Threat": "T",
    "Determination": "DET",
    "edoes": "",
    "edo": "",
    " effect": "",
    ",": "",
}

Group = tuple[Offer, ...]
"""The offers that one menu item stands for: one kind of order, or one weapon. Any that is not barred comes first."""


def groups(offers: Sequence[Offer], target: str) -> list[Group]:
    found: dict[tuple[str, str | None, str], list[Offer]] = {}
    for offer in offers:
        kind = offer.order.kind
        found.setdefault((kind, offer.station, offer.order.subject if kind == "fire" else ""), []).append(offer)
    return [_narrowed(alike, target) for alike in found.values()]


def hotkey_name(board: Board, group: Group) -> str:
    """The order's name in the keymap. Torpedoes have a key of their own."""
    offer = group[0]
    weapons = board.view.vessels[offer.ship].sheet.weapons if offer.order.kind == "fire" else ()
    is_torpedo = any(weapon.name == offer.order.subject and weapon.mount == "torpedo" for weapon in weapons)
    return "torpedo" if is_torpedo else offer.order.kind


def order_items(board: Board, keymap: Keymap, all_groups: Sequence[Group], station: str) -> list[Item]:
    """Surrender is left to the order line, where no slip of a finger gives it."""
    items, named = [], set()
    for group in sorted(all_groups, key=lambda group: bool(group[0].barred)):
        offer, name = min(group, key=lambda each: each.cost.power), hotkey_name(board, group)
        if (offer.station or OTHER) != station or offer.moot or name == "surrender":
            continue
        kind = readouts.KINDS[offer.order.kind]
        label = f"{kind.title} {offer.order.subject.lower()}" if kind.key == "fire" else kind.title
        key = "" if name in named else keymap.caption(f"order.{name}")
        named.add(name)
        items.append(offer_item(board, offer)._replace(label=label, key=key, press=action("group", group)))
    return items


def offer_item(board: Board, offer: Offer) -> Item:
    view, order = board.view, offer.order
    kind = readouts.KINDS[order.kind]
    officer = view.officers.get(order.actor)
    stand_in = f"by {order.actor.split()[-1]}" if officer and offer.station not in (None, officer.station) else ""
    notes = (stand_in, readouts.cost_text(offer.cost), {"minor": "minor", "nothing": "free"}.get(kind.takes, ""))
    note = ", ".join(filter(None, notes))
    return Item(
        board.title(offer),
        action("give", offer),
        note=note,
        short_note=_shortened(notes[1] or note),
        chance=board.chance(offer),
        is_estimate=offer.estimated,
        barred=offer.barred,
        detail=f"{note[:1].upper()}{note[1:]}. {kind.help}" if note else kind.help,
    )


def variant_items(board: Board, keymap: Keymap, group: Group) -> list[Item]:
    """The ways to give one order. Zones say what is there, and are picked on the map instead of by key."""
    items = []
    for number, offer in enumerate(group, 1):
        item = offer_item(board, offer)
        if offer.order.zone:
            terrain = readouts.terrain_at(board.view, offer.order.zone)
            items.append(item._replace(label=f"{item.label} ({terrain})" if terrain else item.label))
        else:
            items.append(item._replace(key=keymap.caption(f"choice.{number}")))
    return items


def choice_items(keymap: Keymap, prompt: Prompt, suggestion: tuple[str, str]) -> list[Item]:
    """A star marks the suggested choice, where that is not the default."""
    starred, reason = suggestion if suggestion[0] != prompt.default else ("", "")
    items = []
    for number, choice in enumerate(prompt.choices, 1):
        result = re.sub(r" \(.*?\)", "", choice.detail) if prompt.step == "spend" else ""
        facts = (choice.label, choice.cost and f"Costs {choice.cost}", choice.detail[:1].upper() + choice.detail[1:])
        items.append(
            Item(
                "★ " * (choice.key == starred) + choice.label + f" → {result}" * bool(result),
                action("answer", choice.key),
                keymap.caption(f"choice.{number}"),
                note=choice.cost,
                short_note=_shortened(choice.cost),
                chance=choice.chance,
                is_estimate=bool(prompt.offer and prompt.offer.estimated),
                barred=choice.barred,
                detail=reason if choice.key == starred else ". ".join(filter(None, facts)) + ".",
            )
        )
    return items


def _shortened(cost: str) -> str:
    return re.sub("|".join(_SHORT_WORDS), lambda word: _SHORT_WORDS[word[0]], cost)


def decider(owner: str) -> str:
    return "the GM" if owner == GM else owner


def forecast_text(board: Board, offer: Offer) -> str:
    forecast = resolver.forecast(board.view, offer)
    return f"A hit averages {forecast.damage:.1f} damage and {forecast.breaches:.1f} breaches." if forecast else ""


def _narrowed(offers: list[Offer], target: str) -> Group:
    """Those aimed at the selected ship if any is, and without the barred ones unless all are."""
    aimed = [offer for offer in offers if offer.order.target == target and target] or offers
    return tuple(offer for offer in aimed if not offer.barred) or (aimed[0],)
