"""What the yard's pages share: the strip that turns from one to another."""

from collections.abc import Sequence
from importlib import import_module
from typing import ClassVar

from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button, draw_strip
from bridge.ui.lcars.frame import is_compact
from bridge.ui.lcars.menu import stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.screens.bay import Bay

_PAGES = ("ship", "repairs", "modules", "projects", "warp")


class Page(Bay):
    name = "engineering"
    page: ClassVar[str]

    def draw_page(self, canvas: Canvas, verb: str, hints: Sequence[Button] = ()) -> Rect:
        area = self.draw_bay(canvas, [self.button("confirm", verb, "active"), self.button("right", "Page"), *hints])
        strip, area = area.split_top(1, gap=not is_compact(canvas))
        draw_strip(canvas, strip, [(page, action("page", page)) for page in _PAGES], _PAGES.index(self.page))
        return area

    def do_page(self, page: str) -> None:
        module = import_module(f"bridge.ui.screens.yard.{page}")
        self.shell.show(getattr(module, f"{page.title()}Page")(self.shell, self.session))

    def do_right(self) -> None:
        self.do_page(_PAGES[stepped(_PAGES.index(self.page), 1, len(_PAGES))])

    def do_left(self) -> None:
        self.do_page(_PAGES[stepped(_PAGES.index(self.page), -1, len(_PAGES))])

    do_next, do_previous = do_right, do_left
