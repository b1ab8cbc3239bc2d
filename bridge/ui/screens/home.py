"""The first screen. It imports the engine only when something is chosen, so that it is painted at once."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from bridge.model.rule_sets import RULE_SETS
from bridge.model.sheets import SYSTEMS
from bridge.model.text import table
from bridge.system.past_tours import past_tours
from bridge.ui import routes
from bridge.ui.config.bindings import bind
from bridge.ui.config.bookmark import read_bookmark, stamp
from bridge.ui.config.saves import saved_campaigns, unused_path
from bridge.ui.lcars import frame
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, pill
from bridge.ui.lcars.cutaway import Part, draw_cutaway
from bridge.ui.lcars.dice import BIG_ROWS, DieFace, big_width, draw_dice
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, TEXT, Role, block, plain
from bridge.ui.lcars.menu import Item, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.frame import Frame, Group
from bridge.ui.widgets.menu import Menu
from bridge.ui.widgets.screen import ConsoleScreen

if TYPE_CHECKING:
    from bridge.model.commands import Begin

TUTORIAL = "first-contact"
_HUES: tuple[Role, ...] = ("active", "frame_accent", "button", "frame_alt", "frame", "frame_accent")
_EMBLEM = tuple(Part(system, role) for system, role in zip(SYSTEMS, _HUES, strict=True))
_DICE = (
    DieFace(20, "1", "", "active"),
    DieFace(20, "17", "", "button"),
    DieFace(10, "10", "", "frame"),
    DieFace(6, "1★", "", "frame_accent"),
)


class _Choices(Menu):
    """Its buttons are as tall as the room allows."""

    _pitch = 2

    def rows_of(self, item: Item) -> int:
        return self._pitch

    def on_resize(self) -> None:
        self._pitch = 2 if self.app.is_compact else max(2, min(4, self.size.height // len(self.items)))
        self.offer(self.items)

    def draw(self, canvas: Canvas, place: int) -> None:
        item, role, area = self.items[place], self.role_of(place), canvas.area
        if area.height > 3:
            label, note = pill(canvas, area._replace(height=3), role), area.row(3).indent(3)
        elif self.app.is_compact:
            button, note = area.row(0).split_left(25, gap=1)
            label = pill(canvas, button, role)
        else:
            label, note = pill(canvas, area.row(0), role), area.row(1).indent(3)
        canvas.left(label, f"{item.key} ▸" if role == "active" else item.key, block(role))
        canvas.right(label, item.label.upper(), block(role))
        canvas.left(note, item.detail, TEXT if role == "active" else DIM)


class HomeScreen(ConsoleScreen):
    BINDINGS = bind(
        "confirm",
        "resume",
        "tutorial",
        "encounter",
        "new",
        "empty",
        "open",
        "host",
        "rules",
        "past_tours",
    )

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._saves = saved_campaigns()
        bookmark = read_bookmark()
        self.rules = bookmark.rules
        self._place = bookmark.place if self._saves and bookmark.save == stamp(self._saves[0]) else ""
        self._tours = past_tours()

    def compose(self) -> ComposeResult:
        title = Drawn(self._draw_title, depends=tuple, id="title")
        menu = self._menu = _Choices(self._items(), id="choices")
        emblem = Drawn(self._draw_emblem, depends=tuple, id="emblem")
        yield Frame(self._frame, Group(Group(title, Group(menu, emblem, id="below"), id="sheet")))

    def _frame(self) -> frame.FrameParts:
        button = self.app.button
        tools = (button("help", "Help"), button("quit", "Quit", "button_alt"))
        hints = (button("confirm", "Engage", "active"), button("rules", f"Dice: {self.rules}", "button_alt"))
        return frame.FrameParts("Main bridge", "", (), tools, Button("", "Stand by", None, "frame_accent"), hints)

    def _draw_title(self, canvas: Canvas, area: Rect) -> None:
        headline(canvas, 0, 0, "Bridge Console", plain("frame_alt"), is_plain=self.app.seat.settings.glyphs == "ascii")
        canvas.left(area.below(HEADLINE_ROWS), "Take the chair. Know the odds. Roll the dice.", plain("frame"))

    def _draw_emblem(self, canvas: Canvas, area: Rect) -> None:
        ship, tray = (
            area.split_top(0) if self.app.is_compact else area.split_top(min(area.height - 7, area.width // 4), 2)
        )
        draw_cutaway(canvas, ship, _EMBLEM, is_labelled=False)
        draw_dice(canvas, tray.split_top(BIG_ROWS)[0].centred(big_width(len(_DICE)), BIG_ROWS), _DICE)

    def _items(self) -> list[Item]:
        rows = [("resume", "Continue", self._place or self._saves[0].stem)] if self._saves else []
        rows += [
            ("tutorial", "Tutorial", "Learn the bridge against a raider"),
            ("encounter", "Quick encounter", "Pick a scenario and a ship"),
            ("new", "New campaign", "A tour of missions, with one crew"),
            ("empty", "Your own game", "Your crew, your ship and your story"),
            ("host", "Host a table", "Friends join over SSH"),
        ]
        # A small screen has room for only one of these, and the bottom bar has the dice too.
        if self._tours:
            best = max(self._tours, key=lambda tour: tour.score)
            rows.append(("past_tours", "Past tours", f"{len(self._tours)} flown. Best: {', '.join(best.cells[:3])}"))
        else:
            rows.append(("rules", f"Dice: {self.rules}", f"Switch to {self._other_rules}"))
        if len(self._saves) > 1:
            rows.append(("open", "Open campaign", f"{len(self._saves)} saved"))
        return [Item(label, Action(name), self.app.keymap.caption(name), detail=detail) for name, label, detail in rows]

    @property
    def _other_rules(self) -> str:
        names = list(RULE_SETS)
        return names[stepped(names.index(self.rules), 1, len(names))]

    def on_option_list_option_selected(self) -> None:
        self.app.attempt(self.action_confirm)

    async def action_confirm(self) -> None:
        if item := self._menu.item:
            await self.run_action(item.press.name)

    def action_rules(self) -> None:
        self.rules = self._other_rules
        self._menu.offer(self._items())

    async def action_resume(self) -> None:
        if self._saves:
            await self._enter(self._saves[0])

    async def action_tutorial(self) -> None:
        await self._quick_start(TUTORIAL, None)

    async def action_encounter(self) -> None:
        await self._ask("dialogs.scenarios:ScenarioPicker", self._quick_start, self)

    async def action_new(self) -> None:
        await self._ask("dialogs.new_campaign:new_campaign", self.rules, self._begin)

    async def action_empty(self) -> None:
        await self._ask("dialogs.new_campaign:empty_campaign", self.rules, self._begin)

    async def action_open(self) -> None:
        if self._saves:
            await self._ask("dialogs.picker:Picker", "Open campaign", self._saved_items(), self._enter)

    async def action_past_tours(self) -> None:
        if self._tours:
            rows = table([tour.cells[:-1] for tour in self._tours]).splitlines()
            await self._ask("dialogs.reader:Reader", "Past tours", [("", row) for row in rows])

    async def action_host(self) -> None:
        app, new_table = self.app, routes.load("dialogs.host:open_new_table")

        async def begin(path: Path, opening: "Begin") -> None:
            await self._begin(path, opening)
            await new_table(app)

        async def enter(path: Path | None) -> None:
            if path:
                await self._enter(path)
                await new_table(app)
            else:
                await self._ask("dialogs.new_campaign:new_campaign", self.rules, begin)

        if self._saves:
            items = [*self._saved_items(), Item("A new campaign", action("pick", None))]
            await self._ask("dialogs.picker:Picker", "Host which campaign?", items, enter)
        else:
            await enter(None)

    def _saved_items(self) -> list[Item]:
        return [Item(path.stem, action("pick", path), detail=str(path)) for path in self._saves]

    async def _ask(self, dialog: str, *args: object) -> None:
        await self.app.push_screen(routes.load(dialog)(*args))

    async def _quick_start(self, scenario: str, ship: str | None) -> None:
        app = self.app
        opening = routes.load("dialogs.new_campaign:opening")(self.rules, ship)
        await self._begin(unused_path(f"quick-{self.rules}"), opening, "tactical")
        await routes.load("play:simulate")(app, scenario)

    async def _begin(self, path: Path, opening: "Begin", screen: str = "") -> None:
        from bridge.bus import Bus

        await asyncio.to_thread(Bus.create, path, opening)
        await self._enter(path, screen)

    async def _enter(self, path: Path, screen: str = "") -> None:
        self.app.seat.open_campaign(path)
        await routes.load("play:begin")(self.app, screen)
