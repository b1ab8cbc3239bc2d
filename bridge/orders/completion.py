"""Ways to finish a line, drawn only from what the seat can see."""

from bridge.model.errors import Refusal
from bridge.model.names import fold
from bridge.model.sheets import CREW_SKILLS, SYSTEMS
from bridge.model.state import View
from bridge.orders.encounter import write_order
from bridge.orders.verbs import TABLE_ORDERS, VERBS, find_verb
from bridge.orders.words import Library, quote, split, who
from bridge.readouts import KINDS, rule_set
from bridge.resolver import legal_orders, prompt
from bridge.rules.fields import slots
from bridge.story import glossary

_AFTER_AN_ORDER = ("buy", "assist", "by", "threat", "determination", "aim", "power", "step")


def _verbs(view: View) -> list[str]:
    """What can be done now comes first."""
    legal = [offer.order.kind for offer in legal_orders(view) if not offer.barred]
    return list(dict.fromkeys((*["answer"] * bool(view.pending), *legal, *TABLE_ORDERS, *KINDS)))


def _next_words(view: View, verb: str, before: list[str], library: Library) -> list[str]:
    """What may follow the words so far, the verb aside."""
    people = list(map(quote, view.officers))
    anyone = ["captain", "crew", "ship", "table", *people, *map(quote, view.vessels)]
    if verb in ("get", "set", "roll") and not before:
        return anyone
    if verb in ("get", "set"):
        return list(slots(view, who(view, before[0]))) if len(before) == 1 else []
    if verb == "roll":
        name, rules = who(view, before[0]), rule_set(view.rules)
        ratings = (
            CREW_SKILLS if name == "crew" else rules.officer_fields if name in view.officers else rules.ship_fields
        )
        return [*ratings, "difficulty", "target", "focus", "assist", "vs", "faces", "for"]
    if verb in KINDS:
        last = before[-1].lower() if before else ""
        if last in ("by", "assist", "aim", "at"):
            ships = [quote(name) for name in view.vessels if name != view.ship]
            return list(SYSTEMS) if last == "aim" else ships if last == "at" else people
        return list(_AFTER_AN_ORDER) if KINDS[verb].rolls else []
    if before:
        return ["on", "off"] if verb == "autopilot" and len(before) == 1 else []
    if verb == "engage":
        return library.scenario_names()
    if verb == "answer":
        asked = prompt(view)
        return [choice.key.replace(":", " ") for choice in asked.choices if not choice.barred] if asked else []
    topics = [*VERBS, *map(str.lower, glossary(view.rules))]
    return {"auto": ["all", "round", *people], "autopilot": ["all", *people], "orders": ["all"], "help": topics}.get(
        verb, []
    )


def _begins(whole: str, start: str) -> bool:
    return fold(whole).replace('"', "").startswith(fold(start).replace('"', ""))


def complete(line: str, view: View, library: Library) -> list[str]:
    """Whole lines that this one could become, the likeliest first."""
    typed, space, rest = line.lstrip().partition(" ")
    if not space:
        return [verb for verb in _verbs(view) if verb.startswith(typed.lower())]
    # The word being typed may be a quoted name that is still open.
    cut = rest.rfind('"') if rest.count('"') % 2 else rest.rfind(" ") + 1
    try:
        verb = find_verb(typed)
        offers = legal_orders(view, (verb,)) if verb in KINDS else []
        whole = [write_order(view, offer.order).partition(" ")[2] for offer in offers if not offer.barred]
        words = _next_words(view, verb, [word.text for word in split(rest[:cut])], library)
    except Refusal:
        return []
    endings = [ending for ending in whole if ending and _begins(ending, rest)]
    endings += [rest[:cut] + word for word in words if _begins(word, rest[cut:])]
    return [f"{typed} {ending}" for ending in dict.fromkeys(endings) if ending != rest]
