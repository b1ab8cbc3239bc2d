"""The words of `roll` and `call`."""

import re

from msgspec.structs import replace

from bridge.model.commands import ChallengeRoll, FreeRoll, Participant
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import CREW_SKILLS
from bridge.model.state import View
from bridge.orders import boosts
from bridge.orders.words import Word, choose, clauses, joined, nothing, number, real_dice, split, unquoted, who
from bridge.readouts import rule_set

_FOCUS = ("focus", "subskill")
_SWITCHES = {"at-cost": "at_cost", "private": "private", "step": "stepwise"}
_KEYWORDS = frozenset({"difficulty", "target", *_FOCUS, "range", "assist", "vs", "on", *_SWITCHES, *boosts.KEYWORDS})
_LABEL = re.compile(
    r'(?:^|\s)for\s+(.*)$|(?<!\bon)(?<!\bvs)(?<!\btalent)\s["“]([^"”]*)["”]\s*$', re.IGNORECASE | re.DOTALL
)


def ratings_of(view: View, name: str) -> tuple[str, ...]:
    rules = rule_set(view.rules)
    return CREW_SKILLS if name == "crew" else tuple(rules.officer_fields if name in view.people else rules.ship_fields)


def _parts(view: View, words: list[Word]) -> list[str]:
    """The terms of a sum. A minus sign stays with its number, unless it is part of a name."""
    parts: list[str] = []
    for word in words:
        whole = word.quoted or (word.text[:1].isalpha() and matches(word.text, [*view.people, *view.vessels]))
        for part in [word.text] if whole else re.split(r"\+|(?=-[0-9]+d?(?:[+-]|$))", word.text):
            parts.append(parts.pop() + part if parts[-1:] == ["-"] else part)
    return [part for part in parts if part]


def _participant(view: View, parts: list[str], seat: str = "") -> Participant:
    """A name with ratings and perhaps a speciality, or numbers. A player may leave their own name out."""
    numbers = [re.fullmatch(r"(-?[0-9]{1,6})(?:d|d10)?(f?)", part.lower()) for part in parts]
    named = [part for part, found in zip(parts, numbers, strict=True) if not found]
    bare = Participant(
        numbers=tuple(int(found[1]) for found in numbers if found), focus=any(n[2] for n in numbers if n)
    )
    if not named:
        return bare
    anyone = ["captain", "crew", "ship", *view.people, *view.vessels]
    if seat in view.officers and matches(named[0], ratings_of(view, seat)) and not matches(named[0], anyone):
        named.insert(0, seat)
    name = who(view, named[0], also=["crew"])
    known, specialities = ratings_of(view, name), view.people[name].specialities if name in view.people else ()
    special = [word for word in named[1:] if not matches(word, known) and matches(word, specialities)]
    ratings = tuple(choose(word, known, "rating") for word in named[1:] if word not in special)
    speciality = matches(special[0], specialities)[0] if special else ""
    return replace(bare, who=name, ratings=ratings, focus=bare.focus or bool(special), speciality=speciality)


def _summed(view: View, words: list[Word], seat: str) -> list[Participant]:
    """In "Okoro science + ship sensors + crew science", the ship and the crew are helpers."""
    groups: list[list[str]] = [[]]
    for part in _parts(view, words):
        groups += [[]] * (part.lower() in ("ship", "crew") and bool(groups[-1]))
        groups[-1].append(part)
    return [_participant(view, parts, seat) for parts in groups]


def read_helper(view: View, words: list[Word]) -> Participant:
    helper = _participant(view, _parts(view, [word for word in words if word.keyword not in _FOCUS]))
    return replace(helper, focus=helper.focus or any(word.keyword in _FOCUS for word in words))


def labelled(text: str) -> tuple[str, str]:
    """The text before its label, and the label."""
    found = _LABEL.search(text)
    return (text[: found.start()], unquoted(found[1] or found[2] or "")) if found else (text, "")


def read_roll(view: View, text: str, seat: str = "") -> FreeRoll | ChallengeRoll:
    # A target or real dice that come after the label are no part of it.
    text = re.sub(
        r"(?is)(\sfor\s.*?)((?:\s+(?:target|difficulty|faces)\s+[0-9,]{1,999}){1,3})\s*$", r"\2\1", text, count=1
    )
    text, label = labelled(text)
    words, typed = real_dice(split(re.sub(r"(?i)^\s*([0-9]+) cd\b", r"\1cd", text)))
    [(_, subject), *rest] = clauses(words[words[:1] == [Word(view.rules)] :], _KEYWORDS)
    if dice := re.fullmatch(r"([0-9]{1,6})cd", joined(subject).lower()):
        if rest not in ([], [("private", [])]):
            raise Refusal("Challenge dice take only private, faces and a label, such as: roll 5cd for the blast")
        return replace(ChallengeRoll(int(dice[1]), label, private=bool(rest)), **typed)
    # A Focus belongs to whoever was named last, and a Difficulty to the side named last.
    people, sides = _summed(view, subject, seat), [0]
    call = replace(FreeRoll(people[0], label), **typed)
    for keyword, following in rest:
        if keyword in ("assist", "vs"):
            if len(sides) > 1:
                raise Refusal('Put "vs" after all the helpers, and only once.')
            sides += [len(people)] * (keyword == "vs")
            people.append(_participant(view, _parts(view, following)))
        elif keyword in ("difficulty", "target"):
            people[sides[-1]] = replace(people[sides[-1]], difficulty=number(following, keyword))
        elif keyword in _FOCUS:
            nothing(following, keyword)
            people[-1] = replace(people[-1], focus=True)
        elif keyword == "range":
            call = replace(call, complication_range=number(following, keyword))
        elif keyword == "on":
            call = replace(call, track=choose(joined(following), view.stage.tracks, "track"))
        elif keyword in _SWITCHES:
            nothing(following, keyword)
            call = replace(call, **{_SWITCHES[keyword]: True})
        else:
            call = replace(
                call, boost=boosts.read_boost(call.boost, keyword, following, view.people.get(people[0].who))
            )
    # Another officer who names no ratings uses the leader's.
    people = [
        replace(each, ratings=people[0].ratings) if each.who in view.people and not each.ratings else each
        for each in people
    ]
    against = people.pop() if len(sides) > 1 else None
    return replace(call, leader=people[0], helpers=tuple(people[1:]), against=against)
