"""A line as words, and those words as numbers and names."""

import re
from collections.abc import Collection, Iterable
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from bridge.model.errors import Refusal, did_you_mean
from bridge.model.names import fold, matches, pick
from bridge.model.sheets import STATIONS
from bridge.model.state import View
from bridge.rules.chance import read_faces

Name = TypeVar("Name", bound=str)
_WORD = re.compile(r'["“]([^"”]*)(["”]?)|\S+')


class Word(NamedTuple):
    text: str
    quoted: bool = False

    @property
    def keyword(self) -> str:
        """A quoted word is always a name, and never a keyword."""
        return "" if self.quoted else self.text.lower().removeprefix("--")


def split(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(text):
        if found[1] is not None and not found[2]:
            raise Refusal("A quotation mark is not closed.")
        words.append(Word(found[0]) if found[1] is None else Word(found[1], quoted=True))
    return words


def first_word(text: str) -> tuple[str, str]:
    """The first word or quoted name, and the rest as it was typed."""
    found = _WORD.search(text)
    return (split(found[0])[0].text, text[found.end() :].strip()) if found else ("", "")


def real_dice(words: list[Word]) -> tuple[list[Word], dict[str, Any]]:
    """Takes out `faces 12,3` and `cd 1,5,6`, and gives them as a command's fields."""
    left, typed = list(words), {}
    for keyword, field in (("faces", "faces"), ("cd", "challenge")):
        if (start := next((place for place, word in enumerate(left) if word.keyword == keyword), None)) is not None:
            shown = list(takewhile(lambda word: not word.text[:1].isalpha(), left[start + 1 :]))
            typed[field] = read_faces(joined(shown or left[start + 1 : start + 2]))
            del left[start : start + 1 + len(shown)]
    return left, typed


def joined(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def unquoted(text: str) -> str:
    found = re.fullmatch(r'["“]([^"“”]*)["”]', text.strip())
    return found[1] if found else text.strip()


def quote(name: str) -> str:
    return f'"{name}"' if " " in name else name


def clauses(words: list[Word], keywords: Collection[str]) -> list[tuple[str, list[Word]]]:
    """Each keyword with the words that follow it. The first clause has no keyword."""
    found: list[tuple[str, list[Word]]] = [("", [])]
    for word in words:
        if word.keyword in keywords:
            found.append((word.keyword, []))
        else:
            found[-1][1].append(word)
    return found


def is_number(text: str) -> bool:
    return re.fullmatch(r"[0-9]{1,6}", text) is not None


def signed(text: str) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"([+-]?[0-9]{1,6})[dD]?", text)) else None


def number(words: list[Word], keyword: str, default: int | None = None) -> int:
    if not words and default is not None:
        return default
    if len(words) != 1 or not is_number(words[0].text):
        raise Refusal(
            f'"{keyword}" takes a whole number, with no sign' + (f', not "{joined(words)}".' if words else ".")
        )
    return int(words[0].text)


def nothing(words: list[Word], after: str) -> None:
    if words:
        raise Refusal(f'"{joined(words)}" means nothing after "{after}": see `help`.')


def choose(typed: str, names: Collection[Name], what: str) -> Name:
    if found := pick(typed, names):
        return next(name for name in names if name == found)
    listed = f" Choose from: {', '.join(names)}." if 0 < len(names) <= 12 else ""
    if not typed:
        raise Refusal(f"Name the {what}.{listed}")
    raise Refusal(f'There is no {what} called "{typed}".{did_you_mean(typed, names) or listed}')


def _captain(view: View) -> str:
    in_command = [officer for officer in view.officers.values() if officer.station == "command"]
    if not in_command:
        raise Refusal("Nobody is captain: recruit an officer, or set one's station to command.")
    return min(in_command, key=lambda officer: officer.status == "dead").name


def _by_title(view: View, typed: str) -> str:
    """Typed with her rank, Captain Marrow is Marrow, and "helm" whoever stands there, unless someone is called that."""
    if fold(typed) in map(fold, (*view.people, *view.vessels)):
        return typed
    ranked = [
        name
        for name, each in view.people.items()
        if (each.station == fold(typed) and each.status != "dead")
        or (each.rank and fold(typed).startswith(f"{fold(each.rank)} ") and matches(typed[len(each.rank) :], [name]))
    ]
    return ranked[0] if len(ranked) == 1 or (ranked and fold(typed) in STATIONS) else typed


def who(view: View, typed: str, also: Iterable[str] = ("crew", "table")) -> str:
    """An officer's or a ship's exact name, or one of the words in `also`."""
    name = choose(_by_title(view, typed), ["captain", "ship", *also, *view.people, *view.vessels], "officer or ship")
    return _captain(view) if name == "captain" else view.ship if name == "ship" else name


def officer(view: View, typed: str) -> str:
    """An officer, by name or by station."""
    name = choose(_by_title(view, typed), ["captain", *view.officers], "officer")
    return _captain(view) if name == "captain" else name


def person(view: View, typed: str) -> str:
    """An officer or an NPC."""
    if typed.lower() == "captain" or not matches(typed, view.people.keys() - view.officers.keys()):
        return officer(view, typed)
    return choose(typed, view.people, "person")
