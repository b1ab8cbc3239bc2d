"""The ways to talk a captain down, and how each sits with them."""

from collections.abc import Callable

from msgspec import Struct

from bridge.model.scenario import Temperament
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.conditions import is_crippled

# An approach is harder for each time that it has already worked, up to this.
MOST_WORN = 2


class Approach(Struct, frozen=True):
    """A way to talk. It is a step easier on a temperament that it `suits`, and harder on one that it `offends`.

    While its `opening` holds, its first pass wears down 1 more resolve, and `because` says why. If `lacking` is set,
    the approach is refused in those words without the opening. One that `provokes` angers the captain if it fails.
    """

    title: str
    suits: tuple[Temperament, ...] = ()
    offends: tuple[Temperament, ...] = ()
    opening: Callable[[Vessel], bool] = lambda ship: False
    because: str = ""
    lacking: str = ""
    provokes: bool = False


APPROACHES = {
    "reason": Approach("Reason with {}"),
    "bargain": Approach(
        "Bargain with {}", ("raider", "merchant"), ("duellist", "sentinel", "zealot", "carrier"),
        lambda ship: "held" in ship.effects or "jammed" in ship.effects, "She is held or jammed",
    ),
    "honour": Approach(
        "Appeal to {}'s honour", ("duellist",), ("raider", "ambusher", "merchant", "carrier", "zealot"),
    ),
    "threaten": Approach(
        "Threaten {}", ("merchant", "carrier"), ("duellist", "sentinel", "zealot"),
        lambda ship: not ship.shields or any(ship.breaches.values()), "She is hurt", provokes=True,
    ),
    "confront": Approach(
        "Confront {}", ("ambusher",), ("zealot",),
        lambda ship: "read" in ship.effects or "scanned" in ship.effects, "Science has the proof",
        lacking="Science has no facts yet: sweep or scan first.",
    ),
}  # fmt: skip


class Reception(Struct, frozen=True):
    """How an approach would go down. `extra` is the resolve that a pass wears down beyond the usual."""

    difficulty: int
    extra: int
    remark: str
    barred: str


def heard(key: str) -> str:
    """The key of the effect that counts how often this approach has worked on a ship."""
    return f"heard-{key}"


def reception(state: State, ship: Vessel, key: str) -> Reception:
    """An unidentified captain gives nothing away: neither their temperament nor any opening counts."""
    approach, temperament = APPROACHES[key], None if ship.unknown else ship.temperament
    taste = (temperament in approach.offends) - (temperament in approach.suits)
    worn, is_open = min(MOST_WORN, ship.amount(heard(key))), not ship.unknown and approach.opening(ship)
    softened = (not ship.shields) + is_crippled(state, ship)
    remarks = (
        {-1: "Suits them", 1: "Offends them"}.get(taste, ""),
        "Heard before" if worn else "",
        f"{approach.because}: +1" if is_open and not worn else "",
        "Failure provokes" if approach.provokes else "",
    )
    return Reception(
        max(1, ship.mood + ("provoked" in ship.effects) - softened + taste + worn),
        int(is_open and not worn),
        ". ".join(filter(None, remarks)),
        "" if is_open else approach.lacking,
    )


def best_approach(state: State, ship: Vessel) -> str:
    """A step of difficulty weighs a little more than a point of resolve. Of two as good, the one listed first."""
    found = {key: each for key in APPROACHES if not (each := reception(state, ship, key)).barred}
    return min(found, key=lambda key: 3 * found[key].difficulty - 2 * found[key].extra)
