"""Play as plain text, a line at a time: for `do`, and for orders over SSH."""

from bridge.bus import Update
from bridge.language.listing import decisions
from bridge.model.seats import GM
from bridge.model.text import counted
from bridge.story.transcript import transcript


def is_order(line: str) -> bool:
    """Blank lines and lines that start with # are passed over."""
    return bool(line.strip()) and not line.lstrip().startswith("#")


def result_text(update: Update, seat: str) -> str:
    if update.text is not None:
        return update.text
    told = [*transcript(update.entries, update.view, coaching=True), *decisions(update.view, seat, most=1)]
    if seat in (GM, update.view.referees_seat) and (waiting := len(update.view.requests)):
        told.append(f"{counted(waiting, 'request waits', 'requests wait')} for you: see `requests`.")
    return "\n".join(told) or "Done."
