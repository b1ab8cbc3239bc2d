"""A task as it is put together, before it is dice."""

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Boost, FreeRoll
from bridge.model.dice import Roller, Term
from bridge.model.offers import Cost
from bridge.model.state import State
from bridge.rules.interface.dice import Spender
from bridge.rules.interface.orders import Attempt


class Task(Struct, gc=False):
    """`kind` is the key of the order, the topic of the trial, or "roll". A person rolls the ratings in `words`; anyone
    else has them in `numbers`, and the words only label them. `modifiers` add up to the Difficulty, and `easing` comes
    off last, if that leaves at least 1. `cost` is what it takes before any dice are bought.
    """

    state: State
    kind: str
    spender: Spender
    boost: Boost
    words: tuple[str, str]
    modifiers: list[Term]
    numbers: Roller | None = None
    focus: bool = False
    speciality: str = ""
    helpers: tuple[Roller, ...] = ()
    easing: Term | None = None
    mishap_range: int = 1
    free_dice: int = 0
    bonus: int = 0
    effort: int = 0
    cost: Cost = {}
    # For Talents: the order or the free roll that it is, and the ratings that the ship helps with outside an order.
    about: Attempt | FreeRoll | None = None
    ship_words: tuple[str, ...] = ()

    def add_rerolls(self, count: int) -> None:
        adjustment = self.boost.adjustment
        self.boost = replace(self.boost, adjustment=replace(adjustment, rerolls=adjustment.rerolls + count))
