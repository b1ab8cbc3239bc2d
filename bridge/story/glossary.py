"""The game's terms, each in a sentence."""

from bridge.rules.registry import rule_set

_SHARED = {
    "Round": "Each officer has one turn a round: an order and a minor action. The sides take turns about.",
    "Range": "The same zone is Close, the next is Medium, two away is Long, and any further is Extreme.",
    "Shields": "Damage comes off these first. Engineering can build them back up.",
    "Breach": "Lasting harm to one system. A fresh one also jolts the system, until a minor action restores it.",
    "Intent": "An order that a ship has committed to. It will give it, unless you spoil it first.",
    "Resolve": "How much more talking it takes for a captain to stand down.",
    "Assist": "An officer gives up their turn to help with another's roll.",
    "Extended task": "A long job. Work fills its track, and enough breakthroughs finish it.",
    "Nebula": "Hides a ship from all but those in its zone, until it fires or a sweep finds it.",
    "Debris": "Makes attacks on the ships in it harder.",
    "Radiation": "Drains a ship's shields and reserves as each round ends, and sickens a crew that has no shields.",
}


def glossary(rules: str) -> dict[str, str]:
    own = rule_set(rules).terms
    return {**own, **{term: text for term, text in _SHARED.items() if term not in own}}
