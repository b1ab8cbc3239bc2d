"""Momentum, Threat and Determination: who can pay what, and where the surplus goes.

The crew spends Momentum and adds to Threat. Enemies pay for both out of Threat. Other NPC ships have no pool.
"""

from typing import Literal

from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.play import Play

MOST_MOMENTUM = 6
MOST_DETERMINATION = 3
COMPLICATION_THREAT = 2


def funds(state: State, vessel: Vessel) -> int:
    if vessel.name == state.ship:
        return state.momentum
    if vessel.side != "enemy":
        return 0
    limit = state.scene.threat_per_round
    if limit is None or state.house.referee == "gm":
        return state.threat
    return max(0, min(state.threat, limit - state.scene.threat_spent))


def check_funds(state: State, vessel: Vessel, officer: Officer | None, cost: Cost) -> None:
    if vessel.side == "enemy":
        if cost.threat and cost.threat > funds(state, vessel):
            raise Refusal(f"That takes {cost.threat} Threat, and only {funds(state, vessel)} can be spent now.")
    elif cost.momentum and cost.momentum > funds(state, vessel):
        raise Refusal(f"That takes {cost.momentum} Momentum and the pool has {funds(state, vessel)}: pay with Threat.")
    if cost.determination and not (officer and officer.determination):
        raise Refusal(f"{officer.name if officer else 'The crew'} has no Determination to spend.")


def change_pool(
    play: Play,
    pool: Literal["momentum", "threat", "training_pool", "supplies"],
    change: int,
    why: str,
    limited: bool = False,
) -> None:
    now: int = getattr(play.state, pool)
    to = max(0, min(now + change, MOST_MOMENTUM) if pool == "momentum" else now + change)
    if to != now:
        play.emit(
            ev.PoolChanged(pool, to - now, to, why, limited, play.seat if play.seat in play.state.officers else "")
        )


def spend(play: Play, pool: Literal["momentum", "threat"], amount: int, why: str) -> None:
    if amount > (held := getattr(play.state, pool)):
        raise Refusal(f"That takes {amount} {pool.title()} and the pool has {held}.")
    change_pool(play, pool, -amount, why)


def shares(price: int, bonus: int, earned: int) -> tuple[int, int, int]:
    """Bonus Momentum pays first, then what the roll earned, and the pool last."""
    from_bonus = min(bonus, price)
    from_roll = min(earned, price - from_bonus)
    return from_bonus, from_roll, price - from_bonus - from_roll


def cause(vessel: Vessel, why: str) -> str:
    """The pool lies on the table, but why it moved would give a hidden ship away."""
    return "" if vessel.hidden and vessel.side == "enemy" else why


def withdraw(play: Play, vessel: Vessel, amount: int, why: str) -> None:
    if vessel.side == "enemy":
        change_pool(play, "threat", -amount, cause(vessel, why), limited=True)
    else:
        change_pool(play, "momentum", -amount, why)


def pay(play: Play, vessel: Vessel, officer: Officer | None, cost: Cost, why: str) -> None:
    if cost.momentum:
        withdraw(play, vessel, cost.momentum, why)
    if cost.threat and vessel.side == "enemy":
        withdraw(play, vessel, cost.threat, "spent by the enemy")
    elif cost.threat:
        change_pool(play, "threat", cost.threat, why)
    if cost.determination and officer:
        spend_determination(play, officer, "an extra die")


def spend_determination(play: Play, officer: Officer, why: str) -> None:
    value = officer.values[play.state.rolls % len(officer.values)] if officer.values else ""
    play.emit(ev.DeterminationSpent(officer.name, value, why))


def banking_text(state: State, earned: int, ours: bool) -> str:
    """The choice to spend no more."""
    kept = min(earned, MOST_MOMENTUM - state.momentum) if ours else earned
    text = f"Bank {kept} {'Momentum' if ours else 'Threat'} and go on" if kept else "Go on"
    return text if kept == earned else f"{text} (pool full: {earned - kept} lost)"


def bank(play: Play, vessel: Vessel, earned: int) -> None:
    if not earned or not play.rules.uses_momentum:
        return
    if vessel.name == play.state.ship:
        change_pool(play, "momentum", earned, "banked")
    elif vessel.side == "enemy":
        change_pool(play, "threat", earned, cause(vessel, "banked by the enemy"))
