"""The qualities that an attack has, whichever dice decide it."""

from collections.abc import Mapping

from bridge.model.sheets import Quality
from bridge.rules.interface import Attempt

RAMMING: Mapping[Quality, int] = {"spread": 1, "vicious": 1, "devastating": 1}
EXPLOSION: Mapping[Quality, int] = {"piercing": 2}


def overcharge(attempt: Attempt) -> int:
    """The damage that an overcharge adds to this attack."""
    return attempt.vessel.amount("overcharged") if attempt.weapon and attempt.weapon.mount != "torpedo" else 0


def qualities_of(attempt: Attempt) -> Mapping[Quality, int]:
    if not attempt.weapon:
        return RAMMING
    mode = attempt.order.mode
    if not mode:
        return attempt.weapon.qualities
    return {**attempt.weapon.qualities, "area" if mode == "area" else "spread": 1}
