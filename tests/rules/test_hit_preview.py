"""What the spend step says of a hit is what the hit then does."""

import pytest

from bridge import resolver
from bridge.model import events as ev
from bridge.model.commands import Answer, Order
from bridge.model.scenario import Condition, Goal
from bridge.model.sheets import SYSTEMS
from bridge.rules.registry import RULE_SETS
from tests.support import FOE, Game

SPARE_HER = Goal("Spare her", Condition(round=9), Condition(ships=(FOE,), state=("out",)))
FATES = {"destroys her": {"destroyed"}, "disables her": {"disabled"}, "stops her": {"destroyed", "disabled"}}


def hits(rules, **scenario):
    """Hits on a foe in many states of repair: what the spend step said of each, and the events that followed."""
    game = Game(rules).fight(**scenario)
    start = game.state
    for run in range(90):
        game.state = start
        breaches = dict.fromkeys(SYSTEMS[: run % 7], 1 + run % 3)
        hurt = {"hull": 1 + run % 12} if "hull" in game.foe.gauges else {"breaches": breaches}
        state = game.given(seed=str(run)).given_ship(FOE, shields=0, **hurt).state
        state = resolver.decide(state, Order("fire", stepwise=True), "gm").state
        while (prompt := resolver.prompt(state)) and prompt.step != "spend":
            state = resolver.decide(state, Answer("keep" if prompt.step == "reroll" else prompt.default), "gm").state
        if prompt and "damage" in prompt.text:
            yield prompt.text, resolver.decide(state, Answer("done"), "gm").events


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hit_that_is_said_to_stop_her_does(rules):
    promised = 0
    for said, events in hits(rules):
        fates = {event.status for event in events if isinstance(event, ev.StatusChanged) and event.ship == FOE}
        if expected := next((fate for words, fate in FATES.items() if words in said), None):
            promised += 1
            assert fates & expected, said
        elif " her" not in said:
            assert not fates, said
        assert "goal" not in said
    assert promised > 5


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hit_that_would_lose_a_goal_says_so(rules):
    warned = 0
    for said, events in hits(rules, goals=(SPARE_HER,)):
        is_lost = any(isinstance(event, ev.GoalSettled) and event.state == "lost" for event in events)
        if "may lose a goal" not in said:
            assert ("loses a goal" in said) == is_lost, said
            warned += is_lost
    assert warned > 5
