"""Growing a pool: bought dice, Determination and Talents."""

from msgspec.structs import replace

from bridge.model.commands import Boost, Order
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.sheets import Adjustment, Officer
from bridge.rules.d20.dice import BASE_DICE, MOST_DICE, price
from bridge.rules.interface import Attempt
from bridge.rules.purse import funds

MOST_EXTRA_POWER = 2


def adjustments(officer: Officer | None, kind: str, boost: Boost) -> tuple[Adjustment, tuple[str, ...]]:
    """All that adjusts this roll, as one, and the names of the Talents behind it."""
    total = boost.adjustment
    names: tuple[str, ...] = ()
    for talent in officer.talents if officer else ():
        if (talent.on and kind in talent.orders) != (talent.name in boost.toggled):
            names += (talent.name,)
            total = total.plus(talent.adjustment)
    return total, names


def pool_size(boost: Boost, adjustment: Adjustment) -> int:
    """The leader's rolled dice. Free dice fill what room is left, and raise no price."""
    room = MOST_DICE - boost.determination - BASE_DICE
    if boost.dice > room:
        raise Refusal("A pool holds at most five dice, and a Determination die counts as one of them.")
    return BASE_DICE + min(room, boost.dice + adjustment.free_dice)


def cost_of(boost: Boost, enemy: bool = False, power: int = 0, threat: int = 0, torpedoes: int = 0) -> Cost:
    whole = price(boost.dice)
    in_threat = whole if enemy else min(whole, boost.threat)
    return Cost(power, whole - in_threat, threat + in_threat, int(boost.determination), torpedoes)


def boosts(attempt: Attempt) -> list[tuple[str, str, Order]]:
    order, boost, officer = attempt.order, attempt.order.boost, attempt.officer
    options: list[tuple[str, str, Boost]] = []
    next_price = boost.dice + 1
    paid_in_threat = min(boost.threat, price(boost.dice))

    def buying(threat: int) -> Boost:
        return replace(boost, dice=boost.dice + 1, threat=paid_in_threat + threat)

    if attempt.ours:
        left = funds(attempt.state, attempt.vessel) - cost_of(boost).momentum
        options.append(("momentum", f"Buy a die with {next_price} Momentum", buying(0)))
        if 0 < left < next_price:
            label = f"Buy a die with {left} Momentum and {next_price - left} Threat"
            options.append(("mix", label, buying(next_price - left)))
    options.append(("threat", f"Buy a die with {next_price} Threat", buying(next_price)))
    if officer and not boost.determination:
        options.append(("determination", "Add a sure die with Determination", replace(boost, determination=True)))
    if attempt.weapon and attempt.weapon.mount != "torpedo" and boost.power < MOST_EXTRA_POWER:
        options.append(("power", "Add a damage die with 1 Power", replace(boost, power=boost.power + 1)))
    for talent in officer.talents if officer else ():
        if order.kind in talent.orders and talent.name not in boost.toggled:
            label = f"{'Leave out' if talent.on else 'Use'} {talent.name}"
            options.append((f"talent:{talent.name}", label, replace(boost, toggled=(*boost.toggled, talent.name))))
    return [(key, label, replace(order, boost=changed)) for key, label, changed in options]
