"""One line of text to what it means."""

import re

from bridge.model import commands as cmd
from bridge.model import limits
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.model.text import harmless
from bridge.orders import listing, manual
from bridge.orders.encounter import read_order
from bridge.orders.rolls import read_roll
from bridge.orders.verbs import READING, TABLE_ORDERS, find_verb
from bridge.orders.words import Library, Word, choose, joined, nothing, number, officer, split, who
from bridge.resolver import prompt
from bridge.rules.chance import read_faces
from bridge.rules.fields import get_field
from bridge.story.summary import summary


def _verb_and_rest(line: str) -> tuple[str, str]:
    if len(line) > limits.ORDER_CHARACTERS:
        raise Refusal(f"An order is at most {limits.ORDER_CHARACTERS:,} characters long.")
    if re.search("[\ud800-\udfff]", line):
        raise Refusal("That order is not valid UTF-8 text.")
    first, *rest = line.strip().removeprefix(":").split(maxsplit=1) or [""]
    if not first:
        raise Refusal("Type an order, or `help`.")
    return find_verb(first), "".join(rest)


def only_reads(line: str) -> bool:
    return _verb_and_rest(line)[0] in READING


def _usage(verb: str) -> Refusal:
    return Refusal(f"That order goes: {TABLE_ORDERS[verb][0]}")


def _answer(view: View, words: list[Word]) -> cmd.Answer:
    asked = prompt(view)
    if not asked:
        raise Refusal("No decision is waiting for an answer.")
    if not words:
        return cmd.Answer()
    if words[0].keyword == "reroll" and words[1:]:
        return cmd.Answer("reroll", tuple(place - 1 for place in read_faces(joined(words[1:]))))
    keys = {choice.key.replace(":", " "): choice.key for choice in asked.choices}
    if words[0].keyword == "assist":
        return cmd.Answer(f"assist:{officer(view, joined(words[1:]))}")
    return cmd.Answer(keys[choose(joined(words).replace(":", " "), keys, "choice")])


def _auto(view: View, words: list[Word], seat: str) -> cmd.Auto:
    scope = joined(words).lower()
    if scope in ("all", "round"):
        return cmd.Auto("all" if scope == "all" else "round")
    return cmd.Auto("turn", officer(view, joined(words)) if words else seat if seat in view.officers else "")


def _autopilot(view: View, words: list[Word]) -> cmd.Delegate:
    switch = words.pop().keyword if words and words[-1].keyword in ("on", "off") else "on"
    if not words:
        raise _usage("autopilot")
    names = tuple(view.officers) if joined(words).lower() == "all" else (officer(view, joined(words)),)
    return cmd.Delegate(names, switch == "on")


def parse(line: str, view: View, seat: str, library: Library) -> cmd.Command | str:
    """A command to send, or the answer to an order that only reads."""
    verb, rest = _verb_and_rest(line)
    if not rest and verb in ("say", "secret", "recruit", "roll"):
        raise _usage(verb)
    if verb in ("say", "secret"):
        return cmd.Say(rest, secret=verb == "secret")
    if verb == "roll":
        return read_roll(view, rest)
    words = split(rest)
    match verb:
        case "get" | "set":
            if len(words) != 2 if verb == "get" else len(words) < 3:
                raise Refusal(f"{_usage(verb)}, with double quotes round a name that has spaces.")
            name = who(view, words[0].text)
            if verb == "get":
                return harmless(get_field(view, name, words[1].text))
            return cmd.SetField(name, words[1].text, joined(words[2:]))
        case "recruit":
            return cmd.Recruit(joined(words))
        case "engage":
            return library.engagement(joined(words) or choose("", library.scenario_names(), "scenario"), view.rules)
        case "answer":
            return _answer(view, words)
        case "auto":
            return _auto(view, words, seat)
        case "autopilot":
            return _autopilot(view, words)
        case "turn":
            return cmd.PassTime(number(words, verb, 1))
        case "undo" | "redo" | "status":
            nothing(words, verb)
            return summary(view) if verb == "status" else cmd.Undo() if verb == "undo" else cmd.Redo()
        case "orders":
            nothing(words[joined(words).lower() == "all" :], verb)
            return listing.orders_now(view, barred_too=bool(words))
        case "help":
            return manual.explain(view, joined(words))
    return read_order(view, verb, words, seat)
