"""Has a console drawn again after a while, for the few screens that show time passing."""

from threading import Timer

from bridge.ui.shell import Shell


class Alarm:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._timer: Timer | None = None
        shell.held.callback(self.set, None)

    def set(self, seconds: float | None) -> None:
        """Takes the place of the one set before. With None, the console stays idle."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None:
            self._timer = Timer(seconds, lambda: self._shell.wake())
            self._timer.daemon = True
            self._timer.start()
