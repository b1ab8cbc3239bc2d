"""What the Scene screen and the GM's share: the scene, who is in it, the talk, the dice, and a pad of keys."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.log import Entry
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button, draw_keypad
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.rect import Rect
from bridge.ui.masking import current_mask
from bridge.ui.panels import stage
from bridge.ui.panels.company import draw_company
from bridge.ui.panels.feed import Row, draw_feed, feed_rows
from bridge.ui.panels.odds import draw_chance
from bridge.ui.panels.rolls import draw_latest
from bridge.ui.panels.status import draw_status
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.reader import Reader
from bridge.ui.screens.table import fights, pools, seats
from bridge.ui.screens.table.hail import is_request, waiting_for
from bridge.ui.screens.table.talk import listeners
from bridge.ui.session import Session
from bridge.ui.shell import Shell

_ENTRIES_KEPT = 200
_KEYS_ACROSS = 6


class Room(Deck):
    shows_talk = True

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell, session)
        self._entries: list[Entry] = list(self.board.recent)
        self._has_history = False
        self._back = 0

    @abstractmethod
    def keys(self) -> list[Button]: ...

    def recall(self, history: Sequence[Entry]) -> None:
        self._entries, self._has_history = [entry for entry in history if not entry.undone], True

    async def catch_up(self) -> None:
        board = self.board
        if not self._has_history or board.saw(ev.Undone) or board.saw(ev.Redone) or board.saw(ev.LineStruck):
            self.recall(await self.session.history(None))
        latest = self._entries[-1].seq if self._entries else 0
        self._entries = [*self._entries, *(entry for entry in board.fresh if entry.seq > latest)][-_ENTRIES_KEPT:]

    async def show_result(self) -> None:
        self._back = 0
        await super().show_result()

    def draw_room(self, canvas: Canvas, hints: list[Button], foot_rows: int = 0) -> tuple[Rect, Rect]:
        """Draws all but the lower right panel and some rows above the keys, and returns those two."""
        view, body, is_small = self.view, body_of(canvas), is_compact(canvas)
        keys = self.board.remember(("keys", self.name), self.keys)
        area, pad = body.below(1).split_bottom(-(-len(keys) // _KEYS_ACROSS), gap=not is_small)
        area, foot = area.split_bottom(foot_rows)
        if is_small:
            (upper, lower), divide = area.split_top(area.height // 2), 0
        else:
            upper, lower = area.below(1).split_top(area.height * 2 // 5, gap=3)
            divide = upper.bottom
        talk_key, line_key = self.button("talk", "Talk"), self.button("line", "Order", "button_alt")
        self.draw_frame(canvas, [*hints[:1], talk_key, *hints[1:], line_key], divide)
        draw_status(canvas, body.row(0).indent(is_small), view if view.fighting else replace(view, encounter=None))
        split, gap = body.width * 9 // 17, 1 if is_small else 2
        (scene, company), (talk, dice) = upper.split_left(split, gap), lower.split_left(split, gap)
        stage.draw_stage(canvas, scene, view)
        draw_company(canvas, company, view, self.session.seat, self.session.company.aboard)
        self._back = draw_feed(canvas, talk, self._rows(talk.width), self._back)
        draw_keypad(canvas, pad, keys, _KEYS_ACROSS)
        return dice, foot

    def draw_dice(self, canvas: Canvas, area: Rect) -> None:
        """The odds of a roll that waits for this seat or has just been called, or else the last roll at the table."""
        asked = [each for each in waiting_for(self) if each.step == "dice" and not is_request(each)]
        events = (each.event for each in reversed(self._entries))
        last = next((each for each in events if isinstance(each, ev.CallChanged | ev.Rolled | ev.EffortRolled)), None)
        call = self.view.calls.get(asked[0].call if asked else last.number if isinstance(last, ev.CallChanged) else 0)
        if call and call.step == "dice":
            draw_chance(canvas, area, self.view, call.roll)
        else:
            fresh_from = self.board.fresh[0].seq if self.board.fresh else None
            draw_latest(canvas, area, self.view, self._entries, fresh_from, self.shell.progress)

    def key(self, name: str, label: str, *, is_live: bool = True) -> Button:
        """A key that has nothing to do just now is dimmed, and says why when it is pressed."""
        return self.button(name, label, "button" if is_live else "dim")

    def _rows(self, width: int) -> list[Row]:
        key = ("feed", width, len(self._entries))
        return self.board.remember(
            (key, current_mask()), lambda: feed_rows(self._entries, self.view, self.session.seat, width)
        )

    def do_up(self) -> None:
        self._back += 1

    def do_down(self) -> None:
        self._back = max(0, self._back - 1)

    def do_briefing(self) -> None:
        if self.view.encounter and not self.view.scene.title:
            super().do_briefing()
        else:
            Reader(self.shell, scene.heading(self.view)[0], scene.passages(self.view)).open()

    def do_attack(self) -> None:
        fights.AttackForm(self).open()

    def do_treat(self) -> None:
        fights.AidForm(self).open()

    def do_avoid(self) -> None:
        fights.avoid_injury(self)

    def do_whisper(self) -> None:
        seats.whisper(self, next(iter(listeners(self)), ""))

    def do_challenge(self) -> None:
        pools.roll_challenge_dice(self)

    def do_alert(self) -> None:
        pools.set_alert(self)
