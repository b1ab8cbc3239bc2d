"""What has been said and done at the table. What not everyone can see says so in words as well as colour."""

from collections.abc import Sequence

from bridge import story
from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.model.seats import GM, SOLO
from bridge.model.state import View
from bridge.model.text import harmless
from bridge.ui.lcars.ink import TEXT, Ink
from bridge.ui.lcars.text import width_of
from bridge.ui.panels.log import TONES, hanging
from bridge.ui.panels.sheets import short_name

# A row's text and ink, and the opening words that are set in bold.
Row = tuple[str, Ink, str]
_MOST_ROWS = 120
_SPEAKERS = {GM: "GM", SOLO: "Log"}


def spoken(said: ev.Said) -> tuple[str, str]:
    """Who speaks, and to whom; then the words."""
    who, to = (_SPEAKERS.get(name) or short_name(name) for name in (said.who, said.to or GM))
    if said.to:
        lead = f"{who} whispers to {to}: "
    elif said.about:
        lead = f"SECRET {harmless(said.about)}: "
    else:
        lead = "SECRET " if said.secret else {"chat": f"({who}) ", "log": f"{who}: ", "narration": ""}[said.voice]
    return lead, harmless(said.text)


def feed_rows(entries: Sequence[Entry], view: View, seat: str, width: int) -> list[Row]:
    """The newest first."""
    rows: list[Row] = []
    drafts: set[str] = set()
    for entry in reversed(entries):
        event = entry.event
        if len(rows) > _MOST_ROWS:
            break
        if isinstance(event, ev.DraftChanged):
            # Only a draft's latest step is shown, or session zero would drown the talk.
            if event.owner in drafts:
                continue
            drafts.add(event.owner)
        if isinstance(event, ev.BoardPosted) or not (line := story.tell(event, view)):
            continue
        if isinstance(event, ev.Said):
            lead, text = spoken(event)
            ink = TEXT if event.voice == "chat" and not event.secret else TONES[line.tone]
        else:
            is_gms = seat == GM and set(event.audience) <= {GM, ""}
            lead = "" if not event.secret else "SECRET " if is_gms else "PRIVATE "
            text, ink = line.text, TONES[line.tone]
        wrapped = hanging(lead + text, width + 2 * (width_of(lead + text) <= width), ink)
        rows += reversed([(each, ink, "" if row else lead.strip()) for row, (each, _) in enumerate(wrapped)])
    return rows
