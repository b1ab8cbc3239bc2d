"""Making people and ships in either edition. Each edition gives the slots that only it has."""

from collections.abc import Mapping

from msgspec.structs import replace

from bridge.model.sheets import SYSTEMS, Officer, Ship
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
from bridge.rulesets.d20.sheets import ATTRIBUTES, DISCIPLINES

_NOVICE = "Untapped Potential"
_YEARS = range(2100, 3201)
_BEST_REFIT = 12
_REFITS_EACH = 2
_SPACE = {"space": 3, "comfort": 2, "cargo": 2, "facilities": 1}

TALENT = Slot("Talent", "talent", "One that is not built in is kept as text.")
_VALUE = Slot("Value", "values", "A belief, in their own words, such as: Everyone comes home")
_FOCUS = Slot("Focus", "specialities", "A field that they know well, such as: Warp theory")


def system_points(launched: int, scale: int) -> int:
    """What an original class has to share among her Systems."""
    era = 60 + (launched - 2400) // 50 if launched > 2400 else 40 + (launched - 2200) // 10
    return era + scale - 4


def _refits(build: Build) -> int:
    """One for each full ten years, as far as her Systems have room."""
    if not {"year", "launched"} <= build.figures.keys():
        return 0
    room = sum(max(0, min(_REFITS_EACH, _BEST_REFIT - build.sheet.ratings[word])) for word in SYSTEMS)
    return min(room, (build.figures["year"] - build.figures["launched"]) // 10)


def _talents_left(build: Build) -> int:
    return build.sheet.ratings.get("scale", 0) + build.figures.get("special", 0) - len(build.sheet.talents)


def _budget(build: Build) -> int:
    return system_points(build.figures.get("launched", _YEARS[0]), build.sheet.ratings.get("scale", 4))


def _attribute(amount: int = 1, count: int = 1, repeats: int = 1) -> Slot:
    return raises("Attribute", ATTRIBUTES, amount, count, repeats)


def _people(noun: str, own: Mapping[str, tuple[Slot, ...]]) -> tuple[Method, ...]:
    def step(key: str, text: str, *slots: Slot) -> Step:
        return Step(key, text, (*slots, *own.get(key, ())))

    def discipline(amount: int = 1, count: int = 1) -> Slot:
        return raises(noun, DISCIPLINES, amount, count)

    def later(slot: Slot, count: int = 1) -> Slot:
        return replace(slot, is_optional=True, count=count)

    species = "Three Attributes in which their species excels."
    event = _attribute(repeats=2), replace(discipline(), repeats=2), _FOCUS
    lifepath = (
        IDENTITY,
        step("species", species, _attribute(count=3)),
        step("environment", "Where they grew up.", _attribute(), discipline(), _VALUE),
        step("upbringing", "How they were raised.", _attribute(2), _attribute(), discipline(), _FOCUS, TALENT),
        step(
            "academy",
            "What they trained in. The three points go to two or three Attributes.",
            *(_attribute(count=3, repeats=2), discipline(2), discipline(count=2)),
            *(replace(_FOCUS, count=3), _VALUE, TALENT),
        ),
        step(
            "experience", f"How long they have served. A novice takes {_NOVICE}, and stops at 11 and 4.", _VALUE, TALENT
        ),
        step("career", "Two events that marked them.", *event, *event),
        step("finishing", "The last touches.", _attribute(count=2), discipline(count=2), _VALUE),
    )
    best = replace(discipline(), hint="Raise the first for a 5 and a 3, or another for two at 4.", allowed=range(4, 6))
    quick = (
        IDENTITY,
        step("attributes", "They come to 10, 10, 9, 9, 8 and 7.", _attribute(3, 2), _attribute(2, 2), _attribute()),
        Step("species", species, (_attribute(count=3),)),
        step(
            f"{noun.lower()}s",
            "They come to 4, 3, 3, 2, 2 and 1. The last point goes to one of the best three.",
            *(discipline(3), discipline(2, 2), discipline(1, 2), replace(best, repeats=2)),
        ),
        step("values", "One Value is enough to begin with.", _VALUE, later(_VALUE, 3)),
        step("focuses", "Any of them can wait until it is needed in play.", later(_FOCUS, 6)),
        step("talents", "Any of them can wait until it is needed in play.", later(TALENT, 4)),
    )
    limits = (
        Limit("Attribute", ATTRIBUTES, 13),
        Limit("Attribute", ATTRIBUTES, 12, count=1),
        Limit("Attribute", ATTRIBUTES, 12, talent=_NOVICE),
        Limit(noun, DISCIPLINES, 5, count=1),
        Limit(noun, DISCIPLINES, 5, talent=_NOVICE),
    )
    start = Build(Officer("", dict.fromkeys(ATTRIBUTES, 7) | dict.fromkeys(DISCIPLINES, 1)))
    return (
        Method("lifepath", "Follow their life from birth, a step at a time.", start, lifepath, limits),
        Method("quick", "Share out fixed numbers, and leave the rest until it is needed.", start, quick, limits),
    )


def _ships(last: tuple[Step, ...]) -> tuple[Method, ...]:
    def number(label: str, word: str, allowed: range, hint: str = "") -> Slot:
        return Slot(label, "number", hint, (word,), allowed=allowed)

    year = number("Year", "year", _YEARS, "The campaign's year, such as 2371. An older class has had more refits.")
    name = Step("identity", "What she is called, and when she sails.", (SHIP_NAME, year))
    profile_talent = Slot(
        "Talent", "profile-talent", count=lambda build: int(bool(build.profile_talents) and _talents_left(build) > 0)
    )
    refit = replace(raises("System", SYSTEMS, repeats=_REFITS_EACH), allowed=range(_BEST_REFIT + 1), count=_refits)
    outfit = (
        Step("profile", "What she is fitted out for.", (Slot("Profile", "profile"), profile_talent)),
        Step("refits", "One for each ten years of her class: two at most to a System, and none past 12.", (refit,)),
        Step("talents", "She has as many as her Scale.", (replace(TALENT, count=_talents_left),)),
        WEAPONS,
        *last,
    )
    design = (
        Step(
            "class",
            "A class of your own. A later and larger one has more points for her Systems.",
            (
                Slot("Class", "design", "Such as: Lantern-class surveyor"),
                number("Scale", "scale", range(2, 8), "From 2 to 7. Most cruisers are 4."),
                number("Launched", "launched", _YEARS, "The year in which the first of the class was built."),
                raises("Department", DISCIPLINES, count=3, repeats=2),
            ),
        ),
        Step(
            "systems",
            "Share out all of the class's points.",
            tuple(number(word.title(), word, range(1, 15), "From 1 to 14.") for word in SYSTEMS),
            _budget,
        ),
    )
    bare = Ship("", dict.fromkeys((*SYSTEMS, *DISCIPLINES), 0))
    own_class = Build(replace(bare, ratings=bare.ratings | _SPACE), {"hardpoints": 3})
    return (
        Method("standard", "Fit out a ready-made frame.", Build(bare), (name, FRAME, *outfit)),
        Method("original", "Design a class of your own, and fit her out.", own_class, (name, *design, *outfit)),
    )


def creation(
    noun: str, own: Mapping[str, tuple[Slot, ...]], ship_steps: tuple[Step, ...] = (), profile_systems: int = 0
) -> Creation:
    """`noun` is the edition's word for a person's Discipline, and `own` its further slots by step."""
    return Creation(
        (*_people(noun, own), *_ships(ship_steps)),
        (Points("Department", DISCIPLINES, 3, range(4)),),
        (Points("Department", DISCIPLINES, 12, range(1, 4)), Points("System", SYSTEMS, profile_systems, range(2))),
    )
