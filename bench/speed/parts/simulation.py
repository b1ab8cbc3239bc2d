"""Whole encounters played by the best pilot, in this process and by its CPU time."""

from time import process_time

from bench.speed.report import Target
from bench.speed.rig import Rig
from bridge import content
from bridge.campaign import library
from bridge.model.rule_sets import RULE_SETS
from bridge.model.seats import GM
from bridge.model.state import State
from bridge.pilots.simulation import play_out
from bridge.resolver import decide

_LEAST_A_SECOND = 40
_RUNS = 10


def _seconds_each(rules: str) -> float:
    start = decide(State(), content.opening(rules, "bench"), GM, library.almanac).state
    engagements = [content.engagement(name, rules) for name in content.scenario_names()]
    began = process_time()
    for engagement in engagements:
        for seed in range(_RUNS):
            play_out(start, engagement, "best", str(seed))
    return (process_time() - began) / (_RUNS * len(engagements))


async def measure(rig: Rig) -> list[Target]:
    limit = f"{_LEAST_A_SECOND} a CPU second"
    return [
        Target(f"An encounter simulated under {rules}", _seconds_each(rules), limit, 1 / _LEAST_A_SECOND, 1)
        for rules in RULE_SETS
    ]
