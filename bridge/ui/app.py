"""The Textual app of one seat, local or remote. It knows screens only by name, so that they can all import it.

Whatever may be refused, send a command or change the screen runs on the app's own message queue, one thing at a time:
an action does by itself, and a message handler asks for it with `attempt`. Afterwards the drawn widgets are redrawn.
"""

import io
import os
import sys
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from inspect import isawaitable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console, RenderableType
from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen
from textual.timer import Timer

from bridge.model.errors import Refusal
from bridge.ui import routes
from bridge.ui.config.bindings import bind, textual_keymap
from bridge.ui.config.keymap import Keymap
from bridge.ui.config.settings import Settings, load_settings
from bridge.ui.inputs import Inputs, UnmarkedPaste, Work, is_modifier
from bridge.ui.lcars.canvas import Action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.ink import Role
from bridge.ui.lcars.masking import NO_MASK
from bridge.ui.lcars.text import inert
from bridge.ui.motion import Motion
from bridge.ui.state.seat import Seat
from bridge.ui.style.look import Look, look_for
from bridge.ui.style.themes import load_theme

if TYPE_CHECKING:
    from bridge.ui.state.board import Board
    from bridge.ui.state.session import Session

Opening = Callable[["ConsoleApp"], Awaitable[object]]

SMALLEST = 80, 24
_WIDTHS = [(0, "-too-narrow"), (SMALLEST[0], "-narrow"), (110, "-wide"), (170, "-vast")]
_HEIGHTS = [(0, "-too-short"), (SMALLEST[1], "-short"), (32, "-tall")]
_LEAVING_KEYS = ("ctrl+c", "ctrl+q")
_QUIT_WARNING = "Quitting closes the table for everyone aboard: do it again if you mean it."
_SPILT = "Only the first line of that paste was taken."
# A notice goes at the next key.
_NOTICE_SECONDS = 3600


class Pressed(Message):
    """A click on something drawn. The nearest widget that has the action runs it, starting from the focus."""

    def __init__(self, source: DOMNode, action: Action) -> None:
        super().__init__()
        self.source, self.action = source, action


class ConsoleApp(App[None], inherit_bindings=False):
    TITLE = "Bridge Console"
    CSS_PATH = Path(__file__).parent / "style/console.tcss"
    # Textual's own way in would offer commands that act on the server. `action_palette` opens ours.
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS, VERTICAL_BREAKPOINTS = _WIDTHS, _HEIGHTS
    BINDINGS = [
        *bind(*(f"screen.{name}" for name in routes.STATIONS), "help", "quit", "palette"),
        *bind(**{name: f"tool({name!r})" for name in routes.TOOLS}, priority=False),
        *bind("look", "repaint", "explain", priority=True),
    ]

    board: var["Board | None"] = var(None)
    """The campaign as this seat sees it. A screen with stock widgets to fill watches it."""

    def __init__(
        self,
        seat: Seat | None = None,
        driver_class: type[Driver] | None = None,
        *,
        opening: Opening | None = None,
    ) -> None:
        """`opening` puts up the first screen, in place of Home or the campaign's own."""
        super().__init__(driver_class)
        self.seat = seat or Seat(load_settings(), os.environ)
        self.keymap = Keymap(self.seat.settings.keys)
        self.inputs = Inputs(self)
        self.motion = Motion(self, self.attempt)
        self.notice = ""
        """Why the last thing asked for was refused."""
        self.fault: BaseException | None = None
        self.is_own_board = False
        """Whether the board came of this seat's own command."""
        self.waiting: list[Callable[[], Screen[Any]]] = []
        """Dialogs that open once the dice have landed and no other is open, so that they take nobody's typing."""
        self.drawn: dict[DOMNode, Callable[[], object]] = {}
        """How to bring each drawn widget up to date."""
        self._opening = opening
        self._paste = UnmarkedPaste()
        self._was_warned = False
        self._theme_stamp = self.seat.theme.path.stat().st_mtime_ns
        self._countdown: Timer | None = None
        self.animation_level = "none"
        self.console = Console(color_system="truecolor", file=io.StringIO(), force_terminal=True, legacy_windows=False)
        if not self.debug:
            # Textual's crash report prints every local variable, and so a campaign's seed and secrets.
            self.error_console = Console(quiet=True)
        self.look = self._wanted_look()
        self.register_theme(self.look.theme)
        self.set_reactive(App.theme, self.look.theme.name)
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def session(self) -> "Session":
        assert self.seat.session, "only a campaign has a session"
        return self.seat.session

    @property
    def station(self) -> Screen[Any]:
        """The screen beneath any dialogs."""
        return self.screen_stack[:2][-1]

    @property
    def dialogs(self) -> Sequence[Screen[Any]]:
        return self.screen_stack[2:]

    @property
    def is_compact(self) -> bool:
        return self.size.width < 110 or self.size.height < 32

    def button(self, name: str, label: str, role: Role = "button") -> Button:
        """A button that shows an action's key, and does what that key does."""
        return Button(self.keymap.caption(name), label, Action(name), role)

    def on_mount(self) -> None:
        self.set_keymap(textual_keymap(self.seat.settings.keys))
        self.screen_change_signal.subscribe(self, self._prepare_screen, immediate=True)
        self._apply_look(self._wanted_look())
        self.inputs.put(self._open)
        self.run_worker(self.inputs.serve(), group="inputs")

    async def _open(self) -> None:
        """Textual paints nothing while the app mounts, so the first screen is put up after that."""
        if self._opening:
            await self._opening(self)
        elif self.seat.session:
            await routes.load("play:begin")(self)
        else:
            await self.show("home")

    def _prepare_screen(self, screen: Screen[Any]) -> None:
        """Textual would paint a new screen at each step of its mounting, and once more for its breakpoints."""
        if not screen.is_mounted:
            for size, breakpoints in zip(self.size, (_WIDTHS, _HEIGHTS), strict=True):
                screen.add_class(max(each for each in breakpoints if each[0] <= size)[1])
        tab, is_first = routes.STATIONS.get(screen.name or ""), not self.drawn
        if is_first and tab and tab.is_whole_at_once:
            screen.call_later(self.inputs.hold_paint)
        else:
            self.inputs.hold_paint()

    async def show(self, name: str) -> None:
        """Only one screen is mounted at a time. The class in `screens/log.py` is `LogScreen`."""
        screen = routes.load(f"screens.{name}:{name.title()}Screen")(name=name)
        await self.close_dialogs()
        await (self.switch_screen(screen) if len(self.screen_stack) > 1 else self.push_screen(screen))

    async def close_dialogs(self) -> None:
        while self.dialogs:
            await self.pop_screen()

    def attempt(self, work: Work) -> None:
        self.call_later(self._attempt, work)

    def redraw(self) -> None:
        """Brings the drawn widgets up to date, after a change that came of no action."""
        self.attempt(lambda: None)

    def refuse(self, reason: str) -> None:
        self._clear_notice()
        self.notice = reason
        self.notify(self.look.mask.text(inert(reason)), severity="error", timeout=_NOTICE_SECONDS, markup=False)

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """A refused action has still taken its key, which never falls through to another meaning."""
        return await self._attempt(partial(super().run_action, action, default_namespace, namespaces)) is not False

    async def _attempt(self, work: Work) -> object:
        try:
            result = work()
            if isawaitable(result):
                result = await result
        except Refusal as refusal:
            self.refuse(str(refusal))
            result = None
        await self._catch_up()
        return result

    async def _catch_up(self) -> None:
        if self.waiting and not self.dialogs and not self.motion.is_moving:
            await self.push_screen(self.waiting.pop(0)())
        self._apply_look(self._wanted_look())
        for redraw in list(self.drawn.values()):
            redraw()
        if self.seat.session and self.session.company.poll_closes and not self._countdown:
            self._countdown = self.set_timer(1, self._count_down)

    def _count_down(self) -> None:
        self._countdown = None
        self.redraw()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.take(event)
        else:
            await super().on_event(event)

    def take(self, event: events.Event) -> None:
        """Puts input in line."""
        if not (isinstance(event, events.Key) and is_modifier(event)):
            self.inputs.put(partial(self._deliver, event))

    async def _deliver(self, event: events.Event) -> None:
        is_typing = bool(self.focused and self.focused.check_consume_key("a", "a"))
        if isinstance(event, events.Key):
            opens_field = "line" in self.keymap.actions(event.character or "")
            is_in_field = is_typing and self.focused is not None and not self.focused.has_class("-many-lines")
            if self._paste.spills(event, is_in_field=is_in_field, opens_field=opens_field):
                if not self.notice:
                    self.refuse(_SPILT)
                return
        if isinstance(event, events.Key | events.MouseDown):
            self._was_warned = self.notice == _QUIT_WARNING
            self._clear_notice()
            if self.motion.finish() | self._reload_theme():
                await self._catch_up()
        key = event.key if isinstance(event, events.Key) else ""
        is_copying = key == "ctrl+c" and (is_typing or self.screen.selections)
        if key in _LEAVING_KEYS and not is_copying:
            await self.action_quit()
        elif self.size.width >= SMALLEST[0] and self.size.height >= SMALLEST[1]:
            await super().on_event(event)

    def _clear_notice(self) -> None:
        if self.notice:
            self.notice = ""
            self.clear_notifications()

    async def on_pressed(self, message: Pressed) -> None:
        name, args = message.action
        nodes = (*(self.focused or self.screen).ancestors_with_self[:-1], *message.source.ancestors_with_self, self)
        if node := next((each for each in nodes if hasattr(each, f"action_{name}")), None):
            await self.run_action(("", name, args), node)
        elif name in routes.TOOLS:
            await self.run_action(("", "tool", (name,)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.seat.session is not None or action not in ("screen", "tool")

    async def action_screen(self, name: str) -> None:
        await routes.load("play:turn_to")(self, name)

    async def action_tool(self, name: str) -> None:
        tool = routes.TOOLS[name]
        if tool.is_local and not self.seat.is_local:
            raise Refusal(f"{tool.title}: only the host's own console has that.")
        if reason := routes.load("play:withheld")(self.session, name):
            raise Refusal(reason)
        await routes.load(tool.target)(self)

    async def action_help(self) -> None:
        await routes.load("dialogs.help:open_help")(self)

    async def action_explain(self) -> None:
        await routes.load("dialogs.help:explain_screen")(self)

    async def action_look(self) -> None:
        await routes.load("dialogs.theme:open_look")(self)

    async def action_palette(self) -> None:
        await routes.load("dialogs.palette:open_palette")(self)

    def action_repaint(self) -> None:
        self.screen.refresh()

    async def action_quit(self) -> None:
        """A host with company is asked to say so twice."""
        company = self.session.company if self.seat.is_hosting else None
        if company and (len(company.aboard) > 1 or company.viewers) and not self._was_warned:
            self.refuse(_QUIT_WARNING)
        else:
            self.exit()

    def restyle(self, settings: Settings) -> None:
        seat = self.seat
        seat.theme, seat.settings = load_theme(settings.theme), settings
        self._theme_stamp = seat.theme.path.stat().st_mtime_ns
        if seat.hosting:
            seat.hosting.show_in(seat.theme)

    def _reload_theme(self) -> bool:
        """Picks up an edit to the theme's file. This follows input, since an idle console runs no timer."""
        with suppress(OSError):
            if self.seat.is_local and (stamp := self.seat.theme.path.stat().st_mtime_ns) != self._theme_stamp:
                self._theme_stamp = stamp
                try:
                    self.restyle(self.seat.settings)
                except Refusal as refusal:
                    self.refuse(str(refusal))
                return True
        return False

    async def on_app_focus(self) -> None:
        if self._reload_theme():
            await self._catch_up()

    def _wanted_look(self) -> Look:
        seat, session = self.seat, self.seat.session
        board = session.board if session else self.board
        colours, usual = (tuple(seat.theme.during(alert).items()) for alert in (board.alert if board else "", ""))
        mask = seat.private_values() if session and session.company.on_air else NO_MASK
        return look_for(colours, usual, seat.depth, seat.settings.glyphs, mask)

    def _apply_look(self, look: Look) -> None:
        if look is not self.look:
            self.look = look
            self.register_theme(look.theme)
            self.theme = look.theme.name
            for screen in self.screen_stack:
                for widget in (screen, *screen.query("*")):
                    widget.refresh()

    def get_line_filters(self) -> Sequence[LineFilter]:
        return (self.look,)

    def bell(self) -> None:
        """The console is silent. Textual rings as it crashes, which is the one public sign of the exception."""
        self.fault = self.fault or sys.exception()

    def panic(self, *renderables: RenderableType) -> None:
        self.fault = self.fault or sys.exception()
        super().panic(*renderables)
