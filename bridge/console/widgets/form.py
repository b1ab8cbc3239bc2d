"""Labelled rows of fields, one of which has the keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Checkbox, Input, Select, TextArea

from bridge.console.keys import bind
from bridge.console.widgets.drawn import Drawn
from bridge.console.widgets.fields import Chips, Field
from bridge.console.widgets.frame import Group
from bridge.model.errors import Refusal
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of

_FEW = 6
_A_PAGE = 10


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = bind(up="move(-1)", down="move(1)", page_up=f"leap(-{_A_PAGE})", page_down=f"leap({_A_PAGE})")

    class Changed(Message):
        """A value has changed."""

    def __init__(self, fields: Sequence[Field], width: int, *, is_tight: bool = False) -> None:
        super().__init__()
        self._width, self._is_tight = width, is_tight
        self._lay_out(fields)

    @property
    def rows(self) -> int:
        """How many it needs, not to scroll."""
        gaps = len(self.fields) - 1 if self.has_class("-roomy") else 0
        return sum(field.rows + bool(field.heading) for field in self.fields) + gaps

    @property
    def values(self) -> dict[str, Any]:
        return {field.name: field.read(self.inputs[field.name]) for field in self.fields}

    @property
    def field(self) -> Field:
        """The one that has the keys."""
        path = self.screen.focused.ancestors_with_self if self.screen.focused else []
        return next((field for field in self.fields if self.inputs[field.name] in path), self.fields[0])

    @property
    def hint(self) -> str:
        return self.field.hint_for(self.field.read(self.inputs[self.field.name]))

    def checked(self) -> dict[str, Any]:
        """The values, or else a refusal, with the keys on the field at fault."""
        values = self.values
        for field in self.fields:
            try:
                field.check(values[field.name])
            except Refusal:
                self.action_field(field.name)
                raise
        return values

    async def replace(self, fields: Sequence[Field]) -> None:
        """For a form whose fields follow from its values. Each field is given the value that it is to show."""
        held = self.field.name
        self._lay_out(fields)
        await self.recompose()
        self.action_field(held if held in self.inputs else fields[0].name)

    def _lay_out(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        self._label_width = min(self._width // 2, max(width_of(each.label or each.name) for each in fields) + 2)
        self.inputs: dict[str, Widget] = {
            each.name: each.widget(self._width - self._label_width - 1) for each in fields
        }
        self.set_class(len(fields) <= _FEW and not self._is_tight, "-roomy")

    def compose(self) -> ComposeResult:
        for place, field in enumerate(self.fields):
            if field.heading:
                yield Drawn(partial(header, title=field.heading), depends=tuple, classes="heading")
            label = Drawn(partial(self._draw_label, place), depends=partial(self._has_keys, field), classes="label")
            label.styles.width = self._label_width
            row = Group(label, self.inputs[field.name].add_class("entry"), classes="field")
            row.styles.height = field.rows
            yield row

    def action_field(self, name: str) -> None:
        self.screen.set_focus(self.inputs[name])

    def action_move(self, step: int) -> None:
        self.action_field(self.fields[(self.fields.index(self.field) + step) % len(self.fields)].name)

    def action_leap(self, step: int) -> None:
        self.action_field(self.fields[max(0, min(len(self.fields) - 1, self.fields.index(self.field) + step))].name)

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    @on(Chips.Changed)
    def _tell(self, message: Message) -> None:
        message.stop()
        self.post_message(self.Changed())

    def _has_keys(self, field: Field) -> bool:
        return self.field is field

    def _draw_label(self, place: int, canvas: Canvas, area: Rect) -> None:
        if place < len(self.fields):
            field = self.fields[place]
            role: Role = "active" if self._has_keys(field) else "button" if place % 2 else "frame"
            tag(canvas, area.row(0), field.label or field.name, role)
            canvas.on_click(area, action("field", field.name))
