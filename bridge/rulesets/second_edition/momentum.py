"""The spends that are the same on the bridge and in a scene."""

from bridge.model import events as ev
from bridge.model.roll import Roll
from bridge.model.sheets import Officer
from bridge.rules.interface.dice import Spend
from bridge.rules.play import Play
from bridge.rulesets.second_edition import stress

MOST_RELIEF = 3
COUNTER = Spend("counter", "Counterattack", 2)
AGAIN = Spend("again", "Second major action at +1 Difficulty", 2)
INITIATIVE_BY_THREAT = Spend("initiative-threat", "Keep the initiative, with Threat", 0, {"threat": 2})
_RELIEF = Spend("relief", "Remove 1 Stress", 2)


def relief(person: Officer | None, roll: Roll) -> list[Spend]:
    is_open = person and roll.spent.count(_RELIEF.key) < min(MOST_RELIEF, person.gauge(stress.STRESS))
    return [_RELIEF] if is_open else []


def relieve(play: Play, name: str, roll: Roll) -> None:
    if count := roll.spent.count(_RELIEF.key):
        play.emit(ev.OfficerRevised(stress.relieved(play.state.people[name], count), f"{name} sheds {count} Stress."))
