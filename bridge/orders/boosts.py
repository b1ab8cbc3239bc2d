"""The words that put more into a roll, shared by orders and by `roll`."""

from msgspec.structs import replace

from bridge.model import limits
from bridge.model.commands import Boost
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer
from bridge.orders.words import Word, choose, joined, nothing, number
from bridge.rules.d20.dice import price

ADJUSTMENTS = {
    "free": ("free_dice", 1),
    "rerolls": ("rerolls", 1),
    "harder": ("difficulty", 1),
    "easier": ("difficulty", -1),
    "challenge": ("challenge_dice", 1),
    "bonus": ("bonus_momentum", 1),
}
KEYWORDS = frozenset({"buy", "threat", "momentum", "determination", "talent", *ADJUSTMENTS})


def read_boost(boost: Boost, keyword: str, words: list[Word], officer: Officer | None) -> Boost:
    match keyword:
        case "buy":
            return replace(boost, dice=number(words, keyword, 1))
        case "threat" | "momentum":
            if not boost.dice:
                raise Refusal(f'Say how many dice to buy before "{keyword}", such as: buy 1 {keyword}')
            paid = min(price(boost.dice), number(words, keyword, price(boost.dice)))
            return replace(boost, threat=paid if keyword == "threat" else price(boost.dice) - paid)
        case "determination":
            nothing(words, keyword)
            return replace(boost, determination=True)
        case "talent":
            name = choose(joined(words), [talent.name for talent in officer.talents] if officer else [], "Talent")
            return replace(boost, toggled=(*boost.toggled, name))
    field, sign = ADJUSTMENTS[keyword]
    amount = getattr(boost.adjustment, field) + sign * number(words, keyword, 1)
    if abs(amount) > limits.ADJUSTMENT:
        raise Refusal(f'"{keyword}" goes up to {limits.ADJUSTMENT}.')
    return replace(boost, adjustment=replace(boost.adjustment, **{field: amount}))
