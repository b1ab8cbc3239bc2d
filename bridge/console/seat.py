"""What one player has, apart from any terminal: their settings, their campaign and the table that they host."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.ui.bookmark import keep_bookmark
from bridge.ui.masking import NO_MASK, Mask
from bridge.ui.palette import Depth, detect_depth
from bridge.ui.settings import Settings
from bridge.ui.themes import load_theme

if TYPE_CHECKING:
    from bridge.bus import Bus
    from bridge.ui.hosting import Hosting
    from bridge.ui.session import Session

# PuTTY calls itself by either name, and has 256 colours, as has every xterm of this century.
_MODEST_TERMINALS = ("xterm", "putty")


class Seat:
    def __init__(self, settings: Settings, environ: Mapping[str, str], *, is_local: bool = True) -> None:
        self.settings = settings
        self.theme = load_theme(settings.theme)
        self.is_local = is_local
        """False for a seat over the network, which gets no Home, no Host and none of this machine's files."""
        self.session: Session | None = None
        self.bus: Bus | None = None
        """The open campaign's, on a local console only."""
        self.held = ExitStack()
        """What must be let go of on leaving a campaign."""
        self.make_hosting: Callable[[Bus], Hosting] | None = None
        """The network is above the screens, so whoever opens a local console supplies this."""
        self.hosting: Hosting | None = None
        self.private_values: Callable[[], Mask] = lambda: self.hosting.mask() if self.hosting else NO_MASK
        """What is hidden while on air. A seat over the network is given its host's."""
        self.wants_real_dice = False
        self._environ = environ

    @property
    def depth(self) -> Depth:
        if self.settings.colours != "auto":
            return self.settings.colours
        detected = detect_depth(self._environ)
        return "256" if detected == "16" and self._environ.get("TERM") in _MODEST_TERMINALS else detected

    @property
    def is_hosting(self) -> bool:
        return self.hosting is not None and self.hosting.is_open

    def open_campaign(self, path: Path, name: str | None = None) -> None:
        # The home screen is painted before the engine is loaded.
        from bridge.bus import Bus
        from bridge.ui.session import Session

        with ExitStack() as opening:
            bus = opening.enter_context(Bus.open(path))
            session = Session(bus.connect(name or bus.default_seat))
            # Closing the campaign touches its file, so the bookmark goes beneath that on the stack.
            self.held.callback(lambda: keep_bookmark(path, session.board.view.rules, session.board.whereabouts))
            self.held.enter_context(opening.pop_all())
        self.bus = bus
        self.sit(session)

    def sit(self, session: "Session") -> None:
        self.session = session
        self.held.callback(self._stand, session)

    def _stand(self, session: "Session") -> None:
        session.close()
        self.session = self.bus = self.hosting = None
