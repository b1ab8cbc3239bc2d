"""A recording on the viewscreen, with keys to pause, step, seek and change its speed."""

from time import monotonic

from bridge.campaign.replay import Recording
from bridge.ui.layer import Layer
from bridge.ui.lcars.canvas import Action, Canvas, action
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.ink import FAINT, VALUE, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.masking import NO_MASK, Mask
from bridge.ui.screens.reader import Reader
from bridge.ui.shell import Shell
from bridge.ui.viewscreen.alarm import Alarm
from bridge.ui.viewscreen.moment import FRAME_SECONDS, Moment, Voting
from bridge.ui.viewscreen.screen import draw_viewscreen

SLOWEST, FASTEST = 0.25, 16
_STEPS_A_PAGE = 10
_KEYS = {
    ("pause",): "Pause, or play on. At the end, play again.",
    ("left", "right"): "One step back or on.",
    ("page_up", "page_down"): f"{_STEPS_A_PAGE} steps back or on.",
    ("chapter_back", "chapter"): "The encounter or scene before, or the next.",
    ("first", "last"): "The start or the end. A click on the time line goes to that point.",
    ("less", "more"): "Half or twice the speed.",
    ("quit",): "Leave.",
}


class Replay(Layer):
    def __init__(self, shell: Shell, recording: Recording, speed: float = 1, mask: Mask = NO_MASK) -> None:
        super().__init__(shell)
        self._recording, self._alarm, self._mask = recording, Alarm(shell), mask
        self.speed = speed
        self.is_playing = True
        self.do_seek(0)

    @property
    def alert(self) -> str:
        return self._moment.board.alert

    def draw(self, canvas: Canvas) -> None:
        if self.is_playing and not self.shell.dialogs and self._elapsed >= self._length:
            self.do_seek(self.place + 1)
        frame = int(self._elapsed / FRAME_SECONDS)
        progress = self._moment.progress(frame) if self.shell.settings.motion else 1
        draw_viewscreen(canvas, self._moment, progress, Voting(), self._hints(is_compact(canvas)))
        body = body_of(canvas)
        self._draw_time_line(canvas, body.row(body.height - 1))
        if progress < 1:
            self._alarm.set(FRAME_SECONDS)
        else:
            is_running = self.is_playing and not self.shell.dialogs
            self._alarm.set((self._length - self._elapsed) / self.speed if is_running else None)

    def do_seek(self, place: int) -> None:
        self.place = max(0, min(place, len(self._recording) - 1))
        self._moment, self._began = Moment(*self._mask.data(self._recording.at(self.place))), monotonic()
        self.is_playing &= not self._is_at_end

    def do_pause(self) -> None:
        self.is_playing = not self.is_playing
        if self._is_at_end:
            self.do_seek(0)

    def do_right(self) -> None:
        self._step(1)

    def do_left(self) -> None:
        self._step(-1)

    def do_page_down(self) -> None:
        self.do_seek(self.place + _STEPS_A_PAGE)

    def do_page_up(self) -> None:
        self.do_seek(self.place - _STEPS_A_PAGE)

    def do_chapter(self) -> None:
        self.do_seek(self._recording.chapter_from(self.place, 1))

    def do_chapter_back(self) -> None:
        self.do_seek(self._recording.chapter_from(self.place, -1))

    def do_first(self) -> None:
        self.do_seek(0)

    def do_last(self) -> None:
        self.do_seek(len(self._recording))

    def do_more(self) -> None:
        self.speed = min(FASTEST, self.speed * 2)

    def do_less(self) -> None:
        self.speed = max(SLOWEST, self.speed / 2)

    def do_help(self) -> None:
        keys = [(" ".join(map(self.shell.keymap.caption, names)), text) for names, text in _KEYS.items()]
        self.shell.open_dialog(Reader(self.shell, "Replay", keys))

    def do_quit(self) -> None:
        self.shell.quit()

    @property
    def _is_at_end(self) -> bool:
        return self.place == len(self._recording) - 1

    @property
    def _elapsed(self) -> float:
        return (monotonic() - self._began) * self.speed

    @property
    def _length(self) -> float:
        return self._moment.frames * FRAME_SECONDS + self._moment.reading_seconds

    def _step(self, steps: int) -> None:
        self.is_playing = False
        self.do_seek(self.place + steps)

    def _hints(self, is_small: bool) -> tuple[Button, ...]:
        caption = self.shell.keymap.caption
        chapter = [Button(caption("chapter_back") + caption("chapter"), "Chapter", Action("chapter"))]
        return (
            self.button("pause", "Pause" if self.is_playing else "Play", "active"),
            Button(caption("left") + caption("right"), "Step", Action("right")),
            Button(caption("less") + caption("more"), f"Speed {self.speed:g}×", Action("more"), "button_alt"),
            *chapter * (not is_small),
            self.button("help", "Help", "frame_accent"),
            self.button("quit", "Quit", "button_alt"),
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
