"""A seat's own notes, and the search."""

from bridge.language.line import TypedLine, reads
from bridge.language.words import choose, is_number, parts, unquoted
from bridge.model.commands import Say, Strike
from bridge.model.errors import Refusal
from bridge.model.text import harmless
from bridge.story.search import everything, subjects
from bridge.story.telling import flowing

_SUBJECT = "person, ship or scene"
_MOST_FOUND = 50


@reads("note")
def _note(line: TypedLine) -> Say | Strike:
    first, _, others = line.rest.partition(" ")
    if first.lower() == "drop" and is_number(others):
        notes = line.notebook().notes
        if not 1 <= int(others) <= len(notes):
            raise Refusal(f"You have no note {others}: see `notes`.")
        return Strike(line=notes[int(others) - 1].line)
    name, *after = parts(others, ":")
    about, text = "", line.rest
    if first.lower() == "on" and after:
        about, text = choose(unquoted(name), subjects(line.view, line.notebook()), _SUBJECT), ":".join(after).strip()
    if not text:
        raise line.usage
    return Say(text, voice="note", about=about)


@reads("notes")
def _notes(line: TypedLine) -> str:
    notebook = line.notebook()
    about = choose(unquoted(line.rest), subjects(line.view, notebook), _SUBJECT) if line.rest else None
    lines = [
        f"{number}. {note.about}: {note.text}" if note.about else f"{number}. {note.text}"
        for number, note in enumerate(notebook.notes, 1)
        if about in (None, note.about)
    ]
    return "\n".join(map(harmless, lines)) or "There are no notes: write one with `note`."


@reads("find")
def _find(line: TypedLine) -> str:
    if not line.rest:
        raise line.usage
    found = [each for each in everything(line.view, line.notebook()) if each.matches(unquoted(line.rest))]
    lines = [f"{each.name} ({each.kind}) {flowing(each.text)}".strip() for each in found[:_MOST_FOUND]]
    if found[_MOST_FOUND:]:
        lines.append(f"There are {len(found) - _MOST_FOUND} more: add a word.")
    return "\n".join(map(harmless, lines)) or "Nothing matches."
