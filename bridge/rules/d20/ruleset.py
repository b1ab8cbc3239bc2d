"""2d20, as a RuleSet."""

# ruff: noqa: F401

from bridge.model.sheets import SYSTEMS
from bridge.rules.d20.attack import blast, core_dice, effort, forecast, harm, hit
from bridge.rules.d20.buying import boosts
from bridge.rules.d20.dice import SIDES, judge, odds, rollers, scoring
from bridge.rules.d20.free_roll import free_roll
from bridge.rules.d20.sheets import (
    ATTRIBUTES,
    DISCIPLINES,
    gauges,
    initiative,
    junior,
    officer_fields,
    rating,
    routable,
    ship_fields,
    turns,
    weapon_fields,
)
from bridge.rules.d20.spends import amount, earnings, overcharge_damage, spends, suggest
from bridge.rules.d20.systems import breach, injure, integrity, report, upkeep
from bridge.rules.d20.table import (
    aid_roll,
    attack_roll,
    call_effort,
    call_result,
    call_spends,
    treated,
    weapon_text,
    wound,
)
from bridge.rules.d20.tasks import aptitude, formula, prepare, pursuit_cost
from bridge.rules.d20.voyage import (
    danger_steps,
    drill,
    items,
    sickbay_field,
    skill_limit,
    teaching_field,
    trainable,
    trial,
)

title = "2d20 tasks"
sides = SIDES
uses_momentum = True
wounds_hinder = False
speciality_word = "Focus"
specialities_field = "focuses"
mishap_word = "Complication"
officer_groups: dict[str, tuple[str, ...]] = {"Attributes": ATTRIBUTES, "Disciplines": DISCIPLINES}
ship_groups: dict[str, tuple[str, ...]] = {"Systems": SYSTEMS, "Departments": DISCIPLINES}
free_routing = False
routing_help = {
    "weapons": "+1 damage die for energy weapons; draws 1 Power a round",
    "shields": "+1 shield as each round ends; draws 1 Power a round",
    "engines": "moves reach one zone further; draws 1 Power a round",
}

terms = {
    "Task": "Roll two d20s, and the ship's if it helps. Each at or under Attribute + Discipline is a success.",
    "Difficulty": "The successes that a task needs.",
    "Focus": "An officer's speciality. Where it applies, a die at or under the Discipline scores 2. A 1 always does.",
    "Momentum": "Successes beyond the Difficulty. Spend them on the result, or bank up to 6 to buy dice later.",
    "Threat": "The enemy's Momentum. You can buy dice by adding to it, and the enemy will spend it on you.",
    "Determination": "An officer's own reserve. A point adds a sure die, re-rolls the pool or gives a second task.",
    "Complication": "A 20. Something goes wrong, even if the task passes.",
    "Challenge dice": "The d6s that roll damage and Work: 1, 2, 0, 0, and twice 1 with an Effect.",
    "Effect": "A 5 or 6 on a challenge die. It sets off a weapon's qualities.",
    "Resistance": "Taken off every hit before the shields.",
    "Power": "Most orders use some. It comes back with the next scene, or through Power management.",
}
