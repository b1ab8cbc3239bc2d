"""The GM's screen: the table as the players have it, what waits in the wings, and a key for all that a GM does."""

from textual import getters
from textual.app import ComposeResult
from textual.screen import Screen

from bridge.console import play
from bridge.console.app import ConsoleApp
from bridge.console.dialogs import calls, fights, pools, scenarios, seats, staging, talk
from bridge.console.dialogs.task import TaskForm
from bridge.console.keys import bind
from bridge.console.widgets.campaign_frame import CampaignFrame
from bridge.console.widgets.drawn import Drawn
from bridge.console.widgets.room import Keys, Room
from bridge.model.gm_commands import UsePool
from bridge.model.state import View
from bridge.ui.lcars.controls import Button
from bridge.ui.panels.sheets import CREW
from bridge.ui.panels.stage import draw_wings, wing_count

_ALWAYS = {
    "call": "Call task", "roll": "Roll", "challenge": "Challenge", "narrate": "Narrate", "whisper": "Whisper",
    "note": "Note", "scenes": "Scenes", "npcs": "NPCs", "traits": "Traits", "tracks": "Tracks", "seats": "Seats",
    "alert": "Alert", "fight": "Fight",
}  # fmt: skip


def _keys(view: View) -> Keys:
    keys = {name: (label, True) for name, label in _ALWAYS.items()}
    keys |= {"attack": ("Attack", bool(view.stage.cast)), "treat": ("First aid", bool(fights.patients(view)))}
    if pools.has_pools(view):
        keys["avoid"] = "Avoid", bool(view.stage.avoidable)
        keys |= {"pools": ("Threat", True), "determination": ("Award", True)}
    return keys


class Gm(Screen[None]):
    app = getters.app(ConsoleApp)
    CSS_PATH = "../room.tcss"
    BINDINGS = bind(
        *("confirm", "call", "roll", "narrate", "note", "scenes", "npcs", "traits", "tracks", "seats", "referee"),
        *("fight", "pools", "determination", "encounter"),
        more="threat(1)",
        less="threat(-1)",
    )

    def compose(self) -> ComposeResult:
        self._wings = Drawn(
            lambda canvas, area: draw_wings(canvas, area, self.room.view), depends=lambda: self.app.board, id="own"
        )
        self.room = Room(_keys, self._wings)
        yield CampaignFrame(self._hints, self.room)

    def on_mount(self) -> None:
        self.watch(self.app, "board", self._fit_wings)

    def _fit_wings(self) -> None:
        """The wings take the rows that they need, up to the stylesheet's limit."""
        if self.app.board:
            self._wings.styles.height = 1 + max(1, wing_count(self.app.board.view))

    def _hints(self) -> list[Button]:
        view, button = self.room.view, self.app.button
        hints = [button("adjust", "Adjust")] if view.calls else []
        hints += [button("ships", "Ships") if view.fighting else button("encounter", "Engage")]
        hints += [button("referee", "Referee"), *calls.dice_buttons(self.app), button("undo", "Undo", "button_alt")]
        return self.room.hints(self._next_step()[0], hints)

    def _next_step(self) -> tuple[str, str]:
        """What Enter is called just now, and its action."""
        if calls.answerable(self.app):
            return "Answer", "app.tool('respond')"
        stage = self.room.view.stage
        is_due = stage.fight and any(name in stage.cast for name in self.app.session.board.due)
        return ("Attack", "attack") if is_due else ("Call", "screen.call")

    async def action_confirm(self) -> None:
        await self.app.run_action(self._next_step()[1], self.room)

    async def action_call(self) -> None:
        aboard = (name for name in self.room.view.officers if name in self.app.session.company.aboard)
        await self.app.push_screen(TaskForm(self.app, next(aboard, ""), is_stepwise=True))

    async def action_roll(self) -> None:
        await self.app.push_screen(TaskForm(self.app, next(iter(self.room.view.stage.cast), CREW)))

    async def action_narrate(self) -> None:
        await talk.open_talk(self.app, talk.NARRATION)

    async def action_note(self) -> None:
        await talk.open_talk(self.app, talk.NOTE)

    async def action_scenes(self) -> None:
        await staging.open_scenes(self.app)

    async def action_staged(self, title: str) -> None:
        await staging.open_staged(self.app, title)

    async def action_npcs(self) -> None:
        await staging.open_npcs(self.app)

    async def action_person(self, name: str) -> None:
        await (seats.open_seat if name in self.room.view.officers else staging.open_npc)(self.app, name)

    async def action_traits(self) -> None:
        await staging.open_traits(self.app)

    async def action_tracks(self) -> None:
        await staging.open_tracks(self.app)

    async def action_seats(self) -> None:
        await seats.open_seats(self.app)

    async def action_referee(self) -> None:
        await seats.choose_referee(self.app)

    async def action_fight(self) -> None:
        await fights.open_fight(self.app)

    async def action_pools(self) -> None:
        await pools.use_pool(self.app, "spend threat")

    async def action_determination(self) -> None:
        await pools.award(self.app)

    async def action_encounter(self) -> None:
        await scenarios.choose_encounter(self.app)

    async def action_threat(self, change: int) -> None:
        await play.send(self.app, UsePool("threat", change))
