"""Labelled rows of fields, one of which has the keys."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from textual import on
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Select, TextArea

from bridge.model.errors import Refusal
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header, tag
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import Chips, FormField
from bridge.ui.widgets.frame import Group

_FEW = 6
_A_PAGE = 10


class Form(VerticalScroll, can_focus=False, inherit_bindings=False):
    BINDINGS = bind(up="move(-1)", down="move(1)", page_up=f"leap(-{_A_PAGE})", page_down=f"leap({_A_PAGE})")

    class Changed(Message):
        """A value has changed."""

    def __init__(self, fields: Sequence[FormField], width: int, *, is_tight: bool = False) -> None:
        super().__init__()
        self._width, self._is_tight = width, is_tight
        self.inputs: dict[str, Widget] = {}
        self._lay_out(fields)
        self._rows = {field.name: self._row(field) for field in fields}
        self._space_rows()

    @property
    def rows(self) -> int:
        """How many it needs, not to scroll."""
        return sum(field.rows + bool(field.heading) for field in self.fields) + self._gap * (len(self.fields) - 1)

    @property
    def values(self) -> dict[str, Any]:
        return {field.name: field.read(self.inputs[field.name]) for field in self.fields}

    @property
    def field(self) -> FormField:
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

    async def replace(self, fields: Sequence[FormField]) -> None:
        """For a form whose fields follow from its values. Each field is given the value that it is to show.

        A row that is already as it should be stays, with its cursor and whatever was being typed in it.
        """
        held, values, rows, width = self.field.name, self.values, self._rows, self._label_width
        before = {field.name: field for field in self.fields}
        self._lay_out(fields)
        kept = {
            field.name: rows[field.name]
            for field in fields
            if (old := before.get(field.name))
            and field.fits(old)
            and (getattr(field, "value", None), field.heading) == (values[field.name], old.heading)
            and (width == self._label_width or field.name == held)
        }
        if [name for name in rows if name in kept] != list(kept):
            kept = {}
        with self.app.batch_update():
            self._rows = {field.name: kept.get(field.name) or self._row(field) for field in fields}
            self._space_rows()
            if gone := [part for name, row in rows.items() if name not in kept for part in row]:
                await self.remove_children(gone)
            place, mounting = 0, []
            for name, row in self._rows.items():
                if name in kept:
                    row[-1].children[0].styles.width = self._label_width
                else:
                    mounting.append(self.mount(*row, before=place if place < len(self.children) else None))
                place += len(row)
            for each in mounting:
                await each
            self.action_field(held if held in self._rows else fields[0].name)

    def _lay_out(self, fields: Sequence[FormField]) -> None:
        self.fields = fields
        self._label_width = min(self._width // 2, max(width_of(each.label or each.name) for each in fields) + 2)
        self._gap = int(len(fields) <= _FEW and not self._is_tight)

    def _space_rows(self) -> None:
        """A `:last-child` rule in the stylesheet would have Textual style every row twice."""
        for name, row in self._rows.items():
            row[-1].styles.margin = (0, 0, 0 if name == self.fields[-1].name else self._gap, 0)

    def _row(self, field: FormField) -> list[Widget]:
        """Its heading, if it has one, and then its label beside its input."""
        name = field.name
        self.inputs[name] = field.widget(self._width - self._label_width - 1).add_class("entry", update=False)
        label = Drawn(partial(self._draw_label, name), depends=partial(self._label, name), classes="label")
        label.styles.width = self._label_width
        row = Group(label, self.inputs[name], classes="field")
        row.styles.height = field.rows
        if not field.heading:
            return [row]
        return [Drawn(partial(header, title=field.heading), depends=tuple, classes="heading"), row]

    def compose(self) -> ComposeResult:
        for row in self._rows.values():
            yield from row

    def action_field(self, name: str) -> None:
        self.screen.set_focus(self.inputs[name])

    def action_move(self, step: int) -> None:
        self.action_field(self.fields[(self.fields.index(self.field) + step) % len(self.fields)].name)

    def action_leap(self, step: int) -> None:
        self.action_field(self.fields[max(0, min(len(self.fields) - 1, self.fields.index(self.field) + step))].name)

    @on(Input.Changed)
    @on(TextArea.Changed)
    @on(Select.Changed)
    @on(Chips.Changed)
    def _tell(self, message: Message) -> None:
        message.stop()
        self.post_message(self.Changed())

    def _label(self, name: str) -> tuple[str, Role]:
        """A row that is on its way out has none."""
        held = self.field
        for place, field in enumerate(self.fields):
            if field.name == name:
                return field.label or name, "active" if field is held else "button" if place % 2 else "frame"
        return "", "ground"

    def _draw_label(self, name: str, canvas: Canvas, area: Rect) -> None:
        tag(canvas, area.row(0), *self._label(name))
        canvas.on_click(area, action("field", name))
