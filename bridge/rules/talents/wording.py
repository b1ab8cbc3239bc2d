"""The sentence that any Talent makes."""

from typing import get_args

from bridge.model.talents import Adjustment, Talent
from bridge.model.text import capitalised, counted, listed
from bridge.model.voyage import Topic
from bridge.rules.talents.vocabulary import CIRCUMSTANCES, EFFECTS, GAINS, INFLICTS

_WHOSE = {
    "own": "",
    "assisted": " that the owner assists",
    "allies": " by any officer",
    "others": " by another officer",
}
_TIMES = ("combat", "first-round", "enemy-opens", "salvo", "warping", "plain", "opposed")
_CHANCES = {"effect": "on an Effect from one challenge die", "attribute": "on a d20 at or under the task's Attribute"}
_TRIGGERS = {
    "roll": "On {roll}",
    "reroll": "After rolling {roll}",
    "pass": "On passing {roll}",
    "failure": "On failing {roll}",
    "spend": "On the spend “{subject}”{of}",
    "determination": "On spending Determination",
    "encounter": "As a fight begins",
    "round": "As each round ends",
    "struck": "When the ship is hit",
    "journey": "Every other turn of a journey",
    "action": "At will",
    "always": "",
}
# Plainer words for the commonest moments: a ship's shot, and two of the spends.
_OF_A_SHOT = {"roll": "On a shot{of}", "pass": "On a hit{of}", "failure": "On a miss{of}"}
_OF_A_SPEND = {"damage": "Each time that damage is bought{of}", "initiative": "When the initiative is kept{of}"}
_VICTIMS = {"encounter": "each enemy", "round": "each enemy", "struck": "the attacker"}


def _title(key: str) -> str:
    return key.removesuffix("-taken").replace("-", " ").replace("_", " ").title().replace("Its ", "its ")


def _amounts(amounts: dict[str, int]) -> str:
    return listed(
        [counted(n, "bonus effect") if key == "bonus-effect" else f"{n} {_title(key)}" for key, n in amounts.items()]
    )


def _adjusts(adjustment: Adjustment) -> list[str]:
    dice = counted(abs(adjustment.free_dice), "die", "dice")
    phrases = (
        (adjustment.free_dice, f"{dice} {'more' if adjustment.free_dice > 0 else 'fewer'}"),
        (
            adjustment.rerolls,
            f"re-roll {'any dice' if adjustment.rerolls >= 5 else counted(adjustment.rerolls, 'die', 'dice')}",
        ),
        (adjustment.difficulty, f"Difficulty {adjustment.difficulty:+}"),
        (adjustment.challenge_dice, f"challenge dice {adjustment.challenge_dice:+}"),
        (adjustment.bonus_momentum, f"{adjustment.bonus_momentum} bonus Momentum"),
        (adjustment.attribute, f"use {adjustment.attribute.title()}"),
        (adjustment.discipline, f"use {adjustment.discipline.title()}"),
        (adjustment.focus, "a Focus applies"),
    )
    return [phrase for applies, phrase in phrases if applies]


def _raised(key: str, by: int | str) -> str:
    if isinstance(by, int):
        return f"{_title(key)} {by:+}"
    if by == key:
        return f"{_title(key)} is doubled"
    return f"{_title(key)} equals {_title(by[1:])}" if by.startswith("=") else f"{_title(key)} + {_title(by)}"


def _effect(key: str, n: int, subject: str) -> str:
    if key == "patches" and subject:
        return f"damage to {_title(subject)} is patched"
    return EFFECTS[key].format(
        n=n, subject=subject, questions=counted(n, "free question"), effects=counted(n, "bonus effect")
    )


def _inflicted(talent: Talent) -> str:
    def phrase(key: str, n: int) -> str:
        turns = "turn" if n == 1 else f"{n} turns"
        return INFLICTS[key].format(
            n=n, breaches=counted(n, "breach", "breaches"), shields=counted(n, "shield"), turns=turns
        )

    is_singled_out = any(need.startswith("target-") for need in talent.needs)
    victim = "that enemy" if is_singled_out else _VICTIMS.get(talent.when, "the enemy")
    return f"{victim} {listed([phrase(key, n) for key, n in talent.inflicts.items()])}"


def quality_text(quality: str, amount: int) -> str:
    return _title(quality) + (f" {amount}" if amount > 1 else "")


def _given(key: str, amount: int) -> str:
    if key.endswith("-taken"):
        return f"{'takes' if amount > 0 else 'recovers'} {abs(amount)} {_title(key)}"
    return f"{_title(key)} {amount:+}"


def does(talent: Talent, *, has_gains: bool = True) -> str:
    """One clause's effects, in a few words."""
    phrases = [
        *_adjusts(talent.adjustment),
        *(_effect(key, n, talent.subject) for key, n in talent.effects.items()),
        *(_given(key, amount) for key, amount in talent.gives.items()),
        *(GAINS[key].format(n=n) for key, n in talent.gains.items() if has_gains),
        *(_raised(key, by) for key, by in talent.raises.items()),
    ]
    if talent.inflicts:
        phrases.append(_inflicted(talent))
    if talent.qualities:
        phrases.append(f"the attack gains {listed([quality_text(*each) for each in talent.qualities.items()])}")
    if phrases or talent.gains:
        return ", ".join(phrases)
    return talent.text.rstrip(".") or "the table says what it does"


def _occasion(key: str) -> str:
    return CIRCUMSTANCES.get(key) or (
        f"a trial of {_title(key)}" if key in get_args(Topic) else f"the {_title(key)} order"
    )


def _circumstance(key: str) -> str:
    word = "in" if key in _TIMES else "against" if key.startswith("target-") else "with"
    return f"{word} {CIRCUMSTANCES.get(key, _title(key))}"


def _moment(talent: Talent) -> str:
    words, whose = _TRIGGERS[talent.when], _WHOSE[talent.whose]
    if talent.when == "spend":
        words = _OF_A_SPEND.get(talent.subject, words)
    elif talent.orders == ("fire",):
        words = _OF_A_SHOT.get(talent.when, words)
    roll = " or ".join(map(_occasion, talent.orders)) or "a task"
    return words.format(roll=roll + whose, subject=talent.subject, of=whose)


def _clause(talent: Talent) -> str:
    conditions = (
        (True, _moment(talent)),
        (talent.using, f"using {' or '.join(map(_title, talent.using))}"),
        (talent.needs, " ".join(map(_circumstance, talent.needs))),
        (talent.unless, f"but not {' or '.join(map(_circumstance, talent.unless))}"),
        (talent.situation, talent.situation),
        (talent.price, f"for {_amounts(talent.price)}"),
        (talent.limit, f"once a {talent.limit}"),
        (talent.chance, _CHANCES.get(talent.chance, f"on a d20 at or under {_title(talent.chance)}")),
    )
    condition = ", ".join(phrase for applies, phrase in conditions if applies and phrase)
    text = f"{condition}: {does(talent)}" if condition else does(talent)
    text += f"; otherwise {_amounts(talent.otherwise)}" if talent.otherwise else ""
    return f"{capitalised(text)}."


def describe(talent: Talent) -> str:
    """Its own text, if it has any, or else what its data says."""
    return talent.text or ("" if talent.is_text else " ".join(map(_clause, talent.clauses)))
