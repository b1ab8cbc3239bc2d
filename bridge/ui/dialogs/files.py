"""A dialog that picks files on this machine, from a tree or by a path that is typed or dropped."""

import os
import shlex
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import DirectoryTree

from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.text import counted
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.dialog import Dialog, note
from bridge.ui.lcars.controls import Button
from bridge.ui.widgets.fields import TextInput


class FileTree(DirectoryTree, can_focus=False):
    """The keys stay in the path above it. Its last part narrows the tree's top level."""

    ICON_NODE, ICON_NODE_EXPANDED, ICON_FILE = "▸ ", "▼ ", "  "

    def __init__(self, path: Path, suffixes: Collection[str]) -> None:
        super().__init__(path)
        self._suffixes, self.part = tuple(suffixes), ""
        self.show_root = False

    def filter_paths(self, paths: Iterable[Path]) -> Iterable[Path]:
        return filter(self._is_listed, paths)

    def _is_listed(self, path: Path) -> bool:
        name, part = path.name.casefold(), self.part.casefold() if path.parent == self.path else ""
        is_usable = os.path.isdir(path) or name.endswith(self._suffixes)  # noqa: PTH112
        return is_usable and part in name and (part.startswith(".") or not name.startswith("."))


class FileDialog(Dialog):
    """Lists folders, and files with one of the `suffixes`. Any other file can be named in full."""

    BINDINGS = [*bind("next"), Binding("up", "move(-1)"), Binding("down", "move(1)")]

    def __init__(
        self, title: str, suffixes: Collection[str], on_pick: Callable[[list[Path]], Awaitable[object]]
    ) -> None:
        super().__init__(title)
        if not self.app.seat.is_local:
            raise Refusal("A seat at someone's table cannot read that machine's files.")
        self._suffixes, self._pick = suffixes, on_pick
        self._folder = Path.cwd()
        self._marked: list[Path] = []
        self._typed = TextInput(
            max_length=ORDER_CHARACTERS,
            placeholder="Type a name, a path or .. for the folder above, or drop a file here",
        )
        self._tree = FileTree(self._folder, suffixes)

    @property
    def rows(self) -> int:
        return 18

    def content(self) -> ComposeResult:
        yield self._typed
        yield self._tree
        yield note(self._summary, 2)

    def buttons(self) -> list[Button]:
        verb = f"Read {counted(len(self._marked), 'file')}" if self._marked else "Open"
        button = self.app.button
        return [button("confirm", verb, "active"), button("next", "Mark"), button("back", "Back")]

    def _summary(self) -> str:
        marked = ", ".join(path.name for path in self._marked)
        return f"{self._tree.path}\n" + (f"Marked: {marked}" if marked else f"Listed: {' '.join(self._suffixes)}")

    @property
    def _named(self) -> list[Path]:
        """What the typed text names. A terminal quotes a file that is dropped on it, or escapes its spaces."""
        text = self._typed.value.strip()
        readings = [[text], [text.strip("'\"")]]
        with suppress(ValueError):
            readings.append(shlex.split(text))
        found = ([self._resolved(word) for word in words] for words in readings if text)
        return next((paths for paths in found if all(map(os.path.exists, paths))), [])

    @property
    def _lit(self) -> Path | None:
        node = self._tree.cursor_node
        return node.data.path if node and node.data else None

    def _resolved(self, text: str) -> Path:
        # Unlike Path's, these two never raise.
        return Path(os.path.realpath(self._folder / os.path.expanduser(text)))  # noqa: PTH111

    def on_input_changed(self) -> None:
        self.app.attempt(self._narrow)

    async def _narrow(self) -> None:
        if self.is_active:
            head, self._tree.part = os.path.split(self._typed.value.strip())
            self._tree.set_reactive(DirectoryTree.path, self._resolved(head))
            await self._tree.watch_path()
            self._tree.cursor_line = 0

    def on_directory_tree_file_selected(self, message: DirectoryTree.FileSelected) -> None:
        self.app.attempt(lambda: self._pick(self._marked or [message.path]))

    def action_move(self, step: int) -> None:
        self._tree.move_cursor_to_line(max(0, min(self._tree.last_line, self._tree.cursor_line + step)))

    def action_next(self) -> None:
        path = self._lit
        if not path or path.is_dir():
            raise Refusal("Only a file can be marked.")
        if path in self._marked:
            self._marked.remove(path)
        else:
            self._marked.append(path)
        self.action_move(1)

    async def action_confirm(self) -> None:
        paths = self._named or ([self._lit] if self._lit else [])
        if not paths:
            raise Refusal("No file or folder here has that name.")
        if paths[0].is_dir():
            self._folder = paths[0]
            self._typed.put("")
            await self._narrow()
        else:
            await self._pick(self._marked or paths)
