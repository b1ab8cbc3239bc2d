"""House rules: the switches that a GM may override for one campaign."""

from typing import Literal

from bridge.model.base import Data

Referee = Literal["computer", "gm"]


class HouseRules(Data, frozen=True):
    """A switch left at None is on when the computer referees, and off under a GM."""

    referee: Referee = "computer"
    determination_score: int = 2
    morale_as_successes: bool = False
    crew_repeat_penalty: bool | None = None
    knockout: bool | None = None
    recovery: bool | None = None

    def is_on(self, switch: bool | None) -> bool:
        return self.referee == "computer" if switch is None else switch
