"""The clauses that put more into a roll, shared by orders and by `roll`."""

import re
from collections.abc import Collection

from bridge.language.clauses import Clause, Given, Grammar, named, numbers, switches
from bridge.language.words import Word, choose, number
from bridge.model import limits
from bridge.model.commands import Boost
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import Adjustment, Officer
from bridge.model.state import View
from bridge.readouts import rule_set

ADJUSTMENTS = numbers("free", "rerolls", "harder", "easier", "challenge", "bonus", default=1)
_IN_SOME_GAMES = {
    "at-cost", "bonus", "buy", "cd", "challenge", "determination", "focus", "momentum", "power", "range", "rerolls",
    "talent", "threat", "unaided",
}  # fmt: skip


def lacking(view: View) -> set[str]:
    """The keywords of a roll that this game has no use for, so that help and completion can leave them out."""
    rules = rule_set(view.rules)
    own = {*rules.dice.keywords, *rules.pools.gauges, *rules.people.gauges}
    if "talents" in rules.people.uses:
        own.add("talent")
    if rules.dice.effort_dice:
        own |= {"challenge", "cd"}
    return _IN_SOME_GAMES - own


def without(usage: str, left_out: Collection[str]) -> str:
    """A usage, less the optional clauses that have those keywords."""
    return re.sub(r" \[([a-z-]+)(?: N)?]", lambda clause: "" if clause[1] in left_out else clause[0], usage)


def _payment(pool: str) -> Clause:
    """With no number, the pool pays the whole price."""
    return Clause(lambda words: (pool, number(words, pool) if words else None), "payment", needs="buy")


def grammar(view: View) -> Grammar:
    def talent(typed: str) -> str:
        """Whose Talent it must be is known only when the whole line has been read."""
        if not matches(typed, (each.name for person in view.people.values() for each in person.talents)):
            if "talent" in lacking(view):
                raise Refusal("These rules have no Talents.")
            choose(typed, (), "Talent")
        return typed

    return {
        **ADJUSTMENTS,
        **numbers("buy", default=1),
        **switches("determination", "unaided"),
        "threat": _payment("threat"),
        "momentum": _payment("momentum"),
        "talent": named(talent, repeats=True),
    }


def rating_grammar(view: View) -> Grammar:
    """`focus` and `using`, for rolls whose ratings are not typed."""

    def ratings(words: list[Word]) -> list[tuple[str, str]]:
        fields = rule_set(view.rules).sheets.officer_ratings
        names = [choose(word.text, fields, "rating") for word in words or [Word("")]]
        # A Discipline is the one with the short range.
        return [("discipline" if fields[name].high <= 5 else "attribute", name) for name in names]

    return {**switches("focus"), "using": Clause(ratings, repeats=True)}


def read_adjustment(given: Given, focus: bool = False) -> Adjustment:
    for keyword in ADJUSTMENTS:
        if len(given.every(keyword)) > 1:
            raise Refusal(f'"{keyword}" is given twice: give it once, with the whole amount.')
        if given.get(keyword, 0) > limits.ADJUSTMENT:
            raise Refusal(f'"{keyword}" goes up to {limits.ADJUSTMENT}.')
    using = {pair for pairs in given.every("using") for pair in pairs}
    if len(dict(using)) < len(using):
        raise Refusal('"using" names two ratings of one kind: keep one.')
    return Adjustment(
        free_dice=given.get("free", 0),
        rerolls=given.get("rerolls", 0),
        difficulty=given.get("harder", 0) - given.get("easier", 0),
        challenge_dice=given.get("challenge", 0),
        bonus_momentum=given.get("bonus", 0),
        focus=focus,
        **dict(using),
    )


def read_boost(view: View, given: Given, officer: Officer | None, focus: bool = False) -> Boost:
    dice = given.get("buy", 0)
    pool, amount = given.get("payment", ("momentum", None))
    if given.has("payment") and not dice:
        if pool in lacking(view):
            raise Refusal(f"These rules have no {pool.title()}.")
        raise Refusal(f'Say how many dice to buy with "{pool}", such as: buy 1 {pool}')
    price = rule_set(view.rules).dice.price(dice)
    paid = price if amount is None else min(price, amount)
    talents = [talent.name for talent in officer.talents] if officer else []
    return Boost(
        dice=dice,
        threat=paid if pool == "threat" else price - paid,
        determination=given.has("determination"),
        toggled=tuple(choose(typed, talents, "Talent") for typed in given.every("talent")),
        adjustment=read_adjustment(given, focus),
        unaided=given.has("unaided"),
    )
