"""Each station's minor and major actions."""

import pytest

from bridge import resolver
from bridge.model import events as ev
from bridge.model.commands import Answer
from bridge.model.scenario import Placement
from bridge.model.zones import named_zones
from tests.support import FOE, SHIP, Game, plain_ship

HIT = [9, 9]
ZONES = named_zones(2)


def difficulty(game, line, side="crew"):
    return game.offer(line, side).setup.check.difficulty


@pytest.mark.parametrize(
    ("line", "officer", "ship", "needed", "cost"),
    [
        ("rally", "Presence Command", None, 0, {}),
        ("advantage by Sif", "Reason Command", None, 2, {}),
        ("maneuver", "Control Conn", (8, 2), 0, {}),
        ("ram", "Daring Conn", (8, 2), 2, {}),
        ("warp E2", "Control Conn", (8, 2), 1, {"power": 1}),
        ("escape", "Control Conn", (8, 2), 1, {"power": 1}),
        ("fire banks", "Control Security", (10, 3), 2, {}),
        ("fire banks by Mei", "Control Security", (10, 3), 3, {}),
        ("fire tubes", "Control Security", (10, 3), 3, {"threat": 1, "torpedoes": 1}),
        ("fire tubes salvo", "Control Security", (10, 3), 3, {"threat": 3, "torpedoes": 3}),
        ("tractor", "Control Security", (9, 3), 2, {}),
        ("sweep", "Reason Science", (11, 5), 1, {}),
        ("sweep D3", "Reason Science", (11, 5), 3, {}),
        ("scan", "Control Science", (11, 3), 2, {}),
        ("detect", "Reason Science", (11, 5), 3, {}),
    ],
)
def test_tasks(line, officer, ship, needed, cost):
    offer = Game("2d20-2e").fight(Placement(FOE, "", "B2")).offer(line)
    check = offer.setup.check
    assert " ".join(word for word, _ in offer.setup.terms) == officer
    assert (check.helpers[0].numbers if check.helpers else None, check.difficulty, offer.cost) == (ship, needed, cost)


def test_impulse_is_a_minor_action_and_an_extra_one_costs_momentum():
    game = Game("2d20-2e").fight(terrain={"debris": ("C3", "D3")})
    assert "needs warp" in game.offer("move E2").barred
    assert (game.offer("move C3").cost, game.offer("move D3").cost) == ({}, {"threat": 1})
    assert not game.do("move C3").state.battle.acted and game.own.zone == ZONES["C3"]
    assert "already" in game.offer("move C2").barred
    assert game.given(momentum=2).do("thrusters").state.pool("momentum") == 1
    assert "extra minor" in game.offer("prepare by Hob").barred


def test_a_weapon_reaches_no_further_than_its_range(game):
    game.given_ship(FOE, zone=ZONES["D3"])
    assert "cannot reach past Medium" in game.offer("fire banks").barred
    assert game.offer("fire").order.subject == "Tubes"
    assert "not armed" in game.do("disarm").offer("fire").barred


def test_calibrating_and_a_targeting_solution_serve_one_attack(game):
    assert "targeting solution" in game.offer("fire banks aim engines").barred
    game.given(momentum=1).do("calibrate", "solution")
    assert (game.offer("fire banks").setup.rerolls, game.offer("fire banks aim engines").setup.rerolls) == (1, 0)
    game.given_ship(FOE, shields=0).act("fire banks aim engines", dice=HIT)
    assert (game.one(ev.Struck).damage, game.foe.breaches, game.own.effects) == (4, {"engines": 1}, {})


@pytest.mark.parametrize(("resistance", "damage"), [(1, 8), (4, 7)])
def test_a_weak_point_adds_damage_or_pierces(resistance, damage):
    game = Game("2d20-2e").fight(sheet=plain_ship("2d20-2e", resistance=resistance)).act("scan", dice=[1, 1])
    assert game.act("fire banks", dice=HIT).one(ev.Struck).damage == damage


def test_an_attack_pattern_assists_for_free_and_exposes_the_ship(game):
    offer = game.act("pattern").offer("fire banks assist Mei")
    assert ([helper.name for helper in offer.setup.check.helpers], offer.cost) == (["Hob", "Mei", "ship"], {})
    assert difficulty(game, "fire banks", "enemy") == 1


def attacked(game, *answers, dice):
    game.turn_of("enemy").do("fire banks")
    assert (game.state.pending.owner, game.state.pending.step) == (answers[0], "dice")
    return game.do(*map(Answer, answers[1:]), seat=answers[0], dice=dice)


def test_evasive_action_opposes_with_a_whole_roll_and_a_win_moves_the_ship(game):
    assert difficulty(game.act("evade"), "fire banks") == 3
    attacked(game.given(momentum=1), "Hob", "momentum", "roll", dice=[5, 19, 19, 5, 5, 5, 19])
    assert len(game.one(ev.Rolled).outcome.against.dice) == 4
    game.do(Answer("slip:B3"))
    assert (game.state.pool("momentum"), game.own.zone, game.own.shields) == (2, ZONES["B3"], 16)
    assert "during evasive" in game.offer("defensive").barred
    assert "evasive" not in game.end_round().do("pass by Hob").own.effects


def test_a_tie_hits(game):
    attacked(game.act("evade"), "Hob", "roll", "keep", dice=[5, 19, 19, 5, 19, 19])
    assert game.own.shields == 13


def test_defensive_fire_can_counterattack(game):
    attacked(game.act("defensive"), "Tam", "roll", "counter", dice=[19, 19, 19, 9, 9, 19])
    assert (game.foe.shields, game.state.pool("momentum"), game.state.pending) == (13, 0, None)


def test_an_npc_ship_opposes_too(game):
    assert game.act("evade", side="enemy").offer("fire banks").setup.check.against
    game.act("fire banks", dice=[9, 19, 19, 5, 5, 5])
    assert (game.foe.shields, game.state.pool("threat")) == (16, 2)


def test_modulation_lasts_until_tacticals_next_turn(game):
    game.act("modulate").given(threat=1)
    assert [game.act("fire banks", side="enemy", dice=[5, 5]).own.shields for _ in range(2)] == [15, 14]
    assert "modulation" not in game.end_round().do("pass by Tam").own.effects


def test_an_npc_ship_has_scale_turns_and_pays_to_use_a_system_again(game):
    assert game.foe.turns == 4
    assert "1 Threat" in game.act("fire banks", side="enemy").offer("fire banks", "enemy").barred
    assert game.given(threat=1).act("fire banks", side="enemy").state.pool("threat") == 0


def test_ramming_hurts_both_ships():
    game = Game("2d20-2e").fight(Placement(FOE, "", "D3"), sheet=plain_ship("2d20-2e", scale=3))
    assert "not Close" in game.offer("ram").barred
    assert [hit.damage for hit in game.do("move D3").act("ram", dice=HIT).all(ev.Struck)] == [5, 4]


def test_warp_takes_a_minor_action_and_reserve_power(game):
    assert [given.kind for given in game.act("warp E2", dice=HIT).all(ev.OrderGiven)] == ["prepare", "warp"]
    assert game.own.zone == ZONES["E2"] and "Reserve Power" in game.end_round().offer("escape").barred


@pytest.mark.parametrize(("chase", "fights_on"), [([5, 5, 19], False), ([5, 5, 5], True)])
def test_a_pursuer_needs_more_successes(game, chase, fights_on):
    assert game.act("escape", dice=[9, 9, 19, *chase]).state.fighting == fights_on


def test_regenerating_from_0(game):
    assert difficulty(game.given_ship(shields=0), "shields") == 3
    assert (game.act("shields", "more", dice=[1, 1]).own.shields, game.own.gauge("power")) == (6, 0)


def test_each_try_to_regain_power_is_harder(game):
    game.given_ship(power=0)
    assert game.act("power").end_round().act("power", dice=HIT).one(ev.Rolled).outcome.needed == 2
    assert game.own.gauge("power") == 1


def test_direct_costs_momentum_each_round_and_nobody_acts_three_times(game):
    assert "1 Momentum" in game.offer("direct Tam").barred
    game.given(momentum=6).act("direct Tam")
    assert game.offer("fire banks").setup.check.helpers[0].numbers == (10, 2)
    game.do("fire banks step", "answer roll", dice=HIT)
    assert "again" not in [choice.key for choice in resolver.prompt(game.state).choices]
    assert not game.do("answer done").end_round().offer("direct Tam").barred


def test_the_captain_assists_twice(game):
    game.act("fire banks assist Ada").act("scan assist Ada")
    assert "cannot assist" in game.offer("maneuver assist Ada").barred


def test_a_readied_action_follows_the_enemys_and_leaves_the_crew_its_turn(game):
    game.do("ready by Tam", "pass")
    assert game.state.battle.extra.actor == "Tam"
    assert game.do("fire banks").state.battle.side == "crew"


def test_an_opening_grows_in_potency(game):
    game.act("advantage by Sif", dice=HIT).given(momentum=2).act("rally", "trait")
    assert difficulty(game, "fire tubes") == 1


def test_threat_keeps_the_initiative(game):
    game.act("rally", "initiative-threat", dice=[5, 5])
    assert (game.state.battle.side, game.state.pool("threat")) == ("crew", 2)


def test_a_probe_brings_the_sensors_closer_and_calibrating_gives_a_re_roll(game):
    game.given_ship(FOE, zone=ZONES["D3"]).given(momentum=1)
    assert difficulty(game, "scan") == 4
    setup = game.do("probe D3", "tune").offer("scan").setup
    assert (setup.check.difficulty, setup.rerolls) == (2, 1)


def test_a_revealed_ship_is_harder_to_hit_until_it_moves():
    game = Game("2d20-2e").fight(Placement(FOE, "", "C2", cloaked=True), sheet=plain_ship("2d20-2e", cloak=True))
    assert game.act("sweep C2", dice=[1, 1]).foe.hidden
    assert difficulty(game.end_round().act("detect", dice=[1, 1]).end_round(), "fire banks") == 4
    assert game.turn_of("enemy").do("move C3").foe.hidden and game.own.name == SHIP
