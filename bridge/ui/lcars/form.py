"""Labelled rows of text fields and choices, one of which has the keys."""

from collections.abc import Mapping
from dataclasses import dataclass

from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, pill
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.ink import DIM, TEXT, Role, block
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of

_LABEL_WIDTH = 13
FIELD_ROWS = 3


@dataclass
class Choice:
    options: Mapping[str, str]
    """Each value, and a line that describes it."""
    index: int = 0

    @property
    def text(self) -> str:
        return list(self.options)[self.index]

    def edit(self, key: str) -> bool:
        step = {"left": -1, "right": 1, "space": 1}.get(key, 0)
        self.index = (self.index + step) % len(self.options)
        return bool(step)


@dataclass
class Field:
    label: str
    input: Editor | Choice
    hint: str = ""


class Form:
    """A click on a row asks for the action `field`, with the row's index and that of the option, if any."""

    def __init__(self, *fields: Field) -> None:
        self.fields = fields
        self.focus = 0

    def edit(self, key: str) -> bool:
        step = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}.get(key, 0)
        self.focus = (self.focus + step) % len(self.fields)
        return bool(step) or self.fields[self.focus].input.edit(key)

    def insert(self, text: str) -> None:
        if isinstance(editor := self.fields[self.focus].input, Editor):
            editor.insert(text)

    def choose(self, index: int, option: int | None) -> None:
        self.focus = index
        if isinstance(choice := self.fields[index].input, Choice) and option is not None:
            choice.index = option

    def draw(self, canvas: Canvas, area: Rect) -> Rect:
        for index, field in enumerate(self.fields):
            line = area.row(index * FIELD_ROWS)
            label, value = line.split_left(_LABEL_WIDTH, gap=1)
            role: Role = "active" if index == self.focus else "button"
            canvas.right(pill(canvas, label, role), field.label.upper(), block(role))
            canvas.on_click(line, action("field", index, None))
            hint = field.hint
            if isinstance(field.input, Choice):
                _draw_choice(canvas, value, field.input, index)
                hint = field.input.options[field.input.text]
            elif index == self.focus:
                field.input.draw(canvas, value.indent(1))
            else:
                canvas.left(value.indent(1), field.input.text)
            canvas.left(value.row(1).indent(1), hint, DIM)
        return area.below(len(self.fields) * FIELD_ROWS)


def _draw_choice(canvas: Canvas, line: Rect, choice: Choice, index: int) -> None:
    labels = [option.upper() for option in choice.options]
    if sum(width_of(label) + 3 for label in labels) > line.width:
        following = action("field", index, (choice.index + 1) % len(labels))
        chip(canvas, line.x, line.y, f"◂ {labels[choice.index]} ▸", "button_alt", following)
        return
    x = line.x
    for option, label in enumerate(labels):
        if option == choice.index:
            x = chip(canvas, x, line.y, label, "button_alt") + 1
        else:
            canvas.on_click(Rect(x, line.y, width_of(label) + 2), action("field", index, option))
            x = canvas.text(x + 1, line.y, label, TEXT) + 2
