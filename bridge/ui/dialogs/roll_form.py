"""A form that puts a roll together beside its odds, which follow every key."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from textual.app import ComposeResult

from bridge import readouts
from bridge.model.commands import Command, FreeRoll, Participant
from bridge.model.errors import Refusal
from bridge.model.limits import POOL_DICE
from bridge.model.sheets import CREW_SKILLS
from bridge.model.state import View
from bridge.ui import play
from bridge.ui.dialogs.dialog import note
from bridge.ui.dialogs.form import FormDialog, Values
from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import plain
from bridge.ui.lcars.rect import Rect
from bridge.ui.panels.odds import draw_chance
from bridge.ui.panels.sheets import CREW
from bridge.ui.widgets.drawn import Drawn
from bridge.ui.widgets.fields import Dropdown, FormField, Number, Switch, Text
from bridge.ui.widgets.frame import Group

Asked = Iterator[Dropdown | Number | Switch | Text]

NOBODY, EVERYONE, NUMBERS = "nobody", "everyone", "bare numbers"
NONE, _YES = "none", "yes"


class RollForm(FormDialog):
    """A subclass gives `ask` and `roll`. Once `ask` has yielded a field, `values` holds its answer."""

    WIDTH = 90
    IS_TIGHT = True
    LEAST_ROWS = 10

    def __init__(self, title: str, verb: str, then: play.Then = None, *, first: int = 0) -> None:
        """`first` is the place of the field that has the keys at the start."""
        self.values: Values = {}
        self._answers: dict[tuple[str, type], Any] = {}
        self._first = first
        super().__init__(title, verb, self._fields(), lambda _: play.send(self.app, self.command(), then))

    def ask(self) -> Asked:
        raise NotImplementedError

    def roll(self) -> FreeRoll:
        raise NotImplementedError

    def command(self) -> Command:
        return self.roll()

    @property
    def view(self) -> View:
        return self.app.session.board.view

    @property
    def form_columns(self) -> int:
        return self.columns * 5 // 9

    @property
    def rows(self) -> int:
        return max(self.LEAST_ROWS, self.form.rows) + 2

    def content(self) -> ComposeResult:
        odds = Drawn(self._draw, depends=lambda: (self.values, self.app.session.board))
        yield Group(self.form, odds, classes="beside")
        yield note(self.hint, 1)

    def on_mount(self) -> None:
        self.form.action_move(self._first)
        self.watch(self.app, "board", self.on_form_changed, init=False)

    def answer(self, name: str, usual: str) -> str:
        """Of a choice that is further down the form."""
        return str(self._answers.get((name, Dropdown), usual))

    def _fields(self) -> list[FormField]:
        """An answer outlasts its field, in case that is asked again."""
        self.values = {}
        fields: list[FormField] = []
        for field in self.ask():
            answer = self._answers.get((field.name, type(field)), field.value)
            if isinstance(field, Dropdown) and answer not in field.options:
                answer = field.value if field.value in field.options else next(iter(field.options))
            field.value = self.values[field.name] = answer
            fields.append(field)
        return fields

    async def changed(self, values: Values) -> None:
        self._answers |= {(each.name, type(each)): values[each.name] for each in self.form.fields}
        await self.form.replace(self._fields())
        self.fit()

    def _draw(self, canvas: Canvas, area: Rect) -> None:
        try:
            for field in self.form.fields:
                field.check(self.values[field.name])
            barred = play.barred(self.app.session, self.command())
        except Refusal as reason:
            canvas.paragraph(area, str(reason), plain("bad"))
        else:
            with suppress(Refusal):
                self.draw_odds(canvas, canvas.paragraph(area, barred, plain("bad")))

    def draw_odds(self, canvas: Canvas, area: Rect) -> None:
        draw_chance(canvas, area, self.view, self.roll())


def first_fit(view: View, names: Iterable[str]) -> str:
    """Whom a form opens on: the first of these who is not hurt, dying or dead."""
    return next((name for name in names if name not in view.people or view.people[name].status == "fit"), "")


class RollerFields:
    """Someone in a roll, as fields: who, which of their ratings, and whether a speciality applies."""

    def __init__(self, label: str, names: Sequence[str], who: str = "", words: Sequence[str] = (), prefix: str = ""):
        """It starts on the ratings in `words` where the sheet has them, and otherwise on the sheet's best."""
        self.label, self._names, self._who, self._prefix = label, names, who, prefix
        self._words, self._ratings, self._focus = tuple(words), list[str](), ""

    def ask(self, view: View, values: Values) -> Asked:
        yield Dropdown(self.label, self._names, self._who or first_fit(view, self._names))
        rules, name = readouts.rule_set(view.rules), values[self.label]
        self._ratings, self._focus = [], f"{self._prefix}{rules.sheets.speciality}".lower()
        if name == NOBODY:
            return
        for heading, ratings in _groups(view, name).items():
            row = f"{self._prefix}{heading.removesuffix('s')}".lower()
            self._ratings.append(row)
            if name == NUMBERS:
                yield Number(row, 3 if heading == list(rules.sheets.officer_groups)[-1] else 9, range(POOL_DICE + 1))
                continue
            hints = {word: f"{name}: {word.title()} {value}." if value else "" for word, value in ratings.items()}
            yield Dropdown(row, hints, max(ratings, key=lambda word: (word in self._words, ratings[word])))
        if (person := view.people.get(name)) or name == EVERYONE:
            yield Dropdown(self._focus, [NONE, *((person and person.specialities) or [_YES])])

    def participant(self, values: Values, difficulty: int = 1) -> Participant:
        picked, focus = tuple(values[row] for row in self._ratings), values.get(self._focus, NONE)
        if values[self.label] == NUMBERS:
            return Participant(numbers=picked, difficulty=difficulty)
        speciality = "" if focus in (NONE, _YES) else focus
        return Participant(values[self.label], picked, (), focus != NONE, difficulty, speciality)


def _groups(view: View, name: str) -> dict[str, dict[str, int]]:
    if name == CREW:
        return {"Skill": {word: view.own.crew.skills.get(word, 0) for word in CREW_SKILLS}}
    rules, vessel = readouts.rule_set(view.rules), view.vessels.get(name)
    sheet = vessel.sheet if vessel else view.people.get(name)
    return {
        heading: {word: rules.sheets.rating(sheet, word) if sheet else 0 for word in words}
        for heading, words in (rules.sheets.ship_groups if vessel else rules.sheets.officer_groups).items()
    }
