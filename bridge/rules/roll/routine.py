"""A roll that the rules make along the way, such as a drill or a damage-control party's. It never waits."""

from msgspec.structs import replace

from bridge.model.commands import Routine
from bridge.model.dice import Outcome, Setup
from bridge.model.roll import Roll
from bridge.model.state import State
from bridge.rules.interface.dice import Spender
from bridge.rules.play import Play
from bridge.rules.roll import machine
from bridge.rules.roll.purpose import Purpose


class RoutineRoll(Purpose, serves=Routine):
    banks = False

    def __init__(self, state: State, roll: Roll) -> None:
        super().__init__(state, roll)
        assert isinstance(roll.command, Routine)
        self.routine = roll.command
        self.who = roll.owner
        self.spender = Spender("crew", state.officers.get(roll.owner))

    @property
    def kind(self) -> str:
        return self.routine.kind

    @property
    def title(self) -> str:
        return self.routine.title

    def commit(self, play: Play) -> Roll:
        return self.roll

    def logged(self, outcome: Outcome) -> Outcome:
        """The log claims nothing that the roll does not bring."""
        return replace(outcome, earned=0, mishaps=outcome.mishaps if self.routine.is_risky else 0)

    def mishaps(self) -> dict[str, str]:
        return {}


def roll(play: Play, who: str, routine: Routine, setup: Setup) -> Outcome:
    return machine.begin(play, RoutineRoll(play.state, Roll(routine, play.state.ship, who, setup=setup))).result
