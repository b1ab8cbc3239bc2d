"""What one player has, apart from any terminal: their settings, their campaign and the table that they host."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from bridge.ui.config.bookmark import keep_bookmark
from bridge.ui.config.settings import Settings
from bridge.ui.lcars.masking import NO_MASK, Mask
from bridge.ui.style.depth import Depth, detect_depth
from bridge.ui.style.themes import load_theme

if TYPE_CHECKING:
    from bridge.bus import Bus
    from bridge.ui.state.hosting import Hosting
    from bridge.ui.state.session import Session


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
        return detect_depth(self._environ) if self.settings.colours == "auto" else self.settings.colours

    @property
    def is_hosting(self) -> bool:
        return self.hosting is not None and self.hosting.is_open

    def open_campaign(self, path: Path, name: str | None = None, *, lock: bool = True) -> None:
        # The home screen is painted before the engine is loaded.
        from bridge.bus import Bus
        from bridge.ui.state.session import Session

        with ExitStack() as opening:
            bus = opening.enter_context(Bus.open(path, lock=lock))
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
