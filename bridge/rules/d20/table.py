"""2d20 at a GM's table: what a pass does to a track, to someone attacked, or to a patient."""

from msgspec.structs import replace

from bridge.model.commands import Attack, FreeRoll, Participant
from bridge.model.dice import Die, Term
from bridge.model.sheets import Officer, Ship, Weapon
from bridge.model.state import State
from bridge.model.table import Call
from bridge.rules.d20 import challenge
from bridge.rules.d20.attack import PIERCE_PER_MOMENTUM
from bridge.rules.d20.sheets import rating, weapon_dice
from bridge.rules.interface import Draw, Spend
from bridge.rules.sheets import speciality_for

WORK_DICE = 2
INJURING_DAMAGE = 5
_SHOOTING = ("phaser", "disruptor", "marksman", "small arms", "firearm")
_FIGHTING = ("melee", "hand-to-hand", "hand to hand", "martial", "unarmed", "blade", "brawl")

AID_SPEND = Spend("more", "Back on duty", 2)


def weapon_text(ship: Ship, weapon: Weapon) -> str:
    return f"{weapon_dice(ship, weapon)} challenge dice"


def attack_roll(attacker: Officer, target: Officer, attack: Attack) -> FreeRoll:
    topics = (*(_FIGHTING if attack.weapon.melee else _SHOOTING), attack.weapon.name.casefold())

    def fighter(who: Officer, attribute: str, difficulty: int) -> Participant:
        focus = bool(speciality_for(who, topics))
        return Participant(who.name, (attribute, "security"), focus=focus, difficulty=difficulty)

    if not attack.weapon.melee:
        return FreeRoll(fighter(attacker, "control", 2), attack=attack)
    against = fighter(target, "daring", 1) if target.status == "fit" else None
    return FreeRoll(fighter(attacker, "daring", 1), against=against, attack=attack)


def aid_roll(medic: Officer, patient: Officer) -> FreeRoll:
    focus = bool(speciality_for(medic, ("first aid", "emergency", "trauma")))
    return FreeRoll(Participant(medic.name, ("daring", "medicine"), focus=focus), patient=patient.name)


def call_effort(state: State, call: Call, draw: Draw) -> tuple[Die, ...]:
    roll, setup = call.roll, call.setup
    assert setup
    if call.effort:
        return challenge.rerolled(call.effort, draw(challenge.blanks(call.effort), challenge.SIDES))
    if roll.attack:
        count = roll.attack.weapon.damage + rating(state.people[roll.leader.who], "security")
    elif roll.track:
        count = WORK_DICE + setup.terms[-1][1]
    else:
        return ()
    return challenge.challenge_dice(draw(max(1, count + setup.challenge_dice), challenge.SIDES))


def _resistance(state: State, call: Call) -> int:
    roll = call.roll
    full = state.people[roll.attack.target].armour if roll.attack else state.stage.tracks[roll.track].task.resistance
    return max(0, full - PIERCE_PER_MOMENTUM * call.spent.count("pierce"))


def call_spends(state: State, call: Call) -> list[Spend]:
    if not call.outcome or not call.outcome.passed:
        return []
    spends = []
    if call.effort:
        spends.append(Spend("more", "+1 damage" if call.roll.attack else "+1 Work", 1))
        spends += [Spend("pierce", "Ignore 2 Resistance", 1)] * bool(_resistance(state, call))
        blanks = any(not die.score for die in call.effort)
        spends += [Spend("blanks", "Re-roll the blanks", 1)] * (blanks and "blanks" not in call.spent)
    elif call.roll.patient and state.people[call.roll.patient].status == "dying" and "more" not in call.spent:
        spends.append(AID_SPEND)
    return [*spends, Spend("advantage", "Create an Advantage", 2), Spend("question", "Ask the GM a question", 1)]


def call_result(state: State, call: Call) -> tuple[Term, ...]:
    more = call.spent.count("more")
    if not call.effort:
        return (("aid", 1 + more),)
    terms = (("rolled", challenge.total(call.effort)), ("Momentum", more), ("Resistance", -_resistance(state, call)))
    return (terms[0], *(term for term in terms[1:] if term[1]))


def wound(person: Officer, harm: int, lethal: bool) -> tuple[Officer, str]:
    most = rating(person, "stress")
    had = max(0, most - person.stress_taken)
    left = max(0, had - harm)
    injuries = (harm >= INJURING_DAMAGE) + (harm > 0 and not left)
    hurt = replace(person, stress_taken=most - left, injuries=person.injuries + injuries)
    words = f"{harm} damage, leaving {left} Stress"
    if not injuries:
        return hurt, words
    dying = lethal or person.status == "dying"
    return replace(hurt, status="dying" if dying else "injured"), words


def treated(person: Officer, amount: int) -> Officer:
    """First aid makes a dying person stable, and puts one who is stable back on duty."""
    return replace(person, status="injured" if person.status == "dying" and amount < 2 else "fit")
