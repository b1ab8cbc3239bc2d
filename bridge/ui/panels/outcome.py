"""What the last rolls came to, in words, above their dice. The sums are left to a page of their own."""

from collections.abc import Sequence

from bridge import readouts, story
from bridge.model import dice_text
from bridge.model.state import View
from bridge.model.text import capitalised, counted, listed
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.dice import BIG_ROWS, big_width, draw_dice, draw_small_dice, small_rows
from bridge.ui.lcars.ink import DIM, TEXT, Role, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import wrap
from bridge.ui.panels.rolls import extra_rows, faces, spent_text, wasted_help
from bridge.ui.state.beats import Beat

_LEAST_BESIDE = 20
_REPLY_ROWS = 2
_ROOMY, _VAST = 12, 18


def summary(view: View, beat: Beat) -> str:
    roll, is_ours = beat.roll, beat.roll.ship in (view.ship, "")
    if beat.order and beat.order.kind == "parley":
        fall = f": resolve -{beat.worn}" if beat.worn else ""
        return f"{beat.order.target} listens{fall}" if roll.outcome.passed else f"{beat.order.target} is unmoved"
    if not beat.shot:
        title = (roll.title or roll.who).removesuffix(f": {view.ship}")
        deed = f"{title}: {'passed' if roll.outcome.passed else 'failed'}"
        return deed if is_ours else f"{roll.ship} · {deed}"
    whom = "us" if beat.shot == view.ship else beat.shot
    if not roll.outcome.passed:
        return f"We miss {whom}" if is_ours else f"{roll.ship} misses {whom}"
    hit = f"We hit {whom}" if is_ours else f"{roll.ship} hits {whom}"
    broken = listed(list(dict.fromkeys(beat.breaches))) if beat.breaches else ""
    result = beat.fate or (broken and f"{broken} breached")
    return hit + (f" for {beat.damage or 'no damage'}" if beat.strikes else "") + (f": {result}" if result else "")


def sums(view: View, beat: Beat) -> list[tuple[str, str]]:
    """Why the roll came out as it did, as terms and their texts."""
    roll, outcome = beat.roll, beat.roll.outcome
    rows = [
        ("Who", roll.who),
        ("Roll", roll.formula),
        ("Scores on", roll.scoring),
        ("Dice", f"{dice_text.faces(outcome.dice)}: {tally(beat)}. {capitalised(readouts.verdict(view, outcome))}."),
        ("Against", dice_text.faces(outcome.against.dice) if outcome.against else ""),
        (beat.effort.title, dice_text.faces(beat.effort.dice)) if beat.effort else ("", ""),
        ("Spends", spent_text(beat, view)),
        *(("Hit", f"{line.text} {line.detail}") for each in beat.strikes if (line := story.tell(each, view))),
    ]
    return [(term, text) for term, text in rows if text]


def draw_outcomes(canvas: Canvas, area: Rect, view: View, beats: Sequence[tuple[Beat, float]]) -> Rect:
    """Returns the area left below them."""
    height = area.height
    for place, (beat, progress) in enumerate(beats):
        is_large = height >= (_VAST if place else _ROOMY)
        # The reply's headline matters more than the last of our own dice.
        room = area._replace(height=max(min(area.height, 2), area.height - _REPLY_ROWS * (len(beats) - 1 - place)))
        rows = min(room.height, _draw_outcome(canvas, room, view, beat, progress, is_large=is_large).y - area.y)
        canvas.on_click(area._replace(height=rows), Action("sums"))
        area = area.below(rows + (height >= _VAST))
    return area


def _draw_outcome(canvas: Canvas, area: Rect, view: View, beat: Beat, progress: float, *, is_large: bool) -> Rect:
    roll, outcome = beat.roll, beat.roll.outcome
    is_ours, has_landed = roll.ship in (view.ship, ""), progress == 1 or not beat.is_fresh
    ship = view.vessels.get(roll.ship)
    is_hostile = not is_ours and not (ship and ship.side != "enemy")
    role: Role = "dim" if progress < 1 else "good" if outcome.passed != is_hostile else "bad"
    title = summary(view, beat) if progress == 1 else f"{roll.title or roll.who}: rolling"
    title = ("Private: " if roll.secret and is_ours else "") + title
    if len(wrap(title, area.width - 2)) > area.height:
        return area
    canvas.text(area.x, area.y, "█▌", plain(role))
    area = canvas.paragraph(area.indent(2), title.upper(), bold(role)).indent(-2)
    if has_landed and beat.order and beat.order.kind == "parley":
        # Its words are loaded with the first parley, and not with the fight.
        from bridge.story.parley import exchange

        said = "\n".join(map(": ".join, exchange(beat.order, roll)))
        if len(wrap(said, area.width - 2)) <= area.height:
            area = canvas.paragraph(area.indent(2), said, plain("bright")).indent(-2)
    dice = faces(outcome.dice, progress if beat.is_fresh else 1)
    notes = [tally(beat)] if has_landed else []
    if has_landed and is_ours:
        earned = readouts.verdict(view, outcome).partition(", ")[2]
        notes += filter(None, (capitalised(earned), spent_text(beat, view), wasted_help(outcome)))
    margin = 2 if area.width > 2 * _LEAST_BESIDE else 0
    if is_large and big_width(len(dice)) <= area.width and area.height >= BIG_ROWS:
        draw_dice(canvas, area, dice)
        taken, rows = big_width(len(dice)) + 2, BIG_ROWS
    else:
        rows = min(area.height, small_rows(area.width - margin, len(dice)))
        draw_small_dice(canvas, area.indent(margin)._replace(height=rows), dice)
        taken = margin + 3 * len(dice)
    words = area.indent(taken) if taken + _LEAST_BESIDE <= area.width else area.below(rows)
    words = canvas.paragraph(words, _as_fits(notes, words), TEXT)
    area = area.below(max(rows, words.y - area.y))
    for label, row in extra_rows(beat, progress, has_landed) if is_ours or is_large else ():
        name = {"VS": "Against", "DMG": "Damage"}.get(label, label)
        room = area.indent(len(name) + 1)
        if (rows := small_rows(room.width, len(row))) <= area.height:
            canvas.left(area, name, DIM)
            draw_small_dice(canvas, room._replace(height=rows), row)
            area = area.below(rows)
    return area


def _as_fits(notes: Sequence[str], area: Rect) -> str:
    """As many of the first notes as there is room for, so that none is cut short."""
    texts = (" ".join(f"{note.rstrip('.')}." for note in notes[:count]) for count in range(len(notes), 0, -1))
    return next((text for text in texts if len(wrap(text, area.width)) <= area.height), "")


def tally(beat: Beat) -> str:
    outcome = beat.roll.outcome
    scored = counted(outcome.successes, "success", "successes")
    if outcome.against:
        return f"{scored} against {outcome.against.successes}"
    return f"{scored}, {outcome.needed} needed" if outcome.needed else scored
