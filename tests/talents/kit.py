"""A table with a little of everything in it, and what a roll there would be."""

from msgspec.structs import replace

from bridge import resolver
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.rules.scene import calls
from tests.support import Game

FIRST, SECOND = "2d20", "2d20-2e"
EDITIONS = tuple(rules for rules in RULE_SETS if "talents" in rule_set(rules).people.uses)


class Table(Game):
    def __init__(self, rules=FIRST, *lines):
        super().__init__(rules)
        track = f"track Vault {'work' if rules == FIRST else 'length'} 30 difficulty 1"
        self.do("npc Guard as guard", "reveal guard", track, *lines)
        self.given(momentum=4, threat=4)

    def in_battle(self, *ships, **scenario):
        return self.fight(*ships, **scenario).given(momentum=4, threat=4)

    def planned(self, line):
        """The setup and cost of an order, or of a roll at the table."""
        command = self.read(line)
        if isinstance(command, cmd.FreeRoll):
            return calls.plan(self.state, command)
        offer = resolver.Planner(self.state).plan(command)[1]
        return offer.setup, offer.cost

    def begin(self, line, **dice):
        return self.do(replace(self.read(line), stepwise=True), **dice)

    @property
    def prompt(self):
        return resolver.prompts_for(self.state, "gm")[0]

    def choice(self, start):
        return next((each for each in self.prompt.choices if each.key.startswith(start)), None)

    def answer(self, *starts, **dice):
        """Takes each choice by the start of its key."""
        events = []
        for start in starts:
            events += self.do(cmd.Answer(self.choice(start).key, call=self.prompt.call), **dice).events
        self.events = events
        return self

    def rolled(self, line, *dice, **others):
        """Step by step as far as its spends."""
        self.begin(line).answer("roll", dice=dice, **others)
        return self.answer("keep", **others) if self.prompt.step == "reroll" else self

    def rating(self, who, word):
        sheet = self.state.people.get(who) or self.own.sheet
        return rule_set(self.rules).sheets.rating(sheet, word)

    def gauge(self, who, key):
        return self.state.people[who].gauge(key)

    @property
    def used(self):
        return [event.name for event in self.all(ev.TalentUsed)]
