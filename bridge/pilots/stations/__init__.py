"""What each station might usefully do now. An idea need not be legal: the planner weeds out those that are barred."""

from collections.abc import Callable, Iterator

from bridge.model.sheets import Station
from bridge.pilots.appraisal import Idea
from bridge.pilots.situation import Situation
from bridge.pilots.stations import command, engineering, helm, medical, science, tactical

IDEAS: dict[Station, Callable[[Situation], Iterator[Idea]]] = {
    "command": command.ideas,
    "helm": helm.ideas,
    "tactical": tactical.ideas,
    "science": science.ideas,
    "engineering": engineering.ideas,
    "medical": medical.ideas,
}
