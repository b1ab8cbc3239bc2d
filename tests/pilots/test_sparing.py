"""The advice keeps alive a ship that a goal needs alive, and rams only when the collision is worth its harm."""

import pytest
from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.scenario import Condition, Goal
from bridge.pilots.situation import Situation
from bridge.pilots.stations import helm
from bridge.resolver import Planner, decide
from bridge.rules.encounter.sparing import chance_to_lose_a_goal, fatal_to_a_goal
from bridge.views import view_for
from tests.pilots.test_finishing import on_its_last_legs, previewed


def foe_is(*states):
    return Condition(ships=("Foe",), state=states)


TAKE_IT = Goal("Take it", foe_is("disabled", "surrendered"))
GOALS = {
    "lost if it is destroyed": Goal("Stop it", foe_is("out"), foe_is("destroyed")),
    "met only by a live ship": TAKE_IT,
    "about every enemy": Goal("Take them", Condition(ships=("enemies",), state=("disabled", "parleyed"))),
}


def with_goal(state, goal):
    return replace(state, encounter=replace(state.battle, goals=(goal,)))


def fates(bench, state, seeds):
    for seed in range(seeds):
        *_, (_, _, last) = bench.play(replace(state, seed=str(seed)))
        yield last.state.vessels["Foe"].status


@pytest.mark.parametrize("goal", GOALS)
def test_the_autopilot_does_not_destroy_a_ship_that_a_goal_needs_alive(bench, goal):
    # A zealot would destroy itself by ramming.
    state = bench.changed(on_its_last_legs(bench, resolve=4), "Foe", temperament="adrift", intents=(), turns=0)
    sheet = state.own.sheet
    torpedoes = tuple(weapon for weapon in sheet.weapons if weapon.mount == "torpedo")
    starts = state, bench.changed(state, state.ship, sheet=replace(sheet, weapons=torpedoes))
    assert "destroyed" in {fate for start in starts for fate in fates(bench, start, 12)}
    assert "destroyed" not in {fate for start in starts for fate in fates(bench, with_goal(start, GOALS[goal]), 12)}


def test_only_goals_that_a_wreck_would_fail_spare_a_ship(bench):
    state = bench.duel("raider")
    guarded = Goal("Keep the peace", lost=foe_is("destroyed", "disabled"))
    either = Goal("Either", (foe_is("disabled"), Condition(round=5)))
    found = [fatal_to_a_goal(with_goal(state, goal), state.vessels["Foe"]) for goal in (TAKE_IT, guarded, either)]
    assert found == [("destroyed",), ("destroyed", "disabled"), ()]
    assert not fatal_to_a_goal(state, state.vessels["Foe"])


@pytest.mark.parametrize("weapon", ["Phaser banks", "Photon torpedoes"])
def test_the_suggested_spends_add_nothing_to_the_risk_that_the_preview_shows(bench, weapon):
    state = with_goal(on_its_last_legs(bench), TAKE_IT)
    state = replace(state, pools=dict.fromkeys(state.pools, 6))
    shot, runs = Order("fire", subject=weapon), 150
    attempt, offer = Planner(state).plan(shot)
    risk = chance_to_lose_a_goal(attempt, offer.setup)
    ends = [decide(replace(state, seed=str(seed)), shot, "solo").state.vessels["Foe"].status for seed in range(runs)]
    assert ends.count("destroyed") / runs == pytest.approx(risk, abs=0.1)
    assert any("destroy Foe" in line for line in previewed(state, shot).lines) == (risk >= 0.005)


# The first edition's Resistance turns aside all of so small a collision.
@pytest.mark.parametrize("bench", ["2d20-2e", "d10"], indirect=True)
def test_a_ram_is_proposed_only_if_the_shields_can_take_it_and_counts_their_loss(bench):
    state = bench.committed(bench.duel("raider", vessel="dart", zone="B2"))
    state = bench.changed(state, "Foe", zone=state.own.zone)

    def rams(state):
        return [each for each in helm.proposals(Situation(view_for(state, "solo"))) if each.order.kind == "ram"]

    [ram] = rams(state)
    assert ram.toll > 0 and not rams(bench.changed(state, state.ship, shields=0))
