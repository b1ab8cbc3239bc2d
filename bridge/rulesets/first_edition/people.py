"""First edition in a scene: what a pass does to a track, to someone attacked, or to a patient."""

from msgspec.structs import replace

from bridge.model.commands import Attack, FreeRoll
from bridge.model.dice import Term
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.model.scene_commands import AvoidInjury
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.rules.interface.dice import Spend
from bridge.rules.play import Play
from bridge.rules.scene import fights, scenes
from bridge.rules.scene.participants import ARMOURY, free_roll_of, sidearms
from bridge.rulesets.d20 import pools
from bridge.rulesets.d20.people import QUESTION, D20People
from bridge.rulesets.first_edition import challenge
from bridge.rulesets.first_edition.attack import PIERCE, PIERCE_PER_MOMENTUM
from bridge.rulesets.first_edition.sheets import rating

INJURING_DAMAGE = 5
AVOIDING_PRICE = 2


def _resistance(state: State, roll: Roll) -> int:
    asked = free_roll_of(roll)
    full = state.people[asked.attack.target].armour if asked.attack else state.scene.tracks[asked.track].task.resistance
    return max(0, full - PIERCE_PER_MOMENTUM * roll.spent.count("pierce"))


class FirstPeople(D20People):
    sidearms = ARMOURY

    def riposte(self, state: State, attack: FreeRoll) -> Attack | None:
        """Whoever wins a melee strikes."""
        assert attack.against
        weapon = next(each for each in sidearms(state, state.people[attack.against.who]) if each.melee)
        return Attack(attack.leader.who, weapon)

    def spends(self, state: State, roll: Roll) -> list[Spend]:
        asked, spends = free_roll_of(roll), []
        if roll.effort:
            spends.append(Spend("more", "+1 damage" if asked.attack else "+1 Work", 1))
            if _resistance(state, roll):
                spends.append(PIERCE)
            if challenge.blanks(roll.effort) and "blanks" not in roll.spent:
                spends.append(Spend("blanks", "Re-roll the blanks", 1, rerolls=True))
        elif asked.patient and state.people[asked.patient].status == "dying" and "more" not in roll.spent:
            spends.append(Spend("more", "Back on duty", 2))
        return [*spends, Spend("advantage", "Create an Advantage", 2, asks="Trait"), QUESTION]

    def achieved(self, state: State, roll: Roll) -> tuple[Term, ...]:
        more = roll.spent.count("more")
        if not roll.effort:
            return (("aid", 1 + more),)
        changes = (
            ("Talent", challenge.by_talents(roll)),
            ("Momentum", more),
            ("Resistance", -_resistance(state, roll)),
        )
        return (("rolled", challenge.total(roll.effort)), *(term for term in changes if term[1]))

    def wounded(self, person: Officer, harm: int, attack: Attack) -> tuple[Officer, str]:
        most = rating(person, "stress")
        left = max(0, most - person.gauge("stress-taken") - harm)
        injuries = (harm >= INJURING_DAMAGE) + (harm > 0 and not left)
        hurt = replace(person.with_gauge("stress-taken", most - left), injuries=person.injuries + injuries)
        if injuries:
            hurt = replace(hurt, status="dying" if attack.lethal or person.status == "dying" else "injured")
        return hurt, f"{harm} damage, leaving {left} Stress"

    def treated(self, person: Officer, amount: int) -> Officer:
        """First aid makes a dying person stable, and puts one who is stable back on duty."""
        return replace(person, status="injured" if person.status == "dying" and amount < 2 else "fit")

    def can_avoid(self, state: State, name: str) -> bool:
        return name not in state.scene.avoided


def avoid_injury(play: Play, command: AvoidInjury) -> None:
    state, name = play.state, command.who
    if name not in state.scene.avoidable or name not in state.people:
        again = name in state.scene.avoided
        raise Refusal(f"{name} has {'avoided an injury in this scene already' if again else 'no injury to avoid'}.")
    if command.price == "complication":
        scenes.add_trait(play, f"{name} is shaken")
    else:
        pools.spend(play, "momentum" if name in state.officers else "threat", AVOIDING_PRICE, "avoiding an injury")
    person = state.people[name]
    person = replace(person, status=state.scene.avoidable[name], injuries=max(0, person.injuries - 1))
    note = f"{name} avoids {'an injury' if person.status == 'fit' else 'one injury, but is still down'}."
    fights.recover(play, person, note, avoided=(*state.scene.avoided, name))
