"""The fields of a ship. A sheet's word gives its rating or maximum, and the word with "-now" the level."""

from typing import Any, get_args

from msgspec.structs import replace

from bridge.model.scenario import MOST_CREW_SKILL, Side, Status, Temperament
from bridge.model.sheets import SYSTEMS, Ship, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import named_zones
from bridge.rules.encounter.space import place_name
from bridge.rules.fields.field import Field, number, one_of, short_text
from bridge.rules.registry import rule_set
from bridge.rules.sheets import even_crew
from bridge.rules.vessels import rescaled, with_sheet
from bridge.rules.voyage import modules, projects, warp


def _resheeted(state: State, vessel: Vessel, sheet: Ship) -> dict[str, Any]:
    return {"vessel": with_sheet(rule_set(state.rules), vessel, sheet)}


def _mark_fields(state: State, vessel: Vessel) -> dict[str, Field]:
    def part(item: str, field: str, low: int, high: int) -> Field:
        mark = projects.mark_of(vessel.sheet, item)

        def edit(value: int) -> dict[str, Any]:
            sheet = projects.with_mark(vessel.sheet, item, replace(mark, **{field: value}))
            return _resheeted(state, vessel, modules.totalled(state, sheet))

        return Field(getattr(mark, field), number(low, high), edit)

    found = {}
    for item in projects.items(state):
        word = item.replace(" ", "-")
        found[f"{word}-mark"] = part(item, "number", 1, 99)
        found[f"{word}-plus"] = part(item, "plus", 0, state.house.most_pluses)
        found[f"{word}-research"] = part(item, "research", 0, 99)
    return found


def _fight_fields(state: State, vessel: Vessel) -> dict[str, Field]:
    """What a GM changes in the middle of an encounter. A ship that is changed thinks again about its intents."""

    def edited(**changes: Any) -> dict[str, Any]:
        return {"vessel": replace(vessel, intents=(), **changes)}

    def among(field: str, kind: Any) -> Field:
        def edit(value: str) -> dict[str, Any]:
            idle = {"turns": 0} if value == "adrift" or field == "status" else {}
            return edited(**{field: value}, **idle, veiled=vessel.veiled and field != "side")

        return Field(getattr(vessel, field), one_of(get_args(kind)), edit, get_args(kind))

    def count(field: str, low: int) -> Field:
        return Field(getattr(vessel, field), number(low, 99), lambda value: edited(**{field: value}))

    zones = named_zones(state.battle.radius)
    zone = Field(place_name(state, vessel.zone), one_of(zones), lambda name: edited(zone=zones[name]), tuple(zones))
    if vessel.name == state.ship:
        return {"zone": zone}
    kinds = {"side": among("side", Side), "status": among("status", Status)}
    counts = {"resolve": count("resolve", 1), "mood": count("mood", 0), "survivors": count("survivors", 0)}
    crew = Field(
        max(vessel.crew.skills.values()),
        number(0, MOST_CREW_SKILL),
        lambda skill: edited(crew=replace(vessel.crew, skills=even_crew(skill).skills)),
    )
    turns = {"turns": Field(vessel.turns), "stations-used": Field(vessel.stations_used or None)}
    return {"zone": zone, "temperament": among("temperament", Temperament), "crew": crew, **kinds, **counts, **turns}


def ship_fields(state: State, vessel: Vessel) -> dict[str, Field]:
    rules, sheet = rule_set(state.rules), vessel.sheet
    full = rules.sheets.full(sheet)

    def revise(**changes: Any) -> dict[str, Any]:
        return _resheeted(state, vessel, replace(sheet, **changes))

    def rated(word: str, low: int, high: int) -> Field:
        """The value counts modules and upgrades in, so setting it leaves them as they are."""
        bonus = sheet.bonuses.get(word, 0)
        most = rules.sheets.rating(replace(sheet, ratings={**sheet.ratings, word: high}), word) if bonus > 0 else high
        parse = number(low + max(0, bonus), most)
        return Field(
            rules.sheets.rating(sheet, word),
            parse,
            lambda value: revise(ratings={**sheet.ratings, word: value - bonus}),
        )

    def level(word: str) -> Field:
        gauge = rules.sheets.ship_gauges[word]
        parse = number(gauge.least, gauge.most or full[word])
        return Field(vessel.gauge(word), parse, lambda value: {"vessel": vessel.with_gauges({word: value})})

    def breaches(system: System) -> Field:
        def edit(value: int) -> dict[str, Any]:
            counts = {each: count for each, count in {**vessel.breaches, system: value}.items() if count}
            patched = tuple(each for each in vessel.patched if each != system)
            return {"vessel": rescaled(rules, vessel, replace(vessel, breaches=counts, patched=patched))}

        return Field(vessel.breaches.get(system, 0), number(0, 20), edit)

    return {
        **{word: Field(most) for word, most in full.items()},
        **{word: rated(word, field.low, field.high) for word, field in rules.sheets.ship_ratings.items()},
        **{word: rated(word, 0, 99) for word in rules.sheets.ship_figures},
        **{f"{word}-now": level(word) for word in full},
        **{f"{system}-breaches": breaches(system) for system in SYSTEMS},
        **{pace: Field(warp.factor(state, vessel, pace)) for pace in warp.PACES},
        **(_mark_fields(state, vessel) if vessel.name == state.ship else {}),
        "space-now": Field(modules.free_space(state, sheet)),
        "modules": Field(tuple(module.name for module in sheet.modules)),
        "breaches": Field(sum(vessel.breaches.values())),
        "name": Field(vessel.name, str, lambda value: revise(name=value)),
        "class": Field(sheet.design, short_text, lambda value: revise(design=value)),
        "status": Field(vessel.status),
        "zone": Field(place_name(state, vessel.zone) if state.encounter else None),
        **(_fight_fields(state, vessel) if state.fighting else {}),
    }
