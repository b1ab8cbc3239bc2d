"""Dice in words."""

from itertools import groupby

from bridge.model.dice import Die, Outcome
from bridge.model.text import counted


def verdict(outcome: Outcome) -> str:
    parts = [
        "pass" if outcome.passed else "fail",
        f"{outcome.momentum} Momentum" * bool(outcome.momentum),
        f"margin {outcome.margin}" * bool(outcome.margin and outcome.against),
        counted(outcome.complications, "Complication") * bool(outcome.complications),
        counted(outcome.bonus_effects, "bonus effect") * bool(outcome.bonus_effects),
        counted(outcome.negative_effects, "negative effect") * bool(outcome.negative_effects),
    ]
    return ", ".join(part for part in parts if part)


def faces(dice: tuple[Die, ...], owners: bool = True) -> str:
    """Such as "12 3; ship 7"."""
    groups = groupby(dice, key=lambda die: die.owner if owners else "")
    return "; ".join(f"{owner} {' '.join(str(die.face) for die in own)}".strip() for owner, own in groups)


def result(outcome: Outcome) -> str:
    """Such as "[12 3] 3 successes of 2 needed: pass, 1 Momentum"."""
    scored = f"[{faces(outcome.dice)}] {counted(outcome.successes, 'success', 'successes')}"
    if outcome.against:
        return f"{scored} against [{faces(outcome.against.dice)}] {outcome.against.successes}: {verdict(outcome)}"
    if not outcome.needed:
        return scored + verdict(outcome).removeprefix("pass")
    return f"{scored} of {outcome.needed} needed: {verdict(outcome)}"


def challenge_result(dice: tuple[Die, ...]) -> str:
    effects = sum(die.critical for die in dice)
    return f"[{faces(dice)}] {sum(die.score for die in dice)}" + (f", {counted(effects, 'Effect')}" if effects else "")
