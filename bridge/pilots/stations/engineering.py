"""Engineering: the core first, then the transporter, repairs, shields, Power and the weapons."""

from collections.abc import Iterator

from bridge.model.commands import Order
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.pilots.appraisal import Proposal
from bridge.pilots.gunnery import toughness
from bridge.pilots.situation import Situation
from bridge.rules.encounter.casualties import CORE_TASK
from bridge.rules.encounter.conditions import shields_missing
from bridge.rules.encounter.orders.needs import MOST_STRENGTH
from bridge.rules.interface.damage import UNRESISTED, Hit

_SYSTEM_WORTH: dict[System, float] = {
    "weapons": 12,
    "engines": 5,
    "sensors": 4,
    "structure": 3,
    "computers": 2,
    "communications": 2,
}
_KEPT_SHIELDS = 3
_BREACH_RISK = 4


def proposals(now: Situation) -> Iterator[Proposal]:
    own = now.own
    if "core-breach" in own.effects:
        yield from _core(now)
    for ship in now.stranded:
        if ship.zone == own.zone:
            reason = f"{ship.name} still has {ship.survivors} to beam off."
            yield Proposal(Order("transport", target=ship.name), 11, reason, more=4)
    target = now.target
    if target and target.zone == own.zone and not target.shields_up and not own.shields_up:
        yield Proposal(Order("transport", target=target.name), 7, "Neither ship has shields: send boarders across.")
    for system, worth in repairs(now):
        yield Proposal(Order("repair", subject=system), worth, f"Damage to {system.title()} is hurting your rolls.")
    if missing := now.shields_missing:
        urgency = 1.5 if own.shields < 5 else 1.0
        more = 1.8 * urgency if missing > 4 else 0
        yield Proposal(
            Order("shields"),
            urgency * min(missing, now.rules.valuation.restored),
            "Shields keep hits from becoming breaches.",
            more,
        )
    if "power" in now.kinds and ("ejected" not in own.effects or own.gauge("power") < 2):
        yield _power(now)
    if target and "reroute" in now.kinds and not missing:
        yield Proposal(Order("reroute", subject="weapons"), 3, "The ship's die will be a 1 in the next attack.")
    if target and "overcharge" in now.kinds and "overcharged" not in own.effects:
        yield from _overcharges(now, target)
    for friend in {foe.quarry: now.view.vessels.get(foe.quarry) for foe in now.foes}.values():
        if not friend or friend is own:
            continue
        if (given := min(own.shields - _KEPT_SHIELDS, shields_missing(now.view, friend))) > 0:
            reason = f"{friend.name} is the one under fire, and needs the shields more than you do."
            yield Proposal(Order("extend", target=friend.name), min(given, 3), reason, more=1.5 if given > 3 else 0)


def _overcharges(now: Situation, target: Vessel) -> Iterator[Proposal]:
    """A surge that only costs shields is a small risk, and one that would breach the ship a large one."""
    kind = now.kinds["overcharge"]
    for strength in range(1, MOST_STRENGTH + 1):
        backlash = kind.risk * strength
        harm = now.rules.damage.harm(now.own, Hit((("backlash", backlash),), UNRESISTED))
        worth = now.zeal * min(kind.unit * strength, toughness(now.rules, target))
        reason = f"Make the next hit count. A failure does {backlash} damage to your own ship."
        risk = sum(harm.losses.values()) - harm.losses["shields"] / 2 + _BREACH_RISK * len(harm.breaches)
        yield Proposal(Order("overcharge", amount=strength), worth, reason, risk=risk)


def repairs(now: Situation) -> list[tuple[System, float]]:
    """Each system that damage control could help, the most needed first."""
    needs = []
    for system in now.own.breaches:
        report = now.rules.damage.report(now.own, system)
        if report.state in ("damaged", "disabled"):
            needs.append((system, (_SYSTEM_WORTH[system] + _mission_need(now, system)) * min(1.5, report.breaches / 2)))
    return sorted(needs, key=lambda need: -need[1])


def _mission_need(now: Situation, system: System) -> float:
    needed: dict[System, object] = {
        "communications": any(now.goals.must_talk_to(foe) for foe in now.foes),
        "computers": now.goals.tasks,
        "sensors": now.stranded,
        "engines": now.goals.leave or (now.errand and now.errand[0] != now.own.zone),
    }
    return 8 if needed.get(system) else 0


def _core(now: Situation) -> Iterator[Proposal]:
    """Stabilising keeps the Power, so it comes first for as long as there is time."""
    track = now.battle.tracks[CORE_TASK]
    last_chance = now.own.amount("core-breach") and len(now.planner.ready) <= 3
    yield Proposal(Order("stabilise"), 25, "The core will destroy the ship unless it is stabilised or ejected.", more=2)
    if last_chance or (now.own.amount("core-breach") and not track.breakthroughs):
        yield Proposal(Order("eject"), 45, "The core could blow as this round ends. Losing it beats losing the ship.")


def _power(now: Situation) -> Proposal:
    power, routes = now.own.gauge("power"), now.rules.orders.routing
    if routes and not routes.upkeep:
        # Each channel that is already full makes the next point less useful.
        worth = max(0, 3 - power // routes.limits(now.own)[1])
        return Proposal(Order("power"), worth, "More Power means more dice for weapons, shields or engines.")
    if "reroute" in now.kinds:
        worth = 25 if now.goals.leave else 5 if now.shields_missing else 2
        return Proposal(Order("power"), worth, "Shields and warp both need it, and it does not come back by itself.")
    if now.goals.leave and now.outpaced:
        return Proposal(Order("power"), 5, "A foe with more Power than you can follow your escape.", more=3)
    each = now.appraiser.prices.power
    reason = "Most orders cost Power, and it does not come back by itself."
    return Proposal(Order("power"), each * (3 if power < 2 else 1), reason, more=each)
