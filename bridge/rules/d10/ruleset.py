"""d10, as a RuleSet."""

# ruff: noqa: F401

from bridge.rules.d10.attack import blast, core_dice, effort, forecast, harm, hit
from bridge.rules.d10.dice import SIDES, judge, odds, rollers, scoring
from bridge.rules.d10.free_roll import free_roll
from bridge.rules.d10.pools import aptitude, boosts, formula, prepare, pursuit_cost
from bridge.rules.d10.sheets import (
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
from bridge.rules.d10.spends import amount, earnings, overcharge_damage, spends, suggest
from bridge.rules.d10.systems import breach, injure, integrity, report, upkeep
from bridge.rules.d10.table import (
    aid_roll,
    attack_roll,
    call_effort,
    call_result,
    call_spends,
    treated,
    weapon_text,
    wound,
)
from bridge.rules.d10.voyage import (
    danger_steps,
    drill,
    items,
    sickbay_field,
    skill_limit,
    teaching_field,
    trainable,
    trial,
)
from bridge.rules.sheets import COMMON_SHIP_FIELDS

title = "d10 pools"
sides = SIDES
uses_momentum = False
wounds_hinder = True
speciality_word = "subskill"
specialities_field = "subskills"
mishap_word = "negative effect"
officer_groups: dict[str, tuple[str, ...]] = {"Stats": tuple(officer_fields)}
ship_groups: dict[str, tuple[str, ...]] = {
    "Stats": (*(word for word in ship_fields if word not in COMMON_SHIP_FIELDS), "comfort", "cargo")
}
free_routing = True
routing_help = {
    "weapons": "+1d to fire for each point",
    "shields": "+1 shield as each round ends, for each point",
    "engines": "+1d to defence and flight for each point; moves reach one zone further",
}

terms = {
    "Pool": "The d10s to roll: the officer's stat, the ship's, the crew's skill, and Morale and Health.",
    "Success": "A 5 to 9 scores 1 and a 10 scores 2. A 1 takes one away.",
    "Target": "The successes that a roll needs. An attack must instead beat the defender's successes.",
    "Margin": "How far an attack beats the defence. Add the weapon's yield to it for the damage.",
    "Bonus effect": "Each 10 that no 1 cancels. Spend it at once on more damage or a better result.",
    "Negative effect": "A 1 with no success left to cancel. Something goes wrong.",
    "Subskill": "An officer's speciality, worth a die where it applies.",
    "Hull": "Takes the damage that the shields do not. At 0 the ship is out of the fight.",
    "Power": "Shared out among weapons, shields and engines, and never used up.",
}
