"""The `roll` order."""

import re

from msgspec.structs import replace

from bridge.model.commands import ChallengeRoll, FreeRoll, Participant
from bridge.model.errors import Refusal
from bridge.model.sheets import CREW_SKILLS
from bridge.model.state import View
from bridge.orders import boosts
from bridge.orders.words import Word, choose, clauses, joined, nothing, number, split, who
from bridge.readouts import rule_set
from bridge.rules.chance import read_faces

_KEYWORDS = frozenset({"difficulty", "target", "focus", "range", "assist", "vs", "at-cost", "faces", *boosts.KEYWORDS})
_LABEL = re.compile(r'(?:^|\s)for\s+(.*)$|\s["“]([^"”]*)["”]\s*$', re.IGNORECASE | re.DOTALL)


def _participant(view: View, words: list[Word]) -> Participant:
    """A name and ratings, or numbers, with or without plus signs between them."""
    parts = [part for word in words for part in ([word.text] if word.quoted else word.text.split("+")) if part]
    numbers = [re.fullmatch(r"([0-9]{1,6})(?:d|d10)?(f?)", part.lower()) for part in parts]
    named = [part for part, found in zip(parts, numbers, strict=True) if not found]
    bare = Participant(
        numbers=tuple(int(found[1]) for found in numbers if found), focus=any(n[2] for n in numbers if n)
    )
    if not named:
        return bare
    name, rules = who(view, named[0], also=["crew"]), rule_set(view.rules)
    known = CREW_SKILLS if name == "crew" else rules.officer_fields if name in view.officers else rules.ship_fields
    return replace(bare, who=name, ratings=tuple(choose(word, known, "rating") for word in named[1:]))


def read_roll(view: View, text: str) -> FreeRoll | ChallengeRoll:
    found = _LABEL.search(text)
    label = (found[1] or found[2] or "").strip().strip('"') if found else ""
    words = split(text[: found.start()] if found else text)
    [(_, subject), *rest] = clauses(words[words[:1] == [Word(view.rules)] :], _KEYWORDS)
    if dice := re.fullmatch(r"([0-9]{1,6}) ?cd", joined(subject).lower()):
        if any(keyword != "faces" for keyword, _ in rest):
            raise Refusal("Challenge dice take only faces and a label, such as: roll 5cd for the blast")
        return ChallengeRoll(int(dice[1]), label, read_faces(joined(rest[-1][1])) if rest else ())
    # A Focus belongs to whoever was named last, and a Difficulty to the side named last.
    people, sides = [_participant(view, subject)], [0]
    call = FreeRoll(people[0], label)
    for keyword, following in rest:
        if keyword in ("assist", "vs"):
            if len(sides) > 1:
                raise Refusal('Put "vs" after all the helpers, and only once.')
            sides += [len(people)] * (keyword == "vs")
            people.append(_participant(view, following))
        elif keyword in ("difficulty", "target"):
            people[sides[-1]] = replace(people[sides[-1]], difficulty=number(following, keyword))
        elif keyword == "focus":
            nothing(following, keyword)
            people[-1] = replace(people[-1], focus=True)
        elif keyword == "range":
            call = replace(call, complication_range=number(following, keyword))
        elif keyword == "at-cost":
            nothing(following, keyword)
            call = replace(call, at_cost=True)
        elif keyword == "faces":
            call = replace(call, faces=read_faces(joined(following)))
        else:
            call = replace(
                call, boost=boosts.read_boost(call.boost, keyword, following, view.officers.get(people[0].who))
            )
    against = people.pop() if len(sides) > 1 else None
    return replace(call, leader=people[0], helpers=tuple(people[1:]), against=against)
