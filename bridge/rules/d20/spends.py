"""What Momentum buys after a roll, what that comes to, and which spends are worth making."""

from bridge.model.state import Action
from bridge.rules import work
from bridge.rules.d20 import attack, challenge
from bridge.rules.d20.systems import resistance
from bridge.rules.encounter import tuning
from bridge.rules.encounter.conditions import shields_missing
from bridge.rules.encounter.space import sweep_needed
from bridge.rules.interface import Attempt, Spend
from bridge.rules.purse import MOST_MOMENTUM, funds

# For each order that Momentum can enlarge: what a pass gives, and the spend that adds as much again.
_MORE = {
    "power": (1, Spend("more", "+1 Power", 1)),
    "shields": (2, Spend("more", "+2 shields", 1)),
    "extend": (2, Spend("more", "Give 2 more shields", 1)),
    "modulate": (1, Spend("more", "+1 Resistance", 1)),
    "sweep": (1, Spend("more", "Sweep deeper", 1)),
    "aid": (1, Spend("more", "Back on duty", 2)),
    "parley": (1, Spend("more", "Wear down 1 more resolve", tuning.PARLEY_PRICE)),
    "transport": (1, Spend("more", "Beam off one more group", tuning.TRANSPORT_PRICE)),
}
_PIERCE = Spend("pierce", "Ignore 2 Resistance", 1)
_REROLL = Spend("reroll", "Re-roll the blanks", 1)
_DAMAGE = Spend("damage", "+1 damage", 1)
_DRAIN = Spend("drain", "Drain 1 Power", 1)
_SECOND = Spend("second", "Half damage to a second system", 2)
_WORK = Spend("more", "+1 Work", 1)
_READ = Spend("read", "Ask what it intends", 1)
_ADVANTAGE = Spend("advantage", "Create an Advantage", 2)
_INITIATIVE = Spend("initiative", "Keep the initiative", 2)
_AGAIN = Spend("again", "Second task at +1 Difficulty", 2)
_DETERMINED_AGAIN = Spend("determined-again", "Second task", 0, determination=True)
_DETERMINED_ADVANTAGE = Spend("determined-advantage", "Create an Advantage", 0, determination=True)

# In points of damage: what a breach is worth, and what a point of Momentum is worth in the bank.
_BREACH_WORTH = 5.0
_MOMENTUM_WORTH = 1.6


overcharge_damage = 2


def earnings(count: int) -> str:
    return f"{count} Momentum"


def _room(attempt: Attempt) -> int:
    """The amount past which more would do no good."""
    vessel, target, state = attempt.vessel, attempt.target, attempt.state
    match attempt.kind.key:
        case "shields":
            return shields_missing(state, vessel)
        case "extend" if target:
            return min(vessel.shields, shields_missing(state, target))
        case "sweep":
            return tuning.CLOAK_CONCEALMENT
        case "aid":
            return 2 if state.officers[attempt.order.target].status == "dying" else 1
        case "parley" if target:
            return target.resolve
        case "transport" if target:
            return target.survivors
    return 99


def amount(attempt: Attempt, action: Action) -> int:
    more = action.spent.count("more")
    if attempt.track:
        resisting = attempt.track.task.resistance - attack.PIERCE_PER_MOMENTUM * action.spent.count("pierce")
        return max(0, challenge.total(action.effort) + more - max(0, resisting))
    if attempt.kind.key == "rally":
        return 0
    if attempt.kind.key == "overcharge":
        return overcharge_damage * attempt.order.amount
    return _MORE[attempt.kind.key][0] * (1 + more) if attempt.kind.key in _MORE else 1


def _resisting(attempt: Attempt, action: Action) -> int:
    if attempt.track:
        return max(0, attempt.track.task.resistance - attack.PIERCE_PER_MOMENTUM * action.spent.count("pierce"))
    return max(0, resistance(attempt.target) - attack.hit(attempt, action).pierce) if attempt.target else 0


def _enlargements(attempt: Attempt, action: Action) -> list[Spend]:
    spent, key, target = action.spent, attempt.kind.key, attempt.target
    if action.effort:
        options = [_WORK if attempt.track else _DAMAGE]
        options += [_PIERCE] * bool(_resisting(attempt, action))
        options += [_REROLL] * ("reroll" not in spent and challenge.blanks(action.effort) > 0)
        if target:
            options += [_DRAIN] * (target.power > spent.count("drain")) + [_SECOND] * ("second" not in spent)
        return options
    if key in _MORE and amount(attempt, action) < _room(attempt):
        return [_MORE[key][1]]
    return [_READ] if key == "scan" and target and "read" not in target.effects and "read" not in spent else []


def spends(attempt: Attempt, action: Action) -> list[Spend]:
    spent, officer = action.spent, attempt.officer
    options = _enlargements(attempt, action) if action.outcome and action.outcome.passed else []
    if "advantage" not in attempt.vessel.effects and not {"advantage", "determined-advantage"} & {*spent}:
        options += [_ADVANTAGE, _DETERMINED_ADVANTAGE] if officer else [_ADVANTAGE]
    if not {"initiative", "again", "determined-again"} & {*spent}:
        options.append(_INITIATIVE)
        if officer and officer.name not in attempt.state.scene.hurried:
            options += [_AGAIN, _DETERMINED_AGAIN]
    return options


def suggest(attempt: Attempt, action: Action) -> list[str]:
    if not action.outcome or not action.outcome.passed:
        return []
    banked = funds(attempt.state, attempt.vessel)
    # Momentum that cannot be banked costs nothing to spend.
    room = MOST_MOMENTUM - banked if attempt.ours else 99 * (attempt.vessel.side == "enemy")
    free = action.bonus + max(0, action.earned - room)
    most = action.bonus + action.earned + banked
    keys = _for_dice(attempt, action, free, most) if action.effort else _for_amount(attempt, action, free, most)
    if keys == ["reroll"]:
        return keys
    price = _MORE[attempt.kind.key][1].price if attempt.kind.key in _MORE else 1
    if free - price * len(keys) >= _ADVANTAGE.price and _ADVANTAGE in spends(attempt, action):
        keys.append("advantage")
    return keys


def _for_amount(attempt: Attempt, action: Action, free: int, most: int) -> list[str]:
    key = attempt.kind.key
    if key not in _MORE:
        return ["read"] if free and attempt.ours and _READ in _enlargements(attempt, action) else []
    step, spend = _MORE[key]
    room = sweep_needed(attempt.state, attempt.vessel) if key == "sweep" else _room(attempt)
    wanted = max(0, -(-(room - amount(attempt, action)) // step))
    if key == "sweep" and wanted > most:
        return []
    # Power and Resistance have no natural end, so they get only what the roll itself earned.
    budget = action.bonus + action.earned if key in ("power", "modulate") else most
    return ["more"] * min(wanted, budget // spend.price)


def _for_dice(attempt: Attempt, action: Action, free: int, most: int) -> list[str]:
    if most and challenge.blanks(action.effort) >= 3 and "reroll" not in action.spent:
        return ["reroll"]
    resisting, track, target = _resisting(attempt, action), attempt.track, attempt.target
    rolled = (
        challenge.total(action.effort) + action.spent.count("more") if track else attack.hit(attempt, action).damage
    )
    shields = target.shields_up if target else 0

    def worth(momentum: int) -> float:
        through = attack.through_with(momentum, rolled, resisting)
        if track:
            left = track.task.magnitude - track.breakthroughs
            gain = min(through, track.task.work - track.work) + _BREACH_WORTH * min(
                left, work.breakthroughs(track, through)
            )
        else:
            gain = min(through, shields) + _BREACH_WORTH * len(attack.breaches(through, shields))
        return gain - _MOMENTUM_WORTH * max(0, momentum - free)

    best = max(range(min(most, 12) + 1), key=worth)
    pierces = attack.pierces_for(best, resisting)
    keys = ["pierce"] * pierces + ["more" if track else "damage"] * (best - pierces)
    if target:
        keys += ["drain"] * max(0, min(free - best, target.power - action.spent.count("drain")))
    return keys
