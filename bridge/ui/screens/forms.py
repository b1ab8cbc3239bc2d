"""Forms that become commands: any that a screen lays out, a sheet's fields, and the house rules."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from bridge.campaign import library
from bridge.model.commands import AdoptRules, Command, SetField
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.rule_sets import RULE_SETS
from bridge.readouts import voyage
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Number
from bridge.ui.screens.deck import Deck, Then
from bridge.ui.screens.form_dialog import FormDialog

_SUFFIX_HINTS = {
    "paid": "Successes already paid toward the next die.",
    "due": 'The turn on which a die that is paid for lands, or "none".',
    "now": "The level as it stands.",
    "mark": "The item's mark: 8 is Mk VIII.",
    "plus": "The upgrades installed on this mark.",
    "research": "Research that waits for a refit.",
    "gained": "Dice gained during this mission.",
}

# Each by the first rule of its group.
_HOUSE_HEADINGS = {
    "referee": "The table",
    "determination-score": "The dice",
    "success-from": "The dice",
    "grades": "Training",
    "cruise": "The warp table",
    "most-pluses": "Upgrades",
    "recovery": "What happens by itself between fights",
}


class CommandForm(FormDialog):
    def __init__(
        self, deck: Deck, title: str, verb: str, fields: Sequence[Field], make: Callable[[], Command], then: Then = None
    ) -> None:
        super().__init__(deck.shell, title, verb, fields)
        self._deck, self._make, self._then = deck, make, then

    async def do_confirm(self) -> None:
        await self._deck.send(self._make(), self._then)


class SheetForm(FormDialog):
    """Every field of a sheet that can be set. Each change is tried before any is sent."""

    def __init__(self, deck: Deck, title: str, who: str, fields_of: Mapping[str, voyage.Field]) -> None:
        self._deck, self._who = deck, who
        words = sorted(
            (word for word in fields_of if fields_of[word].edit), key=lambda word: _place(word, fields_of[word])
        )
        self._fields = {word: _field(word, fields_of[word]) for word in words}
        self._before = {word: field.input.text for word, field in self._fields.items()}
        first = words[0]
        self._barred = deck.barred(SetField(who, first, self._before[first]))
        super().__init__(deck.shell, title, "Save", list(self._fields.values()))

    def hint(self) -> str:
        return f"{super().hint()} {self._barred}".strip()

    async def do_confirm(self) -> None:
        changed = [word for word, field in self._fields.items() if field.input.text != self._before[word]]
        # The sheet answers to its old name until the last edit, and a new referee may bar the others.
        changed.sort(key=lambda word: word in ("name", "referee"))
        edits = [SetField(self._who, word, self._fields[word].input.text) for word in changed]
        for word, edit in zip(changed, edits, strict=True):
            if reason := self._deck.barred(edit):
                self.form.choose(list(self._fields).index(word))
                raise Refusal(reason)
        for word, edit in zip(changed, edits, strict=True):
            await self._deck.session.send(edit)
            self._before[word] = edit.value
        await self._deck.show_result()


def edit_sheet(deck: Deck, name: str) -> None:
    SheetForm(deck, f"Edit: {name}", name, voyage.fields_of(deck.view, name)).open()


class HouseForm(SheetForm):
    def __init__(self, deck: Deck) -> None:
        house, others = deck.view.house, tuple(f"{name}: " for name in RULE_SETS if name != deck.view.rules)
        fields_of = {
            word: replace(slot, value="auto") if getattr(house, word.replace("-", "_")) is None else slot
            for word, slot in voyage.house_fields(house).items()
            if not slot.help.startswith(others)
        }
        super().__init__(deck, "House rules", "table", fields_of)
        for word, field in self._fields.items():
            field.heading = _HOUSE_HEADINGS.get(word, "")

    def buttons(self) -> list[Button]:
        return super().buttons() + [self.button("load", "Load a file", "button_alt")] * self.shell.is_local

    def do_load(self) -> None:
        if not self.shell.is_local:
            raise Refusal("Files can be read only at the host's own console.")
        deck, path = self._deck, Editor(limit=ORDER_CHARACTERS)
        field = Field("File", path, "A TOML file with lines such as `officer-wait = 2`. What it leaves out is kept.")

        def adopt() -> Command:
            if not path.text.strip():
                raise Refusal("Type the path of a TOML file.")
            return AdoptRules(library.house_rules(path.text.strip(), deck.view.house))

        self.shell.open_dialog(CommandForm(deck, "Load house rules", "Load", [field], adopt))


def _place(word: str, slot: voyage.Field) -> tuple[bool, bool]:
    """Who it is comes first, and bookkeeping last. Fields that explain themselves keep their order."""
    if slot.help:
        return False, False
    return word.rpartition("-")[2] in _SUFFIX_HINTS, not isinstance(slot.value, str | tuple | None)


def _field(word: str, slot: voyage.Field) -> Field:
    label, text = word.replace("-", " "), voyage.shown(slot.value)
    hint = f"{slot.help}." if slot.help else _SUFFIX_HINTS.get(word.rpartition("-")[2], "")
    if slot.choices:
        auto = " Auto is on when the computer referees." * ("auto" in slot.choices)
        return Field(label, Choice(slot.choices, text), hint + auto)
    if type(slot.value) is int and not _fault(slot, text) and _fault(slot, "none"):
        number = Number(slot.value, partial(_allows, slot))
        return Field(label, number, f"{hint} It takes {_fault(slot, '')}.".strip())
    is_list = isinstance(slot.value, tuple) and not slot.help
    return Field(label, Editor(text, limit=ORDER_CHARACTERS), "Put a semicolon between them." if is_list else hint)


def _allows(slot: voyage.Field, value: int) -> bool:
    return not _fault(slot, str(value))


def _fault(slot: voyage.Field, text: str) -> str:
    """What the slot takes, if not that."""
    try:
        slot.parse(text)
    except Refusal as expected:
        return str(expected)
    return ""
