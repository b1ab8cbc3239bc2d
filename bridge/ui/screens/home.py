"""The first screen. It imports the engine only when something is chosen, so that it is painted at once."""

import asyncio
from contextlib import closing
from itertools import count
from pathlib import Path

from bridge.model.rule_sets import RULE_SETS
from bridge.model.sheets import SYSTEMS
from bridge.system.folders import saves_folder
from bridge.ui.bookmark import keep_bookmark, read_bookmark, stamp
from bridge.ui.layer import Layer
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button, pill
from bridge.ui.lcars.cutaway import Part, draw_cutaway
from bridge.ui.lcars.dice import BIG_ROWS, Die, big_width, draw_dice
from bridge.ui.lcars.frame import Frame, body_of, draw_frame, is_compact
from bridge.ui.lcars.headline import HEADLINE_ROWS, headline
from bridge.ui.lcars.ink import DIM, TEXT, Role, block, plain
from bridge.ui.lcars.menu import Item, stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.screens.help import open_help
from bridge.ui.screens.picker import Picker
from bridge.ui.shell import Shell

TUTORIAL = "first-contact"
_HUES: tuple[Role, ...] = ("active", "frame_accent", "button", "frame_alt", "frame", "frame_accent")
_EMBLEM = tuple(Part(system, role) for system, role in zip(SYSTEMS, _HUES, strict=True))
_DICE = (
    Die(20, "1", "", "active"),
    Die(20, "17", "", "button"),
    Die(10, "10", "", "frame"),
    Die(6, "1★", "", "frame_accent"),
)


def enter_campaign(shell: Shell, path: Path, seat: str | None = None) -> None:
    from bridge.bus import Bus
    from bridge.ui.screens.deck import opening_screen

    session = shell.sit(bus := Bus.open(path), seat)
    # Closing the campaign touches its file, so the bookmark goes beneath that on the stack.
    held = shell.held.pop_all()
    shell.held.callback(lambda: keep_bookmark(path, session.board.view.rules, session.board.whereabouts))
    shell.held.enter_context(held)
    screen = opening_screen(shell, session)
    if screen.shows_talk:
        with closing(bus.connect(session.seat)) as port:
            screen.recall(port.history(None))
    shell.show(screen)


def unused_path(stem: str) -> Path:
    paths = (saves_folder() / f"{stem}-{number}.bridge" for number in count(1))
    return next(path for path in paths if not path.exists())


def saved_campaigns() -> list[Path]:
    """The last played first."""
    saves = [path for path in saves_folder().glob("*.bridge") if path.is_file()]
    return sorted(saves, key=lambda path: path.stat().st_mtime_ns, reverse=True)


class Home(Layer):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._saves = saved_campaigns()
        bookmark = read_bookmark()
        self.rules = bookmark.rules
        self._place = bookmark.place if self._saves and bookmark.save == stamp(self._saves[0]) else ""
        self._selected = 0

    def draw(self, canvas: Canvas) -> None:
        tools = (self.button("help", "Help"), self.button("quit", "Quit", "button_alt"))
        dice = self.button("rules", f"Dice: {self.rules}", "button_alt")
        hints = (self.button("confirm", "Engage", "active"), dice)
        draw_frame(canvas, Frame("Main bridge", "", (), tools, Button("", "Stand by", None, "frame_accent"), hints))
        body, is_small = body_of(canvas), is_compact(canvas)
        body = body.indent(1).below(1) if is_small else body.centred(min(body.width - 2, 130), min(body.height - 4, 34))
        headline(canvas, body.x, body.y, "Bridge Console", "frame_alt", is_plain=self.shell.settings.glyphs == "ascii")
        canvas.left(body.below(HEADLINE_ROWS), "Take the chair. Know the odds. Roll the dice.", plain("frame"))
        body = body.below(HEADLINE_ROWS + 2)
        items = self._items()
        menu, emblem = body.split_top(2 * len(items)) if is_small else body.split_left(max(40, body.width // 3), gap=2)
        pitch = 4 if menu.height >= 4 * len(items) else 2 if is_small else 3
        for index, item in enumerate(items):
            self._draw_item(canvas, menu.row(index * pitch)._replace(height=pitch), item, index)
        ship, tray = emblem.split_top(
            0 if is_small else min(emblem.height - 7, emblem.width // 4), gap=2 * (not is_small)
        )
        draw_cutaway(canvas, ship, _EMBLEM, is_labelled=False)
        draw_dice(canvas, tray.split_top(BIG_ROWS)[0].centred(big_width(len(_DICE)), BIG_ROWS), _DICE)

    def _draw_item(self, canvas: Canvas, area: Rect, item: Item, index: int) -> None:
        is_selected = index == self._selected
        role: Role = "active" if is_selected else ("button", "button_alt")[index % 2]
        if area.height > 3:
            label = pill(canvas, area._replace(height=3), role)
            note = area.row(3).indent(3)
        elif area.height > 2:
            label, note = pill(canvas, area.row(0), role), area.row(1).indent(3)
        else:
            button, note = area.row(0).split_left(25, gap=1)
            label = pill(canvas, button, role)
        canvas.left(label, f"{item.key} {'▸' * is_selected}", block(role))
        canvas.right(label, item.label.upper(), block(role))
        canvas.left(note, item.detail, TEXT if is_selected else DIM)
        canvas.on_click(area, item.press)

    def _items(self) -> list[Item]:
        rows = [("resume", "Continue", self._place or self._saves[0].stem)] if self._saves else []
        rows += [
            ("tutorial", "Tutorial", "Learn the bridge against a raider"),
            ("encounter", "Quick encounter", "Pick a scenario and a ship"),
            ("new", "New campaign", "A tour of missions, with one crew"),
            ("host", "Host a table", "Friends join over SSH"),
            ("rules", f"Dice: {self.rules}", f"Switch to {self._other_rules}"),
        ]
        if len(self._saves) > 1:
            rows.append(("open", "Open campaign", f"{len(self._saves)} saved"))
        caption = self.shell.keymap.caption
        return [Item(label, Action(name), caption(name), detail=detail) for name, label, detail in rows]

    @property
    def _other_rules(self) -> str:
        return RULE_SETS[stepped(RULE_SETS.index(self.rules), 1, len(RULE_SETS))]

    def do_up(self) -> None:
        self._selected = stepped(self._selected, -1, len(self._items()))

    def do_down(self) -> None:
        self._selected = stepped(self._selected, 1, len(self._items()))

    async def do_confirm(self) -> None:
        await self.perform(self._items()[self._selected].press)

    def do_rules(self) -> None:
        self.rules = self._other_rules

    def do_resume(self) -> None:
        if self._saves:
            enter_campaign(self.shell, self._saves[0])

    async def do_tutorial(self) -> None:
        await self._quick_start(TUTORIAL, None)

    def do_encounter(self) -> None:
        from bridge.ui.screens.scenarios import ScenarioPicker

        self.shell.open_dialog(ScenarioPicker(self.shell, self._quick_start, self))

    def do_new(self) -> None:
        from bridge.ui.screens.new_campaign import NewCampaign

        self.shell.open_dialog(NewCampaign(self.shell, self.rules, self._begin))

    def do_open(self) -> None:
        async def enter(path: Path) -> None:
            enter_campaign(self.shell, path)

        if self._saves:
            self.shell.open_dialog(Picker(self.shell, "Open campaign", self._saved_items(), enter))

    async def do_host(self) -> None:
        from bridge.ui.screens.new_campaign import NewCampaign

        async def begin(path: Path, rules: str, ship: str) -> None:
            await self._begin(path, rules, ship)
            await self.shell.screen.perform(Action("new_table"))

        async def enter(path: Path | None) -> None:
            if path:
                enter_campaign(self.shell, path)
                await self.shell.screen.perform(Action("new_table"))
            else:
                self.shell.open_dialog(NewCampaign(self.shell, self.rules, begin))

        items = [*self._saved_items(), Item("A new campaign", action("pick", None))]
        if self._saves:
            self.shell.open_dialog(Picker(self.shell, "Host which campaign?", items, enter))
        else:
            await enter(None)

    def _saved_items(self) -> list[Item]:
        return [Item(path.stem, action("pick", path), detail=str(path)) for path in self._saves]

    def do_help(self) -> None:
        open_help(self.shell, "home", {})

    def do_quit(self) -> None:
        self.shell.quit()

    async def _quick_start(self, scenario: str, ship: str | None) -> None:
        await self._begin(unused_path(f"quick-{self.rules}"), self.rules, ship)
        await self.shell.screen.perform(action("simulate", scenario))

    async def _begin(self, path: Path, rules: str, ship: str | None) -> None:
        from bridge import content
        from bridge.bus import Bus, new_seed

        await asyncio.to_thread(Bus.create, path, content.opening(rules, new_seed(), ship))
        enter_campaign(self.shell, path)
