"""The round as a strip of cards, one for each turn: what has been done, whose turn it is, and what is coming."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from bridge import readouts
from bridge.model.state import View
from bridge.model.text import percent
from bridge.readouts.round import Turn, about
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import chip, header
from bridge.ui.lcars.ink import DIM, TEXT, VALUE, Ink, Role, bold, plain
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
_NAME_WIDTH = 8


class _Card(NamedTuple):
    """With no role, it has no pill. `who` has the last row, and runs on under the cards that name nobody."""

    caption: str
    role: Role | None
    figures: tuple[str, Ink] = "", TEXT
    who: str = ""

    @property
    def width(self) -> int:
        return max(width_of(self.caption), width_of(self.figures[0])) + (2 if self.role else 0)


def draw_round(
    canvas: Canvas,
    area: Rect,
    view: View,
    turns: Sequence[Turn],
    changes: Sequence[tuple[Turn, Turn]] = (),
    key: str = "",
    whose: str = "YOUR",
) -> None:
    """`changes` pair turns with what the selected order would make of them. `key` opens the whole round.

    `whose` is how the crew's turns are named to this reader.
    """
    is_crowded = len({turn.ship for turn in turns if turn.side != "crew"}) > 1
    afters, runs = _afters(turns, changes), _runs(turns)
    for fit in _FITS:
        cards = [
            _own_card(turn, count, fit[_rank(turn)], whose)
            if _is_ours_to_take(turn)
            else _card(view, turn, afters.get(place), fit[_rank(turn)], area.height, is_crowded=is_crowded)
            for place, turn, count in runs
        ]
        if sum(card.width for card in cards) <= area.width:
            break
    else:
        cards = [card for card, (_, turn, _) in zip(cards, runs, strict=True) if turn.when != "done"]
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
        canvas.text(x + 1, area.y + 1, *card.figures)
        if card.who:
            nameless = takewhile(lambda each: not each.who, cards[place + 1 :])
            room = min(card.width + sum(each.width for each in nameless), area.right - x) - 1
            room = room if place + 1 < len(cards) else area.right - x - 1
            canvas.text(x + 1, area.y + 2, _named(card.who, room), DIM if card.role == "dim" else TEXT)
        x += card.width
    if key and x + len(key) + len(" sums") < area.right:
        canvas.right(area.row(min(1, area.height - 1)), f"{key} sums", DIM)


def _is_ours_to_take(turn: Turn) -> bool:
    return turn.side == "crew" and turn.when != "done"


def _runs(turns: Sequence[Turn]) -> list[tuple[int, Turn, int]]:
    """Each card's place in the round, its turn, and how many it stands for: the crew's turns in a row share one."""
    runs: list[tuple[int, Turn, int]] = []
    for place, turn in enumerate(turns):
        if runs and _is_ours_to_take(turn) and _is_ours_to_take(runs[-1][1]):
            runs[-1] = *runs[-1][:2], runs[-1][2] + 1
        else:
            runs.append((place, turn, 1))
    return runs


def _named(who: str, room: int) -> str:
    """The whole name, or its last word, or its call sign as on the map."""
    fitting = (name for name in (who, who.split()[-1]) if width_of(name) <= room)
    return next(fitting, call_sign(who, min(room, _SIGN_WIDTH)))


def _own_card(turn: Turn, count: int, detail: int, whose: str) -> _Card:
    if turn.when == "now":
        more = f"then {count - 1} more" if count > 1 and detail >= _BRIEF else ""
        return (
            _Card(f"▸ {whose} TURN", "active", (more, DIM))
            if detail >= _BRIEF
            else _Card(f"▸{whose}", "active", (" turn", TEXT))
        )
    if detail == _FULL:
        return _Card(f"{whose} TURN" if count == 1 else f"{whose} {count} TURNS", "friend")
    if detail == _MARK:
        return _Card("▲" * count, None)
    return _Card("CREW", "friend", ("turn" if count == 1 else f"{count} turns", plain("friend")))


def _afters(turns: Sequence[Turn], changes: Sequence[tuple[Turn, Turn]]) -> dict[int, Turn]:
    """By place in the round. Two turns can be alike, so each change takes the first that is left."""
    afters: dict[int, Turn] = {}
    for before, after in changes:
        alike = (place for place, turn in enumerate(turns) if turn == before and place not in afters)
        afters[next(alike, -1)] = after
    return afters


def _is_a_danger(turn: Turn) -> bool:
    """An enemy's transporter carries boarders."""
    return bool(turn.damage) or turn.loses_goal or (turn.side == "enemy" and turn.kind == "transport")


def _rank(turn: Turn) -> int:
    if turn.when == "done":
        # A plan that the crew has spoiled stays in words.
        return 2 if turn.spoiled else 0
    return 3 if _is_a_danger(turn) else 2 if turn.kind else 1


def _card(view: View, turn: Turn, after: Turn | None, detail: int, rows: int, *, is_crowded: bool) -> _Card:
    """Among several ships, a card with no row for its ship's name bears her call sign."""
    is_now, is_signed = turn.when == "now", is_crowded and rows < 3
    if not detail:
        return _Card("✕" if turn.spoiled else "✓" if turn.when == "done" else "▼" if turn.kind else "?", None)
    who = turn.actor.split()[-1] if turn.side == "crew" and turn.actor else turn.ship
    deed, role, figures = _deed(view, turn, detail).upper(), _role(turn), _figures(turn, after, detail)
    if not turn.kind and detail == _BRIEF:
        return _Card(deed, role)
    if is_signed and turn.damage:
        deed = f"{_named(who, _NAME_WIDTH).upper()} {deed.replace('FIRE AT US', 'FIRES').replace('FIRE AT', 'AT')}"
    elif rows < 3 and not turn.spoiled and (is_crowded or not figures[0]):
        room = width_of(deed) - width_of(figures[0]) - bool(figures[0]) if detail == _BRIEF else _NAME_WIDTH
        figures = f"{_named(who, max(_SIGN_WIDTH, room))} {figures[0]}".strip(), figures[1]
    coming = "▼" if turn.side == "enemy" and not turn.damage and not turn.destination else ""
    mark = "✕" if turn.spoiled else "✓" if turn.when == "done" else "▸" if is_now else coming
    if rows < 3:
        return _Card(mark + deed, role, figures)
    # Turns that are done have no nameless card between them for a name to run on under.
    return _Card((mark + deed).ljust(width_of(who.split()[-1]) - 1 if turn.when == "done" else 0), role, figures, who)


def _role(turn: Turn) -> Role:
    if turn.when == "done" or turn.spoiled:
        return "dim"
    return "neutral" if turn.side != "enemy" else "hostile" if _is_a_danger(turn) else "button_alt"


def _deed(view: View, turn: Turn, detail: int) -> str:
    if not turn.kind:
        return "Unknown" if detail >= _PLAIN else "?"
    if detail == _FULL:
        return turn.title.replace(f" at {view.ship}", " at us")
    kinds = readouts.kinds(view)
    if turn.when == "done" and turn.spoiled:
        # It is recorded as a pass, under the title of the order that was lost.
        return next((key for key, kind in kinds.items() if turn.title.startswith(kind.title)), turn.title.split()[0])
    kind = kinds[turn.kind]
    verb = kind.title if detail == _PLAIN and turn.when != "done" else kind.key
    if turn.kind == "transport" and turn.side == "enemy":
        verb = "Board us" if turn.target == view.ship else "Board"
    place = readouts.place_name(view, turn.destination) if turn.destination else ""
    if place and turn.kind in ("move", "pass"):
        return f"Move to {place}" if detail == _PLAIN else f"→{place}"
    if turn.when != "done" and turn.target in view.vessels:
        whom = "us" if turn.target == view.ship else _named(turn.target, _NAME_WIDTH)
        if turn.kind == "fire":
            verb = f"{verb} at {whom}"
        elif turn.damage or whom != "us":
            verb = f"{verb} {whom}"
    return f"→{place} {verb}" if place else verb


def _figures(turn: Turn, after: Turn | None, detail: int) -> tuple[str, Ink]:
    if turn.spoiled:
        return "spoiled", bold("good")
    if turn.dealt is not None:
        return f"hit {turn.dealt}", DIM
    if after and after.spoiled:
        return "→ spoiled", bold("good")
    if turn.loses_goal:
        return ("→ goal safe", bold("good")) if after and not after.loses_goal else ("we lose", bold("bad"))
    if turn.chance is None or (turn.chance == 1 and not turn.damage and not after):
        return "", TEXT
    chance = percent(turn.chance)
    if after and after.chance is not None and percent(after.chance) != chance:
        chance += f"→{percent(after.chance)}"
    ink = bold("active") if after else VALUE if turn.damage else TEXT
    if not (damage := (after or turn).damage):
        return chance, ink
    span = (after or turn).span
    is_fixed = damage[0] == damage[1]
    if detail < _PLAIN:
        # A range reads as damage by itself, and a lone figure does not.
        return f"{chance} {span}{' dmg' if is_fixed else ''}", ink
    usual = (after or turn).usual
    mostly = f", {about(usual) if round(usual) else 'mostly 0'}" if detail == _FULL and not is_fixed else ""
    return f"{chance} · {span} damage{mostly}", ink


def draw_planned_turns(canvas: Canvas, area: Rect, turns: Sequence[Turn]) -> None:
    """The orders that are planned, in words."""
    planned = [turn for turn in turns if turn.kind and turn.when != "done"]
    area = header(canvas, area, "Still to come", "hostile") if planned else area
    for turn, (_, words) in zip(planned, round_in_words(planned), strict=True):
        area = canvas.paragraph(area, f"{turn.ship}: {words}", plain("bad") if _is_a_danger(turn) else TEXT)


def round_in_words(turns: Sequence[Turn]) -> list[tuple[str, str]]:
    """Who takes each turn, and all that is known of it."""
    marks = {"done": "✓", "now": "▸", "coming": " "}
    return [
        (f"{marks[turn.when]} {turn.actor or turn.ship}", ": ".join(filter(None, (turn.title, turn.summary))) + ".")
        for turn in turns
    ]
