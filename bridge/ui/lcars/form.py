"""Labelled rows of text fields, numbers and choices, one of which has the keys."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from bridge.model.errors import Refusal
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, header, tag
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.ink import DIM, TEXT
from bridge.ui.lcars.menu import first_shown
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import shorten, width_of

_STEPS = {"left": -1, "right": 1}
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_PAGES = {"pageup": -10, "pagedown": 10}
_DIGITS = 9


class Choice:
    def __init__(self, options: Mapping[str, str] | Sequence[str], text: str = "") -> None:
        """A mapping gives each value a line that describes it."""
        self.text, self._typed = text, ""
        self.offer(options)

    def offer(self, options: Mapping[str, str] | Sequence[str]) -> None:
        """What is picked stays so, if it is still among them."""
        self.options = dict(options) if isinstance(options, Mapping) else dict.fromkeys(options, "")
        self.text = self.text if self.text in self.options else next(iter(self.options))

    def edit(self, key: str) -> bool:
        """The arrows step through the options, and typing goes to the first that has a word starting so."""
        step, values = 1 if key == "space" else _STEPS.get(key, 0), list(self.options)
        if step:
            self.text, self._typed = values[(values.index(self.text) + step) % len(values)], ""
        elif len(key) == 1 and key.isalnum():
            for typed in (self._typed + key.casefold(), key.casefold()):
                if found := [each for each in values if f" {typed}" in f" {each.casefold()}"]:
                    self.text, self._typed = found[0], typed
                    break
        else:
            return False
        return True

    def settle(self) -> None:
        self._typed = ""


class Switch(Choice):
    def __init__(self, is_on: bool = False) -> None:
        super().__init__(("no", "yes"), "yes" * is_on)

    @property
    def is_on(self) -> bool:
        return self.text == "yes"


class Number:
    """The arrows step it through the values that it allows, and typing replaces it."""

    def __init__(self, value: int, allows: Callable[[int], bool]) -> None:
        self.text = str(value)
        self._allows = allows
        self._is_typed = False

    @property
    def value(self) -> int:
        return int(self.text) if self.text.strip("-") else 0

    def checked(self, label: str) -> int:
        if not self._allows(self.value):
            raise Refusal(f"{label.capitalize()} cannot be {self.value}: the arrows step through what it can be.")
        return self.value

    def edit(self, key: str) -> bool:
        typed = self.text if self._is_typed else ""
        if key in _STEPS:
            if self._allows(stepped := self.value + _STEPS[key]):
                self.text = str(stepped)
        elif key == "backspace":
            self.text = self.text[:-1]
        elif key in tuple("0123456789") or (key == "-" and not typed):
            self.text = (typed + key)[:_DIGITS]
        else:
            return False
        self._is_typed = key not in _STEPS
        return True

    def settle(self) -> None:
        self._is_typed = False


@dataclass
class Field:
    label: str
    input: Editor | Choice | Number
    hint: str = ""
    heading: str = ""
    """It opens a group of fields."""


class Form:
    """A click on a row asks for the action `field`, with the row's index and a key for it or an option's value."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self.focus = 0

    @property
    def hint(self) -> str:
        field = self.fields[self.focus]
        return (field.input.options[field.input.text] if isinstance(field.input, Choice) else "") or field.hint

    def edit(self, key: str) -> bool:
        if key in _MOVES:
            self.choose((self.focus + _MOVES[key]) % len(self.fields))
        elif key in _PAGES:
            self.choose(max(0, min(len(self.fields) - 1, self.focus + _PAGES[key])))
        else:
            return self.fields[self.focus].input.edit(key)
        return True

    def replace(self, fields: Sequence[Field]) -> None:
        """The keys stay with the input that has them."""
        held = (index for index, field in enumerate(fields) if field.input is self.fields[self.focus].input)
        self.focus, self.fields = next(held, min(self.focus, len(fields) - 1)), fields

    def insert(self, text: str) -> None:
        if isinstance(editor := self.fields[self.focus].input, Editor):
            editor.insert(text)

    def choose(self, index: int, key: str = "", option: str = "") -> None:
        self.focus, entry = index, self.fields[index].input
        if not isinstance(entry, Editor):
            entry.settle()
        if key:
            entry.edit(key)
        if option and isinstance(entry, Choice):
            entry.text = option

    def draw(self, canvas: Canvas, area: Rect) -> None:
        """Rows spread out if there is room, and scroll if there is too little."""
        # A heading takes a row of its own, above its field's.
        lines = [
            (index, text) for index, field in enumerate(self.fields) for text in dict.fromkeys((field.heading, ""))
        ]
        count = len(lines)
        pitch = 2 if area.height >= 2 * count - 1 else 1
        rows = count if count <= area.height else area.height - 1
        first = first_shown(lines.index((self.focus, "")), rows, count)
        label_width = min(area.width // 2, max(width_of(field.label) for field in self.fields) + 2)
        for row, (index, heading) in enumerate(lines[first : first + rows]):
            if heading:
                header(canvas, area.row(row * pitch), heading)
            else:
                self._draw_row(canvas, area.row(row * pitch), index, label_width)
        if rows < count:
            later, line = count - first - rows, area.row(rows)
            canvas.left(line.indent(label_width + 2), f"↓ {later} more" if later else f"↑ {first} more", DIM)
            canvas.on_click(line, action("field", lines[first + rows if later else first - 1][0]))

    def _draw_row(self, canvas: Canvas, line: Rect, index: int, label_width: int) -> None:
        field, has_focus = self.fields[index], index == self.focus
        label, value = line.split_left(label_width, gap=1)
        tag(canvas, label, field.label, "active" if has_focus else "button" if index % 2 else "frame")
        canvas.on_click(line, action("field", index))
        if isinstance(field.input, Choice) and sum(width_of(each) + 2 for each in field.input.options) <= value.width:
            _draw_options(canvas, value, field.input, index)
        elif not has_focus:
            canvas.left(value.indent(1), _cased(field.input))
        elif isinstance(field.input, Editor):
            field.input.draw(canvas, value.indent(1))
        else:
            caption = f"◂ {shorten(_cased(field.input), value.width - 6)} ▸"
            chip(canvas, value.x, value.y, caption, "button_alt", action("field", index, "right"))
            canvas.on_click(value._replace(width=3), action("field", index, "left"))


def _cased(entry: Editor | Choice | Number) -> str:
    if isinstance(entry, Editor):
        return entry.shown
    return entry.text.upper() if isinstance(entry, Choice) else entry.text


def _draw_options(canvas: Canvas, line: Rect, choice: Choice, index: int) -> None:
    x = line.x
    for option in choice.options:
        if option == choice.text:
            x = chip(canvas, x, line.y, option.upper(), "button_alt")
        else:
            canvas.on_click(Rect(x, line.y, width_of(option) + 2), action("field", index, "", option))
            x = canvas.text(x + 1, line.y, option.upper(), TEXT) + 1
