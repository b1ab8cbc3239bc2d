"""How a rule set's people and ships are made. A method is a list of steps, and a step is a list of slots to fill."""

from collections.abc import Callable, Mapping
from typing import Literal

from msgspec import Struct

from bridge.model.sheets import Officer, Ship

SlotKind = Literal[
    "name", "species", "rank", "station", "design", "specialities", "values", "traits",
    "rating", "number", "talent", "typed-talent", "profile-talent", "frame", "profile", "weapon",
]  # fmt: skip


class Build(Struct, frozen=True):
    """A sheet part way through its making. `figures` are what later steps go by, such as the year."""

    sheet: Officer | Ship
    figures: Mapping[str, int] = {}
    profile_talents: tuple[str, ...] = ()


class Slot(Struct, frozen=True):
    """One thing to pick or type.

    A "rating" slot adds `amount` to one of `among`, and a step may pick the same one `repeats` times. A "number" slot
    sets the one rating or figure in `among`. Either must leave it within `allowed`. The slot is given `count` times.
    """

    label: str
    kind: SlotKind
    hint: str = ""
    among: tuple[str, ...] = ()
    amount: int = 0
    repeats: int = 1
    allowed: range = range(100)
    is_optional: bool = False
    count: int | Callable[[Build], int] = 1


class Step(Struct, frozen=True):
    """One page of a method. If it has a `budget`, the numbers given in it must add up to that."""

    key: str
    text: str
    slots: tuple[Slot, ...]
    budget: Callable[[Build], int] | None = None


class Limit(Struct, frozen=True):
    """At most `count` of these ratings may reach `level`. With `talent`, that holds only on a sheet that has it."""

    noun: str
    among: tuple[str, ...]
    level: int
    count: int = 0
    talent: str = ""


class Method(Struct, frozen=True):
    key: str
    text: str
    start: Build
    steps: tuple[Step, ...]
    limits: tuple[Limit, ...] = ()

    @property
    def is_for_ships(self) -> bool:
        return isinstance(self.start.sheet, Ship)


class Points(Struct, frozen=True):
    """What a frame or a profile must give: `total` over these ratings, and a number within `each` to every one."""

    noun: str
    among: tuple[str, ...]
    total: int
    each: range


class Creation(Struct, frozen=True):
    methods: tuple[Method, ...] = ()
    frame_points: tuple[Points, ...] = ()
    profile_points: tuple[Points, ...] = ()


def raises(noun: str, among: tuple[str, ...], amount: int = 1, count: int = 1, repeats: int = 1) -> Slot:
    return Slot(f"{noun} +{amount}", "rating", among=among, amount=amount, count=count, repeats=repeats)


IDENTITY = Step(
    "identity",
    "Who they are, and where they serve.",
    (
        Slot("Name", "name"),
        Slot("Species", "species", "Any species: type its name."),
        Slot("Rank", "rank"),
        Slot("Station", "station", "Whoever has that station now goes off watch."),
    ),
)
SHIP_NAME = Slot("Name", "name")
FRAME = Step("frame", "Her class gives her size, her ratings and what is built in.", (Slot("Frame", "frame"),))


def _needed_weapons(build: Build) -> int:
    return 0 if build.figures.get("built-in weapons") else min(1, build.figures.get("hardpoints", 0))


def _spare_hardpoints(build: Build) -> int:
    return build.figures.get("hardpoints", 0) - _needed_weapons(build)


WEAPONS = Step(
    "weapons",
    "She needs at least one weapon. Her other hardpoints may stay empty.",
    (
        Slot("Weapon", "weapon", count=_needed_weapons),
        Slot("Weapon", "weapon", is_optional=True, count=_spare_hardpoints),
    ),
)
