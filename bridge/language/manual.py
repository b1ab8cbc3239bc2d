"""The answer to `help`."""

from collections.abc import Collection

from bridge.language.boosts import in_own_words, lacking, without
from bridge.language.verbs import GROUPS, find_verb, verbs, worded
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.model.text import table
from bridge.readouts import OrderKind, kinds, rule_set
from bridge.story import glossary

_ARGUMENTS = {
    "": "{target}",
    "weapon": " [WEAPON] [at SHIP] [salvo | area | spread] [aim SYSTEM] [power N]",
    "zone": " ZONE | SHIP | toward [SHIP] | away [SHIP]",
    "amount": " [POWER]",
    "strength": "{target} [1-3]",
    "system": " SYSTEM",
    "station": " STATION",
    "option": " CHOICE",
    "approach": "{target} [reason | bargain | honour | threaten | confront]",
    "shares": " [weapons N] [shields N] [engines N] | none",
    "job": " 1|2 SYSTEM | shields | power | sickbay | rest",
}
_TARGETS = {"": "", "foe": " [SHIP]", "ship": " [SHIP]", "officer": " [OFFICER]", "task": " [TASK]"}
_ON_ANY_ROLL = {
    "After an order that rolls": (
        "by OFFICER", "assist OFFICER", "buy N [threat [N]]", "determination [value VALUE]", "talent NAME",
        "helped TRAIT", "hindered TRAIT", "unaided (without the ship's die)", "and step to be asked at each stage",
    ),
    "Adjustments": (
        "free N", "rerolls N", "harder N", "easier N", "challenge N", "bonus N", "focus", "using RATING", "at-cost",
    ),
    "Real dice": ("faces 9,3 for the roll", "cd 1,5,6 for challenge dice"),
}  # fmt: skip


def on_any_roll(left_out: Collection[str] = ()) -> str:
    return " ".join(
        f"{heading}: {', '.join(clause for clause in clauses if clause.split()[0] not in left_out)}."
        for heading, clauses in _ON_ANY_ROLL.items()
    )


def usage(kind: OrderKind) -> str:
    return kind.key + _ARGUMENTS[kind.argument].format(target=_TARGETS[kind.target])


def _overview(view: View) -> str:
    known = verbs(view.rules)
    general = "\n\n".join(
        f"{heading}:\n"
        + table([(word, worded(word, view.rules)[1].partition(", such as")[0]) for word in group if word in known])
        for heading, group in GROUPS.items()
    )
    by_station: list[tuple[str, ...]] = [
        ((station or "anyone").title(), ", ".join(kind.key for kind in kinds(view).values() if kind.station == station))
        for station in (*STATIONS, None)
    ]
    return f"{general}\n\nIn an encounter:\n{table(by_station)}\n\n{on_any_roll(lacking(view))}"


def explain(view: View, topic: str) -> str:
    if not topic:
        return in_own_words(view, _overview(view))
    terms = glossary(view.rules)
    meanings = [f"{term}: {terms[term]}" for term in matches(topic, terms)]
    try:
        verb = find_verb(topic, view.rules)
    except Refusal:
        if not meanings:
            raise
        return "\n".join(meanings)
    left_out = lacking(view)
    if kind := kinds(view).get(verb):
        lines = [without(usage(kind), left_out), kind.help, *([on_any_roll(left_out)] if kind.rolls else [])]
    else:
        form, sentence = worded(verb, view.rules)
        if verb == "roll":
            sentence = f"{sentence.partition(':')[0]}: {rule_set(view.rules).dice.examples}."
        lines = [without(form, left_out), sentence]
        if verb == "act":
            actions = rule_set(view.rules).people.actions.items()
            lines.append(table([(f"{key} WHO" if each.at_someone else key, each.described) for key, each in actions]))
    return in_own_words(view, "\n".join([*lines, *meanings]))
