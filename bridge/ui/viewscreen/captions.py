"""A moment in words: its headline, its passage, its dice and the log. The picture and the phone's page share them."""

from typing import NamedTuple

from bridge import readouts, story
from bridge.model import events as ev
from bridge.model.state import View
from bridge.model.text import capitalised
from bridge.story.cuts import is_roll, tone_of
from bridge.story.telling import flowing
from bridge.ui.lcars.ink import Role
from bridge.ui.panels import outcome
from bridge.ui.panels.feed import spoken
from bridge.ui.panels.log import TONES
from bridge.ui.panels.status import RESULT_LABELS
from bridge.ui.state.beats import Beat
from bridge.ui.viewscreen.moment import Moment


class Caption(NamedTuple):
    """A narration has a passage and no headline."""

    headline: str
    role: Role
    passage: str = ""


def caption(moment: Moment) -> Caption:
    if not moment.told:
        return Caption("", "text")
    (event, line), view = moment.told[0], moment.view
    if isinstance(event, ev.EncounterEnded):
        return Caption(*RESULT_LABELS[event.ending.result], line.detail)
    if isinstance(event, ev.Briefed):
        return Caption(line.text, "active", flowing(event.text))
    if isinstance(event, ev.Said):
        lead, words = spoken(event)
        return Caption(lead.removesuffix(": "), "friend", words)
    if isinstance(event, ev.Remarked):
        return Caption(event.who, "friend", flowing(event.text))
    if line.tone == "voice":
        return Caption("", "friend", line.text)
    if line.tone == "heading":
        return Caption(line.text, "active", line.detail)
    if (beat := moment.roll) and (moment.has(ev.Rolled) or (beat.shot and moment.has(ev.EffortRolled, ev.Struck))):
        # The deed tells the fate of the ship that was attacked.
        known = beat.shot if beat.fate else ""
        fates = [each.text for told, each in moment.told if isinstance(told, ev.StatusChanged) and told.ship != known]
        return Caption(". ".join([_deed(view, beat), *fates[-1:]]), fortune(view, beat))
    if (effort := moment.effort) and event == effort:
        return Caption(f"{effort.title}: {effort_total(view, effort)}", "active")
    # A ship's fate matters more than the breach that brought it.
    news = sorted(moment.told, key=lambda each: not isinstance(each[0], ev.StatusChanged))
    event, line = next((each for each in news if not isinstance(each[0], ev.EffortRolled)), (event, line))
    if isinstance(event, ev.Wounded) and event.person.name not in view.officers:
        return Caption(line.text, "good")
    return Caption(line.text, "text" if line.tone == "quiet" else TONES[line.tone].fore)


def _deed(view: View, beat: Beat) -> str:
    roll = beat.roll
    if beat.shot or roll.ship not in ("", view.ship) or not roll.title:
        return outcome.summary(view, beat)
    return f"{roll.who} · {outcome.summary(view, beat)}"


def is_hostile(view: View, roll: ev.Rolled) -> bool:
    ship = view.vessels.get(roll.ship)
    return roll.who in view.scene.cast or bool(ship and ship.side == "enemy")


def fortune(view: View, beat: Beat) -> Role:
    """Whether the roll went the crew's way."""
    return "good" if beat.roll.outcome.passed != is_hostile(view, beat.roll) else "bad"


def verdict(view: View, beat: Beat) -> tuple[str, list[tuple[str, Role]]]:
    """One word, and then what else the dice gave. A Complication is bad news for whoever rolled it."""
    word, *extras = readouts.verdict(view, beat.roll.outcome).replace(";", ",").split(", ")
    if beat.shot:
        word = "hit" if beat.roll.outcome.passed else "miss"
    mishap, is_theirs = readouts.rule_set(view.rules).dice.mishap.lower(), is_hostile(view, beat.roll)
    return word, [
        (text, "good" if (mishap in text.lower()) == (is_theirs != text.startswith("the opponent")) else "bad")
        for text in extras
    ]


def result(view: View, beat: Beat) -> str:
    return f"{capitalised(verdict(view, beat)[0])}: {outcome.tally(beat)}"


def effort_total(view: View, effort: ev.EffortRolled) -> str:
    return readouts.rule_set(view.rules).dice.effort_text(effort.dice)


def log_lines(moment: Moment, most: int) -> list[tuple[story.LogLine, bool]]:
    """The latest, oldest first, each with whether it is the moment's own. Dice and open polls have their panels."""
    own = [event for event, _ in moment.told]
    lines: list[tuple[story.LogLine, bool]] = []
    for entry in reversed(moment.recent):
        event = entry.event
        if isinstance(event, ev.PollChanged):
            is_told = not event.poll or event.poll.tally is not None
        elif is_roll(event):
            is_told = not (isinstance(event, ev.Rolled) and event.outcome.passed)
        else:
            is_told = bool(tone_of(event, moment.view)) and not isinstance(event, ev.EffortRolled)
        if is_told and (line := story.tell(event, moment.view)):
            if isinstance(event, ev.Rolled):
                line = story.LogLine(f"{event.who} fails.")
            lines.append((line, entry.seq == moment.seq and event in own))
        if len(lines) == most or isinstance(event, ev.Briefed):
            break
    return lines[::-1]
