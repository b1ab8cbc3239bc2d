"""A one-line text editor with history and a ghosted completion."""

from collections.abc import Callable

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import DIM, VALUE, block
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import inert, width_of
from bridge.ui.masking import DOT, current_mask


class Editor:
    def __init__(
        self, text: str = "", *, limit: int, history: list[str] | None = None, is_hidden: bool = False
    ) -> None:
        self._is_hidden = is_hidden
        self.text = text
        self.cursor = len(text)
        self._limit = limit
        self._history = [] if history is None else history
        self._recalled = len(self._history)
        self._draft = ""

    @property
    def shown(self) -> str:
        return DOT * len(self.text) if self._is_hidden else current_mask().typing(self.text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        self._replace(self.cursor, self.cursor, inert(text)[: self._limit - len(self.text)])

    def edit(self, key: str) -> bool:
        """Apply a key as a shell would, and say whether it was one that edits."""
        at, end = self.cursor, len(self.text)
        word = self.text[:at].rstrip().rfind(" ") + 1
        moves = {"left": max(0, at - 1), "right": min(end, at + 1), "ctrl+left": word}
        moves |= {"home": 0, "ctrl+a": 0, "end": end, "ctrl+e": end}
        cuts = {"backspace": (max(0, at - 1), at), "delete": (at, at + 1), "ctrl+w": (word, at)}
        cuts |= {"ctrl+u": (0, at), "ctrl+k": (at, end)}
        others: dict[str, Callable[[], None]] = {"space": lambda: self.insert(" ")}
        if self._history:
            others |= {"up": lambda: self._recall(-1), "down": lambda: self._recall(1)}
        if key in moves:
            self.cursor = moves[key]
        elif key in cuts:
            self._replace(*cuts[key], "")
        elif key in others:
            others[key]()
        elif len(key) == 1:
            self.insert(key)
        else:
            return False
        return True

    def remember(self) -> None:
        if self._history[-1:] != [self.text]:
            self._history.append(self.text)

    def draw(self, canvas: Canvas, line: Rect, ghost: str = "") -> None:
        """The text scrolls to keep the cursor in sight. `ghost` is what a completion would add."""
        text = self.shown
        before = text[max(0, self.cursor - line.width) : self.cursor]
        while before and width_of(before) > line.width - 2:
            before = before[1:]
        after = text[self.cursor : self.cursor + line.width]
        rest = after or ghost or " "
        canvas.spans(line, (before, VALUE), (rest[0], block("active")), (rest[1:], VALUE if after else DIM))

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.cursor = start + len(text)

    def _recall(self, step: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.text
        self._recalled = max(0, min(len(self._history), self._recalled + step))
        self.set([*self._history, self._draft][self._recalled])
