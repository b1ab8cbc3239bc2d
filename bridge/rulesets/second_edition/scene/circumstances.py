"""What a scene adds to a called task: stances, an extra turn, a Deadly attack, and evidence or lies."""

from bridge.model.commands import Attack, FreeRoll
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer
from bridge.rulesets.d20 import stances
from bridge.rulesets.d20.dice import WIDEST_RANGE
from bridge.rulesets.d20.people import LETHAL_THREAT
from bridge.rulesets.d20.task import Task
from bridge.rulesets.second_edition.pools import POOLS


def _of_attack(task: Task, attacker: Officer, attack: Attack) -> None:
    state, weapon = task.state, attack.weapon
    if attack.lethal and "stun" in weapon.qualities:
        raise Refusal(f"{weapon.name} can only Stun.")
    if attacker.gauge("aimed") and not weapon.melee:
        task.add_rerolls(2 if "accurate" in weapon.qualities else 1)
    stances.add_targets_stances(task, attacker, attack)
    # An NPC with no Threat left can still use the weapon that they have.
    if attack.lethal and (task.spender.side == "crew" or POOLS.funds(state, task.spender)):
        task.cost = {"threat": LETHAL_THREAT}


def apply(task: Task, roll: FreeRoll) -> None:
    state, person, act = task.state, task.spender.person, roll.act
    if not person:
        return
    if roll.attack:
        _of_attack(task, person, roll.attack)
    stances.add_extra_turn(task, roll)
    if act and act.kind == "persuade" and act.who == person.name:
        target = state.people[act.target]
        task.mishap_range = min(WIDEST_RANGE, task.mishap_range + target.gauge("lies"))
        if evidence := target.gauge("evidence"):
            task.modifiers.append(("evidence", -evidence))
