"""The round as a strip of cards, one for each turn: what has been done, whose turn it is, and what is coming."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bridge import readouts
from bridge.model.state import View
from bridge.model.text import percent
from bridge.readouts.round import Turn
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.ink import DIM, TEXT, VALUE, Ink, Role, bold
from bridge.ui.lcars.plot import call_sign
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of

# How much a card says.
_MARK, _BRIEF, _PLAIN, _FULL = range(4)
# That of the turns that are done, of those with no order yet, of planned orders and of attacks. The first to fit is used.
_FITS = (
    (_FULL, _FULL, _FULL, _FULL),
    (_PLAIN, _PLAIN, _PLAIN, _FULL),
    (_PLAIN, _BRIEF, _PLAIN, _PLAIN),
    (_BRIEF, _BRIEF, _PLAIN, _PLAIN),
    (_MARK, _BRIEF, _PLAIN, _PLAIN),
    (_MARK, _MARK, _PLAIN, _PLAIN),
    (_MARK, _MARK, _BRIEF, _PLAIN),
    (_MARK, _MARK, _BRIEF, _BRIEF),
)
_SIGN_WIDTH = 8


class _Card(NamedTuple):
    """With no role, it has no pill."""

    caption: str
    role: Role | None
    lines: tuple[tuple[str, Ink], ...] = ()

    @property
    def width(self) -> int:
        return max([width_of(self.caption), *(width_of(text) for text, _ in self.lines)]) + (2 if self.role else 0)


def draw_round(
    canvas: Canvas, area: Rect, view: View, turns: Sequence[Turn], changes: Mapping[int, Turn], key: str = ""
) -> None:
    """`changes` are what turns would become, by their place. `key` opens the whole round, should some not fit."""
    is_crowded = len({turn.ship for turn in turns if turn.side != "crew"}) > 1
    for fit in _FITS:
        cards = [
            _card(view, turn, changes.get(place), fit[_rank(turn)], is_signed=is_crowded and area.height < 3)
            for place, turn in enumerate(turns)
        ]
        cards = [card._replace(lines=card.lines[: area.height - 1]) for card in cards]
        if sum(card.width for card in cards) <= area.width:
            break
    else:
        cards = [card for card, turn in zip(cards, turns, strict=True) if turn.when != "done"]
    canvas.on_click(area, Action("sums"))
    x, is_cut = area.x, sum(card.width for card in cards) > area.width
    for place, card in enumerate(cards):
        if is_cut and x + card.width > area.right - len("+00 more"):
            canvas.text(x + 1, area.y, f"+{len(cards) - place}", VALUE)
            canvas.text(x + 1, area.y + 1, f"{key} all", DIM)
            return
        if card.role:
            chip(canvas, x, area.y, card.caption.ljust(card.width - 2), card.role)
        else:
            canvas.text(x, area.y, card.caption, bold("friend") if card.caption == "▲" else DIM)
        for row, (text, ink) in enumerate(card.lines, 1):
            canvas.text(x + 1, area.y + row, text, ink)
        x += card.width


def _rank(turn: Turn) -> int:
    if turn.when == "done":
        return 0
    return 3 if turn.damage else 2 if turn.kind else 1


def _card(view: View, turn: Turn, after: Turn | None, detail: int, *, is_signed: bool) -> _Card:
    is_now = turn.when == "now"
    if turn.side == "crew" and turn.when != "done":
        if is_now:
            return _Card("▸ YOUR TURN" if detail >= _BRIEF else "▸YOU", "active")
        return _Card(("YOU", "YOUR TURN")[detail == _FULL], "friend") if detail else _Card("▲", None)
    if not detail:
        return _Card("?" if turn.when != "done" else "✕" if turn.spoiled else "✓", None)
    who = turn.actor.split()[-1] if turn.side == "crew" and turn.actor else turn.ship
    who = who if detail >= _PLAIN else call_sign(who, _SIGN_WIDTH).title()
    deed = _deed(view, turn, detail).upper()
    if is_signed and turn.side != "crew":
        deed = f"{call_sign(turn.ship, _SIGN_WIDTH)}: {deed}"
    if turn.when == "done":
        result = "spoiled" if turn.spoiled else "" if turn.dealt is None else f"hit {turn.dealt}"
        return _Card(("✕" if turn.spoiled else "✓") + deed, "dim", ((result, DIM), (who, DIM)))
    role: Role = "hostile" if turn.damage else "button_alt" if turn.side == "enemy" else "neutral"
    if turn.spoiled:
        return _Card(f"✕{deed}", "dim", (("spoiled", bold("good")), (who, DIM)))
    return _Card(("▸" if is_now else "") + deed, role, (_figures(turn, after, detail), (who, TEXT)))


def _deed(view: View, turn: Turn, detail: int) -> str:
    if not turn.kind:
        return "Unknown" if detail >= _PLAIN else "?"
    if detail == _FULL:
        return turn.title.replace(f" at {view.ship}", " at us")
    kind = readouts.kinds(view)[turn.kind]
    verb = kind.title if detail == _PLAIN and turn.when != "done" else kind.key
    place = readouts.place_name(view, turn.destination) if turn.destination else ""
    if place and (turn.kind == "move" or turn.chance is None):
        return f"{verb} to {place}" if detail == _PLAIN else f"to {place}"
    if turn.when != "done" and turn.target in view.vessels:
        whom = "us" if turn.target == view.ship else call_sign(turn.target, _SIGN_WIDTH)
        verb = f"{verb} at {whom}" if turn.kind == "fire" and detail == _PLAIN else f"{verb} ▸{whom}"
    return f"{place}, {verb}" if place else verb


def _figures(turn: Turn, after: Turn | None, detail: int) -> tuple[str, Ink]:
    if after and after.spoiled:
        return "→ spoiled", bold("good")
    if turn.chance is None:
        return "", TEXT
    chance = percent(turn.chance)
    if after and after.chance is not None and percent(after.chance) != chance:
        chance += f"→{percent(after.chance)}"
    ink = bold("good") if after else VALUE if turn.damage else TEXT
    if not (damage := (after or turn).damage):
        return chance, ink
    span = "-".join(map(str, dict.fromkeys(damage)))
    usual = f", about {(after or turn).usual:.0f}" if detail == _FULL and damage[0] != damage[1] else ""
    return (f"{chance} · {span} damage{usual}" if detail >= _PLAIN else f"{chance} {span}"), ink
