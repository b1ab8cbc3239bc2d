"""What several orders need before they can be given."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Moot, Refusal
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.interface.orders import Attempt

MOST_STRENGTH = 3


def require(condition: object, refusal: str) -> None:
    if not condition:
        raise Refusal(refusal)


def moot_unless(condition: object, refusal: str) -> None:
    if not condition:
        raise Moot(refusal)


def has(effect: str, refusal: str) -> Callable[[Attempt], None]:
    return lambda attempt: moot_unless(effect in attempt.vessel.effects, refusal)


def lacks(effect: str, refusal: str) -> Callable[[Attempt], None]:
    return lambda attempt: require(effect not in attempt.vessel.effects, refusal)


uncloaked = lacks("cloaked", "The ship is cloaked: decloak first, with a minor action.")


def close(attempt: Attempt) -> None:
    if attempt.other.zone != attempt.vessel.zone:
        raise Refusal(f"{attempt.other.name} is not Close: move into its zone first.")


def strength(attempt: Attempt) -> None:
    """An order that is given at a strength is that much harder."""
    require(
        1 <= attempt.order.amount <= MOST_STRENGTH, f"{attempt.kind.title} has a strength from 1 to {MOST_STRENGTH}."
    )
    attempt.difficulty = attempt.order.amount


def strengths(state: State, vessel: Vessel, order: Order) -> Iterator[Order]:
    return (replace(order, amount=amount) for amount in range(1, MOST_STRENGTH + 1))
