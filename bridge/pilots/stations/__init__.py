"""What each station might usefully do now. A proposal need not be legal: the planner drops the barred."""

from collections.abc import Callable, Iterator

from bridge.model.sheets import Station
from bridge.pilots.appraisal import Proposal
from bridge.pilots.situation import Situation
from bridge.pilots.stations import command, engineering, helm, medical, science, tactical

PROPOSALS: dict[Station, Callable[[Situation], Iterator[Proposal]]] = {
    "command": command.proposals,
    "helm": helm.proposals,
    "tactical": tactical.proposals,
    "science": science.proposals,
    "engineering": engineering.proposals,
    "medical": medical.proposals,
}
