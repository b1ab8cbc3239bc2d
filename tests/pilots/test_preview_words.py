"""What a preview and the strip say that a turn would decide."""

import re
from statistics import mean

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Intent, Order
from bridge.model.vessel import Effect
from bridge.model.zones import named_zones
from bridge.readouts.round import coming
from bridge.resolver import decide
from bridge.rules.encounter.hit_preview import collisions
from bridge.views import view_for
from tests.pilots.test_finishing import previewed


def at_the_border(bench, zone):
    state = bench.engaged("honest-cargo")
    zones = named_zones(state.battle.radius)
    state = bench.changed(state, "Fair Dealing", zone=zones[zone], unknown=False)
    return bench.committed(state)


def test_only_the_move_to_the_exit_loses_the_goal(bench):
    exit_zone = named_zones(3)["G2"]
    [losing] = [turn for turn in coming(view_for(at_the_border(bench, "F2"), "solo")) if turn.loses_goal]
    assert (losing.ship, losing.destination) == ("Fair Dealing", exit_zone)
    assert "loses us a goal" in losing.summary
    assert not any(turn.loses_goal for turn in coming(view_for(at_the_border(bench, "B3"), "solo")))


@pytest.mark.parametrize("is_beaten", [False, True])
def test_a_shot_that_could_stop_an_escorted_ship_risks_the_goal(bench, is_beaten):
    state = bench.engaged("grain-run")
    raider = next(ship for ship in state.vessels.values() if ship.side == "enemy" and ship.present)
    ward = state.vessels["Patient Ox"]
    shots = (Intent(Order("fire", target=ward.name)),) * raider.turns
    state = bench.changed(state, raider.name, zone=ward.zone, intents=shots, unknown=False)
    state = bench.beaten(state, ward.name) if is_beaten else state
    shot = next(turn for turn in coming(view_for(state, "solo")) if turn.ship == raider.name)
    assert shot.damage and ("may lose us a goal" in shot.summary) == is_beaten


def test_a_ram_says_what_the_collision_does_to_us(bench):
    state = bench.committed(bench.duel("adrift", zone="B2"))
    [said] = re.findall(r"The collision does us about (\d+) damage", " ".join(previewed(state, Order("ram")).lines))
    rams = (decide(replace(state, seed=str(seed)), Order("ram"), "solo").events for seed in range(150))
    taken = [
        each.damage for events in rams for each in events if isinstance(each, ev.Struck) and each.ship == state.ship
    ]
    assert abs(mean(taken) - int(said)) < 1.5


def test_a_collision_is_not_foretold_from_the_games_dice(bench):
    state = bench.duel("adrift", zone="B2")
    first, second = (collisions(replace(state, seed=seed), state.vessels["Foe"], 8) for seed in "ab")
    assert first == second


@pytest.mark.parametrize("bench", ["2d20", "d10"], indirect=True)
def test_modulating_is_one_sentence_and_does_not_harm_our_aim(bench):
    [line] = previewed(bench.committed(bench.engaged("wasps-nest")), Order("modulate")).lines
    assert re.fullmatch(r"Each of 3 enemy attacks does .* less damage\.", line)


@pytest.mark.parametrize("bench", ["2d20"], indirect=True)
def test_a_change_is_not_told_twice(bench):
    lines = previewed(bench.committed(bench.engaged("wasps-nest")), Order("evade")).lines
    assert any(line.startswith("Dart One's shot falls") and line.endswith("So does Dart Two's shot.") for line in lines)


@pytest.mark.parametrize("bench", ["2d20"], indirect=True)
def test_the_shot_is_told_before_the_scan_that_precedes_it(bench):
    seen = previewed(bench.committed(bench.engaged("matter-of-honour")), Order("jam"))
    assert seen.changes[0][0].kind == "scan" and seen.lines[0].startswith("Last Word's shot falls")


@pytest.mark.parametrize("bench", ["2d20"], indirect=True)
def test_an_order_that_takes_the_advantage_says_why_our_shot_suffers(bench):
    state = bench.committed(bench.duel("adrift", zone="C2"))
    state = bench.changed(state, state.ship, effects={"advantage": Effect()})
    assert previewed(state, Order("brace")).lines[0].startswith("It uses the Advantage, so our next shot falls")
