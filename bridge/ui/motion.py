"""How far the dice have tumbled."""

from collections.abc import Callable

from textual.message_pump import MessagePump
from textual.timer import Timer

from bridge.ui.inputs import Work

_FRAME_SECONDS = 0.06


class Motion:
    def __init__(self, owner: MessagePump, attempt: Callable[[Work], None]) -> None:
        self._owner, self._attempt = owner, attempt
        self._frame = self._frames = 0
        self._timer: Timer | None = None
        self.frames_a_step = 1
        """Over a network, dice tumble for as long in fewer pictures."""

    @property
    def is_moving(self) -> bool:
        return self._frame < self._frames

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return (self._frame + 1) / (self._frames + 1) if self.is_moving else 1

    def start(self, frames: int) -> None:
        self.finish()
        self._frame, self._frames = 0, frames
        if frames:
            self._timer = self._owner.set_interval(
                _FRAME_SECONDS * self.frames_a_step, lambda: self._attempt(self._advance)
            )

    def finish(self) -> bool:
        """Whether anything was moving."""
        was_moving, self._frames = self.is_moving, 0
        if self._timer:
            self._timer.stop()
            self._timer = None
        return was_moving

    def _advance(self) -> None:
        self._frame += self.frames_a_step
        if not self.is_moving:
            self.finish()
