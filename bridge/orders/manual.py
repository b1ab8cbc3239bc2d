"""The answer to `help`."""

from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.model.text import table
from bridge.orders.verbs import GROUPS, TABLE_ORDERS, find_verb
from bridge.readouts import KINDS
from bridge.story import glossary

_OBJECTS = {
    "fire": " [WEAPON] [at SHIP] [salvo | area | spread] [aim SYSTEM] [power N]",
    "move": " ZONE | SHIP | toward [SHIP] | away [SHIP]",
    "escape": " [POWER]",
    "jam": " [SHIP] [1-3]",
    "repair": " SYSTEM",
    "restore": " SYSTEM",
    "station": " STATION",
    "route": " [weapons N] [shields N] [engines N] | none",
    "party": " 1|2 SYSTEM | shields | power | sickbay | rest",
}
_TARGETS = {"": "", "foe": " [SHIP]", "ship": " [SHIP]", "officer": " [OFFICER]", "task": " [TASK]"}
ON_ANY_ROLL = (
    "After an order that rolls: by OFFICER, assist OFFICER, buy N [threat [N]], determination, talent NAME, and step "
    "to be asked at each stage. Adjustments: free N, rerolls N, harder N, easier N, challenge N, bonus N, focus, "
    "using RATING, at-cost. Real dice: faces 12,3 and, for challenge dice, cd 1,5,6."
)


def usage(verb: str) -> tuple[str, str]:
    if verb in TABLE_ORDERS:
        return TABLE_ORDERS[verb][:2]
    return verb + _OBJECTS.get(verb, _TARGETS[KINDS[verb].target]), KINDS[verb].help


def _overview() -> str:
    general = "\n\n".join(
        f"{heading}:\n" + table([(word, verb.sentence.partition(", such as")[0]) for word, verb in group.items()])
        for heading, group in GROUPS.items()
    )
    by_station: list[tuple[str, ...]] = [
        ((station or "anyone").title(), ", ".join(kind.key for kind in KINDS.values() if kind.station == station))
        for station in (*STATIONS, None)
    ]
    return f"{general}\n\nIn an encounter:\n{table(by_station)}\n\n{ON_ANY_ROLL}"


def explain(view: View, topic: str) -> str:
    if not topic:
        return _overview()
    terms = glossary(view.rules)
    meanings = [f"{term}: {terms[term]}" for term in matches(topic, terms)]
    try:
        verb = find_verb(topic)
    except Refusal:
        if not meanings:
            raise
        return "\n".join(meanings)
    on_any_roll = [ON_ANY_ROLL] if verb in KINDS and KINDS[verb].rolls else []
    return "\n".join([*usage(verb), *on_any_roll, *meanings])
