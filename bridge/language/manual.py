"""The answer to `help`."""

from bridge.language.verbs import GROUPS, TABLE_ORDERS, find_verb
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.model.text import table
from bridge.readouts import OrderKind, kinds
from bridge.story import glossary

_ARGUMENTS = {
    "": "{target}",
    "weapon": " [WEAPON] [at SHIP] [salvo | area | spread] [aim SYSTEM] [power N]",
    "zone": " ZONE | SHIP | toward [SHIP] | away [SHIP]",
    "amount": " [POWER]",
    "strength": "{target} [1-3]",
    "system": " SYSTEM",
    "station": " STATION",
    "shares": " [weapons N] [shields N] [engines N] | none",
    "job": " 1|2 SYSTEM | shields | power | sickbay | rest",
}
_TARGETS = {"": "", "foe": " [SHIP]", "ship": " [SHIP]", "officer": " [OFFICER]", "task": " [TASK]"}
ON_ANY_ROLL = (
    "After an order that rolls: by OFFICER, assist OFFICER, buy N [threat [N]], determination, talent NAME, unaided "
    "(without the ship's die), and step to be asked at each stage. Adjustments: free N, rerolls N, harder N, easier N, "
    "challenge N, bonus N, focus, using RATING, at-cost. Real dice: faces 12,3 and, for challenge dice, cd 1,5,6."
)


def usage(kind: OrderKind) -> str:
    return kind.key + _ARGUMENTS[kind.argument].format(target=_TARGETS[kind.target])


def _overview(view: View) -> str:
    general = "\n\n".join(
        f"{heading}:\n" + table([(word, verb.sentence.partition(", such as")[0]) for word, verb in group.items()])
        for heading, group in GROUPS.items()
    )
    by_station: list[tuple[str, ...]] = [
        ((station or "anyone").title(), ", ".join(kind.key for kind in kinds(view).values() if kind.station == station))
        for station in (*STATIONS, None)
    ]
    return f"{general}\n\nIn an encounter:\n{table(by_station)}\n\n{ON_ANY_ROLL}"


def explain(view: View, topic: str) -> str:
    if not topic:
        return _overview(view)
    terms = glossary(view.rules)
    meanings = [f"{term}: {terms[term]}" for term in matches(topic, terms)]
    try:
        verb = find_verb(topic, view.rules)
    except Refusal:
        if not meanings:
            raise
        return "\n".join(meanings)
    if not (kind := kinds(view).get(verb)):
        return "\n".join([*TABLE_ORDERS[verb][:2], *meanings])
    return "\n".join([usage(kind), kind.help, *([ON_ANY_ROLL] if kind.rolls else []), *meanings])
