"""Where a command's events are cut, so that an audience sees one thing at a time: a roll, its effect, a speech."""

from collections.abc import Sequence

from bridge.model import events as ev
from bridge.model.state import State
from bridge.story.lines import is_for_audience, tell
from bridge.story.telling import Tone

# Nothing after one of these is the effect of a roll before it.
OPENERS = (
    ev.OrderGiven, ev.IntentEnded, ev.Drilled, ev.TimePassed, ev.RoundBegan, ev.Briefed, ev.EncounterEnded,
    ev.IncidentTold, ev.SceneOpened, ev.MissionEnded, ev.TourClosed,
)  # fmt: skip
_STANDS_ALONE = ("voice", "heading")
_MOST_LINES = 3


def is_roll(event: ev.Event) -> bool:
    """Damage and Work have no number, and are part of a roll's effect."""
    return isinstance(event, ev.Rolled) or (isinstance(event, ev.EffortRolled) and bool(event.number))


def tone_of(event: ev.Event, state: State) -> Tone | None:
    """None for an event that is worth no pause. A poll has a panel of its own."""
    if isinstance(event, ev.PollChanged) or not (line := tell(event, state)):
        return None
    if line.tone == "quiet":
        return "plain" if isinstance(event, ev.EffortRolled) else None
    return line.tone


def cuts(events: Sequence[ev.Event], state: State) -> list[int]:
    """The place at which each piece starts. Secrets and table talk have no say in it."""
    starts, has_roll = [0], False
    tones: list[Tone] = []
    for place, event in enumerate(events):
        if event.secret or not is_for_audience(event):
            continue
        tone = tone_of(event, state)
        if not tones:
            opens = False
        elif not tone:
            opens = isinstance(event, OPENERS)
        elif isinstance(event, OPENERS) or has_roll or tone in _STANDS_ALONE or tones[-1] in _STANDS_ALONE:
            opens = True
        else:
            opens = len(tones) >= _MOST_LINES or (is_roll(event) and set(tones) != {"plain"})
        if opens:
            # The event that viewers are about to be told of must not be in their view before that.
            is_staged = isinstance(event, ev.IncidentTold) and isinstance(events[place - 1], ev.IncidentChanged)
            starts.append(place - 1 if is_staged else place)
            tones, has_roll = [], False
        if tone:
            tones.append(tone)
            has_roll |= is_roll(event)
    return starts
