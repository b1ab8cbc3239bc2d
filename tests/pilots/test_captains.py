from typing import get_args

import pytest

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.scenario import Temperament
from bridge.model.zones import distance
from bridge.pilots import next_command
from bridge.pilots.tactics import TACTICS
from bridge.pilots.temperaments import DOCTRINES
from bridge.resolver import decide


def kinds_given(bench, state, ship="Foe"):
    events = (event for _, _, decision in bench.play(state, "guns") for event in decision.events)
    return {event.kind for event in events if isinstance(event, ev.OrderGiven) and event.ship == ship}


def test_every_temperament_has_a_playbook_of_known_tactics():
    assert set(DOCTRINES) == set(get_args(Temperament))
    used = {name for each in DOCTRINES.values() for name in (*each.finales, *each.playbook, *each.ways_out)}
    assert used == set(TACTICS) - {"recharge"}


@pytest.mark.parametrize(
    ("temperament", "intent"),
    [("raider", "escape"), ("duellist", "surrender"), ("carrier", "offer"), ("sentinel", "offer"), ("zealot", "ram")],
)
def test_each_captain_meets_defeat_in_character(bench, temperament, intent):
    state = bench.beaten(bench.duel(temperament, crew=4))
    state = bench.changed(state, "Foe", zone=state.own.zone)
    assert next_command(state).intents[-1].order.kind == intent


@pytest.mark.parametrize(("temperament", "gives_up"), [("merchant", True), ("raider", False)])
def test_only_a_merchant_gives_up_when_her_shields_fall(bench, temperament, gives_up):
    state = bench.changed(bench.duel(temperament), "Foe", shields=0)
    assert (next_command(state).intents[-1].order.kind in ("escape", "offer")) == gives_up


def test_a_whole_ship_means_to_fight(bench):
    assert next_command(bench.duel("raider")).intents[-1].order.kind == "fire"


def test_a_carrier_launches_and_a_freighter_keeps_its_heading(bench):
    assert "launch" in kinds_given(bench, bench.engaged("wasps-nest"), "Broodmother")
    assert "move" in kinds_given(bench, bench.engaged("grain-run"), "Patient Ox")


def test_an_enemy_that_cannot_see_the_ship_sweeps_for_it(bench):
    state = bench.duel("raider")
    assert next_command(bench.changed(state, state.ship, hidden=True)).intents[0].order.kind == (
        "detect" if bench.rules == "2d20-2e" else "sweep"
    )


def test_a_ship_with_one_turn_spends_it_closing_from_far_off(bench):
    state = bench.changed(bench.duel("duellist", vessel="dart"), "Foe", turns=1)
    [intent] = next_command(state).intents
    assert (intent.minor or intent.order).kind == "move"
    state = decide(bench.committed(state), Order("pass"), "solo").state
    assert distance(next_command(state).zone, state.own.zone) < distance(state.vessels["Foe"].zone, state.own.zone)
