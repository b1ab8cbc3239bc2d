"""The fields of a ship. A sheet's word gives its rating or maximum, and the word with "-now" the level."""

from typing import Any, get_args

from msgspec.structs import replace

from bridge.model.offers import Gauges
from bridge.model.scenario import Side, Status, Temperament
from bridge.model.sheets import SYSTEMS, Ship, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.model.zones import named_zones
from bridge.rules.encounter.space import place_name
from bridge.rules.fields.slot import Slot, number, one_of, short_text
from bridge.rules.registry import rule_set
from bridge.rules.vessels import with_sheet
from bridge.rules.voyage import modules, projects, warp


def _resheeted(state: State, vessel: Vessel, sheet: Ship) -> dict[str, Any]:
    return {"vessel": with_sheet(rule_set(state.rules), vessel, sheet)}


def _mark_slots(state: State, vessel: Vessel) -> dict[str, Slot]:
    def part(item: str, field: str, low: int, high: int) -> Slot:
        mark = projects.mark_of(vessel.sheet, item)

        def edit(value: int) -> dict[str, Any]:
            sheet = projects.with_mark(vessel.sheet, item, replace(mark, **{field: value}))
            return _resheeted(state, vessel, modules.totalled(state, sheet))

        return Slot(getattr(mark, field), number(low, high), edit)

    slots = {}
    for item in rule_set(state.rules).items:
        slots[f"{item}-mark"] = part(item, "number", 1, 99)
        slots[f"{item}-plus"] = part(item, "plus", 0, state.house.most_pluses)
        slots[f"{item}-research"] = part(item, "research", 0, 99)
    return slots


def _fight_slots(state: State, vessel: Vessel) -> dict[str, Slot]:
    """What a GM changes in the middle of an encounter. A ship that is changed thinks again about its intent."""

    def edited(**changes: Any) -> dict[str, Any]:
        return {"vessel": replace(vessel, intent=None, **changes)}

    def among(field: str, kind: Any) -> Slot:
        def edit(value: str) -> dict[str, Any]:
            idle = {"turns": 0} if value == "adrift" or field == "status" else {}
            return edited(**{field: value}, **idle, veiled=vessel.veiled and field != "side")

        return Slot(getattr(vessel, field), one_of(get_args(kind)), edit, get_args(kind))

    def count(field: str, low: int) -> Slot:
        return Slot(getattr(vessel, field), number(low, 99), lambda value: edited(**{field: value}))

    zones = named_zones(state.scene.radius)
    zone = Slot(place_name(state, vessel.zone), one_of(zones), lambda name: edited(zone=zones[name]), tuple(zones))
    if vessel.name == state.ship:
        return {"zone": zone}
    kinds = {"side": among("side", Side), "status": among("status", Status)}
    counts = {"resolve": count("resolve", 1), "mood": count("mood", 0), "survivors": count("survivors", 0)}
    return {"zone": zone, "temperament": among("temperament", Temperament), **kinds, **counts}


def ship_slots(state: State, vessel: Vessel) -> dict[str, Slot]:
    rules, sheet = rule_set(state.rules), vessel.sheet
    full = rules.gauges(sheet)

    def revise(**changes: Any) -> dict[str, Any]:
        return _resheeted(state, vessel, replace(sheet, **changes))

    def rated(word: str, low: int, high: int) -> Slot:
        """The value counts modules and upgrades in, so setting it leaves them as they are."""
        bonus = sheet.bonuses.get(word, 0)
        most = rules.rating(replace(sheet, ratings={**sheet.ratings, word: high}), word) if bonus > 0 else high
        parse = number(low + max(0, bonus), most)
        return Slot(
            rules.rating(sheet, word), parse, lambda value: revise(ratings={**sheet.ratings, word: value - bonus})
        )

    def level(word: str) -> Slot:
        parse = number(int(word == "hull"), 99 if word == "power" else getattr(full, word))
        return Slot(getattr(vessel, word), parse, lambda value: {"vessel": replace(vessel, **{word: value})})

    def breaches(system: System) -> Slot:
        def edit(value: int) -> dict[str, Any]:
            counts = {each: count for each, count in {**vessel.breaches, system: value}.items() if count}
            patched = tuple(each for each in vessel.patched if each != system)
            return {"vessel": replace(vessel, breaches=counts, patched=patched)}

        return Slot(vessel.breaches.get(system, 0), number(0, 20), edit)

    levels = [word for word in Gauges.__struct_fields__ if word != "hull" or full.hull]
    return {
        **{word: Slot(getattr(full, word)) for word in levels},
        **{word: rated(word, field.low, field.high) for word, field in rules.ship_fields.items()},
        **{f"{word}-now": level(word) for word in levels},
        **{f"{system}-breaches": breaches(system) for system in SYSTEMS},
        **{pace: Slot(warp.factor(state, vessel, pace)) for pace in warp.PACES},
        **(_mark_slots(state, vessel) if vessel.name == state.ship else {}),
        "space-now": Slot(modules.free_space(state, sheet)),
        "modules": Slot(tuple(module.name for module in sheet.modules)),
        "breaches": Slot(sum(vessel.breaches.values())),
        "name": Slot(vessel.name, str, lambda value: revise(name=value)),
        "class": Slot(sheet.design, short_text, lambda value: revise(design=value)),
        "status": Slot(vessel.status),
        "zone": Slot(place_name(state, vessel.zone) if state.encounter else None),
        **(_fight_slots(state, vessel) if state.fighting else {}),
    }
