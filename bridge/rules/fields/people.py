"""The fields of an officer, and of the crew."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from msgspec.structs import replace

from bridge.model.sheets import CREW_SKILLS, STATIONS, Crew, Lesson, Officer, OfficerStatus
from bridge.model.state import State
from bridge.rules.fields.slot import MOST_COUNTED, Parse, Slot, number, one_of, short_text, text_list
from bridge.rules.play import CREW_RANGES
from bridge.rules.purse import MOST_DETERMINATION
from bridge.rules.registry import rule_set
from bridge.rules.sheets import CREW_SKILL
from bridge.rules.voyage import training

# Gives the edit that changes those fields of the sheet.
Revise = Callable[..., dict[str, Any]]


def _training_slots(state: State, who: str, learner: Officer | Crew, revise: Revise) -> dict[str, Slot]:
    """For a GM who brings a campaign with training under way."""

    def entered(skill: str, lesson: Lesson) -> dict[str, Any]:
        others = {other: each for other, each in learner.lessons.items() if other != skill}
        return revise(lessons=others if lesson == Lesson() else {**others, skill: lesson})

    def paid(skill: str, value: int) -> dict[str, Any]:
        return entered(skill, Lesson(value))

    def due(skill: str, value: int | None) -> dict[str, Any]:
        return entered(skill, Lesson(due=value))

    def turn_or_none(text: str) -> int | None:
        return None if text.lower() == "none" else int(number(0, MOST_COUNTED)(text))

    slots = {
        "gained": Slot(learner.gained, number(0, 99), lambda value: revise(gained=value)),
        "total": Slot(training.total(state, who)[0]),
    }
    for skill in CREW_SKILLS if who == "crew" else rule_set(state.rules).trainable:
        lesson = learner.lessons.get(skill, Lesson())
        most = training.price(state.house, training.level_of(state, who, skill)) - 1
        slots[f"{skill}-paid"] = Slot(lesson.paid, number(0, most), partial(paid, skill))
        slots[f"{skill}-due"] = Slot(lesson.due, turn_or_none, partial(due, skill))
    return slots


def officer_slots(state: State, officer: Officer) -> dict[str, Slot]:
    rules = rule_set(state.rules)

    def revise(**changes: Any) -> dict[str, Any]:
        return {"officer": replace(officer, **changes)}

    def own(field: str, parse: Parse, choices: tuple[str, ...] = ()) -> Slot:
        return Slot(getattr(officer, field), parse, lambda value: revise(**{field: value}), choices)

    def rated(word: str, parse: Parse) -> Slot:
        return Slot(rules.rating(officer, word), parse, lambda value: revise(ratings={**officer.ratings, word: value}))

    statuses = get_args(OfficerStatus)
    slots = {word: rated(word, number(field.low, field.high)) for word, field in rules.officer_fields.items()}
    slots |= {
        "name": own("name", str),
        "rank": own("rank", short_text),
        "species": own("species", short_text),
        "station": own("station", one_of(STATIONS, none=None), (*STATIONS, "none")),
        "status": own("status", one_of(statuses), statuses),
        "injuries": own("injuries", number(0, 9)),
        "traits": own("traits", text_list),
        "missions": own("missions", number(0, MOST_COUNTED)),
        rules.specialities_field: own("specialities", text_list),
    }
    if rules.uses_momentum:
        stress = rules.rating(officer, "stress")
        stress_left = max(0, stress - officer.stress_taken)
        slots |= {
            "determination": own("determination", number(0, MOST_DETERMINATION)),
            "armour": own("armour", number(0, 20)),
            "values": own("values", text_list),
            "talents": Slot(tuple(talent.name for talent in officer.talents)),
            "stress-now": Slot(stress_left, number(0, stress), lambda value: revise(stress_taken=stress - value)),
        }
    if officer.name not in state.officers:
        return {word: slot for word, slot in slots.items() if word not in ("station", "missions")}
    slots["real-dice"] = own("real_dice", one_of((), on=True, off=False), ("on", "off"))
    return slots | _training_slots(state, officer.name, officer, revise)


def crew_slots(state: State) -> dict[str, Slot]:
    crew = state.own.crew

    def revise(**changes: Any) -> dict[str, Any]:
        return {"crew": replace(crew, **changes)}

    def skill(word: str) -> Slot:
        parse = number(CREW_SKILL.low, max(CREW_SKILL.high, state.house.crew_skill_limit))
        return Slot(crew.skills.get(word, 0), parse, lambda value: revise(skills={**crew.skills, word: value}))

    def spirit(word: str) -> Slot:
        return Slot(getattr(crew, word), number(*CREW_RANGES[word]), lambda value: revise(**{word: value}))

    return {
        **{word: skill(word) for word in CREW_SKILLS},
        **{word: spirit(word) for word in CREW_RANGES},
        "grade": Slot(training.grade(state.house, crew)),
        **_training_slots(state, "crew", crew, revise),
    }
