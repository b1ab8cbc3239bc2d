"""The answer to `orders`."""

from collections import defaultdict

from bridge import readouts
from bridge.model.commands import (
    AcceptMission,
    AdvanceProject,
    Command,
    Drill,
    EndMission,
    Overhaul,
    PassTime,
    Refit,
    Restock,
)
from bridge.model.errors import Refusal
from bridge.model.offers import Offer, Prompt
from bridge.model.state import View
from bridge.model.text import harmless, percent, table
from bridge.orders import reports
from bridge.orders.encounter import write_order
from bridge.orders.line import BROWSING, Line
from bridge.orders.verbs import TABLE_ORDERS
from bridge.resolver import legal_orders, odds, prompts_for, refusal
from bridge.rules.authority import check_authority

# Kinds with so many forms that those alike in odds and cost share a row.
_FOLDED = ("move", "party", "route", "station")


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
    owner = {"gm": "The GM", "solo": "The table"}.get(asked.owner, asked.owner)
    return f"{harmless(f'{owner} decides. {asked.title}: {asked.text}')}\n{table(rows)}"


def _facts(view: View, offer: Offer) -> tuple[str, str, str]:
    chance = odds(view, offer)
    shown = f"{'about ' * offer.estimated}{percent(chance.success)}" if chance else ""
    takes = readouts.KINDS[offer.order.kind].takes
    notes = (readouts.cost_text(offer.cost), {"turn": "", "minor": "minor action", "nothing": "free"}[takes])
    return shown, offer.order.actor, ", ".join(note for note in notes if note)


def decisions(view: View, seat: str) -> list[str]:
    """All that waits for an answer or a choice."""
    return [*map(describe_prompt, prompts_for(view, seat)), *([reports.incident(view)] if view.incident else [])]


def advised(line: Line) -> Command:
    """The autopilot's next step between fights."""
    from bridge.pilots.voyage import advise

    step = advise(line.view, line.almanac)
    return step.command or line.library.engagement(step.scenario, line.view.rules)


def _between_fights(line: Line) -> list[tuple[str, Command | None]]:
    view = line.view
    assignment, board = view.assignment, () if view.assignment else view.board
    arrived = bool(assignment and not assignment.left and not assignment.engaged)
    return [
        *((f"mission {number}", AcceptMission(number)) for number in range(1, len(board) + 1)),
        ("engage" if arrived else "engage SCENARIO", None),
        ("turn", PassTime()),
        ("drill", Drill()),
        ("overhaul", Overhaul()),
        ("restock", Restock()),
        *(
            (f"project {step} {item}", AdvanceProject(item, step))
            for item in view.projects
            for step in ("submit", "install")
        ),
        ("refit", Refit()),
        ("mission end", EndMission()),
    ]


def _engaging(line: Line) -> str:
    try:
        check_authority(line.view, BROWSING["engage"], line.seat)
    except Refusal as reason:
        return str(reason)
    return ""


def _voyage_orders(line: Line, barred_too: bool) -> str:
    view, rows = line.view, list[tuple[str, ...]]()
    for text, command in _between_fights(line):
        reason = refusal(view, command, line.seat, line.library.almanac) if command else _engaging(line)
        about = view.board[command.number - 1].title if isinstance(command, AcceptMission) else ""
        if barred_too or not reason:
            rows.append((text, f"barred: {reason}" if reason else about or TABLE_ORDERS[text.split()[0]].sentence))
    return f"{table(rows)}\nSee also `board`, `training`, `modules`, `projects` and `help`.".lstrip()


def orders_now(line: Line, barred_too: bool) -> str:
    view = line.view
    if waiting := decisions(view, line.seat):
        return "\n".join(waiting)
    if not view.fighting:
        return _voyage_orders(line, barred_too)
    offers = legal_orders(view)
    if not offers:
        return "It is the other side's turn."
    groups: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for offer in offers:
        if not offer.barred:
            text = write_order(view, offer.order)
            groups[offer.order.kind if offer.order.kind in _FOLDED else text, *_facts(view, offer)].append(text)
    rows: list[tuple[str, ...]] = []
    for (_, chance, actor, cost), lines in groups.items():
        others = [text.partition(" ")[2] for text in lines[1:]]
        rows.append(
            (lines[0], chance, actor, "; ".join(filter(None, [cost, f"or {', '.join(others)}" * bool(others)])))
        )
    if barred_too:
        open_kinds = {offer.order.kind for offer in offers if not offer.barred}
        reasons = {offer.order.kind: offer.barred for offer in offers if offer.order.kind not in open_kinds}
        rows += [(kind, "barred", "", reason) for kind, reason in reasons.items()]
    return table(rows)
