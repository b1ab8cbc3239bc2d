"""A dialog that picks files on this machine. What is typed is a path, and its last part narrows the list."""

import os
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path

from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.text import counted, harmless
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.ink import DIM, plain
from bridge.ui.lcars.menu import Item, draw_menu, stepped
from bridge.ui.shell import Shell

_WIDTH, _HEIGHT = 76, 18
_UP = ".."


class FilePicker(Dialog):
    """Lists folders, and files with one of the `suffixes`. Any other file can be named in full."""

    def __init__(
        self, shell: Shell, title: str, suffixes: Collection[str], on_pick: Callable[[list[Path]], Awaitable[None]]
    ) -> None:
        super().__init__(shell)
        self._title, self._suffixes, self._on_pick = title, suffixes, on_pick
        self._typed = Editor(limit=ORDER_CHARACTERS)
        self._marked: list[Path] = []
        self._listings: dict[Path, dict[str, bool]] = {}
        self._folder = Path(os.path.realpath(os.curdir))
        self._look()

    def _listing(self, folder: Path) -> dict[str, bool]:
        """Whether each name in it is a folder. One that cannot be read has none."""
        if folder not in self._listings:
            _, folders, files = next(os.walk(folder), ("", [], []))
            self._listings[folder] = dict.fromkeys(sorted(folders, key=str.casefold), True)
            self._listings[folder] |= dict.fromkeys(sorted(files, key=str.casefold), False)
        return self._listings[folder]

    def _look(self) -> None:
        # A file dropped on a terminal arrives in quotes.
        head, part = os.path.split(self._typed.text.strip().strip("'\""))
        # Unlike Path's, these two never raise.
        self._shown = Path(os.path.realpath(self._folder / os.path.expanduser(head)))  # noqa: PTH111

        def is_listed(name: str, is_folder: bool) -> bool:
            is_usable = is_folder or name.casefold().endswith(tuple(self._suffixes))
            is_hidden = name.startswith(".") and not part.startswith(".")
            return name == part or (is_usable and not is_hidden and part.casefold() in name.casefold())

        found = {
            name: is_folder for name, is_folder in self._listing(self._shown).items() if is_listed(name, is_folder)
        }
        self._entries = [(_UP, True)] * (part in ("", _UP)) + list(found.items())
        names = [name for name, _ in self._entries]
        self._selected = names.index(part) if part in names else int(not part and bool(found))

    def _item(self, place: int) -> Item:
        name, is_folder = self._entries[place]
        note = "up" if name == _UP else "folder" if is_folder else "marked" * (self._shown / name in self._marked)
        return Item(harmless(name) + os.sep * is_folder, action("pick", place), note=note)

    def buttons(self) -> list[Button]:
        verb = f"Read {counted(len(self._marked), 'file')}" if self._marked and not self._is_on_folder else "Open"
        return [self.button("confirm", verb, "active"), self.button("next", "Mark"), self.button("back", "Back")]

    @property
    def _is_on_folder(self) -> bool:
        return bool(self._entries) and self._entries[self._selected][1]

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, self._title, _WIDTH, _HEIGHT, self.buttons())
        where = harmless(str(self._shown))
        canvas.left(area.row(0), where if len(where) <= area.width else f"…{where[1 - area.width :]}", plain("heading"))
        self._typed.draw(canvas, area.row(1), "" if self._typed.text else " Type a name or a path, or drop a file here")
        menu, foot = area.below(3).split_bottom(1, gap=1)
        draw_menu(canvas, menu, [self._item(place) for place in range(len(self._entries))], self._selected)
        if not self._entries:
            canvas.left(menu.row(0), "Nothing here matches.", DIM)
        canvas.left(foot, f"Listed: {' '.join(self._suffixes)}", DIM)

    def edit(self, key: str) -> bool:
        if is_taken := self._typed.edit(key):
            self._look()
        return is_taken

    def paste(self, text: str) -> None:
        self._typed.insert(text.strip())
        self._look()

    def do_up(self) -> None:
        self._selected = stepped(self._selected, -1, len(self._entries))

    def do_down(self) -> None:
        self._selected = stepped(self._selected, 1, len(self._entries))

    def do_next(self) -> None:
        if not self._entries or self._is_on_folder:
            raise Refusal("Only a file can be marked.")
        path = self._shown / self._entries[self._selected][0]
        self._marked = [each for each in self._marked if each != path] + [path] * (path not in self._marked)
        self._selected = min(self._selected + 1, len(self._entries) - 1)

    async def do_confirm(self) -> None:
        if not self._entries:
            raise Refusal("No file or folder here has that name.")
        await self.do_pick(self._selected)

    async def do_pick(self, place: int) -> None:
        name, is_folder = self._entries[place]
        if not is_folder:
            await self._on_pick(self._marked or [self._shown / name])
            return
        self._folder = self._shown / name
        self._typed.set("")
        self._look()
