"""The fields of a form, as data, and the widgets that they are filled in with."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, Select, TextArea

from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.text import is_printable
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip
from bridge.ui.lcars.ink import TEXT
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import inert, width_of
from bridge.ui.widgets.drawn import Drawn

_STEPS = [Binding("left", "step(-1)"), Binding("right", "step(1)")]
_DIGITS = 9


class TextInput(Input):
    """One line of inert text. Enter is left to whatever holds it."""

    def __init__(self, value: str = "", **options: Any) -> None:
        # Being compact, or being validated, would add a class and so have Textual style it again.
        super().__init__(inert(value), validate_on=(), **{"select_on_focus": False, **options})
        # A blinking cursor would wake an idle seat twice a second.
        self.cursor_blink = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "submit"

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, and nothing at all of a paste that is too long."""
        room = (self.max_length or ORDER_CHARACTERS) - len(self.value) + len(self.selected_text)
        event.text = inert(event.text.strip("\r\n"))[:room]

    def put(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)


class NumberInput(TextInput):
    """The arrows step it through the values that it allows, and typing replaces it."""

    BINDINGS = [*_STEPS]

    def __init__(self, value: int, allowed: range) -> None:
        super().__init__(str(value), restrict=r"-?[0-9]*", max_length=_DIGITS, select_on_focus=True)
        self._allowed = allowed

    @property
    def number(self) -> int:
        return int(self.value) if self.value.strip("-") else 0

    def action_step(self, step: int) -> None:
        self.value = str(max(self._allowed[0], min(self._allowed[-1], self.number + step * self._allowed.step)))
        self.select_all()


class ProseInput(TextArea):
    """Text that wraps. Enter is left to whatever holds it, and so are the arrows at its first and last rows."""

    BINDINGS = [Binding("ctrl+j,shift+enter", "break_line")]

    def __init__(self, text: str = "", limit: int = ORDER_CHARACTERS) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self._limit = limit
        self.cursor_blink = False

    def on_mount(self) -> None:
        self.move_cursor(self.document.end)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """It keeps enough of a paste that is too long for that to be refused, and not cut short unseen."""
        event.text = _inert_lines(event.text[: max(0, 2 * self._limit - len(self.text))])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        edges = {"cursor_up": self.navigator.is_first_wrapped_line, "cursor_down": self.navigator.is_last_wrapped_line}
        return not (action in edges and edges[action](self.cursor_location))

    def action_break_line(self) -> None:
        self.insert("\n")


def _inert_lines(text: str) -> str:
    return "\n".join(line if is_printable(line) else inert(line) for line in text.splitlines())


def _typed_towards(options: Sequence[str], typed: str, character: str) -> tuple[str, str]:
    """What has now been typed, and the first option that has a word starting so. A dead end starts afresh.

    A match that is part of that option wins, or "Lieutenant" could never be typed after "Lieutenant Junior Grade".
    """
    for start in (typed + character.casefold(), character.casefold()):
        if matches := [each for each in options if f" {start}" in f" {each.casefold()}"]:
            return start, min((each for each in matches if each in matches[0]), key=len)
    return typed, ""


def _is_typing(options: Sequence[str], typed: str, character: str) -> bool:
    """A space or a mark counts only where it carries on a name, as in "bold: c"."""
    carries_on = bool(typed and character) and any(f" {typed}{character}" in f" {each.casefold()}" for each in options)
    return character.isalnum() or carries_on


class Chips(Drawn, can_focus=True):
    """A choice among a few, all in sight. Typing goes to the first that has a word starting so."""

    BINDINGS = [*_STEPS, Binding("space", "step(1)")]

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], value: str) -> None:
        super().__init__(self._draw_options, depends=lambda: self.value)
        self._options, self.value, self._typed = options, value, ""

    def action_step(self, step: int) -> None:
        self._typed = ""
        self.action_choose(self, self._options[(self._options.index(self.value) + step) % len(self._options)])

    def action_choose(self, chips: "Chips", option: str) -> None:
        """A click names its row, since another may have the focus."""
        chips.value = option
        chips.post_message(self.Changed())

    def on_key(self, event: events.Key) -> None:
        if event.character and _is_typing(self._options, self._typed, event.character):
            event.stop()
            self._typed, found = _typed_towards(self._options, self._typed, event.character)
            self.action_choose(self, found or self.value)

    def on_blur(self) -> None:
        self._typed = ""

    def _draw_options(self, canvas: Canvas, line: Rect) -> None:
        x = line.x
        for option in self._options:
            if option == self.value:
                x = chip(canvas, x, line.y, option.upper(), "button_alt")
            else:
                canvas.on_click(Rect(x, line.y, width_of(option) + 2), action("choose", self, option))
                x = canvas.text(x + 1, line.y, option.upper(), TEXT) + 1


class DropDown(Select[str], inherit_bindings=False):
    """A choice among many. Space opens the list, in which typing finds an option."""

    BINDINGS = [*_STEPS, Binding("space", "show_overlay")]

    def __init__(self, options: Sequence[str], value: str) -> None:
        labelled = [(Content(inert(each).upper()), each) for each in options]
        super().__init__(labelled, value=value, allow_blank=False, compact=True)
        self._values, self._typed = options, ""

    def action_step(self, step: int) -> None:
        self._typed = ""
        self.value = self._values[(self._values.index(str(self.value)) + step) % len(self._values)]

    def on_key(self, event: events.Key) -> None:
        if event.character and _is_typing(self._values, self._typed, event.character) and not self.expanded:
            event.stop()
            self._typed, found = _typed_towards(self._values, self._typed, event.character)
            self.value = found or self.value

    def on_blur(self) -> None:
        self._typed = ""


@dataclass
class FormField:
    """`name` is the key of its value, and its label unless it has one. `heading` opens a group of fields."""

    name: str
    _: KW_ONLY
    label: str = ""
    hint: str = ""
    heading: str = ""

    @property
    def rows(self) -> int:
        return 1

    def widget(self, width: int) -> Widget:
        raise NotImplementedError

    def read(self, widget: Any) -> Any:
        return widget.value

    def check(self, value: Any) -> None:
        """Raises Refusal for a value that cannot be kept."""

    def hint_for(self, value: Any) -> str:
        return self.hint

    def fits(self, other: "FormField") -> bool:
        """Whether the other's widget would serve for this one."""
        return type(other) is type(self)


@dataclass
class Text(FormField):
    value: str = ""
    limit: int = ORDER_CHARACTERS

    def widget(self, width: int) -> Widget:
        return TextInput(self.value, max_length=self.limit)


@dataclass
class Paragraphs(Text):
    """Enter starts a new line in it, and Tab leaves it."""

    height: int = 5

    @property
    def rows(self) -> int:
        return self.height

    def widget(self, width: int) -> Widget:
        area = TextArea(self.value, compact=True, highlight_cursor_line=False, classes="-many-lines")
        area.cursor_blink = False
        return area

    def read(self, widget: TextArea) -> str:
        return _inert_lines(widget.text)

    def check(self, value: str) -> None:
        if len(value) > self.limit:
            raise Refusal(f"{(self.label or self.name).capitalize()} is at most {self.limit:,} characters long.")


@dataclass
class Prose(Paragraphs):
    """Enter confirms the form, and Ctrl+J starts a new line."""

    def widget(self, width: int) -> Widget:
        return ProseInput(self.value, self.limit)

    def hint_for(self, value: str) -> str:
        return f"{self.hint} Ctrl+J starts a new line."


@dataclass
class Number(FormField):
    value: int
    allowed: range

    def widget(self, width: int) -> Widget:
        return NumberInput(self.value, self.allowed)

    def read(self, widget: NumberInput) -> int:
        return widget.number

    def check(self, value: int) -> None:
        if value not in self.allowed:
            label = (self.label or self.name).capitalize()
            raise Refusal(f"{label} cannot be {value}: it goes from {self.allowed[0]} to {self.allowed[-1]}.")

    def fits(self, other: FormField) -> bool:
        return isinstance(other, Number) and other.allowed == self.allowed


@dataclass
class Dropdown(FormField):
    """A mapping gives each option a line that describes it."""

    options: Mapping[str, str] | Sequence[str]
    value: str = ""

    def widget(self, width: int) -> Widget:
        options = list(self.options)
        kind = Chips if sum(width_of(each) + 2 for each in options) <= width else DropDown
        return kind(options, self.value if self.value in options else options[0])

    def hint_for(self, value: str) -> str:
        return (self.options.get(value, "") if isinstance(self.options, Mapping) else "") or self.hint

    def fits(self, other: FormField) -> bool:
        return isinstance(other, Dropdown) and list(other.options) == list(self.options)


@dataclass
class Switch(FormField):
    """It says no or yes in words, since a checkbox tells them apart by colour alone."""

    value: bool = False

    def widget(self, width: int) -> Widget:
        return Chips(("no", "yes"), "yes" if self.value else "no")

    def read(self, widget: Chips) -> bool:
        return widget.value == "yes"
