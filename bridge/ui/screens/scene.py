"""The Scene screen: a player's home between fights."""

from functools import partial

from textual.app import ComposeResult

from bridge import readouts
from bridge.model.commands import Delegate
from bridge.model.errors import Refusal
from bridge.model.seats import VIEWER
from bridge.model.state import View
from bridge.readouts import scene
from bridge.ui import play
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs import fights, helping, pools, seats, talk
from bridge.ui.dialogs.task import TaskForm
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.menu import stepped
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels import sheets
from bridge.ui.screens.scene_body import DIALOGS, Keys, Openers, SceneBody, action_keys
from bridge.ui.tools import dice_buttons
from bridge.ui.widgets.banner import waiting_for
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.screen import ConsoleScreen

_SHEET_ROWS = 7
_SMALL_SIDEBAR = 8
_OPENERS: Openers = {
    **DIALOGS,
    "assist": helping.offer_help,
    "end_turn": fights.end_turn,
    "spend": partial(pools.use_pool, usual="spend momentum"),
    "bank": partial(pools.use_pool, usual="bank momentum"),
    "determination": pools.spend_determination,
}


class SceneScreen(ConsoleScreen):
    CSS_PATH = "../style/scene.tcss"
    BINDINGS = bind(
        "confirm", "roll", "next", "lend", "delegate", **{name: f"key({name!r})" for name in _OPENERS}, priority=False
    )

    def compose(self) -> ComposeResult:
        self._picked = ""
        sheet = Drawn(self._draw_sheet, depends=lambda: (self.app.board, self.who), id="own")
        self._ratings = Drawn(self._draw_ratings, depends=lambda: (self.app.board, self.who), id="ratings")
        self.body = SceneBody(self._keys, sheet, self._ratings, badge=self._badge)
        self.on_resize()
        yield CampaignFrame(self._hints, self.body)

    def on_mount(self) -> None:
        # A newcomer's seat gains an officer while this is on show.
        self.watch(self.app, "board", self.on_resize, init=False)

    def on_resize(self) -> None:
        width = self.app.size.width - _SMALL_SIDEBAR
        ratings = sheets.all_ratings(self.body.view, self.who) if self.who else []
        self._ratings.styles.height = sheets.lines_for_ratings(ratings, width) if ratings else 0

    @property
    def own(self) -> list[str]:
        return play.own_officers(self.app.session)

    @property
    def who(self) -> str:
        """Whose sheet is on show: the seat's own officer, unless it has turned to another that it plays."""
        own = self.own
        return next((name for name in (self._picked, self.app.session.seat, *own) if name in own), "")

    def _officer(self) -> str:
        if not self.who:
            raise Refusal("This seat plays no officer.")
        return self.who

    def _keys(self, view: View) -> Keys:
        own, seat, can_spend = self.own, self.app.session.seat, pools.has_pools(view)
        keys = {
            "attack": ("Attack", bool(view.scene.cast)),
            "treat": ("First aid", bool(fights.patients(view))),
            **({"avoid": ("Avoid", bool(fights.avoiders(view, seat)))} if can_spend else {}),
            **action_keys(view),
            "end_turn": ("End turn", self._is_due()),
            "assist": ("Help", any(call.step == "dice" and call.owner not in own for call in view.calls.values())),
            "whisper": ("Whisper", True),
        }
        if can_spend:
            keys |= {"spend": ("Spend", True), "bank": ("Bank", True), "determination": ("Determ.", True)}
            keys["values"] = "Values", True
        keys["supporting"] = "Support", True
        cover = "Take back" if any(view.officers[name].autopilot for name in own) else "Autopilot"
        keys |= {"lend": ("Lend", True), "delegate": (cover, True)}
        if view.is_newcomer(seat):
            return {"whisper": keys["whisper"]}
        return {} if seat == VIEWER else keys

    def _hints(self) -> list[Button]:
        button = self.app.button
        hints = [button("next", "Officer")] if self.own[1:] else []
        hints += [button("briefing", "Read"), *dice_buttons(self.app)]
        if scene.holds(self.body.view, self.app.session.seat, "command"):
            hints.append(self.body.button("alert", "Alert"))
        return self.body.hints(self._next_step()[0] if self.who else "", hints)

    def _is_due(self) -> bool:
        return bool(self.body.view.scene.fight) and any(name in self.app.session.board.due for name in self.own)

    def _awaited(self) -> str:
        """Who has the other side of an opposed roll that this seat is in."""
        own = set(self.own)
        return next((call.leader for call in self.body.view.calls.values() if own & scene.other_side(call)), "")

    def _next_step(self) -> tuple[str, str]:
        """What Enter is called just now, and its action."""
        if waiting_for(self.app):
            return "Answer", "app.tool('respond')"
        if self.body.view.scene.fight and fights.avoiders(self.body.view, self.app.session.seat):
            return "Decide", "key('avoid')"
        if self._awaited():
            return "", "wait"
        if self.body.view.fighting:
            return "To stations", "app.screen('tactical')"
        if not self.body.offers("roll"):
            return "To the voyage", "app.screen('voyage')"
        return ("Attack", "key('attack')") if self._is_due() else ("Roll", "roll")

    def _badge(self) -> str:
        view, who = self.body.view, self.who
        points = readouts.points(view, view.officers[who]) if who else None
        marks = "◆" * points.now if points else ""
        return f"{sheets.short_name(who).upper()} {marks}" if who else ""

    def _draw_sheet(self, canvas: Canvas, area: Rect) -> None:
        """The largest terminals have room for all its words too."""
        if who := self.who:
            ratings, words = area.split_top(_SHEET_ROWS, gap=1)
            sheets.draw_sheet_in_brief(canvas, ratings, self.body.view, who)
            sheets.draw_flow(canvas, words, sheets.flowed(sheets.particulars(self.body.view, who)[1:], words.width))

    def _draw_ratings(self, canvas: Canvas, area: Rect) -> None:
        if self.who and area.height:
            sheets.draw_ratings_in_lines(canvas, area, sheets.all_ratings(self.body.view, self.who))

    async def action_confirm(self) -> None:
        await self.app.run_action(self._next_step()[1], self)

    def action_wait(self) -> None:
        raise Refusal(f"Your roll waits for {self._awaited()}.")

    async def action_key(self, name: str) -> None:
        self.body.require(name)
        await (_OPENERS[name](self.app) if name in _OPENERS else self.app.run_action(name, self))

    async def action_roll(self, word: str = "") -> None:
        self.body.require("roll")
        await self.app.push_screen(TaskForm(self.app, self.who or sheets.CREW, word, is_stepwise=True))

    def action_next(self) -> None:
        who, own = self._officer(), self.own
        self._picked = own[stepped(own.index(who), 1, len(own))]

    async def action_person(self, name: str) -> None:
        if name in self.own:
            self._picked = name
        elif name in self.body.view.officers:
            await talk.whisper(self.app, name)

    async def action_lend(self) -> None:
        await seats.lend(self.app, self._officer())

    async def action_delegate(self) -> None:
        covered = tuple(name for name in self.own if self.body.view.officers[name].autopilot)
        await play.send(self.app, Delegate(covered or (self._officer(),), on=not covered))
