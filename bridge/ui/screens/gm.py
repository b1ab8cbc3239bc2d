"""The GM's screen: the table as the players have it, what waits in the wings, and a key for all that a GM does."""

from functools import partial

from textual.app import ComposeResult

from bridge.model.scene_commands import UsePool
from bridge.model.seats import GM
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.app import ConsoleApp
from bridge.ui.config.bindings import bind
from bridge.ui.dialogs import battles, calls, fights, pools, seats, staging, talk
from bridge.ui.dialogs.roll_form import first_fit
from bridge.ui.dialogs.task import TaskForm
from bridge.ui.lcars.controls import Button
from bridge.ui.panels.scene_panels import draw_wings, wing_count
from bridge.ui.panels.sheets import CREW
from bridge.ui.screens.scene_body import DIALOGS, Keys, Openers, SceneBody, action_keys
from bridge.ui.tools import dice_buttons
from bridge.ui.widgets.campaign_frame import CampaignFrame
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.screen import ConsoleScreen

_ALWAYS = {
    "call": "Call task", "roll": "Roll", "narrate": "Narrate", "whisper": "Whisper",
    "note": "Note", "scenes": "Scenes", "npcs": "NPCs", "traits": "Traits", "tracks": "Tracks", "seats": "Seats",
    "alert": "Alert", "fight": "Fight",
}  # fmt: skip
_HINTS = {"encounter": "Engage", "zones": "Zones", "referee": "Referee"}


async def _call(app: ConsoleApp) -> None:
    view = app.session.board.view
    aboard = (name for name in view.officers if name in app.session.company.aboard)
    await app.push_screen(TaskForm(app, first_fit(view, aboard), is_stepwise=True))


async def _roll(app: ConsoleApp) -> None:
    view = app.session.board.view
    await app.push_screen(TaskForm(app, first_fit(view, view.scene.cast) or CREW))


_OPENERS: Openers = {
    **DIALOGS,
    "call": _call,
    "roll": _roll,
    "narrate": partial(talk.open_talk, channel=talk.NARRATION),
    "note": talk.write_note,
    "scenes": staging.open_scenes,
    "npcs": staging.open_npcs,
    "traits": staging.open_traits,
    "tracks": staging.open_tracks,
    "zones": staging.write_zones,
    "seats": seats.open_seats,
    "referee": seats.choose_referee,
    "fight": fights.open_fight,
    "pools": partial(pools.use_pool, usual="spend threat"),
    "determination": pools.award,
    "encounter": battles.open_battles,
    "more": partial(play.send, command=UsePool("threat", 1)),
    "less": partial(play.send, command=UsePool("threat", -1)),
}


def _keys(view: View) -> Keys:
    keys = {name: (label, True) for name, label in _ALWAYS.items()}
    keys |= {"attack": ("Attack", bool(view.scene.cast)), "treat": ("First aid", bool(fights.patients(view)))}
    keys |= action_keys(view)
    if pools.has_pools(view):
        keys["avoid"] = "Avoid", bool(fights.avoiders(view, GM))
        keys |= {"pools": ("Threat", True), "determination": ("Award", True)}
    return keys | {"values": ("Directive", True), "supporting": ("Support", True), "debrief": ("Debrief", True)}


class GmScreen(ConsoleScreen):
    CSS_PATH = "../style/scene.tcss"
    BINDINGS = bind("confirm", **{name: f"key({name!r})" for name in _OPENERS}, priority=False)

    def compose(self) -> ComposeResult:
        self._wings = Drawn(
            lambda canvas, area: draw_wings(canvas, area, self.body.view), depends=lambda: self.app.board, id="own"
        )
        self.body = SceneBody(_keys, self._wings)
        yield CampaignFrame(self._hints, self.body)

    def on_mount(self) -> None:
        self.watch(self.app, "board", self._fit_wings)

    def _fit_wings(self) -> None:
        """The wings take the rows that they need, up to the stylesheet's limit."""
        if self.app.board:
            self._wings.display = self.body.offers("scenes")
            self._wings.styles.height = 1 + max(1, wing_count(self.app.board.view))

    def _hints(self) -> list[Button]:
        view, button = self.body.view, self.app.button
        hints = [button("adjust", "Adjust")] if view.calls else []
        hints += [button("ships", "Ships")] if view.fighting else []
        wanted = {"encounter": not view.fighting, "zones": view.scene.fight or view.scene.zones, "referee": True}
        hints += [self.body.button(key, _HINTS[key]) for key in _HINTS if wanted[key] and self.body.offers(key)]
        hints += [*dice_buttons(self.app), button("undo", "Undo", "button_alt")]
        return self.body.hints(self._next_step()[0], hints)

    def _next_step(self) -> tuple[str, str]:
        """What Enter is called just now, and its action."""
        if calls.answerable(self.app):
            return "Answer", "app.tool('respond')"
        if not self.body.offers("call"):
            return "Narrate", "key('narrate')"
        scene = self.body.view.scene
        is_due = scene.fight and any(name in scene.cast for name in self.app.session.board.due)
        return ("Attack", "key('attack')") if is_due else ("Call", "key('call')")

    async def action_confirm(self) -> None:
        await self.app.run_action(self._next_step()[1], self)

    async def action_key(self, name: str) -> None:
        self.body.require(name)
        await _OPENERS[name](self.app)

    async def action_staged(self, title: str) -> None:
        await staging.open_staged(self.app, title)

    async def action_battle(self, title: str) -> None:
        await battles.open_battle(self.app, title)

    async def action_person(self, name: str) -> None:
        await (seats.open_seat if name in self.body.view.officers else staging.open_npc)(self.app, name)
