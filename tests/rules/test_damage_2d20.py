"""From challenge dice to breaches, with every Momentum spend and weapon quality."""

import pytest

from bridge.model import events as ev
from bridge.model.scenario import Placement
from bridge.model.sheets import Weapon
from tests.support import FOE, Game, plain_ship

HIT = [1, 1, 1]


def armed(qualities, *ships, mount="bank", sheet=None):
    weapons = (Weapon("Gun", mount, qualities=qualities),)
    return Game(ship=plain_ship("2d20", weapons=weapons)).fight(*ships, sheet=sheet)


def rolling(total):
    return [2] * (total // 2) + [1] * (total % 2)


def breaches(game):
    return sum(game.foe.breaches.values())


@pytest.mark.parametrize(
    ("shields", "through", "left", "breached"),
    [
        (12, 0, 12, 0),
        (12, 4, 8, 0),
        (12, 5, 7, 1),
        (12, 11, 1, 1),
        (3, 3, 0, 1),
        (3, 4, 0, 1),
        (3, 5, 0, 2),
        (0, 0, 0, 0),
        (0, 1, 0, 1),
        (0, 5, 0, 2),
    ],
)
def test_resistance_then_shields_then_breaches(game, shields, through, left, breached):
    game.given_ship(FOE, shields=shields).act("fire banks", dice=HIT, challenge=rolling(through + 4))
    assert (game.one(ev.Struck).damage, game.foe.shields, breaches(game)) == (through, left, breached)


def test_a_miss_does_nothing_but_cost_power(game):
    game.act("fire banks", dice=[5, 19, 19])
    assert (game.all(ev.Struck), game.own.gauge("power")) == ([], 7)


@pytest.mark.parametrize(
    ("system", "faces"),
    [
        ("communications", [1]),
        ("computers", [2]),
        ("engines", range(3, 7)),
        ("sensors", range(7, 10)),
        ("structure", range(10, 18)),
        ("weapons", range(18, 21)),
    ],
)
def test_a_d20_picks_the_system(game, system, faces):
    start = game.state
    for face in faces:
        game.state = start
        assert game.act("fire banks", dice=HIT, challenge=rolling(9), systems=[face]).foe.breaches == {system: 1}


@pytest.mark.parametrize(
    ("spends", "damage", "power", "momentum"),
    [
        ((), [4], 8, 4),
        (("damage", "damage"), [6], 8, 2),
        (("pierce",), [6], 8, 3),
        (("pierce", "pierce"), [8], 8, 2),
        (("drain", "drain"), [4], 6, 2),
        (("pierce", "second"), [6, 2], 8, 1),
    ],
)
def test_momentum_on_a_hit(game, spends, damage, power, momentum):
    game.act("fire banks", *spends, dice=HIT, challenge=rolling(8))
    assert [hit.damage for hit in game.all(ev.Struck)] == damage
    assert (game.foe.gauge("power"), game.state.pool("momentum")) == (power, momentum)


def test_one_momentum_rerolls_the_damage_that_came_up_blank(game):
    game.act("fire banks", "reroll", dice=HIT, challenge=[1, 5, 3, 4, 3, 3, 3, 3] + [2] * 8)
    assert (game.one(ev.Struck).damage, game.state.pool("momentum")) == (2 + 12 - 4, 3)


@pytest.mark.parametrize(
    ("qualities", "damage", "breached", "power"),
    [
        ({}, 4, 0, 8),
        ({"vicious": 1}, 6, 1, 8),
        ({"vicious": 2}, 8, 1, 8),
        ({"piercing": 1}, 6, 1, 8),
        ({"piercing": 3}, 8, 1, 8),
        ({"high-yield": 1}, 4, 0, 8),
        ({"high-yield": 1, "vicious": 1}, 6, 2, 8),
        ({"dampening": 1}, 4, 0, 6),
    ],
)
def test_qualities_with_eight_damage_and_two_effects(qualities, damage, breached, power):
    game = armed(qualities).act("fire gun", dice=HIT, challenge=[2, 2, 2, 5, 6])
    assert (game.one(ev.Struck).damage, breaches(game), game.foe.gauge("power")) == (damage, breached, power)


@pytest.mark.parametrize(("last", "hits"), [([1, 1], [7]), ([5, 1], [7, 2]), ([5, 6], [7, 3])])
def test_spread_adds_one_hit_of_half_damage_rounded_up(last, hits):
    game = armed({"spread": 1}).act("fire gun", dice=HIT, challenge=rolling(9) + last)
    assert [hit.damage for hit in game.all(ev.Struck)] == hits


def test_spread_strikes_another_system():
    game = armed({"spread": 1}).given_ship(FOE, shields=0)
    game.act("fire gun", dice=HIT, challenge=[*rolling(10), 5], systems=[1, 1])
    assert game.foe.breaches == {"communications": 2, "computers": 1}


@pytest.mark.parametrize(("effects", "struck"), [(0, [FOE]), (1, [FOE, "Two"]), (3, [FOE, "Two", "Three"])])
def test_area_strikes_one_more_close_ship_for_each_effect(effects, struck):
    ships = [Placement(name, "", "C2") for name in (FOE, "Two", "Three")] + [Placement("Far", "", "C3")]
    game = armed({}, *ships, mount="array").act("fire gun at foe area", dice=HIT, challenge=[2, 2] + [5] * effects)
    assert [hit.ship for hit in game.all(ev.Struck)] == struck


def test_only_an_array_chooses_area_or_spread(game):
    assert armed({}, mount="array").offer("fire gun").order.mode == "spread"
    assert "Only an array" in game.refusal("fire banks area")


def test_persistent_burns_for_a_round_an_effect():
    game = armed({"persistent": 3}).act("fire gun", dice=HIT, challenge=[5, 6])
    assert [game.end_round().foe.shields for _ in range(3)] == [9, 6, 6]


def test_calibration_takes_a_minor_action_before_each_shot():
    game = armed({"calibration": 1}).act("fire gun")
    assert [given.kind for given in game.all(ev.OrderGiven)] == ["prepare", "fire"]
    assert "prepared first" in game.end_round().do("lower by Tam").refusal("fire gun by Tam")


def test_devastating_makes_repairs_harder():
    game = armed({"devastating": 1}).given_ship(FOE, shields=0).act("fire gun", dice=HIT, challenge=rolling(9))
    assert game.offer("repair communications", "enemy").setup.check.difficulty == 3 + 1


def test_a_hidden_weapon_makes_scans_harder():
    sheet = plain_ship("2d20", weapons=(Weapon("Gun", "bank", qualities={"hidden": 2}),))
    assert Game().fight(sheet=sheet).offer("scan").setup.check.difficulty == 2 + 2


def test_a_minor_ship_counts_its_breaches_as_one_total():
    game = armed({}, sheet=plain_ship("2d20", minor=True)).given_ship(FOE, shields=0)
    game.act("fire gun", dice=HIT, challenge=rolling(5), systems=[18])
    assert (game.foe.gauge("power"), game.foe.turns, game.foe.jolted) == (6, 4, ())
    assert game.offer("sweep", "enemy").setup.check.difficulty == 0
    game.end_round().act("fire gun", dice=HIT, challenge=rolling(9), systems=[3])
    assert (breaches(game), game.foe.gauge("power"), game.foe.turns) == (3, 4, 3)
    assert game.offer("sweep", "enemy").setup.check.difficulty == 2


@pytest.mark.parametrize(("total", "status"), [(5, "disabled"), (9, "destroyed")])
def test_a_minor_ship_is_out_at_its_scale_and_destroyed_above(total, status):
    game = armed({}, sheet=plain_ship("2d20", minor=True)).given_house(knockout=False)
    game.given_ship(FOE, shields=0, breaches={"structure": 3}).act("fire gun", dice=HIT, challenge=rolling(total))
    assert game.foe.status == status
