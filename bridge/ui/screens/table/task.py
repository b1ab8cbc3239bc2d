"""The form for any task: one that a player rolls from a sheet, and one that the GM calls for."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Boost, CallRolls, Command, FreeRoll
from bridge.model.errors import Refusal
from bridge.model.limits import NAME_CHARACTERS
from bridge.model.seats import GM
from bridge.model.talents import Adjustment
from bridge.readouts import funded, on_its_track, voyage
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.editor import Editor
from bridge.ui.lcars.form import Choice, Field, Number, Switch
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_chance, draw_ranking
from bridge.ui.panels.sheets import CREW
from bridge.ui.screens.amounts import Amounts
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.table.call import follow_roll
from bridge.ui.screens.table.roll_form import RollForm
from bridge.ui.screens.table.roller import EVERYONE, NOBODY, NUMBERS, Roller

_NONE = "none"
_HARDEST = 20
_WIDEST_RANGE = 5
_MOST_BOUGHT = 3
_CHANCE_ROWS = 8


class TaskForm(RollForm):
    """With `is_stepwise`, whoever leads the roll is prompted at each step of it."""

    least_rows = 16

    def __init__(self, deck: Deck, who: str = "", word: str = "", *, is_stepwise: bool = False) -> None:
        view, seat = deck.view, deck.session.seat
        self._is_gm, self._has_momentum = seat == GM, readouts.rule_set(view.rules).uses_momentum
        ships = [name for name, vessel in view.vessels.items() if self._is_gm or name == view.ship]
        sheets = [*(view.people if self._is_gm else view.officers), CREW, *ships]
        everyone = [EVERYONE] * (seat not in view.officers)
        self._leader = Roller(view, "Who", [*sheets, NUMBERS, *everyone], who, [word])
        self._rival = Roller(
            view, "Opposed by", [NOBODY, *view.scene.cast, *(name for name in sheets if name != CREW), NUMBERS]
        )
        self._difficulty, self._theirs = (Number(usual, range(_HARDEST + 1).__contains__) for usual in (2, 1))
        self._range = Number(1, range(1, _WIDEST_RANGE + 1).__contains__)
        self._bought = Number(0, range(_MOST_BOUGHT + 1).__contains__)
        self._label, self._track = Editor(limit=NAME_CHARACTERS), Choice([_NONE])
        self._determination, self._at_cost, self._private = Switch(), Switch(), Switch()
        self._stepwise = Switch(is_stepwise)
        self._amounts = Amounts(Adjustment(), has_talents=self._has_momentum, has_difficulty=False)
        is_call = self._is_gm and is_stepwise
        super().__init__(deck, "Call for a task" if is_call else "Roll a task", "Call" if is_call else "Roll")
        self.form.choose(int(not self._is_gm))

    def rows(self) -> list[Field]:
        view, has_momentum = self.view, self._has_momentum
        self._track.offer([_NONE, *(name for name, track in view.scene.tracks.items() if not track.finished)])
        is_opposed = self._rival.who.text != NOBODY
        rows = self._leader.fields(view)
        if self._track.text == _NONE and (has_momentum or not is_opposed):
            rows.append(Field("Difficulty", self._difficulty, "The successes that it needs."))
        rows.append(Field("For", self._label, "What the roll is for, as the log will have it."))
        if len(self._track.options) > 1:
            rows.append(Field("On track", self._track, "A pass does Work on it, at the track's own Difficulty."))
        rows += self._rival.fields(view, "Their")
        rows += [Field("Their Difficulty", self._theirs)] * (is_opposed and has_momentum)
        if has_momentum:
            rows.append(Field("Range", self._range, "How many of a die's top faces bring a Complication."))
            rows += [Field("At a cost", self._at_cost, "A failure can succeed, with a Complication.")] * self._is_gm
        rows.append(Field("Private", self._private, "Only the GM and whoever rolls see it."))
        rows.append(Field("Step by step", self._stepwise, "Whoever rolls sees the odds, can get help, and chooses."))
        if has_momentum and not self._stepwise.is_on:
            rows.append(Field("Buy dice", self._bought))
            rows += [Field("Determination", self._determination)] * (self._leader.who.text in view.people)
        return rows + self._amounts.fields("For a Talent or a ruling. ") * self._is_gm

    def rolls(self) -> list[FreeRoll]:
        leader = self._leader.participant(self._difficulty.checked("Difficulty"))
        names = [leader.who]
        if leader.who == EVERYONE:
            names = [name for name, each in self.view.officers.items() if each.station and each.status == "fit"]
        if not names:
            raise Refusal("Nobody is on watch to call on.")
        is_opposed, speciality = self._rival.who.text != NOBODY, self._leader.speciality
        track = self._track.text * (self._track.text != _NONE)
        usual = " + ".join(leader.ratings).title() + f" ({speciality})" * bool(speciality)
        roll = FreeRoll(
            leader,
            self._label.text.strip() or track or usual,
            self._range.checked("Range"),
            against=self._rival.participant(self._theirs.checked("Difficulty")) if is_opposed else None,
            at_cost=self._at_cost.is_on,
            private=self._private.is_on,
            stepwise=self._stepwise.is_on,
            track=track,
        )
        return [self._boosted(replace(roll, leader=replace(leader, who=name))) for name in names]

    def _boosted(self, roll: FreeRoll) -> FreeRoll:
        boost = Boost(adjustment=self._amounts.adjustment())
        if roll.stepwise:
            return replace(roll, boost=boost)
        is_determined = self._determination.is_on and roll.leader.who in self.view.people
        roll = replace(roll, boost=replace(boost, dice=self._bought.checked("Buy dice"), determination=is_determined))
        return replace(roll, boost=funded(self.view, roll.boost, voyage.roll_chance(self.view, roll).cost))

    def roll(self) -> FreeRoll:
        return self.rolls()[0]

    def command(self) -> Command:
        rolls = self.rolls()
        return CallRolls(tuple(rolls)) if rolls[1:] else rolls[0]

    def draw_odds(self, canvas: Canvas, area: Rect) -> None:
        view, rolls = self.view, self.rolls()
        roll = on_its_track(view, rolls[0])
        if rolls[1:]:
            chances = [voyage.roll_chance(view, on_its_track(view, each)) for each in rolls]
            draw_ranking(canvas, area, "Everyone", chances)
        elif roll.leader.who in view.officers and not roll.against and area.height > _CHANCE_ROWS + 2:
            own, others = area.split_top(max(_CHANCE_ROWS, area.height - len(view.officers) - 2), gap=1)
            draw_chance(canvas, own, view, roll)
            best = voyage.best_at(view, roll.leader.ratings, roll.leader.difficulty, self._leader.speciality)
            draw_ranking(canvas, others, "Best at it", best, roll.leader.who)
        else:
            draw_chance(canvas, area, view, roll)

    def do_roller(self, name: str) -> None:
        if name in self._leader.who.options:
            self._leader.who.text = name
            self.form.replace(self.rows())

    def after(self) -> None:
        follow_roll(self.deck)
