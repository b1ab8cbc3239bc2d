"""The round as a strip of cards, one for each turn: what has been done, whose turn it is, and what is coming."""

from collections.abc import Sequence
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
# For turns that are done, turns with no order yet, planned orders and attacks. The first row to fit is used.
_FITS = (
    (_FULL, _FULL, _FULL, _FULL),
    (_PLAIN, _PLAIN, _PLAIN, _FULL),
    (_PLAIN, _BRIEF, _PLAIN, _PLAIN),
    (_BRIEF, _BRIEF, _BRIEF, _PLAIN),
    (_MARK, _BRIEF, _BRIEF, _PLAIN),
    (_MARK, _BRIEF, _BRIEF, _BRIEF),
    (_MARK, _MARK, _BRIEF, _BRIEF),
    (_MARK, _MARK, _MARK, _BRIEF),
)
# As a ship is named in a zone of the smallest map.
_SIGN_WIDTH = 4


class _Card(NamedTuple):
    """With no role, it has no pill."""

    caption: str
    role: Role | None
    lines: tuple[tuple[str, Ink], ...] = ()

    @property
    def width(self) -> int:
        return max([width_of(self.caption), *(width_of(text) for text, _ in self.lines)]) + (2 if self.role else 0)


def draw_round(
    canvas: Canvas,
    area: Rect,
    view: View,
    turns: Sequence[Turn],
    changes: Sequence[tuple[Turn, Turn]] = (),
    key: str = "",
) -> None:
    """`changes` pair turns with what the selected order would make of them. `key` opens the whole round."""
    is_crowded = len({turn.ship for turn in turns if turn.side != "crew"}) > 1
    afters = _afters(turns, changes)
    for fit in _FITS:
        cards = [
            _card(view, turn, afters.get(place), fit[_rank(turn)], area.height, is_crowded=is_crowded)
            for place, turn in enumerate(turns)
        ]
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
    if key and x + len(key) + len(" sums") < area.right:
        canvas.right(area.row(area.height - 1), f"{key} sums", DIM)


def _afters(turns: Sequence[Turn], changes: Sequence[tuple[Turn, Turn]]) -> dict[int, Turn]:
    """By place in the round. Two turns can be alike, so each change takes the first that is left."""
    afters: dict[int, Turn] = {}
    for before, after in changes:
        alike = (place for place, turn in enumerate(turns) if turn == before and place not in afters)
        afters[next(alike, -1)] = after
    return afters


def _rank(turn: Turn) -> int:
    if turn.when == "done":
        return 0
    return 3 if turn.damage else 2 if turn.kind else 1


def _card(view: View, turn: Turn, after: Turn | None, detail: int, rows: int, *, is_crowded: bool) -> _Card:
    """Among several ships, a card with no row for its ship's name bears her call sign."""
    is_now, is_signed = turn.when == "now", is_crowded and rows < 3
    if turn.side == "crew" and turn.when != "done":
        if is_now:
            return _Card("▸ YOUR TURN" if detail >= _BRIEF else "▸YOU", "active")
        return _Card("YOUR TURN" if detail == _FULL else "YOU", "friend") if detail else _Card("▲", None)
    if not detail:
        return _Card("✕" if turn.spoiled else "✓" if turn.when == "done" else "▼" if turn.kind else "?", None)
    who = turn.actor.split()[-1] if turn.side == "crew" and turn.actor else turn.ship
    deed, role, figures = _deed(view, turn, detail).upper(), _role(turn), _figures(turn, after, detail)
    if not turn.kind and detail == _BRIEF:
        return _Card(deed, role)
    if is_signed and turn.damage:
        deed = f"{call_sign(who, _SIGN_WIDTH)} {deed}"
    elif is_signed and not turn.spoiled:
        figures = f"{call_sign(who, _SIGN_WIDTH)} {figures[0]}".strip(), figures[1]
    if detail == _BRIEF and width_of(who) > (room := max(_SIGN_WIDTH, width_of(deed), width_of(figures[0]))):
        who = call_sign(who, room) if is_crowded or turn.side == "crew" else ""
    mark = "✕" if turn.spoiled else "✓" if turn.when == "done" else "▸" if is_now else ""
    return _Card(mark + deed, role, (figures, (who, DIM if role == "dim" else TEXT))[: rows - 1])


def _role(turn: Turn) -> Role:
    if turn.when == "done" or turn.spoiled:
        return "dim"
    return "neutral" if turn.side != "enemy" else "hostile" if turn.damage else "button_alt"


def _deed(view: View, turn: Turn, detail: int) -> str:
    if not turn.kind:
        return "Unknown" if detail >= _PLAIN else "?"
    if detail == _FULL:
        return turn.title.replace(f" at {view.ship}", " at us")
    kind = readouts.kinds(view)[turn.kind]
    verb = kind.title if detail == _PLAIN and turn.when != "done" else kind.key
    place = readouts.place_name(view, turn.destination) if turn.destination else ""
    if place and (turn.kind == "move" or turn.chance is None):
        return f"{verb} to {place}" if detail == _PLAIN else f"→{place}"
    if turn.when != "done" and turn.target in view.vessels:
        whom = "us" if turn.target == view.ship else call_sign(turn.target, 2 * _SIGN_WIDTH)
        if turn.kind == "fire":
            verb = f"{verb} at {whom}"
        elif turn.damage or whom != "us":
            verb = f"{verb} {whom}"
    return f"→{place} {verb}" if place else verb


def _figures(turn: Turn, after: Turn | None, detail: int) -> tuple[str, Ink]:
    if turn.spoiled:
        return "spoiled", DIM if turn.when == "done" else bold("good")
    if turn.dealt is not None:
        return f"hit {turn.dealt}", DIM
    if after and after.spoiled:
        return "→ spoiled", bold("good")
    if turn.chance is None or (turn.chance == 1 and not turn.damage and not after):
        return "", TEXT
    chance = percent(turn.chance)
    if after and after.chance is not None and percent(after.chance) != chance:
        chance += f"→{percent(after.chance)}"
    ink = bold("active") if after else VALUE if turn.damage else TEXT
    if not (damage := (after or turn).damage):
        return chance, ink
    span = (after or turn).span
    usual = f", about {(after or turn).usual:.0f}" if detail == _FULL and damage[0] != damage[1] else ""
    return (f"{chance} · {span} damage{usual}" if detail >= _PLAIN else f"{chance} {span}"), ink


def round_in_words(turns: Sequence[Turn]) -> list[tuple[str, str]]:
    """Who takes each turn, and all that is known of it."""
    marks = {"done": "✓", "now": "▸", "coming": " "}
    return [
        (f"{marks[turn.when]} {turn.actor or turn.ship}", ": ".join(filter(None, (turn.title, turn.summary))) + ".")
        for turn in turns
    ]
