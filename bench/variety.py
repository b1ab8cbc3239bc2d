"""How much of their missions and events two tours share. Fails if any pair shares more than half.

The autopilot flies whole tours, and a coin settles their fights.
"""

import argparse
import sys
from collections.abc import Iterable
from itertools import combinations
from random import Random
from statistics import mean

from msgspec.structs import replace

from bridge import content
from bridge.campaign import library
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.seats import SOLO
from bridge.model.state import State
from bridge.pilots.voyage import advise
from bridge.resolver import decide
from bridge.views import view_for

RULES = "d10"
FIGHTS_WON = 0.8
MOST_SHARED = 0.5


def flown(begin: cmd.Begin, seed: int) -> tuple[State, list[str]]:
    """The tour's last state, and all that was told on the way."""
    chance, told = Random(seed), []
    state = decide(State(), begin, SOLO, library.almanac).state
    while not state.career.ending:
        command = advise(view_for(state, SOLO), library.almanac(state.rules), improve=False).command
        if state.assignment and not command:
            fought = replace(state.assignment, engaged=True, result="win" if chance.random() < FIGHTS_WON else "loss")
            state = replace(state, assignment=fought)
        decision = decide(state, command or cmd.EndMission(), SOLO, library.almanac)
        state = decision.state
        told += [event.text for event in decision.events if isinstance(event, ev.Narrated | ev.IncidentTold)]
    return state, told


def shares(tours: Iterable[State]) -> list[float]:
    """For each pair of tours, the part of the shorter one's missions and events that the other has too.

    Linked choices count as one.
    """
    sequels = {incident.name for incident in library.almanac(RULES).incidents if incident.kind == "sequel"}
    met = [set(state.career.seen) - sequels for state in tours]
    return [len(one & other) / min(len(one), len(other)) for one, other in combinations(met, 2)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tours", type=int, default=200)
    seeds = range(parser.parse_args().tours)
    found = shares(flown(content.opening(RULES, str(seed)), seed)[0] for seed in seeds)
    over = sum(share > MOST_SHARED for share in found)
    print(f"{len(found):,} pairs of tours share {mean(found):.1%} on average, and {max(found):.1%} at most.")
    if over:
        print(f"{over:,} of them share more than {MOST_SHARED:.0%}.")
    return bool(over)


if __name__ == "__main__":
    sys.exit(main())
