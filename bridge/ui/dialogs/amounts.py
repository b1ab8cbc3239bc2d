"""What a Talent or a ruling adds to a roll, as fields of a form."""

from msgspec.structs import replace

from bridge.model.state import View
from bridge.model.talents import Adjustment
from bridge.readouts import rule_set
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.pools import has_pools
from bridge.ui.widgets.fields import Number

_HINTS = {
    "free_dice": "Dice that it adds at no cost.",
    "rerolls": "Dice that it lets you roll again.",
    "difficulty": "What it adds to the Difficulty. Less is easier.",
    "challenge_dice": "Dice that it adds to damage or Work.",
    "bonus_momentum": "Momentum that a pass earns, which cannot be saved.",
}
_MOST = 5
NOTHING = Adjustment()


def amount_fields(view: View, start: Adjustment = NOTHING, *, has_difficulty: bool = True) -> list[Number]:
    is_offered = dict.fromkeys(_HINTS, has_pools(view)) | {"free_dice": True, "difficulty": has_difficulty}
    is_offered["challenge_dice"] = bool(rule_set(view.rules).dice.effort_dice)
    return [
        Number(_name(word), getattr(start, word), range(-_MOST if word == "difficulty" else 0, _MOST + 1), hint=hint)
        for word, hint in _HINTS.items()
        if is_offered[word]
    ]


def adjustment(values: Values, start: Adjustment = NOTHING) -> Adjustment:
    return replace(start, **{word: values[_name(word)] for word in _HINTS if _name(word) in values})


def _name(word: str) -> str:
    return word.replace("_", " ")
