"""Prints the seconds that our rules take over one case, and the answer: the chance to pass, and of each total."""

import json
import sys
from time import process_time

from bridge.model.dice import Check, Odds, Roller
from bridge.rulesets.d10 import dice as d10
from bridge.rulesets.first_edition.ruleset import RULES


def task(leader: list[int], dice: int, helpers: list[list[int]], difficulty: int, rerolls: int) -> Odds:
    lead, *others = (
        Roller((attribute, discipline), bool(focus)) for attribute, discipline, focus in (leader, *helpers)
    )
    return RULES.dice.odds(Check(lead, difficulty, dice, helpers=tuple(others), rerolls=rerolls))


def pool(dice: int, against: int) -> Odds:
    return d10.odds(d10.pool(dice, against=d10.pool(against)))


kind, *figures = json.loads(sys.argv[1])
began = process_time()
odds = {"task": task, "pool": pool}[kind](*figures)
answer = [odds.success, *odds.successes]
print(json.dumps([process_time() - began, *answer]))
