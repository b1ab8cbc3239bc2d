"""What every screen of an open campaign shares: the frame, the way to the others, the order line and undo."""

from collections.abc import Sequence
from typing import ClassVar

from bridge import content, readouts, story
from bridge.model import events as ev
from bridge.model.commands import Command, Redo, Undo
from bridge.model.errors import Refusal
from bridge.model.state import View
from bridge.ui.board import Board
from bridge.ui.keymap import DEFAULT_KEYS
from bridge.ui.layer import Layer
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import Frame, draw_frame
from bridge.ui.lcars.ink import Role
from bridge.ui.screens.briefing import Briefing
from bridge.ui.screens.help import open_help
from bridge.ui.screens.home import Home
from bridge.ui.screens.order_line import OrderLine
from bridge.ui.screens.reader import Reader
from bridge.ui.screens.scenarios import ScenarioPicker
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_FRAMES_A_ROLL = 5
_ALERTS: dict[str, tuple[str, Role]] = {
    "": ("All clear", "frame"),
    "yellow": ("Yellow alert", "warn"),
    "red": ("Red alert", "bad"),
}


def _decks() -> dict[str, type["Deck"]]:
    from bridge.ui.screens.engineering import Engineering
    from bridge.ui.screens.log import Log
    from bridge.ui.screens.tactical import Tactical

    return {deck.name: deck for deck in (Tactical, Engineering, Log)}


class Deck(Layer):
    name: ClassVar[str]

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.session = session

    @property
    def board(self) -> Board:
        return self.session.board

    @property
    def view(self) -> View:
        return self.session.board.view

    @property
    def alert(self) -> str:
        return self.board.alert

    async def catch_up(self) -> None:
        """Called when the screen is opened, and whenever the board has changed."""

    def draw_frame(self, canvas: Canvas, hints: Sequence[Button], divide: int = 0) -> None:
        caption = self.shell.keymap.caption
        tabs = tuple(
            Button(caption(f"screen.{name}"), name, action("screen", name), "active" if name == self.name else "button")
            for name in _decks()
        )
        tools = (
            self.button("briefing", "Goals"),
            self.button("help", "Help", "frame_accent"),
            self.button("home", "Home"),
            self.button("quit", "Quit", "button_alt"),
        )
        label, role = _ALERTS[self.alert]
        subtitle = self.view.scene.title if self.view.encounter else self.view.ship
        draw_frame(canvas, Frame(self.name, subtitle, tabs, tools, Button("", label, None, role), tuple(hints), divide))

    async def send(self, command: Command) -> None:
        await self.session.send(command)
        await self._show_result()

    async def do_screen(self, name: str) -> None:
        screen = _decks()[name](self.shell, self.session)
        await screen.catch_up()
        self.shell.show(screen)

    def do_line(self) -> None:
        self.shell.open_dialog(OrderLine(self.shell, self.session, self._run))

    async def do_undo(self) -> None:
        await self.send(Undo())

    async def do_redo(self) -> None:
        await self.send(Redo())

    def do_briefing(self) -> None:
        if not self.view.encounter:
            raise Refusal("There is no briefing until an encounter begins.")
        self.shell.open_dialog(Briefing(self.shell, self.view.scene))

    def do_next_encounter(self) -> None:
        self.shell.open_dialog(ScenarioPicker(self.shell, lambda name, _: self.do_engage(name)))

    async def do_engage(self, scenario: str) -> None:
        await self.send(content.engagement(scenario, self.view.rules))

    def do_help(self) -> None:
        caption, kinds = self.shell.keymap.caption, readouts.KINDS.values()
        orders = {
            f"{caption(f'order.{kind.key}')} {kind.title}": kind.help
            for kind in kinds
            if f"order.{kind.key}" in DEFAULT_KEYS
        }
        routing = readouts.rule_set(self.view.rules).routing_help
        sections = {"Terms": story.glossary(self.view.rules), "Orders": orders, "Routed Power": routing}
        open_help(self.shell, self.name, sections)

    def do_home(self) -> None:
        self.shell.held.close()
        self.shell.show(Home(self.shell))

    def do_quit(self) -> None:
        self.shell.quit()

    async def _run(self, line: str) -> None:
        answer = await self.session.run(line)
        await self._show_result()
        if answer:
            self.shell.open_dialog(Reader(self.shell, line, [("", text) for text in answer.splitlines()]))

    async def _show_result(self) -> None:
        board = self.board
        await self.catch_up()
        self.shell.show(self)
        self.shell.animate(_FRAMES_A_ROLL * sum(beat.is_moving for beat in board.beats))
        if board.view.encounter and (board.saw(ev.EncounterBegan) or board.saw(ev.EncounterEnded)):
            self.do_briefing()
