"""A roll that waits on someone: its odds until it is made, and then its dice."""

from contextlib import suppress
from typing import NamedTuple

from bridge import readouts
from bridge.model import events as ev
from bridge.model.dice import Die, Outcome, Setup, Task
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_odds
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.state.beats import Beat
from bridge.ui.state.board import Board


class OpenRoll(NamedTuple):
    """All that is shown of it. `rolled` is its number in the log, once it is made."""

    who: str
    setup: Setup | None
    outcome: Outcome | None
    effort: tuple[Die, ...]
    rolled: int
    target: str
    is_private: bool


def open_roll(view: View, number: int) -> OpenRoll:
    call = view.calls[number]
    roll, setup = call.roll, call.setup
    if not call.outcome:
        with suppress(Refusal):
            setup, _ = readouts.rule_set(view.rules).free_roll(view, readouts.on_its_track(view, roll))
    target = roll.attack.target if roll.attack else ""
    return OpenRoll(roll.leader.who, setup, call.outcome, call.effort, call.rolled, target, roll.private)


def draw_open_roll(canvas: Canvas, area: Rect, board: Board, roll: OpenRoll, progress: float) -> None:
    """It is drawn from the roll itself, since other seats' rolls may have come after it in the log."""
    if not roll.setup:
        return
    view, rules, check = board.view, readouts.rule_set(board.view.rules), roll.setup.check
    formula = rules.formula(roll.setup)
    if not roll.outcome:
        needed = None if check.against else check.difficulty if isinstance(check, Task) else check.target
        draw_odds(canvas, area, view, voyage.Chance(roll.who, formula, rules.odds(check)), needed)
        return
    title, scoring = roll.who or "The roll", rules.scoring(check)
    rolled = ev.Rolled(view.ship, roll.rolled, roll.who, title, formula, 0, roll.outcome, scoring=scoring)
    is_fresh = any(beat.is_fresh and beat.roll.number == roll.rolled for beat in board.beats)
    effort = ev.ChallengeRolled(view.ship, "", roll.effort) if roll.effort else None
    draw_beat(canvas, area, view, Beat(rolled, roll.target, is_fresh, effort, is_fresh), progress)
