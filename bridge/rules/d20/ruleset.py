"""2d20, as a RuleSet."""

from bridge.rules.d20.attack import blast, core_dice, effort, forecast, harm, hit
from bridge.rules.d20.buying import boosts
from bridge.rules.d20.dice import SIDES, judge, odds, rollers
from bridge.rules.d20.free_roll import free_roll
from bridge.rules.d20.sheets import (
    gauges,
    initiative,
    officer_fields,
    rating,
    routable,
    ship_fields,
    turns,
    weapon_fields,
)
from bridge.rules.d20.spends import amount, spends, suggest
from bridge.rules.d20.systems import breach, injure, integrity, report, upkeep
from bridge.rules.d20.tasks import aptitude, formula, prepare, pursuit_cost

title = "2d20 tasks"
sides = SIDES
uses_momentum = True
wounds_hinder = False
speciality_word = "Focus"
specialities_field = "focuses"
earning_word = "Momentum"
mishap_word = "Complication"
free_routing = False
routing_help = {
    "weapons": "+1 damage die for energy weapons; draws 1 Power a round",
    "shields": "+1 shield as each round ends; draws 1 Power a round",
    "engines": "moves reach one zone further; draws 1 Power a round",
}

__all__ = [
    "amount", "aptitude", "blast", "boosts", "breach", "core_dice", "effort", "forecast", "formula", "free_roll",
    "gauges", "harm", "hit", "initiative", "injure", "integrity", "judge", "odds", "officer_fields", "prepare",
    "pursuit_cost", "rating", "report", "rollers", "routable", "ship_fields", "spends", "suggest", "turns", "upkeep",
    "weapon_fields",
]  # fmt: skip
