"""d10, as a RuleSet."""

from bridge.rules.d10.attack import blast, core_dice, effort, forecast, harm, hit
from bridge.rules.d10.dice import SIDES, judge, odds, rollers
from bridge.rules.d10.free_roll import free_roll
from bridge.rules.d10.pools import aptitude, boosts, formula, prepare, pursuit_cost
from bridge.rules.d10.sheets import (
    gauges,
    initiative,
    officer_fields,
    rating,
    routable,
    ship_fields,
    turns,
    weapon_fields,
)
from bridge.rules.d10.spends import amount, spends, suggest
from bridge.rules.d10.systems import breach, injure, integrity, report, upkeep

title = "d10 pools"
sides = SIDES
uses_momentum = False
wounds_hinder = True
speciality_word = "subskill"
specialities_field = "subskills"
earning_word = "bonus effect"
mishap_word = "negative effect"
free_routing = True
routing_help = {
    "weapons": "+1d to fire for each point",
    "shields": "+1 shield as each round ends, for each point",
    "engines": "+1d to defence and flight for each point; moves reach one zone further",
}

__all__ = [
    "amount", "aptitude", "blast", "boosts", "breach", "core_dice", "effort", "forecast", "formula", "free_roll",
    "gauges", "harm", "hit", "initiative", "injure", "integrity", "judge", "odds", "officer_fields", "prepare",
    "pursuit_cost", "rating", "report", "rollers", "routable", "ship_fields", "spends", "suggest", "turns", "upkeep",
    "weapon_fields",
]  # fmt: skip
