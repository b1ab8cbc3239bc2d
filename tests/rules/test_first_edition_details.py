"""The finer points of first edition's ship combat. Both ships have Scale and Resistance 4, Shields 12 and Power 8."""

import pytest

from bridge import readouts
from bridge.bus import Bus
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.scenario import Placement
from bridge.model.sheets import Weapon
from bridge.model.vessel import Effect
from bridge.resolver import prompt
from tests.support import FOE, SHIP, Game, plain_ship

HIT = [1, 1, 1]


def armed(qualities, sheet=None):
    weapons = (Weapon("Gun", "bank", qualities=qualities), Weapon("Plain", "bank"))
    return Game(ship=plain_ship("2d20", weapons=weapons)).fight(sheet=sheet).given_house(knockout=False)


def difficulty(game, line, side="crew"):
    return game.offer(line, side).setup.check.difficulty


@pytest.mark.parametrize(("last", "second"), [([5, 1, 1], 2), ([5, 6, 1], 3), ([5, 6, 5], 4)])
def test_spreads_second_hit_grows_with_each_effect_after_the_first(last, second):
    game = armed({"spread": 1}).act("fire gun", dice=HIT, challenge=[2, 2, 2, 2, *last])
    assert [hit.damage for hit in game.all(ev.Struck)] == [7, second]


def test_an_attack_pattern_gives_bonus_momentum_to_an_attack_at_difficulty_1(game):
    game.given_ship(effects={"pattern": Effect()})
    eased, already = game.offer("fire banks").setup, game.offer("fire banks easier 1").setup
    assert (eased.check.difficulty, eased.bonus, already.check.difficulty, already.bonus) == (1, 0, 1, 1)
    game.do("fire banks easier 1 step", "answer roll", dice=[9])
    assert "1 from the attack pattern" in prompt(game.state).text


def test_a_scan_ends_after_the_scanning_officers_next_turn(game):
    game.act("scan", dice=HIT).end_round().act("rally")
    assert "scanned" in game.foe.effects
    assert "scanned" not in game.act("sweep").foe.effects


def test_the_scanning_officer_can_use_the_scan_on_that_turn(game):
    game.act("scan", dice=HIT).end_round().act("fire banks by Sif", dice=HIT, challenge=[2, 2, 5, 5])
    assert (game.one(ev.Struck).damage, "scanned" in game.foe.effects) == (6, False)


def test_an_npc_ships_scan_ends_with_the_next_round(game):
    game.act("scan", side="enemy", dice=HIT).act("sweep", side="enemy").end_round()
    assert "scanned" in game.own.effects
    assert "scanned" not in game.end_round().own.effects


def test_a_transport_is_harder_for_each_end_off_a_pad_and_only_a_gm_says_that_both_are_on_one():
    game = Game().given_house(referee="gm").fight(Placement(FOE, "", "B2")).given_ship(FOE, shields=0)
    assert [difficulty(game, f"transport foe {ends}") for ends in ("pads", "", "no-pads")] == [2, 3, 4]
    assert "Only the GM" in game.refusal("transport foe pads", seat="Eno")
    game.do("transport foe step", seat="Eno")
    assert "Only the GM" in game.refusal("answer pads", seat="Eno")
    assert prompt(game.do("answer pads").state).offer.setup.check.difficulty == 2


@pytest.mark.parametrize(("moves", "struck"), [(False, [SHIP, FOE]), (True, [FOE])])
def test_an_ejected_core_can_still_explode_and_strikes_those_in_its_zone(moves, struck):
    game = Game().fight(Placement(FOE, "", "B2")).given_ship(effects={"core-breach": Effect(1)})
    game.act("eject", dice=HIT).end_round()
    assert game.own.amount("loose-core") == 2
    if moves:
        game.act("move C2")
    game.end_round(challenge=[3, 5, 2, 2, 2])
    assert [hit.ship for hit in game.all(ev.Struck)] == struck
    assert game.own.active and "loose-core" not in game.own.effects


def test_only_a_devastating_weapons_own_breaches_are_harder_to_repair():
    game = armed({"devastating": 1}).given_ship(FOE, shields=0)
    game.act("fire gun", dice=HIT, challenge=[2] * 5, systems=[1]).end_round()
    game.act("fire plain", dice=HIT, challenge=[2] * 5, systems=[7])
    assert [difficulty(game, f"repair {system}", "enemy") for system in ("communications", "sensors")] == [4, 3]


def test_destroyed_engines_leave_no_power_until_they_are_mended():
    game = Game().given_house(referee="gm").fight().given_ship(shields=0, breaches={"engines": 4})
    game.act("fire banks", side="enemy", dice=HIT, challenge=[2, 2, 1], systems=[3])
    power = readouts.gauges(game.state, game.own)["power"]
    assert (power.now, power.most) == (0, 0)
    assert game.do("end draw").own.gauge("power") == 0
    assert game.do("overhaul engines").own.gauge("power") == 8


def test_with_structure_destroyed_the_ship_moves_by_thrusters_only(game):
    game.given_house(knockout=False).given_ship(breaches={"structure": 5})
    assert not game.offer("move C2").barred
    for line in ("move D2", "escape", "ram"):
        assert "thrusters only" in game.offer(line).barred
    assert game.act("escape 1", side="enemy").foe.status == "escaped"


@pytest.mark.parametrize(("face", "hits"), [(3, [1]), (5, [1, 2])])
def test_an_effect_as_weapons_is_destroyed_hits_the_ship_with_her_own(face, hits):
    game = armed({}).given_ship(FOE, shields=0, breaches={"weapons": 4})
    game.act("fire gun", dice=HIT, challenge=[2, 2, 1, *[3] * 5, face, 2, 2, 2], systems=[18, 1])
    assert [hit.damage for hit in game.all(ev.Struck)] == hits


def test_an_npc_ship_loses_one_turn_from_its_next_round_however_often_it_is_hit():
    game = armed({}, plain_ship("2d20", minor=True)).given_ship(FOE, shields=0).given_house(repeat_penalty=False)
    for gunner in ("Tam", "Sif"):
        game.act(f"fire gun by {gunner}", dice=HIT, challenge=[2, 2, 1])
    assert (sum(game.foe.breaches.values()), game.foe.turns) == (2, 4)
    assert [game.end_round().foe.turns for _ in range(2)] == [3, 4]


def test_the_ships_die_can_be_left_out_and_is_rerolled_against_her_own_number(game):
    assert game.offer("fire banks unaided").setup.check.helpers == ()
    game.do("fire banks rerolls 3 step", "answer roll faces 15,19,18", "answer reroll 3 faces 14")
    assert [die.score for die in game.all(ev.Rolled)[-1].outcome.dice] == [1, 0, 0]


@pytest.mark.parametrize(
    ("rule", "scale", "opens"), [(False, 3, "crew"), (True, 3, "enemy"), (True, 4, "crew"), (True, 5, "crew")]
)
def test_by_table_rule_the_smaller_scale_opens(rule, scale, opens):
    game = Game().given_house(smaller_opens=rule).fight(sheet=plain_ship("2d20", scale=scale), opens=None)
    assert game.state.battle.opens == opens


@pytest.mark.parametrize(
    ("lines", "threat"),
    [
        ((), 12),
        (("set table players 3",), 6),
        (("autopilot Sif", "lend Eno to Ada", "lend Mei to Ada"), 6),
    ],
)
def test_a_mission_starts_with_2_threat_for_each_player(lines, threat):
    assert Game().do("set table referee gm", *lines, "mission end").state.pool("threat") == threat


def test_the_players_are_those_who_have_taken_an_officers_seat(shell, tmp_path):
    path = tmp_path / "table.bridge"
    shell.out("new", str(path))
    with Bus.open(path) as bus:
        for seat in ("gm", "viewer", *list(bus.campaign.state.officers)[:3]):
            bus.connect(seat).listen(lambda update: None, is_aboard=True)
        bus.submit(cmd.SetField("table", "referee", "gm"), "gm")
        assert bus.campaign.state.pool("threat") == 6


@pytest.mark.parametrize(
    ("house", "left"), [({}, 5), ({"referee": "gm"}, None), ({"referee": "gm", "count_torpedoes": True}, 5)]
)
def test_torpedoes_are_not_counted_under_a_gm(house, left):
    game = Game().given_house(**house).fight().act("fire tubes")
    counted = readouts.gauges(game.state, game.own).get("torpedoes")
    assert (counted and counted.now) == left
    assert bool(game.end_round().given_ship(torpedoes=0).offer("fire tubes").barred) == bool(left)
