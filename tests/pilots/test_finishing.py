"""The advice takes a win that is there for the taking, and a preview says what an order would change."""

import pytest
from msgspec.structs import replace

from bridge import content
from bridge.model import events as ev
from bridge.model.commands import Boost, Order
from bridge.model.errors import Refusal
from bridge.model.sheets import STATIONS
from bridge.pilots import recommend
from bridge.pilots.simulation import simulate
from bridge.readouts.preview import preview
from bridge.resolver import Planner, decide, odds
from bridge.rules.registry import rule_set
from bridge.views import view_for


def on_its_last_legs(bench, seed="test", **changes):
    """One more breach, or two points of Hull, would stop the foe."""
    state = bench.duel("zealot", seed, zone="B2")
    foe, damage = state.vessels["Foe"], rule_set(bench.rules).damage
    if "hull" in foe.gauges:
        hurt = {"hull": 2}
    else:
        count = max(damage.breaches_left(state, foe)) - changes.pop("left", 1)
        hurt = {"breaches": {"sensors": count // 2, "computers": count - count // 2}}
    changes.pop("left", None)
    return bench.committed(bench.changed(state, "Foe", **{"shields": 0, **hurt, **changes}))


def previewed(state, order):
    view = view_for(state, "solo")
    return preview(view, Planner(view, view.ship).offer(order))


def test_the_advice_is_the_shot_that_wins_before_anyone_sets_up(bench):
    state = on_its_last_legs(bench)
    advice = recommend(view_for(state, "solo"))
    assert advice.command.kind == "fire" and "end the fight" in advice.reason
    assert previewed(state, advice.command).finish >= max(0.5, previewed(state, Order("fire")).finish)


def test_the_chance_to_end_the_fight_is_borne_out_with_the_suggested_spends(bench):
    """A re-roll of damage is left out of the chance, so it can only be bettered."""
    state = on_its_last_legs(bench, left=2, shields=3)
    state = replace(state, pools=dict.fromkeys(state.pools, 3))
    shot, runs = Order("fire"), 300
    chance = previewed(state, shot).finish
    wins = sum(not decide(replace(state, seed=str(seed)), shot, "solo").state.fighting for seed in range(runs))
    assert 0.1 < chance < 1
    assert chance - 0.08 < wins / runs < chance + (0.2 if bench.rules == "2d20" else 0.08)


def test_no_dice_are_bought_for_a_roll_that_is_nearly_sure(bench):
    for state, command, _ in bench.play(bench.engaged("first-contact")):
        if isinstance(command, Order) and command.actor in state.officers and command.boost.dice:
            view = view_for(state, "solo")
            fewer = replace(command, boost=replace(command.boost, dice=0, threat=0, momentum=None))
            is_for_the_win = "end the fight" in recommend(view).reason
            assert is_for_the_win or odds(view, Planner(view).offer(fewer)).success < 0.9


@pytest.mark.parametrize("order", [Order("evade"), Order("jam"), Order("parley"), Order("move", zone=(-1, 0))])
def test_a_preview_shows_each_way_to_blunt_a_plan(bench, order):
    state = bench.changed(bench.duel("zealot"), "Foe", turns=1)
    state = bench.changed(state, "Foe", zone=(1, 0))
    state = bench.committed(bench.changed(state, state.ship, zone=(0, 0)))
    seen = previewed(state, order)
    [(before, after)] = seen.changes
    assert before.kind == "fire" and (after.spoiled or after.chance < before.chance)
    assert any(line.startswith("Foe's shot") for line in seen.lines)


def test_a_tractor_beam_spoils_an_escape(bench):
    state = bench.committed(bench.beaten(bench.duel("raider", zone="B2", crew=4)))
    assert "escape" in [after.kind for _, after in previewed(state, Order("tractor")).changes if after.spoiled]


def test_a_scan_shows_what_it_does_for_our_shot(bench):
    state = bench.committed(bench.duel("raider", zone="C2"))
    assert any(line.startswith("Our next shot") for line in previewed(state, Order("scan")).lines)


@pytest.mark.parametrize("bench", ["2d20", "2d20-2e"], indirect=True)
def test_adding_threat_shows_what_it_could_buy(bench):
    state = bench.committed(bench.duel("raider", zone="C2"))
    assert "2 dice" in previewed(state, Order("fire", boost=Boost(dice=2, threat=3))).threat
    assert not previewed(state, Order("evade")).threat


def test_the_transporter_looks_first_for_survivors(bench):
    state = bench.committed(bench.engaged("lifeboats"))
    liner = next(ship for ship in state.vessels.values() if ship.survivors)
    for name in state.vessels:
        state = bench.changed(state, name, zone=liner.zone)
    state = replace(state, encounter=replace(state.battle, side="crew"))
    assert Planner(state).offer(Order("transport")).order.target == liner.name


@pytest.mark.parametrize("station", STATIONS)
def test_a_crew_without_a_station_gives_none_of_its_orders(bench, station):
    engage = content.engagement("matter-of-honour", bench.rules)
    assert station not in simulate(bench.campaign(), engage, 1, without=station).orders
    with pytest.raises(Refusal, match="best"):
        simulate(bench.campaign(), engage, 1, "guns", without=station)


@pytest.mark.parametrize("pilot", ["guns", "alpha"])
def test_the_baselines_work_on_the_goal(bench, pilot):
    fight = bench.play(bench.engaged("flare-season"), pilot)
    given = {event.kind for _, _, decision in fight for event in decision.events if isinstance(event, ev.OrderGiven)}
    assert "work" in given
