"""The odds shown, against every way that the dice and the advised re-rolls can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

import pytest

from bridge.model.commands import Routine
from bridge.model.dice import Check, Roller, Setup
from bridge.model.roll import Roll
from bridge.model.state import State
from bridge.rules.interface.dice import Spender
from bridge.rules.registry import rule_set
from tests.talents.kit import EDITIONS

LEADER, SHIP, MATE = Roller((9, 3), True), Roller((8, 3), True, "ship"), Roller((9, 3), name="Hob")
# One face for each run of faces that every roller here reads alike, with the length of the run.
FACES = {1: 1, 3: 2, 6: 3, 11: 5, 12: 1, 18: 6, 19: 1, 20: 1}
CHECKS = [
    Check(LEADER, 2, rerolls=1),
    Check(LEADER, 3, dice=3, rerolls=1, mishap_range=2),
    Check(LEADER, 3, rerolls=5, helpers=(MATE,)),
    Check(LEADER, 3, rerolls=1, helpers=(SHIP,), rerolls_ship=True, mishap_range=2),
    Check(LEADER, 4, dice=1, sure=2, rerolls=2, helpers=(SHIP, SHIP), rerolls_ship=True),
    Check(LEADER, 2, dice=1, shift=1, rerolls=1, helpers=(SHIP,), ignored=1, mishap_range=2),
    Check(Roller((9, 3, 6), True), 4, rerolls=1, sure_help=2),
    Check(Roller((15, 4), False), 2, rerolls=1, mishap_range=2),
]


def outcomes(dice, check):
    """Each outcome with its chance, as the rule set judges the faces and advises the re-roll."""
    for faces in product(FACES, repeat=check.dice + len(check.helpers)):
        first, chance = dice.judge(check, faces), prod(Fraction(FACES[face], 20) for face in faces)
        roll = Roll(Routine("", ""), "", "", setup=Setup(check, ()), outcome=first, rerolls=check.rerolls)
        advised = [each.usual for each in dice.rerolls(State(), Spender("crew"), roll) if each.is_advised]
        places = [place - bool(check.sure and place > check.dice) for usual in advised for place in usual]
        for again in product(FACES, repeat=len(places)):
            shown = list((dict(enumerate(faces)) | dict(zip(places, again, strict=True))).values())
            yield dice.judge(check, shown), chance * prod(Fraction(FACES[face], 20) for face in again)


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize("check", CHECKS)
def test_the_odds_count_the_re_rolls_that_are_advised(rules, check):
    dice, successes, passes, mishaps = rule_set(rules).dice, Counter(), 0, 0
    for outcome, chance in outcomes(dice, check):
        successes[outcome.successes] += chance
        passes += chance if outcome.passed else 0
        mishaps += chance if outcome.mishaps else 0
    odds = dice.odds(check)
    assert (Fraction(odds.passes, odds.outcomes), Fraction(odds.mishaps, odds.outcomes)) == (passes, mishaps)
    assert {count: Fraction(ways, odds.outcomes) for count, ways in enumerate(odds.ways) if ways} == successes
