"""What a cell is drawn with. A theme turns these roles into colours."""

from functools import cache
from typing import Literal, NamedTuple

Role = Literal[
    "ground",  # the black behind everything, and the labels on blocks
    "shade",  # all that lies behind a dialog
    "faint",  # grid lines and empty segments; never text
    "dim",
    "text",
    "bright",
    "frame",
    "frame_alt",
    "frame_accent",
    "button",
    "button_alt",
    "active",
    "heading",
    "friend",
    "hostile",
    "neutral",
    "good",
    "warn",
    "bad",
]


class Ink(NamedTuple):
    fore: Role
    back: Role = "ground"
    bold: bool = False


@cache
def plain(role: Role) -> Ink:
    return Ink(role)


@cache
def bold(role: Role) -> Ink:
    return Ink(role, bold=True)


@cache
def block(role: Role) -> Ink:
    """A flat fill, on which text is black."""
    return Ink("ground", role, bold=True)


FAINT = plain("faint")
DIM = plain("dim")
TEXT = plain("text")
LABEL = plain("heading")
VALUE = bold("bright")
