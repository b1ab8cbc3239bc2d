"""d10 at a GM's table: what a pass does to a track, to someone attacked, or to a patient."""

from msgspec.structs import replace

from bridge.model.commands import Attack, FreeRoll, Participant
from bridge.model.dice import Die, Term
from bridge.model.sheets import Officer, Ship, Weapon
from bridge.model.state import State
from bridge.model.table import Call
from bridge.model.text import counted
from bridge.rules.d10 import tuning
from bridge.rules.d10.sheets import rating, weapon_yield
from bridge.rules.interface import Draw, Spend
from bridge.rules.sheets import speciality_for

AID_TARGET = 2


def weapon_text(ship: Ship, weapon: Weapon) -> str:
    return f"{rating(ship, 'weapons') + weapon.ratings.get('dice', 0)}d, yield {weapon_yield(weapon)}"


def attack_roll(attacker: Officer, target: Officer, attack: Attack) -> FreeRoll:
    def fighter(who: Officer) -> Participant:
        topics = ("melee", "hand-to-hand", "martial") if attack.weapon.melee else ("marksman", "small arms")
        return Participant(who.name, ("security",), focus=bool(speciality_for(who, topics)))

    return FreeRoll(fighter(attacker), against=fighter(target), attack=attack)


def aid_roll(medic: Officer, patient: Officer) -> FreeRoll:
    focus = bool(speciality_for(medic, ("first aid", "emergency", "trauma")))
    return FreeRoll(Participant(medic.name, ("medical",), focus=focus, difficulty=AID_TARGET), patient=patient.name)


def call_effort(state: State, call: Call, draw: Draw) -> tuple[Die, ...]:
    """The pool itself says how well it went."""
    return ()


def call_spends(state: State, call: Call) -> list[Spend]:
    if not call.outcome or not call.outcome.passed:
        return []
    more = [Spend("more", "+1 Work", 1)] if call.roll.track else []
    more += [Spend("more", "Treat one more wound", 1)] * bool(call.roll.patient)
    return [*more, Spend("advantage", "Create an advantage", 1)]


def call_result(state: State, call: Call) -> tuple[Term, ...]:
    assert call.outcome
    more = (("bonus effects", call.spent.count("more")),) * ("more" in call.spent)
    if call.roll.attack:
        return (("margin", call.outcome.margin),)
    if not call.roll.track:
        return (("aid", 1), *more)
    resistance = state.stage.tracks[call.roll.track].task.resistance
    resisted = (("Resistance", -resistance),) * bool(resistance)
    return (("successes", call.outcome.successes), ("base", tuning.WORK_BASE), *more, *resisted)


def wound(person: Officer, harm: int, lethal: bool) -> tuple[Officer, str]:
    wounds = person.injuries + harm
    down = harm and wounds >= tuning.DISABLING_WOUNDS and person.status != "dying"
    status = ("dying" if lethal else "injured") if down else person.status
    return replace(person, injuries=wounds, status=status), f"{counted(harm, 'wound')}, making {wounds}"


def treated(person: Officer, amount: int) -> Officer:
    wounds = max(0, person.injuries - amount)
    return replace(person, injuries=wounds, status="injured" if wounds >= tuning.DISABLING_WOUNDS else "fit")
