"""Prints the seconds that icepool takes over one case, and its answer: the chance to pass, and of each total."""

import json
import sys
from time import process_time

import icepool


def task(
    leader: list[int], dice: int, helpers: list[list[int]], difficulty: int, rerolls: int
) -> tuple[icepool.Die, float]:
    def die(attribute: int, discipline: int, focus: int) -> icepool.Die:
        doubles = max(1, discipline * focus)
        return icepool.d20.map(lambda face: 2 if face <= doubles else int(face <= attribute + discipline))

    helping = sum((die(*helper) for helper in helpers), icepool.Die([0]))
    lead = die(*leader)
    if rerolls:
        hit, misses = lead.reroll([0], depth="inf"), dice @ (lead == 0)
        rolled = misses.map(lambda missed: (dice - missed) @ hit + min(missed, rerolls) @ lead)
    else:
        rolled = dice @ lead
    successes = rolled.map(lambda own: own + helping if own else 0)
    return successes, float(successes.probability(">=", difficulty))


def pool(dice: int, against: int) -> tuple[icepool.Die, float]:
    die = icepool.Die([-1, 0, 0, 0, 1, 1, 1, 1, 1, 2])
    successes = (dice @ die).clip(0)
    return successes, float((successes - (against @ die).clip(0)).probability(">", 0))


kind, *figures = json.loads(sys.argv[1])
began = process_time()
successes, chance = {"task": task, "pool": pool}[kind](*figures)
spread = [float(each) for each in successes.probabilities()]
print(json.dumps([process_time() - began, chance, *spread]))
