"""A Talent is data: a trigger, a condition, a price, a limit and effects. Officers, ships and modules all have them."""

from typing import Literal

from msgspec.structs import astuple, replace

from bridge.model.base import Data

TalentTrigger = Literal[
    "roll", "reroll", "pass", "failure", "spend", "determination", "encounter", "round", "struck", "journey", "action",
    "always",
]  # fmt: skip


class Adjustment(Data, frozen=True):
    """A logged change to one roll, by a Talent or by a GM's ruling."""

    free_dice: int = 0
    rerolls: int = 0
    difficulty: int = 0
    challenge_dice: int = 0
    bonus_momentum: int = 0
    attribute: str = ""
    discipline: str = ""
    focus: bool = False

    def plus(self, other: "Adjustment") -> "Adjustment":
        """Numbers add up. Where both name a rating, this one's stands."""
        if self == NO_ADJUSTMENT:
            return other
        pairs = zip(astuple(self), astuple(other), strict=True)
        return Adjustment(*(ours + theirs if type(ours) is int else ours or theirs for ours, theirs in pairs))


NO_ADJUSTMENT = Adjustment()


class Talent(Data, frozen=True):
    """A Talent applies by itself if it is `on` and has no price, limit or `situation`. Any other is offered."""

    name: str = ""
    text: str = ""
    # Its condition holds on any of these kinds of roll, or on all if it names none.
    orders: tuple[str, ...] = ()
    adjustment: Adjustment = Adjustment()
    on: bool = True

    # Its trigger, and whose rolls set that off.
    when: TalentTrigger = "roll"
    whose: Literal["own", "assisted", "allies", "others"] = "own"
    # The roll must use one of these ratings, have all of these circumstances and none of those.
    using: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    # What only the fiction can settle.
    situation: str = ""
    price: dict[str, int] = {}
    limit: Literal["", "scene", "mission"] = ""

    # A rating to roll under before it does anything, and what a miss costs.
    chance: str = ""
    otherwise: dict[str, int] = {}
    effects: dict[str, int] = {}
    # What it adds to pools and gauges, puts on the ship, and adds to derived figures.
    gives: dict[str, int] = {}
    gains: dict[str, int] = {}
    raises: dict[str, int | str] = {}
    # The system, spend, trait or weapon that an effect is about.
    subject: str = ""
    # Further things that it does, each with a trigger and a condition of its own.
    also: tuple["Talent", ...] = ()
    # What it does to an enemy ship, and the qualities that it adds to the weapon that is fired.
    inflicts: dict[str, int] = {}
    qualities: dict[str, int] = {}

    @property
    def clauses(self) -> tuple["Talent", ...]:
        if not self.also:
            return (self,)
        return replace(self, also=()), *(replace(each, name=self.name, on=self.on and each.on) for each in self.also)

    @property
    def is_text(self) -> bool:
        """Whether it is only words, for the table to apply."""
        does = self.effects or self.gives or self.gains or self.raises or self.also or self.inflicts or self.qualities
        return not does and self.adjustment == NO_ADJUSTMENT and self.when != "action"


class KnownTalent(Talent, frozen=True):
    """A Talent from the library. If it is taken for a `choice`, that choice replaces each "{choice}" in it."""

    ship: bool = False
    choice: Literal["", "attribute", "department", "focus", "system"] = ""
    aliases: tuple[str, ...] = ()


class Use(Data, frozen=True):
    """One clause of a Talent, with the person or ship that has it."""

    owner: str
    talent: Talent
