"""A vessel from its sheet."""

from msgspec.structs import replace

from bridge.model.sheets import Crew, Ship
from bridge.model.vessel import Vessel
from bridge.rules.interface import RuleSet


def new_vessel(rules: RuleSet, sheet: Ship, crew: Crew) -> Vessel:
    return Vessel(sheet, crew, sheet.name, gauges=rules.sheets.full(sheet))


def with_sheet(rules: RuleSet, vessel: Vessel, sheet: Ship) -> Vessel:
    """A level that was full stays full, and none is left above its new maximum."""
    was, now = rules.sheets.full(vessel.sheet), rules.sheets.full(sheet)
    levels = {key: most if vessel.gauge(key) == was[key] else min(vessel.gauge(key), most) for key, most in now.items()}
    return replace(vessel, sheet=sheet, name=sheet.name, gauges=levels)
