"""A vessel from its sheet."""

from msgspec.structs import replace

from bridge.model.offers import Gauges
from bridge.model.sheets import Crew, Ship
from bridge.model.vessel import Vessel
from bridge.rules.interface import RuleSet


def new_vessel(rules: RuleSet, sheet: Ship, crew: Crew) -> Vessel:
    full = rules.gauges(sheet)
    return Vessel(
        sheet, crew, sheet.name, shields=full.shields, hull=full.hull, power=full.power, torpedoes=full.torpedoes
    )


def with_sheet(rules: RuleSet, vessel: Vessel, sheet: Ship) -> Vessel:
    """A level that was full stays full, and none is left above its new maximum."""
    was, now = rules.gauges(vessel.sheet), rules.gauges(sheet)
    levels = {}
    for level in Gauges.__struct_fields__:
        held, most = getattr(vessel, level), getattr(now, level)
        levels[level] = most if held == getattr(was, level) else min(held, most)
    return replace(vessel, sheet=sheet, name=sheet.name, **levels)
