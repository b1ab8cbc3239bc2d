"""A line of the log, and the table of who tells each kind of event."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from bridge.model.events import Event

Tone = Literal["plain", "good", "bad", "heading", "voice", "quiet", "secret"]


class Line(NamedTuple):
    """`detail` explains the line: the dice, the modifiers, the sum."""

    text: str
    tone: Tone = "plain"
    detail: str = ""


# A teller also learns whether the event is about the players' side.
Teller = Callable[[Any, bool], Line | None]
TELLERS: dict[type[Event], Teller] = {}


def tells(*kinds: type[Event]) -> Callable[[Teller], None]:
    return lambda teller: TELLERS.update(dict.fromkeys(kinds, teller))


def flowing(prose: str) -> str:
    return " ".join(prose.split())
