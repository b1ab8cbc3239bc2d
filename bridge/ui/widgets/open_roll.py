"""A roll that waits on someone: its odds until it is made, and then its dice."""

from bridge import readouts
from bridge.model import events as ev
from bridge.model.commands import FreeRoll
from bridge.model.roll import Roll
from bridge.readouts import scene, voyage
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_odds
from bridge.ui.panels.rolls import draw_beat
from bridge.ui.state.beats import Beat
from bridge.ui.state.board import Board


def draw_open_roll(canvas: Canvas, area: Rect, board: Board, roll: Roll, progress: float) -> None:
    """It is drawn from the roll itself, since other seats' rolls may have come after it in the log."""
    view = board.view
    if not (setup := scene.setup_of(view, roll)):
        return
    dice, who = readouts.rule_set(view.rules).dice, scene.roller(view, roll)
    formula = scene.formula_of(view, roll, setup)
    if not roll.outcome:
        chance = voyage.Chance(who, formula, dice.odds(setup.check))
        if roll.rival:
            draw_odds(canvas, area, view, chance, None, scene.chance_to_win(dice, roll, setup))
        else:
            draw_odds(canvas, area, view, chance, readouts.needed(setup))
        return
    scoring = dice.scoring(setup.check)
    rolled = ev.Rolled(view.ship, roll.number, who, who or "The roll", formula, 0, roll.outcome, scoring=scoring)
    is_fresh = any(beat.is_fresh and beat.roll.number == roll.number for beat in board.beats)
    effort = ev.EffortRolled(view.ship, "", roll.effort) if roll.effort else None
    attack = roll.command.attack if isinstance(roll.command, FreeRoll) else None
    draw_beat(canvas, area, view, Beat(rolled, attack.target if attack else "", is_fresh, effort, is_fresh), progress)
