"""Someone in a roll, as rows of a form: who, which of their ratings, and whether a speciality applies."""

from collections.abc import Sequence

from bridge import readouts
from bridge.model.commands import Participant
from bridge.model.limits import POOL_DICE
from bridge.model.sheets import CREW_SKILLS
from bridge.model.state import View
from bridge.ui.lcars.form import Choice, Field, Number
from bridge.ui.panels.sheets import CREW

NOBODY, EVERYONE, NUMBERS = "nobody", "everyone", "bare numbers"
_NO, _YES = "none", "yes"


class Roller:
    """With `words`, it starts on those ratings where the sheet has them, and otherwise on the sheet's best."""

    def __init__(self, view: View, label: str, names: Sequence[str], who: str = "", words: Sequence[str] = ()) -> None:
        self.who = Choice(names, who)
        self._label, self._words = label, words
        self._rules = readouts.rule_set(view.rules)
        self._ratings: dict[str, Choice] = {}
        self._focus = Choice([_NO])
        self._numbers = {
            heading: Number(number, range(POOL_DICE + 1).__contains__)
            for heading, number in zip(reversed(self._rules.sheets.officer_groups), (3, 9), strict=False)
        }
        self._shown: list[Choice] = []

    @property
    def speciality(self) -> str:
        return self._focus.text * (self._focus.text not in (_NO, _YES))

    def fields(self, view: View, prefix: str = "") -> list[Field]:
        """The rows for whoever is picked. Two ways of picking the same sheet keep the same ratings."""
        rows, name = [Field(self._label, self.who)], self.who.text
        if name == NOBODY:
            return rows
        if name == NUMBERS:
            return rows + [Field(_row(prefix, each), self._numbers[each]) for each in self._rules.sheets.officer_groups]
        self._shown = []
        for heading, values in self._groups(view).items():
            best = max(values, key=lambda word: (word in self._words, values[word]))
            choice = self._ratings.setdefault(f"{heading} {' '.join(values)}", Choice(list(values), best))
            choice.options = {word: f"{name}: {word.title()} {value}." * bool(value) for word, value in values.items()}
            self._shown.append(choice)
            rows.append(Field(_row(prefix, heading), choice))
        person = view.people.get(name)
        self._focus.offer([_NO, *((person and person.specialities) or [_YES])] if person or name == EVERYONE else [_NO])
        has_focus = len(self._focus.options) > 1
        return rows + [Field(f"{prefix} {self._rules.sheets.speciality}".strip(), self._focus)] * has_focus

    def participant(self, difficulty: int = 1) -> Participant:
        if self.who.text == NUMBERS:
            numbers = tuple(self._numbers[each].checked(each) for each in self._rules.sheets.officer_groups)
            return Participant(numbers=numbers, difficulty=difficulty)
        words = tuple(choice.text for choice in self._shown)
        return Participant(self.who.text, words, (), self._focus.text != _NO, difficulty, self.speciality)

    def _groups(self, view: View) -> dict[str, dict[str, int]]:
        name, rules = self.who.text, self._rules
        if name == CREW:
            return {"Skill": {word: view.own.crew.skills.get(word, 0) for word in CREW_SKILLS}}
        vessel = view.vessels.get(name)
        sheet = vessel.sheet if vessel else view.people.get(name)
        return {
            heading: {word: rules.sheets.rating(sheet, word) if sheet else 0 for word in words}
            for heading, words in (rules.sheets.ship_groups if vessel else rules.sheets.officer_groups).items()
        }


def _row(prefix: str, heading: str) -> str:
    return f"{prefix} {heading.removesuffix('s')}".strip()
