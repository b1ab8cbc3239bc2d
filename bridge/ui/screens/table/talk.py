"""The line on which a seat talks: to the table, in the story, or to one other seat."""

from bridge.model.commands import Say
from bridge.model.limits import ORDER_CHARACTERS
from bridge.model.seats import GM
from bridge.ui.layer import Dialog
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import chip, draw_strip
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.frame import body_of
from bridge.ui.lcars.ink import DIM
from bridge.ui.lcars.menu import stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.lcars.text import shorten
from bridge.ui.panels.sheets import short_name
from bridge.ui.screens.deck import Deck

CHAT, NARRATION, NOTE = Say("", voice="chat"), Say("", voice="narration"), Say("", secret=True)
_NAMES = {CHAT: "Chat", Say(""): "Say", NARRATION: "Narrate", NOTE: "Secret note"}
_STEPS = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_LONGEST_LABEL = 28


def listeners(deck: Deck) -> list[str]:
    """Whom a seat can whisper to, those who are connected first."""
    names = [name for name in (GM, *deck.view.officers) if name != deck.session.seat]
    return sorted(names, key=lambda name: name not in deck.session.company.aboard)


class TalkLine(Dialog):
    def __init__(self, deck: Deck, channel: Say = CHAT) -> None:
        super().__init__(deck.shell)
        deck.require(channel)
        self._deck, self._editor = deck, Editor(limit=ORDER_CHARACTERS)
        whispers = [Say("", to=name) for name in listeners(deck)]
        self._channels = [each for each in _NAMES if not deck.barred(each)] + whispers
        self._place = self._channels.index(channel)

    def draw(self, canvas: Canvas) -> None:
        body, channel = body_of(canvas), self._channels[self._place]
        strip, line = body.row(body.height - 1), Rect(body.x + 2, canvas.height - 1, canvas.width - body.x - 2)
        canvas.fill(strip)
        canvas.fill(line)
        tabs = [
            (_NAMES.get(each) or f"▸{short_name(each.to)}", action("channel", place))
            for place, each in enumerate(self._channels)
        ]
        draw_strip(canvas, strip.indent(canvas.text(strip.x + 3, strip.y, "TAB ", DIM) - strip.x), tabs, self._place)
        label = shorten(_NAMES.get(channel) or f"Whisper to {channel.to}", _LONGEST_LABEL).upper()
        x = chip(canvas, line.x + 1, line.y, label, "button_alt" if channel.secret or channel.to else "active")
        self._editor.draw(canvas, line.indent(x + 1 - line.x))

    def edit(self, key: str) -> bool:
        if key in _STEPS:
            self._place = stepped(self._place, _STEPS[key], len(self._channels))
            return True
        return self._editor.edit(key)

    def paste(self, text: str) -> None:
        self._editor.insert(text)

    def do_channel(self, place: int) -> None:
        self._place = place

    async def do_confirm(self) -> None:
        channel, text = self._channels[self._place], self._editor.text.strip()
        if text:
            await self._deck.send(Say(text, channel.secret, channel.to, channel.voice))
        else:
            self.do_back()
