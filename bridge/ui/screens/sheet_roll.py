"""Any task, rolled straight from a sheet: its odds as it is put together, and who aboard is best at it."""

from msgspec.structs import replace

from bridge import readouts
from bridge.model.commands import Boost, FreeRoll, Participant
from bridge.model.errors import Refusal
from bridge.model.events import Rolled
from bridge.model.offers import Cost
from bridge.model.state import View
from bridge.model.text import percent
from bridge.readouts import voyage
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.controls import header
from bridge.ui.lcars.dialog import draw_dialog
from bridge.ui.lcars.form import Choice, Field, Number
from bridge.ui.lcars.gauges import distribution, odds_bar
from bridge.ui.lcars.ink import DIM, TEXT, bold, plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.sheets import CREW, rating_groups
from bridge.ui.screens.deck import Deck
from bridge.ui.screens.form_dialog import FormDialog
from bridge.ui.screens.report import Report

_NONE = "none"
_HARDEST = 20
_MOST_BOUGHT = 3


def funded(view: View, boost: Boost, cost: Cost) -> Boost:
    """What the pool of Momentum cannot pay of that cost is paid in Threat."""
    return replace(boost, threat=max(0, cost.momentum - view.momentum))


class SheetRoll(FormDialog):
    def __init__(self, deck: Deck, who: str, word: str = "") -> None:
        self._deck, view = deck, deck.view
        rules, groups = readouts.rule_set(view.rules), rating_groups(view, who)
        self._who = Choice([CREW] if who == CREW else list(view.officers), who)
        self._ratings = [
            Choice([each.word for each in ratings], max(ratings, key=lambda each: (each.word == word, each.value)).word)
            for ratings in groups.values()
        ]
        self._difficulty = Number(2, range(_HARDEST + 1).__contains__)
        self._focus, self._determination = Choice([_NONE]), Choice(("no", "yes"))
        self._bought = Number(0, range(_MOST_BOUGHT + 1).__contains__)
        fields = [Field(name.removesuffix("s"), choice) for name, choice in zip(groups, self._ratings, strict=True)]
        fields.append(Field("Difficulty", self._difficulty))
        if who != CREW:
            fields += [Field(rules.speciality_word, self._focus), Field("Who", self._who)]
        if rules.uses_momentum:
            fields += [Field("Buy dice", self._bought)] + [Field("Determination", self._determination)] * (who != CREW)
        super().__init__(deck.shell, "Roll a task", "Roll", fields)
        self._offer_specialities()

    def _offer_specialities(self) -> None:
        officer = self._deck.view.officers.get(self._who.text)
        self._focus.options = dict.fromkeys((_NONE, *(officer.specialities if officer else ())), "")
        self._focus.text = self._focus.text if self._focus.text in self._focus.options else _NONE

    def edit(self, key: str) -> bool:
        was_taken = super().edit(key)
        self._offer_specialities()
        return was_taken

    def do_field(self, index: int, key: str = "", option: str = "") -> None:
        super().do_field(index, key, option)
        self._offer_specialities()

    def do_roller(self, name: str) -> None:
        self._who.text = name
        self._offer_specialities()

    def _roll(self) -> FreeRoll:
        words, has_focus = tuple(choice.text for choice in self._ratings), self._focus.text != _NONE
        leader = Participant(self._who.text, words, (), has_focus, self._difficulty.checked("Difficulty"))
        dice, determination = self._bought.checked("Buy dice"), self._determination.text == "yes"
        label = " + ".join(words).title() + f" ({self._focus.text})" * has_focus
        roll, view = FreeRoll(leader, label, boost=Boost(dice, determination=determination)), self._deck.view
        return replace(roll, boost=funded(view, roll.boost, voyage.roll_chance(view, roll).cost))

    def draw(self, canvas: Canvas) -> None:
        area = draw_dialog(canvas, self.title, 84, 18, self.buttons())
        upper, lower = area.split_top(max(8, area.height - 10), gap=1)
        fields, ranking = upper.split_left(upper.width * 4 // 7, gap=2)
        self.form.draw(canvas, fields)
        try:
            roll = self._roll()
            chance = voyage.roll_chance(self._deck.view, roll)
        except Refusal as reason:
            canvas.paragraph(lower, str(reason), plain("bad"))
            return
        if self._who.text != CREW:
            self._draw_ranking(canvas, ranking, roll.leader)
        lower = header(canvas, lower, roll.leader.who, "button", f"{percent(chance.odds.success)} TO PASS")
        chart, words = lower.split_left(fields.width, gap=2)
        distribution(canvas, chart, chance.odds.successes, roll.leader.difficulty)
        cost, barred = readouts.cost_text(chance.cost), self._deck.barred(roll)
        words = canvas.paragraph(words, barred, plain("bad"))
        words = canvas.paragraph(words, f"Costs {cost}." * bool(cost), bold("bright"))
        risk = f"Risk of a {readouts.rule_set(self._deck.view.rules).mishap_word}: {percent(chance.odds.mishap)}."
        canvas.paragraph(canvas.paragraph(words, f"{chance.formula}."), risk, DIM)

    def _draw_ranking(self, canvas: Canvas, area: Rect, leader: Participant) -> None:
        area = header(canvas, area, "Best at it", "frame_alt")
        topic = self._focus.text * leader.focus
        for row, each in enumerate(voyage.best_at(self._deck.view, leader.ratings, leader.difficulty, topic)):
            if row < area.height:
                name, odds = area.row(row).split_left(area.width - 12, gap=1)
                canvas.left(name, each.who, bold("active") if each.who == leader.who else TEXT)
                odds_bar(canvas, odds, each.odds.success)
                canvas.on_click(area.row(row), action("roller", each.who))

    async def do_confirm(self) -> None:
        deck = self._deck
        await deck.send(self._roll())
        lines = deck.board.told([entry for entry in deck.board.fresh if not isinstance(entry.event, Rolled)])
        self.shell.open_dialog(Report(self.shell, deck.board, f"Roll: {self._who.text}", lines, has_dice=True))
