"""Prints the seconds that our rules take over one case, and the answer: the chance to pass, and of each total."""

import json
import sys
from time import perf_counter

from bridge.model.dice import Odds, Pool, Roller, Task
from bridge.rulesets.d10 import dice as d10
from bridge.rulesets.d20 import dice as d20


def task(leader: list[int], dice: int, helpers: list[list[int]], difficulty: int) -> Odds:
    return d20.odds(Task(Roller(*leader), difficulty, dice, helpers=tuple(Roller(*helper) for helper in helpers)))


def pool(dice: int, against: int) -> Odds:
    return d10.odds(Pool(dice, against=Pool(against)))


kind, *figures = json.loads(sys.argv[1])
began = perf_counter()
odds = {"task": task, "pool": pool}[kind](*figures)
answer = [odds.success, *odds.successes]
print(json.dumps([perf_counter() - began, *answer]))
