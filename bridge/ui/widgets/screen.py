"""What the console's full screens have in common."""

from textual import events, getters
from textual.screen import Screen

from bridge.ui.app import ConsoleApp


class ConsoleScreen(Screen[None]):
    app = getters.app(ConsoleApp)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        """Textual would style every widget again, though it keeps their styles up to date beneath a dialog."""
        event.refresh_styles = False
