"""A line of text at the foot of the screen, with history and completion: the `:` line, and others like it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import ModalScreen
from textual.suggester import Suggester

from bridge.model.limits import ORDER_CHARACTERS
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.ink import DIM, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import TextInput
from bridge.ui.widgets.frame import Group

# Completing takes longer than painting a key, so it waits until that is done.
_COMPLETING_SECONDS = 0.008


class _FirstCompletion(Suggester):
    def __init__(self, complete: Callable[[str], Sequence[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        await asyncio.sleep(_COMPLETING_SECONDS)
        return next((each for each in self._complete(value)[:1] if each.lower().startswith(value.lower())), None)


class EntryLine(ModalScreen[None]):
    """It stays open until `run` closes it, as a command does, so that a refused slip can be put right."""

    app = getters.app(ConsoleApp)
    CSS_PATH = "../style/stock.tcss"
    BINDINGS = [
        *bind("confirm", "back"),
        Binding("tab", "cycle"),
        Binding("up", "recall(-1)"),
        Binding("down", "recall(1)"),
    ]

    def __init__(
        self,
        prompt: str,
        run: Callable[[str], Awaitable[object]],
        history: list[str],
        complete: Callable[[str], Sequence[str]] = lambda _: (),
        advice: str = "",
    ) -> None:
        super().__init__()
        self.prompt, self._run, self._history, self._advice = prompt, run, history, advice
        self._complete = complete
        self._completed: tuple[str, Sequence[str]] = "", complete("")
        self._recalled, self._draft = len(history), ""
        self.input = TextInput(max_length=ORDER_CHARACTERS, suggester=_FirstCompletion(self._completions))
        self._options = Drawn(self._draw_options, depends=lambda: self._completed, id="options")

    def compose(self) -> ComposeResult:
        prompt = Drawn(lambda canvas, line: canvas.left(line.indent(1), self.prompt, bold("active")), id="prompt")
        prompt.styles.width = width_of(self.prompt) + 2
        yield Group(self._options, Group(prompt, self.input, id="entry"), id="foot")

    def get_line_filters(self) -> Sequence[LineFilter]:
        """What shows of the screen beneath is already in the seat's colours."""
        return ()

    def on_input_changed(self) -> None:
        self.set_timer(_COMPLETING_SECONDS, self._show_options)

    def _show_options(self) -> None:
        self._completions(self.input.value)
        self._options.redraw()

    def _completions(self, text: str) -> Sequence[str]:
        typed, options = self._completed
        is_cycling = len(options) > 1 and text in options and text == self._draft
        if text != self.input.value or not self.is_active:
            return ()
        if text != typed and not is_cycling:
            self._completed = text, self._complete(text)
        return self._completed[1]

    def action_cycle(self) -> None:
        """Repeated presses go through the options."""
        text = self.input.value
        if options := self._completions(text):
            self._draft = options[(options.index(text) + 1) % len(options)] if text in options else options[0]
            self.input.put(self._draft)

    def action_complete(self, completion: str) -> None:
        self.input.put(completion)

    def action_recall(self, step: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.input.value
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.input.put([*self._history, self._draft][self._recalled])

    async def action_confirm(self) -> None:
        text = self.input.value
        if not text.strip():
            await self.action_back()
            return
        if self._history[-1:] != [text]:
            self._history.append(text)
        self._recalled = len(self._history)
        await self._run(text)

    async def action_back(self) -> None:
        await self.app.pop_screen()

    def _draw_options(self, canvas: Canvas, line: Rect) -> None:
        typed, options = self._completed
        x = canvas.text(line.x + 4, line.y, "TAB " if options else self._advice, DIM)
        for completion in options:
            word = completion[typed.rfind(" ") + 1 :].strip()
            if x + width_of(word) >= line.right:
                break
            canvas.on_click(Rect(x, line.y, width_of(word)), action("complete", completion))
            x = canvas.text(x, line.y, word, plain("button")) + 2


async def open_order_line(app: ConsoleApp, begun: str = "") -> None:
    line = EntryLine(":", partial(play.run, app), app.session.typed, app.session.complete)
    await app.push_screen(line)
    if begun:
        line.input.put(begun)
