"""How a rule set hurts and heals people, aboard ship and in a scene."""

from collections.abc import Mapping

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Attack, FreeRoll
from bridge.model.dice import Term
from bridge.model.errors import Refusal
from bridge.model.offers import Reading
from bridge.model.roll import Roll
from bridge.model.sheets import Officer, Sidearm
from bridge.model.state import State
from bridge.rules.interface.dice import Spend
from bridge.rules.interface.sheets import Gauge
from bridge.rules.play import Play

_NO_FIGHTS = "These rules have no away-team fights."


class People:
    gauges: Mapping[str, Gauge] = {}
    # The parts of a sheet that it uses beyond ratings, specialities and traits: "values", "talents" and "armour".
    uses: tuple[str, ...] = ()
    # What anyone can draw from the armoury.
    sidearms: tuple[Sidearm, ...] = (Sidearm("Unarmed", 1, melee=True),)
    # Its word for one injury, and for many.
    injury = ("injury", "injuries")

    def readings(self, person: Officer) -> list[Reading]:
        """Their gauges as a screen shows them. One that counts what has been lost is shown as what is left."""
        return [Reading(key, gauge.name, person.gauge(key), gauge.most) for key, gauge in self.gauges.items()]

    def rested(self, person: Officer) -> Officer:
        """As a scene ends, or a turn passes."""
        return person

    def injure(self, play: Play, officer: Officer, why: str, lethal: bool) -> None:
        """An injury that nobody aimed, such as an exploding console's."""
        play.emit(ev.OfficerChanged(officer.name, "injured", officer.injuries, why))

    def treated(self, person: Officer, amount: int) -> Officer:
        return replace(person, status="fit")

    def needs_aid(self, person: Officer) -> bool:
        return person.status != "dead" and self.treated(person, 1) != person

    # Rolls in a scene

    def attack_roll(self, attacker: Officer, target: Officer, attack: Attack) -> FreeRoll:
        raise Refusal(_NO_FIGHTS)

    def aid_roll(self, medic: Officer, patient: Officer) -> FreeRoll:
        raise Refusal(_NO_FIGHTS)

    def riposte(self, state: State, attack: FreeRoll) -> Attack | None:
        """The blow that a defender strikes by winning the roll."""
        return None

    def spends(self, state: State, roll: Roll) -> list[Spend]:
        """For a pass."""
        return []

    def achieved(self, state: State, roll: Roll) -> tuple[Term, ...]:
        """The parts of the Work, the harm or the healing that a pass comes to."""
        return (("successes", roll.result.successes),)

    def wounded(self, person: Officer, harm: int, attack: Attack) -> tuple[Officer, str]:
        """The person afterwards, and what they took, in a few words."""
        raise Refusal(_NO_FIGHTS)

    def can_avoid(self, state: State, name: str) -> bool:
        """Whether an injury to this person could be taken back, at a price."""
        return False
