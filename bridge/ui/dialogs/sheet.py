"""The form for every field of a sheet that can be set."""

from bisect import bisect_left
from collections.abc import Mapping

from bridge.model.commands import SetField
from bridge.model.errors import Refusal
from bridge.readouts import voyage
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.widgets.fields import Dropdown, FormField, Number, Text

_SUFFIX_HINTS = {
    "paid": "Successes already paid toward the next die.",
    "due": 'The turn on which a die that is paid for lands, or "none".',
    "now": "The level as it stands.",
    "mark": "The item's mark: 8 is Mk VIII.",
    "plus": "The upgrades installed on this mark.",
    "research": "Research that waits for a refit.",
    "gained": "Dice gained during this mission.",
}
_FURTHEST = 10**8


async def edit_sheet(app: ConsoleApp, name: str) -> None:
    await app.push_screen(SheetForm(f"Edit: {name}", name, voyage.fields_of(app.session.board.view, name)))


class SheetForm(FormDialog):
    """Each change is tried before any is sent."""

    HEADINGS: Mapping[str, str] = {}

    def __init__(self, title: str, who: str, fields_of: Mapping[str, voyage.Field]) -> None:
        words = sorted(
            (word for word in fields_of if fields_of[word].edit), key=lambda word: _place(word, fields_of[word])
        )
        fields = [_field(word, fields_of[word]) for word in words]
        for field in fields:
            field.label, field.heading = field.name.replace("-", " "), self.HEADINGS.get(field.name, "")
        super().__init__(title, "Save", fields, self._save)
        self._who = who
        self._barred = play.barred(self.app.session, SetField(who, words[0], voyage.shown(fields_of[words[0]].value)))

    def on_mount(self) -> None:
        self._saved = {word: str(value) for word, value in self.form.values.items()}

    def hint(self) -> str:
        return f"{super().hint()} {self._barred}".strip()

    async def _save(self, values: Values) -> None:
        edits = [
            SetField(self._who, word, str(value)) for word, value in values.items() if str(value) != self._saved[word]
        ]
        # The sheet answers to its old name until the last edit, and a new referee may bar the others.
        edits.sort(key=lambda edit: edit.field in ("name", "referee"))
        for edit in edits:
            if reason := play.barred(self.app.session, edit):
                self.form.action_field(edit.field)
                raise Refusal(reason)
        for edit in edits[:-1]:
            await self.app.session.send(edit)
            self._saved[edit.field] = edit.value
        await (play.commit(self.app, edits[-1]) if edits else self.close())


def _place(word: str, slot: voyage.Field) -> tuple[bool, bool]:
    """Who it is comes first, and bookkeeping last. Fields that explain themselves keep their order."""
    if slot.help:
        return False, False
    return word.rpartition("-")[2] in _SUFFIX_HINTS, not isinstance(slot.value, str | tuple | None)


def _field(word: str, slot: voyage.Field) -> FormField:
    text = voyage.shown(slot.value)
    hint = f"{slot.help}." if slot.help else _SUFFIX_HINTS.get(word.rpartition("-")[2], "")
    if "auto" in slot.choices:
        hint += " Auto is on when the computer referees."
    if slot.choices:
        return Dropdown(word, slot.choices, text, hint=hint)
    if type(slot.value) is int and not _fault(slot, text) and _fault(slot, "none"):
        allowed = range(_limit(slot, slot.value, -1), _limit(slot, slot.value, 1) + 1)
        return Number(word, slot.value, allowed, hint=f"{hint} It takes {_fault(slot, '')}.".strip())
    is_list = isinstance(slot.value, tuple) and not slot.help
    return Text(word, text, hint="Put a semicolon between them." if is_list else hint)


def _limit(slot: voyage.Field, start: int, step: int) -> int:
    """The last number that the slot takes, going that way from one that it does."""
    numbers = range(start, step * _FURTHEST, step)
    return numbers[bisect_left(numbers, True, key=lambda number: bool(_fault(slot, str(number)))) - 1]


def _fault(slot: voyage.Field, text: str) -> str:
    """What the slot takes, if not that."""
    try:
        slot.parse(text)
    except Refusal as expected:
        return str(expected)
    return ""
