"""Personal weapons, and what a fight's circumstances add to an attack with one."""

from bridge.model.commands import Attack
from bridge.model.sheets import Officer, Sidearm
from bridge.model.state import State
from bridge.rules.scene import fights, zones
from bridge.rulesets.d20 import social, stances
from bridge.rulesets.d20.dice import MOST_DICE
from bridge.rulesets.d20.people import LETHAL_THREAT
from bridge.rulesets.d20.task import Task
from bridge.rulesets.first_edition.sheets import rating

ARMOURY = (
    Sidearm("Hand phaser", 3, qualities=("charge",)),
    Sidearm("Phaser rifle", 4, qualities=("charge", "accurate")),
    Sidearm("Unarmed", 1, True, ("knockdown", "non-lethal")),
    Sidearm("Blade", 2, True, ("vicious 1",)),
    Sidearm("Pocket phaser", 2, qualities=("charge", "hidden 1")),
    Sidearm("Disruptor pistol", 3, qualities=("vicious 1",)),
    Sidearm("Disruptor rifle", 4, qualities=("vicious 1", "accurate")),
    Sidearm("Knife", 1, True, ("vicious 1", "deadly", "hidden 1")),
    Sidearm("Heavy blade", 3, True, ("vicious 1",)),
    Sidearm("Bludgeon", 2, True, ("knockdown",)),
)
QUALITIES = (
    "vicious 1", "piercing 1", "accurate", "area", "charge", "deadly", "hidden 1", "intense", "knockdown", "non-lethal",
)  # fmt: skip
CHARGES = {"area": 1, "intense": 1, "piercing": 2, "vicious": 1}
# What one attack uses up.
FOR_ONE_ATTACK = ("aimed", *(f"charged-{quality}" for quality in CHARGES))
STANCES = {
    **stances.COMMON,
    **social.STANCES,
    "cover": "cover {}",
    "reach": "in a melee",
    **{f"charged-{quality}": f"charged for {quality.title()}" for quality in CHARGES},
    "intense": "avoiding the injury costs {} more",
}


def qualities_of(attacker: Officer, weapon: Sidearm) -> dict[str, int]:
    """A quality without a number has the value 1."""
    parts = (quality.casefold().partition(" ") for quality in weapon.qualities)
    found = {word: int(amount) if amount.isdecimal() else 1 for word, _, amount in parts}
    charges = CHARGES.items() if "charge" in found else ()
    return found | {word: amount for word, amount in charges if attacker.gauge(f"charged-{word}")}


def _has_foe_in_reach(state: State, person: Officer) -> bool:
    others = fights.standing(state, tuple(state.people))
    foes = (name for name in others if name != person.name and name not in stances.side_of(state, person.name))
    return bool(person.gauge("reach")) and any(
        state.people[name].gauge("reach") and not zones.distance(state, person.name, name) for name in foes
    )


def add_attack(task: Task, attacker: Officer, attack: Attack) -> None:
    weapon, qualities = attack.weapon, qualities_of(attacker, attack.weapon)
    task.effort = max(1, weapon.damage + rating(attacker, "security"))
    task.cost = {"threat": LETHAL_THREAT} if attack.lethal else {}
    if attack.lethal and "non-lethal" in qualities:
        task.modifiers.append(("Non-lethal weapon", 1))
    if not attack.lethal and "deadly" in qualities:
        task.modifiers.append(("Deadly weapon", 1))
    if not weapon.melee and _has_foe_in_reach(task.state, attacker):
        task.modifiers.append(("enemy in Reach", 1))
    if attacker.gauge("aimed") and not weapon.melee:
        task.add_rerolls(MOST_DICE if "accurate" in qualities else 1)
    stances.add_targets_stances(task, attacker, attack)
