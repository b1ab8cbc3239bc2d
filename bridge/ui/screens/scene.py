"""The Scene screen: a player's home between fights."""

from bridge import readouts
from bridge.model.commands import Delegate
from bridge.model.errors import Refusal
from bridge.model.seats import VIEWER
from bridge.readouts import table
from bridge.ui.lcars.canvas import Action, Canvas
from bridge.ui.lcars.controls import Button
from bridge.ui.lcars.frame import body_of, is_compact
from bridge.ui.lcars.ink import bold
from bridge.ui.lcars.menu import stepped
from bridge.ui.panels.sheets import CREW, draw_sheet_in_brief, draw_sheet_in_lines, lines_for_sheet, short_name
from bridge.ui.screens.table import fights, pools, seats
from bridge.ui.screens.table.hail import waiting_for
from bridge.ui.screens.table.helping import offer_help
from bridge.ui.screens.table.room import Room
from bridge.ui.screens.table.task import TaskForm

_SHEET_ROWS = 7
_STATUS_WIDTH = 58


class Scene(Room):
    name = "scene"
    _picked = ""

    @property
    def who(self) -> str:
        """Whose sheet is on show: the seat's own officer, unless it has turned to another that it plays."""
        own = self.own
        return next((name for name in (self._picked, self.session.seat, *own) if name in own), "")

    @property
    def _officer(self) -> str:
        if not self.who:
            raise Refusal("This seat plays no officer.")
        return self.who

    def keys(self) -> list[Button]:
        view, key, seat = self.view, self.key, self.session.seat
        if seat == VIEWER:
            return []
        has_momentum, due = readouts.rule_set(view.rules).uses_momentum, table.due(view)
        is_covered = any(view.officers[name].autopilot for name in self.own)
        could_help = any(call.step == "dice" and call.owner not in self.own for call in view.calls.values())
        keys = [
            key("attack", "Attack", is_live=bool(view.scene.cast)),
            key("treat", "First aid", is_live=bool(fights.patients(view))),
            *[key("avoid", "Avoid", is_live=bool(fights.avoiders(self)))] * has_momentum,
            key("end_turn", "End turn", is_live=bool(view.scene.fight) and any(name in due for name in self.own)),
            key("assist", "Help", is_live=could_help),
            key("whisper", "Whisper"),
        ]
        if has_momentum:
            keys += [key("spend", "Spend"), key("bank", "Bank"), key("determination", "Determ.")]
        return [
            *keys,
            key("lend", "Lend"),
            key("delegate", "Take back" if is_covered else "Autopilot"),
            key("challenge", "Challenge"),
        ]

    def draw(self, canvas: Canvas) -> None:
        view, who, is_small = self.view, self.who, is_compact(canvas)
        hints = [self.button("confirm", self._next_step()[0], "active")] * bool(who)
        hints += [self.button("next", "Officer")] * (len(self.own) > 1) + [self.button("briefing", "Read")]
        hints += self.dice_buttons() + [self.button("alert", "Alert")] * table.holds(view, self.session.seat, "command")
        lines = lines_for_sheet(view, who, body_of(canvas).width) if who and is_small else 0
        dice, foot = self.draw_room(canvas, hints, lines)
        if who and is_small:
            draw_sheet_in_lines(canvas, foot, view, who)
            if not view.fighting:
                marks = "◆" * view.officers[who].determination * readouts.rule_set(view.rules).uses_momentum
                canvas.right(
                    body_of(canvas).row(0).indent(_STATUS_WIDTH), f"{short_name(who).upper()} {marks}", bold("active")
                )
        elif who:
            dice, sheet = dice.split_bottom(_SHEET_ROWS)
            draw_sheet_in_brief(canvas, sheet, view, who)
        self.draw_dice(canvas, dice)

    def _next_step(self) -> tuple[str, str]:
        """What Enter is called just now, and its action."""
        if waiting_for(self):
            return "Answer", "respond"
        if self.view.fighting:
            return "To stations", "stations"
        if self.view.scene.fight and any(name in self.board.due for name in self.own):
            return "Attack", "attack"
        return "Roll", "roll"

    async def do_confirm(self) -> None:
        await self.perform(Action(self._next_step()[1]))

    def do_roll(self, word: str = "") -> None:
        TaskForm(self, self.who or CREW, word, is_stepwise=True).open()

    def do_next(self) -> None:
        who, own = self._officer, self.own
        self._picked = own[stepped(own.index(who), 1, len(own))]

    def do_person(self, name: str) -> None:
        if name in self.own:
            self._picked = name
        elif name in self.view.officers:
            seats.whisper(self, name)

    def do_assist(self) -> None:
        offer_help(self)

    def do_end_turn(self) -> None:
        fights.end_turn(self)

    def do_spend(self) -> None:
        pools.use_pool(self, "spend momentum")

    def do_bank(self) -> None:
        pools.use_pool(self, "bank momentum")

    def do_determination(self) -> None:
        pools.spend_determination(self)

    def do_lend(self) -> None:
        seats.lend(self, self._officer)

    async def do_delegate(self) -> None:
        covered = tuple(name for name in self.own if self.view.officers[name].autopilot)
        await self.send(Delegate(covered or (self._officer,), on=not covered))
