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
        if any(foe.unknown for foe in now.foes):
            yield Proposal(Order("sweep"), 3.5, "An unidentified ship keeps its plan secret until a sweep.")
        else:
            yield Proposal(Order("sweep"), 1.5, "Once its signals are read, jamming works at full strength.")
    for foe in now.foes:
        if foe.intents and "jammed" not in foe.effects:
            hampered = (*now.attacks_of(foe), foe.intents[-1].order)[0]
            each = _spoiling(now, foe, hampered)
            reason = f"{foe.name} intends to {now.kinds[hampered.kind].title.lower()}: jamming makes that harder."
            strengths = range(2, MOST_STRENGTH + 1) if "read" in foe.effects else (1,)
            for strength in strengths if each else ():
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
    if intent.kind == "fire" and intent.target in now.view.vessels:
        return _SPOILED_SHOT * now.shot(now.as_planned(foe), now.view.vessels[intent.target])
    return 4 if intent.kind == "escape" and now.goals.fears(foe, "escaped") else _SPOILING.get(intent.kind, 0)
