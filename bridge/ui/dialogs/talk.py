"""The line on which a seat talks: to the table, in the story, or to one other seat."""

from collections.abc import Sequence

from msgspec.structs import replace
from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.filter import LineFilter
from textual.screen import ModalScreen

from bridge.model.commands import Say
from bridge.model.errors import Refusal
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.seats import GM
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, draw_strip
from bridge.ui.lcars.ink import DIM
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import inert, shorten, width_of
from bridge.ui.panels.sheets import short_name
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import ProseInput
from bridge.ui.widgets.frame import Group

CHAT, NARRATION, NOTE = Say("", voice="chat"), Say("", voice="narration"), Say("", voice="note")
_NAMES = {CHAT: "Chat", Say(""): "Say", NARRATION: "Narrate", NOTE: "Secret note"}
_LONGEST_LABEL = 28


class TalkLine(ModalScreen[None]):
    """It grows upwards to hold what is typed, which goes into the log as one paragraph."""

    app = getters.app(ConsoleApp)
    CSS_PATH = "../style/stock.tcss"
    BINDINGS = [
        *bind("confirm", back="app.pop_screen"),
        Binding("tab,down", "turn(1)"),
        Binding("shift+tab,up", "turn(-1)"),
    ]

    def __init__(self, channels: Sequence[Say], channel: Say) -> None:
        super().__init__()
        self._channels, self._channel = channels, channel
        self.input, self._prompt = ProseInput(), Drawn(self._draw_prompt, id="prompt")
        self.action_turn(0)

    def compose(self) -> ComposeResult:
        yield Group(Drawn(self._draw_channels, id="channels"), Group(self._prompt, self.input, id="entry"), id="foot")

    def get_line_filters(self) -> Sequence[LineFilter]:
        """What shows of the screen beneath is already in the seat's colours."""
        return ()

    def action_turn(self, step: int) -> None:
        self.action_channel(self._channels[(self._channels.index(self._channel) + step) % len(self._channels)])

    def action_channel(self, channel: Say) -> None:
        self._channel = channel
        self._label = shorten(_NAMES.get(channel) or f"Whisper to {channel.to}", _LONGEST_LABEL).upper()
        self._prompt.styles.width = width_of(self._label) + 4

    async def action_confirm(self) -> None:
        text = inert(self.input.text).strip()
        if len(text) > ORDER_CHARACTERS:
            raise Refusal(f"That is {len(text):,} characters, and at most {ORDER_CHARACTERS:,} can be said at once.")
        about = self.app.session.board.view.scene.title if self._channel == NOTE else ""
        await (play.send(self.app, replace(self._channel, text=text, about=about)) if text else self.app.pop_screen())

    def _draw_channels(self, canvas: Canvas, line: Rect) -> None:
        tabs = [(_NAMES.get(each) or f"▸{short_name(each.to)}", action("channel", each)) for each in self._channels]
        rest = line.indent(canvas.text(line.x + 3, line.y, "TAB ", DIM) - line.x)
        draw_strip(canvas, rest, tabs, self._channels.index(self._channel))

    def _draw_prompt(self, canvas: Canvas, line: Rect) -> None:
        is_secret = self._channel == NOTE or self._channel.to
        chip(canvas, line.x + 1, line.y, self._label, "button_alt" if is_secret else "active")


def _whispers(app: ConsoleApp) -> list[Say]:
    """To those who are connected first."""
    session, view = app.session, app.session.board.view
    names = [
        name for name in (GM, *view.officers, *filter(view.is_newcomer, session.company.aboard)) if name != session.seat
    ]
    return [Say("", to=name) for name in sorted(names, key=lambda name: name not in session.company.aboard)]


async def open_talk(app: ConsoleApp, channel: Say = CHAT) -> None:
    play.require(app.session, channel)
    # A player's Tab passes over their notes, which have a key of their own.
    own = [each for each in _NAMES if each != NOTE or channel == NOTE or app.session.seat == GM]
    channels = [each for each in own if not play.barred(app.session, each)] + _whispers(app)
    await app.close_dialogs()
    await app.push_screen(TalkLine(channels, channel if channel in channels else CHAT))


async def write_note(app: ConsoleApp) -> None:
    """It is on the present scene."""
    await open_talk(app, NOTE)


async def whisper(app: ConsoleApp, name: str = "") -> None:
    await open_talk(app, Say("", to=name) if name else next(iter(_whispers(app)), CHAT))
