"""Making people and ships for d10 pools. The game publishes no rules for it, so these figures are our own."""

from msgspec.structs import replace

from bridge.model.sheets import Officer, Ship
from bridge.rules.interface.creation import (
    FRAME,
    IDENTITY,
    SHIP_NAME,
    WEAPONS,
    Build,
    Creation,
    Limit,
    Method,
    Points,
    Slot,
    Step,
    raises,
)
from bridge.rulesets.d10.sheets import SHIP_STATS, STATS

_SUBSKILL = Slot("Subskill", "specialities", "A field that they know well, such as: Warp theory")
_TRAIT = Slot("Trait", "traits", "Such as: Raised on an ice hauler", is_optional=True)
_PERSON = Build(Officer("", dict.fromkeys(STATS, 2)))
_LIMITS = (Limit("stat", STATS, 6), Limit("stat", STATS, 5, count=1))

_LIFEPATH = (
    IDENTITY,
    Step("upbringing", "How they were raised.", (raises("Stat", STATS), _TRAIT)),
    Step("academy", "What they trained in.", (raises("Stat", STATS, 2), raises("Stat", STATS), _SUBSKILL)),
    Step("career", "Two events that marked them.", (raises("Stat", STATS, repeats=2), _SUBSKILL) * 2),
    Step("finishing", "The last touches.", (raises("Stat", STATS, count=2),)),
)
_QUICK = (
    IDENTITY,
    Step(
        "stats",
        "They come to 5, 4, 3, 3 and 3, and the rest stay at 2.",
        (raises("Stat", STATS, 3), raises("Stat", STATS, 2), raises("Stat", STATS, count=3)),
    ),
    Step("subskills", "Any of them can wait until it is needed.", (replace(_SUBSKILL, is_optional=True, count=3),)),
)
_SHIP = (
    Step("identity", "What she is called.", (SHIP_NAME,)),
    FRAME,
    Step("profile", "What she is fitted out for.", (Slot("Profile", "profile"),)),
    Step("refits", "Two more dice, none past 5.", (replace(raises("Stat", SHIP_STATS, count=2), allowed=range(6)),)),
    WEAPONS,
)

CREATION = Creation(
    (
        Method("lifepath", "Follow their life from birth, a step at a time.", _PERSON, _LIFEPATH, _LIMITS),
        Method("quick", "Share out fixed numbers.", _PERSON, _QUICK, _LIMITS),
        Method("standard", "Fit out a ready-made frame.", Build(Ship("", dict.fromkeys(SHIP_STATS, 2))), _SHIP),
    ),
    profile_points=(Points("stat", SHIP_STATS, 3, range(3)),),
)
