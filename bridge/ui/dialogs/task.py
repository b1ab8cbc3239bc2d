"""The form for any task: one that a player rolls from a sheet, and one that the GM calls for."""

from functools import partial

from msgspec.structs import replace

from bridge.model.commands import Boost, CallRolls, Command, FreeRoll
from bridge.model.errors import Refusal
from bridge.model.seats import GM
from bridge.readouts import funded, on_its_track, voyage
from bridge.ui.app import ConsoleApp
from bridge.ui.dialogs.amounts import adjustment, amount_fields
from bridge.ui.dialogs.calls import follow_roll
from bridge.ui.dialogs.pools import has_pools, reason
from bridge.ui.dialogs.roll_form import EVERYONE, NOBODY, NONE, NUMBERS, Asked, RollerFields, RollForm
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_chance, draw_ranking
from bridge.ui.panels.sheets import CREW
from bridge.ui.widgets.fields import Dropdown, Number, Switch

_DIFFICULTIES = range(21)
_CHANCE_ROWS = 8
_ASSIST = "assisted by"


class TaskForm(RollForm):
    """With `is_stepwise`, whoever leads the roll is prompted at each step of it."""

    LEAST_ROWS = 16

    def __init__(self, app: ConsoleApp, who: str = "", word: str = "", *, is_stepwise: bool = False) -> None:
        view, seat = app.session.board.view, app.session.seat
        self._is_gm, self._is_stepwise = seat == GM, is_stepwise
        ships = [name for name in view.vessels if self._is_gm or name == view.ship]
        people = [*(view.people if self._is_gm else view.officers)]
        everyone = [] if seat in view.officers else [EVERYONE]
        self._leader = RollerFields("who", [*people, CREW, *ships, NUMBERS, *everyone], who, [word])
        rivals = [*dict.fromkeys([NOBODY, *view.scene.cast, *people, *ships, NUMBERS])]
        self._rival = RollerFields("opposed by", rivals, prefix="their ")
        title, verb = ("Call for a task", "Call") if self._is_gm and is_stepwise else ("Roll a task", "Roll")
        super().__init__(title, verb, partial(follow_roll, app), first=0 if self._is_gm else 1)

    def ask(self) -> Asked:
        view, values, can_spend = self.view, self.values, has_pools(self.view)
        tracks = [
            name for name, track in view.scene.tracks.items() if not track.finished and not view.scene.gates(name)
        ]
        yield from self._leader.ask(view, values)
        is_opposed = self.answer("opposed by", NOBODY) != NOBODY
        if self.answer("on track", NONE) not in tracks and (can_spend or not is_opposed):
            yield Number("difficulty", 2, _DIFFICULTIES, hint="The successes that it needs.")
        yield reason("What the roll is for, as the log will have it.")
        if tracks:
            yield Dropdown("on track", [NONE, *tracks], hint="A pass does Work on it, at the track's own Difficulty.")
        yield from self._rival.ask(view, values)
        if values["who"] in (*view.officers, EVERYONE):
            ratings = self._leader.participant(values).ratings
            self._ship = RollerFields(_ASSIST, [NOBODY, view.ship], words=ratings, prefix="ship's ")
            yield from self._ship.ask(view, values)
        if can_spend:
            if is_opposed:
                yield Number("their difficulty", 1, _DIFFICULTIES)
            yield Number("range", 1, range(1, 6), hint="How many of a die's top faces bring a Complication.")
            if self._is_gm:
                yield Switch("at a cost", hint="A failure can succeed, with a Complication.")
        yield Switch("private", hint="Only the GM and whoever rolls see it.")
        yield Switch("step by step", self._is_stepwise, hint="Whoever rolls sees the odds, can get help, and chooses.")
        if can_spend and not values["step by step"]:
            yield Number("buy dice", 0, range(4))
            if values["who"] in view.people:
                yield Switch("determination")
        if self._is_gm:
            yield from amount_fields(view, has_difficulty=False)

    def rolls(self) -> list[FreeRoll]:
        view, values = self.view, self.values
        leader = self._leader.participant(values, values.get("difficulty", 2))
        on_watch = [name for name, each in view.officers.items() if each.station and each.status == "fit"]
        if leader.who == EVERYONE and not on_watch:
            raise Refusal("Nobody is on watch to call on.")
        rival = self._rival.participant(values, values.get("their difficulty", 1))
        track = "" if values.get("on track", NONE) == NONE else values["on track"]
        usual = " + ".join(leader.ratings).title() + (f" ({leader.speciality})" if leader.speciality else "")
        boost = Boost(adjustment=replace(adjustment(values), difficulty=0))
        roll = FreeRoll(
            leader,
            values["for"].strip() or track or usual,
            values.get("range", 1),
            boost=replace(boost, dice=values.get("buy dice", 0), determination=values.get("determination", False)),
            helpers=() if values.get(_ASSIST, NOBODY) == NOBODY else (self._ship.participant(values),),
            against=None if rival.who == NOBODY else rival,
            at_cost=values.get("at a cost", False),
            private=values["private"],
            stepwise=values["step by step"],
            track=track,
        )
        names = on_watch if leader.who == EVERYONE else [leader.who]
        return [self._paid_for(replace(roll, leader=replace(leader, who=name))) for name in names]

    def _paid_for(self, roll: FreeRoll) -> FreeRoll:
        if roll.stepwise:
            return roll
        return replace(roll, boost=funded(self.view, roll.boost, voyage.roll_chance(self.view, roll).cost))

    def command(self) -> Command:
        rolls = self.rolls()
        return CallRolls(tuple(rolls)) if rolls[1:] else rolls[0]

    def draw_odds(self, canvas: Canvas, area: Rect) -> None:
        view = self.view
        roll, *others = rolls = [on_its_track(view, each) for each in self.rolls()]
        if others:
            draw_ranking(canvas, area, "Everyone", [voyage.roll_chance(view, each) for each in rolls])
            return
        if (leader := roll.leader).who in view.officers and not roll.against and area.height > _CHANCE_ROWS + 2:
            area, ranking = area.split_top(max(_CHANCE_ROWS, area.height - len(view.officers) - 2), gap=1)
            best = voyage.best_at(view, leader.ratings, leader.difficulty, leader.speciality)
            draw_ranking(canvas, ranking, "Best at it", best, leader.who)
        draw_chance(canvas, area, view, roll)

    async def action_roller(self, name: str) -> None:
        await self.changed(self.form.values | {"who": name})
