import pytest
from msgspec.structs import replace

from bridge import content
from bridge.model.commands import Engage
from bridge.model.scenario import Condition, Goal, Placement, Scenario
from bridge.model.state import State
from bridge.pilots import next_command
from bridge.resolver import decide
from bridge.rules.registry import RULE_SETS
from tests.support.game import gauged


class Bench:
    """Sets up encounters under one rule set, and plays them."""

    def __init__(self, rules):
        self.rules = rules

    def campaign(self, seed="test", ship=None):
        return decide(State(), content.opening(self.rules, seed, ship), "gm").state

    def engaged(self, scenario, seed="test", ship=None, referee="computer"):
        state = self.campaign(seed, ship)
        return decide(
            replace(state, house=replace(state.house, referee=referee)), content.engagement(scenario, self.rules), "gm"
        ).state

    def duel(self, temperament, seed="test", vessel="corsair", zone="D2", escort=False, **placement):
        """With `escort`, the foe has a craft in its hangar, and the players a ward."""
        ships = [Placement("Foe", vessel, zone, temperament=temperament, **{"resolve": 30} | placement)]
        if escort:
            ships.append(Placement("Craft", "dart", zone, temperament="adrift", hangar="Foe"))
            ships.append(Placement("Ward", "outpost", "B3", side="crew", temperament="adrift"))
        goal = Goal("Win", Condition(ships=("Foe",), state=("out",)))
        scenario = Scenario("duel", "Duel", "", (goal,), opens="crew", threat=6, ships=tuple(ships))
        sheets = {ship.name: content.vessel(ship.vessel, self.rules) for ship in ships}
        return decide(self.campaign(seed), Engage(scenario, sheets), "gm").state

    def beaten(self, state, ship="Foe"):
        """The foe has a fifth of its integrity left, or less, but engines and weapons that work."""
        breaches = {"structure": 3, "communications": 2, "computers": 2}
        hull = {"hull": 1} if "hull" in state.vessels[ship].gauges else {}
        return self.changed(state, ship, shields=0, breaches=breaches, **hull)

    @staticmethod
    def changed(state, ship, **changes):
        vessel = state.vessels[ship]
        return replace(state, vessels={**state.vessels, ship: replace(vessel, **gauged(vessel, changes))})

    @staticmethod
    def committed(state):
        while state.battle.undecided:
            state = decide(state, next_command(state), "computer").state
        return state

    @staticmethod
    def play(state, pilot="best"):
        """Each command of the fight, with the state that it met and what it decided."""
        for _ in range(2000):
            if not state.fighting:
                return
            command = next_command(state, pilot)
            decision = decide(state, command, "computer")
            yield state, command, decision
            state = decision.state
        pytest.fail("the fight does not end")


@pytest.fixture(params=RULE_SETS)
def bench(request, tmp_path, monkeypatch):
    monkeypatch.setenv("BRIDGE_CONFIG", str(tmp_path))
    return Bench(request.param)
