"""One player's console, apart from any terminal: a screen with its dialogs, their input, and the look they share."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

from bridge.model.errors import Refusal
from bridge.ui.keymap import Keymap
from bridge.ui.layer import Dialog, Layer
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.dialog import draw_notice
from bridge.ui.lcars.ink import bold
from bridge.ui.masking import NO_MASK, Mask, masking
from bridge.ui.painter import Glass, Painter
from bridge.ui.palette import detect_depth
from bridge.ui.settings import Settings
from bridge.ui.themes import load_theme

if TYPE_CHECKING:
    from bridge.bus import Bus, Company
    from bridge.ui.hosting import Hosting
    from bridge.ui.session import Session

SMALLEST = 80, 24
LARGEST = 500, 200
_FRAME_SECONDS = 0.06
_QUIT_WARNING = "Quitting closes the table for everyone aboard: do it again if you mean it."


class Shell:
    screen: Layer

    def __init__(self, settings: Settings, environ: Mapping[str, str], *, is_local: bool = True) -> None:
        self.is_local = is_local
        """False for a seat over the network, which gets no Home, no Host and none of this machine's files."""
        self.session: Session | None = None
        self.bus: Bus | None = None
        """The open campaign's, on a local console only."""
        self.wake: Callable[[], object] = lambda: None
        """Asks the terminal's owner, from any thread, to call `hear` and draw again."""
        self.keymap = Keymap(settings.keys)
        self.dialogs: list[Dialog] = []
        self.notice = ""
        """Why the last thing asked for was refused."""
        self.has_quit = False
        self.held = ExitStack()
        """What must be let go of on leaving a campaign."""
        self.make_hosting: Callable[[Bus], Hosting] | None = None
        """The network is above the screens, so whoever opens a local console supplies this."""
        self.hosting: Hosting | None = None
        self.private_values: Callable[[], Mask] = lambda: self.hosting.mask() if self.hosting else NO_MASK
        """What is hidden while on air. A seat over the network is given its host's."""
        self.clipboard = ""
        """Text for the terminal's owner to put on the clipboard."""
        self.glass = Glass()
        self._detected_depth = detect_depth(environ)
        self._painters: dict[str, Painter] = {}
        self.restyle(settings)
        self._canvas = Canvas(0, 0)
        self._frame = self._frames = 0
        self._was_warned = False

    @property
    def top(self) -> Layer:
        return self.dialogs[-1] if self.dialogs else self.screen

    @property
    def is_hosting(self) -> bool:
        return self.hosting is not None and self.hosting.is_open

    @property
    def company(self) -> "Company":
        assert self.session, "only a campaign has company"
        return self.session.company

    def restyle(self, settings: Settings) -> None:
        self.theme = load_theme(settings.theme)
        self.settings = settings
        self._theme_stamp = self.theme.path.stat().st_mtime_ns
        self._painters.clear()
        if self.hosting:
            self.hosting.show_in(self.theme)

    @contextmanager
    def holding(self) -> Iterator[ExitStack]:
        """What is put on the stack joins `held`, unless the block fails."""
        with ExitStack() as stack:
            yield stack
            self.held.enter_context(stack.pop_all())

    def sit(self, bus: "Bus", seat: str | None = None) -> "Session":
        """Takes over an open campaign, which is closed with `held`."""
        from bridge.ui.session import Session

        with self.holding() as held:
            held.enter_context(bus)
            session = Session(bus.connect(seat or bus.default_seat))
            self.bus = bus
            self.follow(session, held)
        return session

    def follow(self, session: "Session", held: ExitStack) -> None:
        self.session = session
        session.on_news = lambda: self.wake()
        held.callback(self._stand, session)

    async def hear(self) -> None:
        """Catch up with the other seats. This is never called in the middle of a key."""
        if self.session and self.session.take_news():
            try:
                for layer in (self.screen, *self.dialogs):
                    await layer.refresh()
            except Refusal as refusal:
                self.notice = str(refusal)

    def show(self, screen: Layer) -> None:
        self.screen = screen
        self.dialogs.clear()

    def open_dialog(self, dialog: Dialog) -> None:
        self.dialogs.append(dialog)

    def close_dialog(self) -> None:
        self.dialogs.pop()

    def quit(self) -> None:
        """A host with company is asked to say so twice."""
        has_company = self.is_hosting and (len(self.company.aboard) > 1 or self.company.viewers)
        if has_company and not self._was_warned:
            self.notice = _QUIT_WARNING
        else:
            self.has_quit = True

    async def recover(self) -> None:
        """A fault at the host's own console must not end everyone's game, so it falls back on the plainest screen."""
        assert self.hosting
        self.hosting.record_fault()
        self.dialogs.clear()
        await self.screen.perform(Action("screen", ("log",)))
        self.notice = "This console hit a fault, and the table plays on. It is in hosting/faults.log, by the settings."

    def animate(self, frames: int) -> None:
        self._frame, self._frames = 0, frames if self.settings.motion else 0

    @property
    def is_moving(self) -> bool:
        return self._frame < self._frames

    @property
    def progress(self) -> float:
        """How far the current motion has run, from 0 to 1."""
        return (self._frame + 1) / (self._frames + 1) if self.is_moving else 1

    @property
    def next_frame(self) -> float | None:
        """The seconds until the picture changes by itself, as dice tumble or a poll counts down."""
        if self.is_moving:
            return _FRAME_SECONDS
        return 1 if self.session and self.session.company.poll_closes else None

    def advance(self) -> None:
        self._frame += 1

    @property
    def painter(self) -> Painter:
        alert = self.screen.alert
        if alert not in self._painters:
            depth = self._detected_depth if self.settings.colours == "auto" else self.settings.colours
            self._painters[alert] = Painter(self.theme.during(alert), depth, self.settings.glyphs)
        return self._painters[alert]

    def draw(self, width: int, height: int) -> Canvas:
        canvas = self._canvas = Canvas(min(width, LARGEST[0]), min(height, LARGEST[1]))
        if self._is_too_small:
            needed = "x".join(map(str, SMALLEST))
            sentence = f"This terminal is {width}x{height}; enlarge it to at least {needed}, or press Ctrl+C to leave."
            canvas.paragraph(canvas.area, sentence, bold("active"))
            return canvas
        with masking(self.private_values() if self.session and self.company.on_air else NO_MASK):
            for layer in (self.screen, *self.dialogs):
                canvas.pressable.clear()
                layer.draw(canvas)
            if self.notice:
                draw_notice(canvas, self.notice)
        return canvas

    async def press(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+q"):
            self._was_warned = self.notice == _QUIT_WARNING
            self.quit()
        elif not self._is_too_small:
            await self._attempt(self._press(key))

    async def click(self, x: int, y: int) -> None:
        if action := self._canvas.action_at(x, y):
            await self.perform(action)

    async def perform(self, action: Action) -> None:
        if action.name == "look":
            self._open_look()
        else:
            await self._attempt(self.top.perform(action))

    def reload_theme(self) -> None:
        """Pick up an edit to the theme's file. This follows input, since an idle console runs no timer."""
        if not self.is_local:
            return
        with suppress(OSError):
            stamp = self.theme.path.stat().st_mtime_ns
            if stamp != self._theme_stamp:
                self._theme_stamp = stamp
                try:
                    self.theme = load_theme(self.theme.path)
                except Refusal as refusal:
                    self.notice = str(refusal)
                self._painters.clear()

    @property
    def _is_too_small(self) -> bool:
        width, height = self._canvas.width, self._canvas.height
        return width > 0 and (width < SMALLEST[0] or height < SMALLEST[1])

    def _stand(self, session: "Session") -> None:
        session.close()
        self.session = self.bus = self.hosting = None

    async def _press(self, key: str) -> None:
        if self.top.edit(key):
            return
        if "look" in self.keymap.actions(key):
            self._open_look()
        elif "repaint" in self.keymap.actions(key):
            self.glass.forget()
        elif action := self.top.action_for(key):
            await self.top.perform(action)

    def _open_look(self) -> None:
        from bridge.ui.screens.theme import ThemePicker

        if not isinstance(self.top, ThemePicker):
            self.open_dialog(ThemePicker(self))

    async def _attempt(self, work: Awaitable[None]) -> None:
        self._was_warned, self.notice = self.notice == _QUIT_WARNING, ""
        self._frames = 0
        try:
            await work
        except Refusal as refusal:
            self.notice = str(refusal)
        self.reload_theme()
