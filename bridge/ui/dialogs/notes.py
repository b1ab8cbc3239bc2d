"""A seat's own notes: all of them, or those on one person, ship or scene."""

from functools import partial

from bridge.model.commands import Say, Strike
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.notebook import Note
from bridge.story.search import subjects
from bridge.story.telling import flowing
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import Values
from bridge.ui.dialogs.options import ask, offer, step, typed
from bridge.ui.dialogs.reader import Reader
from bridge.ui.lcars.menu import Item
from bridge.ui.lcars.text import shorten
from bridge.ui.widgets.fields import Dropdown, Prose

_NOTHING = "nothing"
_LONGEST_SUBJECT = 24


def notes_item(app: ConsoleApp, about: str) -> Item:
    return step("Notes", partial(open_notes, app, about), "Only you see them.")


async def open_notes(app: ConsoleApp, about: str = "") -> None:
    """Those on the present scene and its cast come first, and then the newest."""
    notebook, scene = await app.session.notebook(), app.session.board.view.scene
    at_hand = {scene.title, *scene.cast} - {""}
    notes = sorted(
        notebook.on(about) if about else notebook.notes, key=lambda note: (note.about not in at_hand, -note.line)
    )
    write = partial(_write, app, about or scene.title, partial(open_notes, app, about))
    items = [
        step("Write a note", write, "Only you see it."),
        *(
            step(flowing(note.text), partial(_open, app, note, about), note.text, shorten(note.about, _LONGEST_SUBJECT))
            for note in notes
        ),
    ]
    await offer(app, f"Secret: notes on {about}" if about else "Secret: your notes", lambda _: items, skips_one=True)


async def _open(app: ConsoleApp, note: Note, listed: str) -> None:
    back = partial(open_notes, app, listed)
    drop = partial(play.send, app, Strike(line=note.line))
    items = [
        step(
            "Read it",
            lambda: app.push_screen(Reader(f"Secret: {note.about or 'a note'}", [("", note.text)])),
            note.text,
        ),
        step("Rewrite it", partial(_write, app, note.about, partial(drop, back), note.text), note.text),
        step("Drop it", drop, "Redo brings it back."),
    ]
    await offer(app, f"Secret: {note.about or 'a note'}", lambda _: items)


async def _write(app: ConsoleApp, about: str, then: play.Then, text: str = "") -> None:
    def make(got: Values) -> Say:
        if len(words := flowing(typed(got, "note"))) > ORDER_CHARACTERS:
            raise Refusal(f"That is {len(words):,} characters, and a note holds at most {ORDER_CHARACTERS:,}.")
        return Say(words, voice="note", about="" if got["about"] == _NOTHING else got["about"])

    known = subjects(app.session.board.view, await app.session.notebook())
    fields = [Prose("note", text, height=6), Dropdown("about", [*dict.fromkeys([_NOTHING, *known])], about)]
    await ask(app, "Secret: a note", "Keep", fields, make, then)
