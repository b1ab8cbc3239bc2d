"""The fields that `get` reads and `set` edits, in the sheets' own words."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import SetField
from bridge.model.errors import Refusal, did_you_mean
from bridge.model.names import matches, pick
from bridge.model.sheets import CREW_SKILLS, STATIONS, SYSTEMS, Crew, Officer, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules import warp
from bridge.rules.encounter.space import place_name
from bridge.rules.play import CREW_RANGES, Play
from bridge.rules.purse import MOST_DETERMINATION, MOST_MOMENTUM
from bridge.rules.registry import rule_set
from bridge.rules.roster import new_name
from bridge.rules.sheets import CREW_SKILL

Parse = Callable[[str], Any]
MOST_COUNTED = 1_000_000
_LEVELS = ("shields", "hull", "power", "torpedoes")


class Slot(Struct, frozen=True):
    """A field's value, and how to read a new one and make the edit. One with no `edit` follows from others."""

    value: object
    parse: Parse = str
    edit: Callable[[Any], dict[str, Any]] | None = None


def _number(low: int, high: int) -> Parse:
    def parse(text: str) -> int:
        found = re.fullmatch(r"([+-]?\d{1,9})[dD]?", text.replace("−", "-"))
        if not found or not low <= int(found[1]) <= high:
            raise Refusal(f"a whole number from {low} to {high:,}")
        return int(found[1])

    return parse


def _one_of(options: dict[str, Any]) -> Parse:
    def parse(text: str) -> Any:
        if len(found := matches(text, options)) != 1:
            raise Refusal(f"one of {', '.join(options)}")
        return options[found[0]]

    return parse


def _text(text: str) -> str:
    if len(text) > limits.NAME_CHARACTERS or not text.isprintable():
        raise Refusal(f"up to {limits.NAME_CHARACTERS} printable characters")
    return text


def _list(text: str) -> tuple[str, ...]:
    if not text.isprintable():
        raise Refusal("printable text")
    return tuple(part.strip() for part in text.split(";" if ";" in text else ",") if part.strip())


def _words(*words: str) -> dict[str, str]:
    return dict(zip(words, words, strict=True))


def _officer_slots(state: State, officer: Officer) -> dict[str, Slot]:
    rules = rule_set(state.rules)

    def own(field: str, parse: Parse) -> Slot:
        return Slot(getattr(officer, field), parse, lambda value: {"officer": replace(officer, **{field: value})})

    def rated(word: str, low: int, high: int) -> Slot:
        def edit(value: int) -> dict[str, Any]:
            return {"officer": replace(officer, ratings={**officer.ratings, word: value})}

        return Slot(rules.rating(officer, word), _number(low, high), edit)

    slots = {word: rated(word, field.low, field.high) for word, field in rules.officer_fields.items()}
    slots |= {
        "name": own("name", str),
        "rank": own("rank", _text),
        "species": own("species", _text),
        "station": own("station", _one_of({**_words(*STATIONS), "none": None})),
        "status": own("status", _one_of(_words("fit", "injured", "dying", "dead"))),
        "injuries": own("injuries", _number(0, 9)),
        "traits": own("traits", _list),
        rules.specialities_field: own("specialities", _list),
    }
    if rules.uses_momentum:
        stress = rules.rating(officer, "stress")
        slots |= {
            "determination": own("determination", _number(0, MOST_DETERMINATION)),
            "values": own("values", _list),
            "talents": Slot(tuple(talent.name for talent in officer.talents)),
            "stress-now": Slot(
                max(0, stress - officer.stress_taken),
                _number(0, stress),
                lambda value: {"officer": replace(officer, stress_taken=stress - value)},
            ),
        }
    return slots


def grade(crew: Crew) -> str:
    total = sum(crew.skills.values())
    return "average" if total <= 7 else "good" if total <= 15 else "superior" if total <= 24 else "elite"


def _crew_slots(vessel: Vessel) -> dict[str, Slot]:
    crew = vessel.crew

    def skill(word: str) -> Slot:
        def edit(value: int) -> dict[str, Any]:
            return {"vessel": replace(vessel, crew=replace(crew, skills={**crew.skills, word: value}))}

        return Slot(crew.skills.get(word, 0), _number(CREW_SKILL.low, CREW_SKILL.high), edit)

    def spirit(word: str) -> Slot:
        parse = _number(*CREW_RANGES[word])
        return Slot(
            getattr(crew, word), parse, lambda value: {"vessel": replace(vessel, crew=replace(crew, **{word: value}))}
        )

    return {
        **{word: skill(word) for word in CREW_SKILLS},
        **{word: spirit(word) for word in CREW_RANGES},
        "grade": Slot(grade(crew)),
    }


def _ship_slots(state: State, vessel: Vessel) -> dict[str, Slot]:
    rules, sheet = rule_set(state.rules), vessel.sheet
    full = rules.gauges(sheet)

    def refitted(**changes: Any) -> dict[str, Any]:
        """A level that was full stays full, and none is left above its new maximum."""
        changed = replace(sheet, **changes)
        most = rules.gauges(changed)
        levels = {
            level: getattr(most, level)
            if getattr(vessel, level) == getattr(full, level)
            else min(getattr(vessel, level), getattr(most, level))
            for level in _LEVELS
        }
        return {"vessel": replace(vessel, sheet=changed, name=changed.name, **levels)}

    def rated(word: str, low: int, high: int) -> Slot:
        return Slot(
            rules.rating(sheet, word),
            _number(low, high),
            lambda value: refitted(ratings={**sheet.ratings, word: value}),
        )

    def level(word: str) -> Slot:
        parse = _number(int(word == "hull"), 99 if word == "power" else getattr(full, word))
        return Slot(getattr(vessel, word), parse, lambda value: {"vessel": replace(vessel, **{word: value})})

    def breaches(system: System) -> Slot:
        def edit(value: int) -> dict[str, Any]:
            counts = {each: count for each, count in {**vessel.breaches, system: value}.items() if count}
            return {
                "vessel": replace(
                    vessel, breaches=counts, patched=tuple(each for each in vessel.patched if each != system)
                )
            }

        return Slot(vessel.breaches.get(system, 0), _number(0, 20), edit)

    levels = [word for word in _LEVELS if word != "hull" or full.hull]
    return {
        **{word: Slot(getattr(full, word)) for word in levels},
        **{word: rated(word, field.low, field.high) for word, field in rules.ship_fields.items()},
        **{f"{word}-now": level(word) for word in levels},
        **{f"{system}-breaches": breaches(system) for system in SYSTEMS},
        **{pace: Slot(warp.warp_factor(rules.rating(sheet, "speed"), pace)) for pace in warp.PACES},
        "breaches": Slot(sum(vessel.breaches.values())),
        "name": Slot(vessel.name, str, lambda value: refitted(name=value)),
        "class": Slot(sheet.design, _text, lambda value: refitted(design=value)),
        "status": Slot(vessel.status),
        "zone": Slot(place_name(state, vessel.zone) if state.encounter else None),
    }


def _table_slots(state: State) -> dict[str, Slot]:
    def counter(field: str, low: int, high: int) -> Slot:
        return Slot(getattr(state, field), _number(low, high), lambda value: {"counters": {field: value}})

    def house(field: str, parse: Parse, shown: object = None) -> Slot:
        value = getattr(state.house, field) if shown is None else shown
        return Slot(value, parse, lambda value: {"house": replace(state.house, **{field: value})})

    def switch(field: str) -> Slot:
        return house(field, _one_of({"on": True, "off": False}), state.house.is_on(getattr(state.house, field)))

    return {
        "momentum": counter("momentum", 0, MOST_MOMENTUM),
        "threat": counter("threat", 0, MOST_COUNTED),
        "pool": counter("training_pool", 0, MOST_COUNTED),
        "turn": counter("turn", 0, MOST_COUNTED),
        "mission": counter("mission", 0, MOST_COUNTED),
        "referee": house("referee", _one_of(_words("computer", "gm"))),
        "determination-score": house("determination_score", _number(1, 2)),
        "morale-as-successes": switch("morale_as_successes"),
        "repeat-penalty": switch("repeat_penalty"),
        "knockout": switch("knockout"),
        "recovery": switch("recovery"),
        "rules": Slot(state.rules),
        "round": Slot(state.scene.round if state.fighting else 0),
        "result": Slot(state.encounter and state.encounter.ending and state.encounter.ending.result),
    }


def slots(state: State, who: str) -> dict[str, Slot]:
    """`who` is an exact name, "crew" or "table"."""
    if who == "table":
        return _table_slots(state)
    if who == "crew":
        return _crew_slots(state.own)
    if who in state.officers:
        return _officer_slots(state, state.officers[who])
    if who in state.vessels:
        return _ship_slots(state, state.vessels[who])
    raise Refusal(f'Nobody is called "{who}".')


def _find(state: State, who: str, typed: str) -> tuple[str, Slot]:
    known = slots(state, who)
    if not (word := pick(typed, known)):
        hint = did_you_mean(typed, known) or f" It has: {', '.join(known)}."
        raise Refusal(f'{who if who[0].isupper() else "The " + who} has no field called "{typed}".{hint}')
    return word, known[word]


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "; ".join(value) if isinstance(value, tuple) else "none" if value is None else str(value)


def get_field(state: State, who: str, field: str) -> str:
    return shown(_find(state, who, field)[1].value)


def set_field(play: Play, command: SetField) -> None:
    state, who = play.state, command.who
    word, slot = _find(state, who, command.field)
    if not slot.edit:
        raise Refusal(f"{word.capitalize()} follows from other fields, so it cannot be set.")
    if word in ("name", "station", "status") and state.pending:
        raise Refusal("A roll is half made: finish it first.")
    if word == "name" and state.fighting:
        raise Refusal("Names cannot change during an encounter.")
    try:
        value = slot.parse(command.value)
    except Refusal as expected:
        raise Refusal(f'{word.capitalize()} takes {expected}, not "{command.value}".') from None
    if word == "name":
        value = new_name(state, value, replacing=who)
    vessel = state.vessels.get(who)
    secret = bool(vessel and vessel.side != "crew" and (vessel.hidden or vessel.unknown))
    play.emit(ev.Edited(state.ship if who == "crew" else who, word, shown(value), **slot.edit(value), secret=secret))
