"""A recording on the viewscreen, with keys to pause, step, seek and change its speed."""

from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from bridge.campaign.replay import Recording
from bridge.ui.app import SMALLEST
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs.reader import Reader
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import body_of
from bridge.ui.lcars.ink import FAINT, VALUE, bold, plain
from bridge.ui.lcars.masking import NO_MASK, Mask
from bridge.ui.lcars.rect import Rect
from bridge.ui.viewscreen.moment import FRAME_SECONDS, Moment, Showing
from bridge.ui.viewscreen.pages import Pager
from bridge.ui.viewscreen.screen import draw_viewscreen
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.frame import TooSmall
from bridge.ui.widgets.screen import ConsoleScreen

SLOWEST, FASTEST = 0.25, 16
_STEPS_A_PAGE = 10
# How often it looks whether a long text is due to turn its page.
_SECONDS_A_LOOK = 1
_KEYS = {
    ("pause",): "Pause, or play on. At the end, play again.",
    ("left", "right"): "One step back or on.",
    ("page_up", "page_down"): f"{_STEPS_A_PAGE} steps back or on.",
    ("chapter_back", "chapter"): "The encounter or scene before, or the next.",
    ("first", "last"): "The start or the end. A click on the time line goes to that point.",
    ("less", "more"): "Half or twice the speed.",
    ("quit",): "Leave.",
}


class ReplayScreen(ConsoleScreen):
    CSS = "ReplayScreen > Drawn { layers: default cover; }"
    BINDINGS = bind(
        "pause",
        "help",
        left="step(-1)",
        right="step(1)",
        page_up=f"leap(-{_STEPS_A_PAGE})",
        page_down=f"leap({_STEPS_A_PAGE})",
        chapter_back="chapter(-1)",
        chapter="chapter(1)",
        first="seek(0)",
        last="last",
        less="speed(0.5)",
        more="speed(2)",
    )

    def __init__(self, recording: Recording, speed: float = 1, mask: Mask = NO_MASK) -> None:
        super().__init__("replay")
        self._recording, self._mask, self.speed = recording, mask, speed
        self._next_tick: Timer | None = None
        self.is_playing = True

    def compose(self) -> ComposeResult:
        self.action_seek(0)
        yield Drawn(self._draw, TooSmall())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self.app.attempt(self._tick)

    def action_seek(self, place: int) -> None:
        self.place = max(0, min(place, len(self._recording) - 1))
        self._moment, self._began = Moment(*self._mask.data(self._recording.at(self.place))), monotonic()
        self._pager = Pager()
        self.app.board = self._moment.board
        self.is_playing &= self.place < len(self._recording) - 1
        self._tick()

    def action_pause(self) -> None:
        self.is_playing = not self.is_playing
        if self.place == len(self._recording) - 1:
            self.action_seek(0)
        self._tick()

    def action_step(self, steps: int) -> None:
        self.is_playing = False
        self.action_leap(steps)

    def action_leap(self, steps: int) -> None:
        self.action_seek(self.place + steps)

    def action_chapter(self, step: int) -> None:
        self.action_seek(self._recording.chapter_from(self.place, step))

    def action_last(self) -> None:
        self.action_seek(len(self._recording))

    def action_speed(self, factor: float) -> None:
        self.speed = max(SLOWEST, min(FASTEST, self.speed * factor))
        self._tick()

    async def action_help(self) -> None:
        keys = [(" ".join(map(self.app.keymap.caption, names)), text) for names, text in _KEYS.items()]
        await self.app.push_screen(Reader("Replay", keys))

    @property
    def _elapsed(self) -> float:
        return (monotonic() - self._began) * self.speed

    @property
    def _progress(self) -> float:
        return self._moment.progress(self._elapsed) if self.app.seat.settings.motion else 1

    def _tick(self) -> None:
        """Goes on to the next step if it is due, and sets a timer for the next change of picture."""
        if self._next_tick:
            self._next_tick.stop()
        is_running = self.is_playing and not self.app.dialogs
        left = (max(self._moment.seconds, self._pager.ends) - self._elapsed) / self.speed
        if is_running and left <= 0:
            self.action_leap(1)
        elif is_running or self._progress < 1:
            seconds = FRAME_SECONDS if self._progress < 1 else min(left, _SECONDS_A_LOOK)
            self._next_tick = self.set_timer(seconds, lambda: self.app.attempt(self._tick))

    def _draw(self, canvas: Canvas, area: Rect) -> None:
        if area.width >= SMALLEST[0] and area.height >= SMALLEST[1]:
            self._pager = Pager(0, self._elapsed)
            showing = Showing(self._moment, self._progress, self._pager, self._moment.view.poll)
            draw_viewscreen(canvas, showing, self._hints())
            body = body_of(canvas)
            self._draw_time_line(canvas, body.row(body.height - 1))

    def _hints(self) -> tuple[Button, ...]:
        button, caption = self.app.button, self.app.keymap.caption
        chapter = Button(caption("chapter_back") + caption("chapter"), "Chapter", action("chapter", 1))
        return (
            button("pause", "Pause" if self.is_playing else "Play", "active"),
            Button(caption("left") + caption("right"), "Step", action("step", 1)),
            Button(caption("less") + caption("more"), f"Speed {self.speed:g}×", action("speed", 2), "button_alt"),
            *(() if self.app.is_compact else (chapter,)),
            button("help", "Help", "frame_accent"),
            button("quit", "Quit", "button_alt"),
        )

    def _draw_time_line(self, canvas: Canvas, line: Rect) -> None:
        """It takes the place of the line that says who is to act."""
        count = len(self._recording)
        canvas.fill(line)
        canvas.right(line, f"{self.place + 1}/{count}", VALUE)
        line = line._replace(width=line.width - 2 * len(str(count)) - 2)

        def column(place: int) -> int:
            return line.x + round(place * (line.width - 1) / max(1, count - 1))

        canvas.fill(line, FAINT, "━")
        canvas.fill(line._replace(width=column(self.place) - line.x), plain("active"), "━")
        for offset in range(line.width):
            place = round(offset * (count - 1) / (line.width - 1))
            canvas.on_click(Rect(line.x + offset, line.y, 1), action("seek", place))
        for chapter in self._recording.chapters:
            canvas.text(column(chapter.start), line.y, "◆", plain("frame"))
            canvas.on_click(Rect(column(chapter.start), line.y, 1), action("seek", chapter.start))
        canvas.text(column(self.place), line.y, "●", bold("bright"))
