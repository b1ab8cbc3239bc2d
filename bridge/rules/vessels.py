"""A ship fresh from the yard."""

from bridge.model.sheets import Crew, Ship
from bridge.model.vessel import Vessel
from bridge.rules.interface import RuleSet


def new_vessel(rules: RuleSet, sheet: Ship, crew: Crew) -> Vessel:
    full = rules.gauges(sheet)
    return Vessel(
        sheet, crew, sheet.name, shields=full.shields, hull=full.hull, power=full.power, torpedoes=full.torpedoes
    )
