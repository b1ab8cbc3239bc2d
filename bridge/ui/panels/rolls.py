"""Dice as they landed, with why they were rolled and what they did."""

from collections.abc import Sequence

from bridge import story
from bridge.model import dice as rolled
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.state import View
from bridge.model.text import counted
from bridge.ui.beats import Beat, gather
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.dice import BIG_ROWS, Die, big_width, draw_dice, draw_small_dice, small_rows, tumbling
from bridge.ui.lcars.ink import DIM, LABEL, Role, bold
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.log import TONES
from bridge.ui.panels.ships import side_role

_CHALLENGE_SIDES = 6
_LABEL_WIDTH = 5


def draw_rolls(canvas: Canvas, area: Rect, view: View, beats: Sequence[tuple[Beat, float]]) -> None:
    if not beats:
        canvas.paragraph(header(canvas, area, "Dice", "button"), "Your rolls land here, and the enemy's replies.", DIM)
        return
    reply_rows = max(4, area.height * 2 // 5) * (len(beats) - 1)
    for (beat, progress), room in zip(beats, area.split_bottom(reply_rows), strict=False):
        draw_beat(canvas, room, view, beat, progress)


def draw_latest(
    canvas: Canvas, area: Rect, view: View, entries: Sequence[Entry], fresh_from: int | None, progress: float
) -> None:
    """The last dice that anyone rolled, be they a task's or challenge dice by themselves."""
    numbered = (each for each in reversed(entries) if getattr(each.event, "number", 0))
    last = next((each for each in numbered if isinstance(each.event, ev.Rolled | ev.ChallengeRolled)), None)
    if not last:
        canvas.paragraph(header(canvas, area, "Dice", "button"), "Everyone's rolls land here.", DIM)
    elif isinstance(last.event, ev.ChallengeRolled):
        dice, progress = last.event.dice, progress if fresh_from is not None and last.seq >= fresh_from else 1
        effects = sum(die.critical for die in dice)
        total = f"{sum(die.score for die in dice)}, {counted(effects, 'EFFECT')}" if progress == 1 else "ROLLING"
        draw_dice(canvas, header(canvas, area, last.event.title, "friend", total), faces(dice, progress))
    else:
        beat = gather(entries, fresh_from)[-1]
        draw_beat(canvas, area, view, beat, progress if beat.is_moving else 1)


def draw_beat(canvas: Canvas, area: Rect, view: View, beat: Beat, progress: float) -> None:
    roll, outcome = beat.roll, beat.roll.outcome
    has_landed = progress == 1 or not beat.is_fresh
    is_ours = roll.ship in (view.ship, "")
    score = _score(outcome) if has_landed else "ROLLING"
    ship = view.vessels.get(roll.ship)
    role = "friend" if is_ours or not ship else side_role(ship)
    role = "hostile" if roll.who in view.stage.cast else role
    title = roll.title if is_ours else f"{roll.ship.split()[-1]}: {roll.title}"
    area = header(canvas, area, "Private: " * (roll.secret and is_ours) + (title or roll.who), role, score)
    dice = faces(outcome.dice, progress if beat.is_fresh else 1)
    extras = extra_rows(beat, progress, has_landed)
    if area.height < 1 + sum(small_rows(area.width - _LABEL_WIDTH, len(row)) for _, row in extras) + bool(beat.strikes):
        # What the roll did matters more than the defender's faces, whose total is in the heading.
        extras = [(label, row) for label, row in extras if label != "VS"]
    spare = area.height - sum(small_rows(area.width - _LABEL_WIDTH, len(row)) for _, row in extras) - bool(beat.strikes)
    verdict = story.verdict(outcome) if has_landed else ""
    verdict = verdict[:1].upper() + verdict[1:]
    verdict_ink = bold("good" if outcome.passed != (role == "hostile") else "bad")
    if spare >= BIG_ROWS and big_width(len(dice)) <= area.width:
        beside = area.indent(big_width(len(dice)) + 2).split_top(BIG_ROWS)[0]
        area = draw_dice(canvas, area, dice)
        if beside.width >= 14:
            canvas.paragraph(canvas.paragraph(beside, roll.who, LABEL), verdict, verdict_ink)
            verdict = ""
    else:
        room = area._replace(height=max(1, min(area.height, spare - 1)))
        area = area.below(draw_small_dice(canvas, room, dice).y - area.y)
    for label, row in extras:
        if area.height:
            canvas.left(area, label, LABEL)
            rows = min(area.height, small_rows(area.width - _LABEL_WIDTH, len(row)))
            draw_small_dice(canvas, area.indent(_LABEL_WIDTH)._replace(height=rows), row)
            area = area.below(rows)
    for strike in beat.strikes if progress == 1 else ():
        if line := story.tell(strike, view.ship):
            area = canvas.paragraph(
                area, f"{line.text} {line.detail}" if area.height > 1 else line.text, TONES[line.tone]
            )
    canvas.paragraph(canvas.paragraph(area, verdict, verdict_ink), roll.formula, DIM)


def _score(outcome: rolled.Outcome) -> str:
    if outcome.passed and not outcome.needed and not outcome.against:
        return counted(outcome.successes, "SUCCESS", "SUCCESSES")
    return f"{outcome.successes}/{outcome.needed} {'PASS' if outcome.passed else 'FAIL'}"


def extra_rows(beat: Beat, progress: float, has_landed: bool) -> list[tuple[str, list[Die]]]:
    against = beat.roll.outcome.against
    rows = [("VS", faces(against.dice, 1 if has_landed else progress))] if against else []
    if beat.effort:
        label = "DMG" if beat.shot else "WORK"
        rows.append((label, faces(beat.effort.dice, progress if beat.is_effort_fresh else 1)))
    return rows


def faces(dice: Sequence[rolled.Die], progress: float) -> list[Die]:
    return tumbling([_face(die) for die in dice], progress)


def _face(die: rolled.Die) -> Die:
    role: Role = "bad" if die.mishap else "active" if die.critical else "good" if die.score else "dim"
    if die.sides == _CHALLENGE_SIDES:
        # A challenge die is marked with what it scores, and a star for an Effect.
        return Die(die.sides, f"{die.score or '·'}{'★' * die.critical}", "", role)
    score = f"{die.score:+}"
    return Die(die.sides, str(die.face), score + "!" * (die.mishap and die.score >= 0), role, die.owner.split(" ")[-1])
