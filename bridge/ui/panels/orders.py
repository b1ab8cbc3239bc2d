"""The legal orders, as items for a menu."""

from collections.abc import Sequence

from bridge import readouts, resolver
from bridge.model.offers import Offer
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.model.text import capitalised, counted
from bridge.model.vessel import CHANNELS, Vessel
from bridge.model.zones import RANGES, Zone, band
from bridge.readouts import battlefield
from bridge.ui.config.keymap import Keymap
from bridge.ui.lcars.canvas import action
from bridge.ui.lcars.menu import Item
from bridge.ui.panels.shorthand import short_cost, short_reason
from bridge.ui.state.board import Board

OTHER = "other"
"""Stands for the station of orders that anyone can give."""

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
        offer, name = min(group, key=lambda each: sum(each.cost.values())), hotkey_name(board, group)
        if (offer.station or OTHER) != station or offer.moot or readouts.kinds(board.view)[offer.order.kind].concedes:
            continue
        kind = readouts.kinds(board.view)[offer.order.kind]
        if kind.argument == "approach":
            offer = max(group, key=lambda each: (not each.barred, board.chance(each) or 0))
        label = f"{kind.title} {offer.order.subject.lower()}".strip() if kind.key == "fire" else kind.title
        key = "" if name in named else keymap.caption(f"order.{name}")
        named.add(name)
        items.append(
            offer_item(board, offer)._replace(
                label=label, short_label=name.title(), key=key, press=action("group", group)
            )
        )
    return items


def offer_item(board: Board, offer: Offer) -> Item:
    view, order = board.view, offer.order
    kind = readouts.kinds(view)[order.kind]
    officer = view.officers.get(order.actor)
    stand_in = f"by {order.actor.split()[-1]}" if officer and offer.station not in (None, officer.station) else ""
    first = f"{readouts.order_title(view, offer.ship, offer.first).lower()} first" if offer.first else ""
    notes = (
        stand_in,
        readouts.cost_text(view, offer.cost),
        {"minor": "minor", "nothing": "free"}.get(kind.takes, first),
    )
    note = ", ".join(filter(None, notes))
    return Item(
        board.title(offer),
        action("give", offer),
        note=note,
        short_label=_short_title(board, offer),
        short_note=short_cost(notes[1] or (f"{offer.first.kind} first" if offer.first else note)),
        short_barred=short_reason(offer.barred),
        chance=board.chance(offer),
        is_estimate=offer.estimated,
        barred=offer.barred,
        detail=f"{capitalised(note)}. {kind.help}" if note else kind.help,
    )


def _short_title(board: Board, offer: Offer) -> str:
    order = offer.order
    if order.kind == "route":
        shares = [(channel, share) for channel, share in zip(CHANNELS, order.shares, strict=True) if share]
        if len(shares) < len(CHANNELS):
            return "Route " + (", ".join(f"{share} {channel}" for channel, share in shares) or "no Power")
        return "Route " + " ".join(f"{channel[0].upper()}{share}" for channel, share in shares)
    if order.kind == "parley":
        return board.title(offer).replace(f"{order.target}'s ", "")
    if order.kind == "restore":
        return f"Restore {order.subject.title()}"
    if order.kind == "jam":
        return f"Jam {order.target} at {order.amount}"
    if order.kind == "fire" and order.target:
        return f"{(order.mode or hotkey_name(board, (offer,))).title()} at {order.target}"
    return ""


def variant_items(board: Board, keymap: Keymap, group: Group, target: Vessel | None) -> list[Item]:
    """The ways to give one order. Zones are picked on the map instead of by key."""
    items = []
    for number, offer in enumerate(group, 1):
        item = offer_item(board, offer)
        if (officer := board.view.officers.get(offer.order.target)) and officer.station:
            item = item._replace(label=f"{item.label} ({officer.station.title()})", short_label=item.label)
        if offer.order.zone:
            items.append(_zone_item(board.view, item, offer.order.zone, target))
        else:
            aside = "" if offer.barred else offer.remark
            # A small screen may shorten the row, so the footnote names the order in full.
            detail = f"{item.label}. {item.detail}"
            items.append(item._replace(key=keymap.caption(f"choice.{number}"), aside=aside, detail=detail))
    return items


def _zone_item(view: View, item: Item, zone: Zone, target: Vessel | None) -> Item:
    """It says what is there and how far off the target would be. Only a move that can fail has odds."""
    reach = RANGES[band(zone, target.zone)] if target else ""
    friends = (
        ship.name for ship in view.vessels.values() if ship.side == "neutral" and ship.present and ship.zone == zone
    )
    there = battlefield.goal_zones(view).get(zone), next(friends, ""), readouts.terrain_at(view, zone)
    facts = ", ".join(filter(None, (reach, *there)))
    return item._replace(
        label=f"{item.label}: {facts}" if facts else item.label,
        short_label=f"{readouts.place_name(view, zone)}: {facts}" if facts else "",
        chance=None if item.chance == 1 else item.chance,
    )


def is_by_party(group: Group) -> bool:
    """Whether the party is still to be chosen, before its job."""
    orders = [offer.order for offer in group]
    are_several = len({order.amount for order in orders}) > 1 and len({order.subject for order in orders}) > 1
    return are_several and all(order.kind == "party" for order in orders)


def party_items(board: Board, keymap: Keymap, group: Group) -> list[Item]:
    return [
        Item(
            f"Party {number}",
            action("group", tuple(offer for offer in group if offer.order.amount == number)),
            keymap.caption(f"choice.{number}"),
            note=party.job or "resting",
            detail="Pick the party, and then its job.",
        )
        for number, party in enumerate(board.view.vessels[group[0].ship].parties, 1)
    ]


def offer_of(item: Item) -> Offer | None:
    """The one order that an item stands for. A move has none until its zone is picked."""
    match item.press.args:
        case [Offer() as offer]:
            return offer
        case [[Offer() as offer, *_]] if not offer.order.zone:
            return offer
    return None


def outlay(view: View, offer: Offer, *, is_short: bool = False) -> str:
    """All of an order that its title may leave out: who stands in, its aim, what goes into its roll, and its cost."""
    order, cost = offer.order, readouts.cost_text(view, offer.cost)
    officer, boost = view.officers.get(order.actor), order.boost
    actor, *helpers = (name.split()[-1] if is_short and name else name for name in (order.actor, *boost.helpers))
    first = offer.first and (offer.first.kind if is_short else readouts.order_title(view, offer.ship, offer.first))
    cost = short_cost(cost) if is_short else cost
    helped = [f"help from {' and '.join(helpers)}"] if helpers else []
    extras = ([counted(boost.dice, "bought die", "bought dice")] if boost.dice else []) + helped
    parts = (
        f"by {actor}" if officer and offer.station not in (None, officer.station) else "",
        f"aimed at {order.aim.title()}" if order.aim else "",
        f"with {' and '.join(extras)}" if extras else "",
        f"after {first}" if first else "",
    )
    return ". ".join(filter(None, (capitalised(", ".join(filter(None, parts))), f"Costs {cost}" if cost else "")))


def decider(owner: str) -> str:
    return "the GM" if owner == GM else owner


def forecast_text(board: Board, offer: Offer) -> str:
    forecast = resolver.forecast(board.view, offer)
    return f"A hit averages {forecast.damage:.1f} damage and {forecast.breaches:.1f} breaches." if forecast else ""


def _narrowed(offers: list[Offer], target: str) -> Group:
    """Those aimed at the selected ship if any is, and without the barred ones unless all are."""
    aimed = [offer for offer in offers if offer.order.target == target and target] or offers
    if offers[0].order.kind == "transport":
        # The rules list first whoever has people to take off, which the selected enemy seldom has.
        aimed = offers
    possible = tuple(offer for offer in aimed if not offer.barred)
    if possible and offers[0].order.kind == "parley":
        # An approach that is barred says what would open it.
        return *possible, *(offer for offer in aimed if offer.barred)
    return possible or (aimed[0],)
