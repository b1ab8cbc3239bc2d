"""The `:` line, which takes the order language."""

from collections.abc import Awaitable, Callable

from bridge.model.limits import ORDER_CHARACTERS
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.frame import body_of
from bridge.ui.lcars.ink import DIM, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import width_of
from bridge.ui.session import Session
from bridge.ui.shell import Shell


class OrderLine(Dialog):
    """It stays open on a refusal, so that the slip can be put right."""

    def __init__(self, shell: Shell, session: Session, run: Callable[[str], Awaitable[None]]) -> None:
        super().__init__(shell)
        self._session, self._run = session, run
        self._editor = Editor(limit=ORDER_CHARACTERS, history=session.typed)
        self._completions: list[str] = []
        self._complete()

    def draw(self, canvas: Canvas) -> None:
        body, text = body_of(canvas), self._editor.text
        options = body.row(body.height - 1)
        line = Rect(body.x + 2, canvas.height - 1, canvas.width - body.x - 2)
        canvas.fill(options)
        canvas.fill(line)
        canvas.text(line.x + 1, line.y, ":", bold("active"))
        first = self._completions[0] if self._completions else ""
        self._editor.draw(
            canvas, line.indent(3), first[len(text) :] if text and first.lower().startswith(text.lower()) else ""
        )
        start = self._word_start
        x = canvas.text(options.x + 4, options.y, "TAB " * bool(self._completions), DIM)
        for completion in self._completions:
            word = completion[start:].strip()
            if x + width_of(word) >= options.right:
                break
            canvas.on_click(Rect(x, options.y, width_of(word)), action("complete", completion))
            x = canvas.text(x, options.y, word, plain("button")) + 2

    def edit(self, key: str) -> bool:
        if key == "tab" and self._completions:
            # Repeated presses go through the options.
            options, text = self._completions, self._editor.text
            self._editor.set(options[(options.index(text) + 1) % len(options)] if text in options else options[0])
            if len(options) == 1:
                self._complete()
            return True
        was_taken = self._editor.edit(key)
        if was_taken:
            self._complete()
        return was_taken

    def paste(self, text: str) -> None:
        self._editor.insert(text)
        self._complete()

    def do_complete(self, completion: str) -> None:
        self._editor.set(completion)
        self._complete()

    async def do_confirm(self) -> None:
        if self._editor.text.strip():
            self._editor.remember()
            await self._run(self._editor.text)
        else:
            self.do_back()

    def _complete(self) -> None:
        self._word_start = self._editor.text.rfind(" ") + 1
        self._completions = self._session.complete(self._editor.text)
