"""A vessel from its sheet, and the figures that follow from how she stands."""

from msgspec.structs import replace

from bridge.model.sheets import Crew, Ship
from bridge.model.vessel import Vessel
from bridge.model.zones import Zone, distance
from bridge.rules.interface import RuleSet


def new_vessel(rules: RuleSet, sheet: Ship, crew: Crew) -> Vessel:
    return Vessel(sheet, crew, sheet.name, gauges=rules.sheets.full(sheet))


def legs(vessel: Vessel, zone: Zone) -> int:
    """How many zones a move counts as. Power routed to the engines gives one for free."""
    return max(1, distance(vessel.zone, zone) - bool(vessel.routing.get("engines")))


def maxima(rules: RuleSet, vessel: Vessel) -> dict[str, int]:
    """The most that each gauge can show, with her damage as it is."""
    return rules.sheets.full(vessel.sheet) | rules.damage.limits(vessel)


def rescaled(rules: RuleSet, before: Vessel, after: Vessel) -> Vessel:
    """Where a maximum has moved, a level that was full stays full, and none is left above it."""
    was, level = maxima(rules, before), before.gauge
    moved = {key: most for key, most in maxima(rules, after).items() if most != was[key]}
    return after.with_gauges(
        {key: most if level(key) == was[key] else min(level(key), most) for key, most in moved.items()}
    )


def with_sheet(rules: RuleSet, vessel: Vessel, sheet: Ship) -> Vessel:
    return rescaled(rules, vessel, replace(vessel, sheet=sheet, name=sheet.name))
