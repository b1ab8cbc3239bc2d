"""The answer to `orders`."""

from collections import defaultdict

from bridge import readouts
from bridge.model.offers import Offer, Prompt
from bridge.model.state import View
from bridge.model.text import harmless, percent
from bridge.orders.encounter import write_order
from bridge.resolver import legal_orders, odds, prompt

# Kinds with so many forms that those alike in odds and cost share a row.
_FOLDED = ("move", "party", "route", "station")


def table(rows: list[tuple[str, ...]]) -> str:
    widths = [max(len(cell) for cell in column) for column in zip(*rows, strict=True)]
    return "\n".join(harmless("  ".join(map(str.ljust, row, widths)).rstrip()) for row in rows)


def describe_prompt(asked: Prompt) -> str:
    rows: list[tuple[str, ...]] = [
        (
            f"answer {choice.key.replace(':', ' ')}",
            "" if choice.chance is None else percent(choice.chance),
            choice.label + " (default)" * (choice.key == asked.default),
            choice.barred or "; ".join(part for part in (choice.cost, choice.detail) if part),
        )
        for choice in asked.choices
    ]
    return f"{harmless(f'{asked.owner} decides. {asked.title}: {asked.text}')}\n{table(rows)}"


def _facts(view: View, offer: Offer) -> tuple[str, str, str]:
    chance = odds(view, offer)
    shown = f"{'about ' * offer.estimated}{percent(chance.success)}" if chance else ""
    takes = readouts.KINDS[offer.order.kind].takes
    notes = (readouts.cost_text(offer.cost), {"turn": "", "minor": "minor action", "nothing": "free"}[takes])
    return shown, offer.order.actor, ", ".join(note for note in notes if note)


def orders_now(view: View, barred_too: bool) -> str:
    if asked := prompt(view):
        return describe_prompt(asked)
    if not view.fighting:
        return "No encounter is under way. You can: engage, roll, turn, say, secret, get, set, recruit, undo, redo."
    offers = legal_orders(view)
    if not offers:
        return "It is the other side's turn."
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for offer in offers:
        if not offer.barred:
            line = write_order(view, offer.order)
            groups[offer.order.kind if offer.order.kind in _FOLDED else line, *_facts(view, offer)].append(line)
    rows: list[tuple[str, ...]] = []
    for (_, chance, actor, cost), lines in groups.items():
        others = [line.partition(" ")[2] for line in lines[1:]]
        rows.append(
            (lines[0], chance, actor, "; ".join(filter(None, [cost, f"or {', '.join(others)}" * bool(others)])))
        )
    if barred_too:
        open_kinds = {offer.order.kind for offer in offers if not offer.barred}
        reasons = {offer.order.kind: offer.barred for offer in offers if offer.order.kind not in open_kinds}
        rows += [(kind, "barred", "", reason) for kind, reason in reasons.items()]
    return table(rows)
