"""What a Talent or a ruling adds to a roll, as rows of a form."""

from msgspec.structs import replace

from bridge.model.talents import Adjustment
from bridge.ui.lcars.form import Field, Number

_HINTS = {
    "free_dice": "Dice that it adds at no cost.",
    "rerolls": "Dice that it lets you roll again.",
    "difficulty": "What it adds to the Difficulty. Less is easier.",
    "challenge_dice": "Dice that it adds to damage or Work.",
    "bonus_momentum": "Momentum that a pass earns, which cannot be saved.",
}
_MOST = 5
_OF_TALENTS = ("rerolls", "challenge_dice", "bonus_momentum")


class Amounts:
    def __init__(self, start: Adjustment, *, has_talents: bool = True, has_difficulty: bool = True) -> None:
        left_out = _OF_TALENTS * (not has_talents) + ("difficulty",) * (not has_difficulty)
        self._start = start
        self._numbers = {
            word: Number(getattr(start, word), range(-_MOST * (word == "difficulty"), _MOST + 1).__contains__)
            for word in _HINTS
            if word not in left_out
        }

    def fields(self, lead: str = "") -> list[Field]:
        """`lead` opens each row's hint."""
        return [Field(_label(word), number, lead + _HINTS[word]) for word, number in self._numbers.items()]

    def adjustment(self) -> Adjustment:
        return replace(self._start, **{word: number.checked(_label(word)) for word, number in self._numbers.items()})


def _label(word: str) -> str:
    return word.replace("_", " ")
