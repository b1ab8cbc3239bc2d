"""What a pass comes to, and what its bonus effects can add."""

from bridge.model.state import Action
from bridge.model.text import counted
from bridge.rules.d10 import tuning
from bridge.rules.interface import Attempt, Spend

_MORE = {
    "power": "+1 Power",
    "shields": "+1 shield",
    "extend": "Give 2 more shields",
    "modulate": "Turn aside 1 more damage",
    "evade": "Attacks on the ship lose 1d more",
    "pattern": "Attacks gain 1d more",
    "scan": "The next attack gains 1d more",
    "sweep": "Sweep deeper",
    "parley": "Wear down 1 more resolve",
    "transport": "Beam off one more group",
    "work": "+1 Work",
    "stabilise": "+1 Work",
}
_SUPPORT = ("shields", "extend", "modulate", "evade", "pattern", "scan", "sweep")


overcharge_damage = tuning.OVERCHARGE_DAMAGE


def earnings(count: int) -> str:
    return counted(count, "bonus effect")


def amount(attempt: Attempt, action: Action) -> int:
    assert action.outcome
    outcome, key, more = action.outcome, attempt.kind.key, action.spent.count("more")
    if attempt.track:
        return max(0, outcome.successes + tuning.WORK_BASE + more - attempt.track.task.resistance)
    if key == "overcharge":
        return overcharge_damage * attempt.order.amount
    if key in _SUPPORT:
        support = max(1, min(tuning.MOST_SUPPORT, outcome.successes - tuning.SUPPORT_TARGET + 1)) + more
        return support * (tuning.EXTENDED_SHIELDS if key == "extend" else 1)
    if key in ("parley", "transport"):
        return 1 + outcome.margin // tuning.PARLEY_MARGIN + more
    return 1 + more


def spends(attempt: Attempt, action: Action) -> list[Spend]:
    options = []
    if action.outcome and action.outcome.passed:
        if attempt.kind.attack:
            options += [Spend("damage", f"+{tuning.BONUS_DAMAGE} damage", 1)]
            options += [Spend("breach", "Breach a system", 1)] * (
                action.outcome.bonus_effects > action.spent.count("breach")
            )
            options += [Spend("drain", "Drain 1 Power", 1)] * bool(attempt.target and attempt.target.power)
        elif attempt.kind.key in _MORE:
            options.append(Spend("more", _MORE[attempt.kind.key], 1))
    if "advantage" not in attempt.vessel.effects and "advantage" not in action.spent:
        options.append(Spend("advantage", "Create an advantage", 1))
    if "initiative" not in action.spent:
        options.append(Spend("initiative", "Keep the initiative", 1))
    return options


def suggest(attempt: Attempt, action: Action) -> list[str]:
    """Bonus effects cannot be saved, so all of them are spent."""
    left = action.earned + action.bonus
    keys = [spend.key for spend in spends(attempt, action)] if left else []
    if "damage" in keys or "more" in keys:
        return [keys[0]] * left
    return keys[:left]
