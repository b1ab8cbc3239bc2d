"""What the autopilot recommends between fights."""

from bridge.model.base import Data
from bridge.model.commands import Command


class VoyageAdvice(Data, frozen=True):
    """A command or, with none, the name of a scenario to engage. `title` is a few words, and `reason` a sentence."""

    title: str
    reason: str
    command: Command | None = None
    scenario: str = ""
