"""Science: find the enemy, read its mind, spoil its plan, or open it up for Tactical."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.vessel import Vessel
from bridge.pilots.appraisal import Proposal
from bridge.pilots.situation import Situation, having
from bridge.rules.encounter.orders.needs import MOST_STRENGTH
from bridge.rules.encounter.space import terrain_at

# The worth of each step of jamming against an intent of that kind.
_SPOILING = {"ram": 3.5, "launch": 2.0, "cloak": 2.0}
# The share of a shot's harm that each step takes off it.
_SPOILED_SHOT = 0.2


def proposals(now: Situation) -> Iterator[Proposal]:
    unseen = [name for name in now.battle.ghosts if name != now.own.name]
    if unseen and "detect" in now.kinds:
        yield from _searches(now, unseen)
    elif unseen or not (now.foes or now.errand or now.goals.tasks):
        yield Proposal(Order("sweep"), 3 if now.target else 8, "A strong sweep finds a hidden ship.", more=2)
    elif any("read" not in foe.effects for foe in now.foes):
        worth = 3.5 if any(foe.unknown for foe in now.foes) else 1.5
        yield Proposal(Order("sweep"), worth, "Learn what the enemy means to do, so that you can spoil it.")
    for foe in now.foes:
        if foe.intent and "jammed" not in foe.effects:
            each = _spoiling(now, foe, foe.intent)
            reason = f"{foe.name} intends to {now.kinds[foe.intent.kind].title.lower()}: jamming makes that harder."
            for strength in range(2, MOST_STRENGTH + 1) if each else ():
                yield Proposal(Order("jam", target=foe.name, amount=strength), each * strength, reason)
    for ship in now.foes:
        if now.goals.wants(ship, "scanned"):
            yield Proposal(Order("scan", target=ship.name), 15, f"The mission calls for a scan of {ship.name}.")
    if (target := now.target) and "scanned" not in target.effects:
        worth = now.offence(now.own, having(target, "scanned", 2)) - now.offence_now
        yield Proposal(Order("scan", target=target.name), 1.3 * worth, f"The next hit on {target.name} will hurt more.")


def _searches(now: Situation, unseen: list[str]) -> Iterator[Proposal]:
    """Where a sweep looks into one zone only, and finds no cloaked ship."""
    worth = 4 if now.target else 10
    yield Proposal(Order("detect"), worth, "A hidden ship is near, and once it is revealed it can be attacked.")
    for name in unseen:
        if terrain_at(now.view, zone := now.battle.ghosts[name]) == "nebula":
            yield Proposal(Order("sweep", zone=zone), 0.7 * worth, f"{name} was last seen in that nebula.")


def _spoiling(now: Situation, foe: Vessel, intent: Order) -> float:
    if not foe.turns:
        return 0
    if intent.kind == "fire" and intent.target in now.view.vessels:
        return _SPOILED_SHOT * now.shot(foe, now.view.vessels[intent.target])
    return 4 if intent.kind == "escape" and now.goals.fears(foe, "escaped") else _SPOILING.get(intent.kind, 0)
