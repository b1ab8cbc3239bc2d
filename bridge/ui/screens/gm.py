"""The GM's screen: the table as the players have it, what waits in the wings, and a key for all that a GM does."""

from bridge import readouts
from bridge.model.scene_commands import UsePool
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import is_compact
from bridge.ui.panels.sheets import CREW
from bridge.ui.panels.stage import draw_wings, wing_count
from bridge.ui.screens.table import fights, pools, seats, staging
from bridge.ui.screens.table.call import answerable
from bridge.ui.screens.table.room import Room
from bridge.ui.screens.table.talk import NARRATION, NOTE, TalkLine
from bridge.ui.screens.table.task import TaskForm

_DICE_ROWS = 7
_SMALL_DICE_ROWS = 5


class Gm(Room):
    name = "gm"

    def keys(self) -> list[Button]:
        view, key = self.view, self.key
        keys = [key("call", "Call task"), key("roll", "Roll"), key("challenge", "Challenge")]
        keys += [key("narrate", "Narrate"), key("whisper", "Whisper"), key("note", "Note")]
        keys += [key("scenes", "Scenes"), key("npcs", "NPCs"), key("traits", "Traits"), key("tracks", "Tracks")]
        keys += [key("seats", "Seats"), key("alert", "Alert"), key("fight", "Fight")]
        keys += [key("attack", "Attack", is_live=bool(view.scene.cast))]
        keys += [key("treat", "First aid", is_live=bool(fights.patients(view)))]
        if readouts.rule_set(view.rules).uses_momentum:
            keys += [key("avoid", "Avoid", is_live=bool(view.scene.avoidable))]
            keys += [key("pools", "Threat"), key("determination", "Award")]
        return keys

    def draw(self, canvas: Canvas) -> None:
        view, button, is_small = self.view, self.button, is_compact(canvas)
        hints = [button("confirm", self._next_step()[0], "active")]
        hints += [button("adjust", "Adjust")] * bool(view.calls)
        hints += [button("ships", "Ships") if view.fighting else button("encounter", "Engage")]
        hints += [button("referee", "Referee"), *self.dice_buttons(), button("undo", "Undo", "button_alt")]
        area, _ = self.draw_room(canvas, hints)
        least = _SMALL_DICE_ROWS if is_small else _DICE_ROWS
        dice, wings = area.split_bottom(min(area.height - least, 1 + max(1, wing_count(view))))
        self.draw_dice(canvas, dice)
        draw_wings(canvas, wings, view)

    def _next_step(self) -> tuple[str, str]:
        """What Enter is called just now, and its action."""
        if answerable(self):
            return "Answer", "respond"
        if self.view.scene.fight and any(name in self.view.scene.cast for name in self.board.due):
            return "Attack", "attack"
        return "Call", "call"

    async def do_confirm(self) -> None:
        await self.perform(Action(self._next_step()[1]))

    def do_call(self) -> None:
        aboard = [name for name in self.view.officers if name in self.session.company.aboard]
        TaskForm(self, next(iter(aboard), ""), is_stepwise=True).open()

    def do_roll(self) -> None:
        TaskForm(self, next(iter(self.view.scene.cast), CREW)).open()

    def do_narrate(self) -> None:
        TalkLine(self, NARRATION).open()

    def do_note(self) -> None:
        TalkLine(self, NOTE).open()

    def do_scenes(self) -> None:
        staging.open_scenes(self)

    def do_staged(self, title: str) -> None:
        staging.open_staged(self, title)

    def do_npcs(self) -> None:
        staging.open_npcs(self)

    def do_person(self, name: str) -> None:
        (seats.open_seat if name in self.view.officers else staging.open_npc)(self, name)

    def do_traits(self) -> None:
        staging.open_traits(self)

    def do_tracks(self) -> None:
        staging.open_tracks(self)

    def do_seats(self) -> None:
        seats.open_seats(self)

    def do_referee(self) -> None:
        seats.choose_referee(self)

    def do_fight(self) -> None:
        fights.open_fight(self)

    def do_pools(self) -> None:
        pools.use_pool(self, "spend threat")

    def do_determination(self) -> None:
        pools.award(self)

    def do_encounter(self) -> None:
        self.choose_encounter()

    async def do_more(self) -> None:
        await self.send(UsePool("threat", 1))

    async def do_less(self) -> None:
        await self.send(UsePool("threat", -1))
