"""The table of jolted, damaged, disabled and destroyed systems, and the core breach."""

import pytest

from bridge.model import events as ev
from bridge.model.scenario import Blow, Condition, ExtendedTask, Placement, Trigger
from bridge.model.vessel import Effect, Party
from bridge.rulesets.first_edition.systems import report, resistance
from tests.support import FOE, SHIP, Game, plain_ship

BREACHES = {"jolted": 1, "damaged": 2, "disabled": 4, "destroyed": 5}
FACES = {"communications": 1, "computers": 2, "engines": 3, "sensors": 7, "structure": 10, "weapons": 18}
BARRED = None


def shoot(game, system, *after, at=FOE, breaches=1):
    """One hit on a ship with no shields. `after` are the challenge dice that follow the damage."""
    damage = [2, 2, 1, 3, 3, 3, 3, 3] if breaches == 1 else [2, 2, 2, 2, 1, 3, 3, 3]
    side = "crew" if at == FOE else "enemy"
    game.given_ship(at, shields=0)
    return game.act("fire banks", side=side, dice=[1, 1], challenge=[*damage, *after], systems=[FACES[system]])


@pytest.mark.parametrize(
    ("scale", "states"),
    [
        (1, "sound disabled destroyed"),
        (2, "sound damaged disabled destroyed"),
        (4, "sound sound damaged damaged disabled destroyed"),
        (5, "sound sound sound damaged damaged disabled destroyed"),
    ],
)
def test_damaged_from_half_scale_disabled_at_scale_destroyed_above(scale, states):
    game = Game(ship=plain_ship("2d20", scale=scale))
    found = [report(game.given_ship(breaches={"sensors": n}).own, "sensors").state for n in range(scale + 2)]
    assert found == states.split()


@pytest.mark.parametrize(
    ("system", "state", "line", "harder", "complication_range"),
    [
        ("communications", "jolted", "jam foe", BARRED, 0),
        ("communications", "damaged", "jam foe", 2, 1),
        ("communications", "disabled", "jam foe", BARRED, 0),
        ("communications", "destroyed", "parley", BARRED, 0),
        ("computers", "jolted", "triage", BARRED, 0),
        ("computers", "jolted", "sweep", 0, 3),
        ("computers", "jolted", "rally", 0, 1),
        ("computers", "damaged", "triage", 2, 1),
        ("computers", "damaged", "sweep", 0, 2),
        ("computers", "disabled", "triage", BARRED, 0),
        ("computers", "disabled", "sweep", 0, 4),
        ("engines", "jolted", "move C2", 1, 2),
        ("engines", "jolted", "fire banks", 1, 2),
        ("engines", "jolted", "fire tubes", 0, 1),
        ("engines", "damaged", "move C2", 2, 1),
        ("engines", "damaged", "fire banks", 0, 1),
        ("engines", "disabled", "move C2", BARRED, 0),
        ("engines", "disabled", "evade", 0, 1),
        ("engines", "destroyed", "evade", BARRED, 0),
        ("sensors", "jolted", "sweep", BARRED, 0),
        ("sensors", "jolted", "fire banks", 1, 1),
        ("sensors", "damaged", "sweep", 2, 1),
        ("sensors", "damaged", "fire banks", 1, 1),
        ("sensors", "disabled", "sweep", BARRED, 0),
        ("sensors", "disabled", "fire banks", 2, 1),
        ("structure", "damaged", "repair weapons", 0, 3),
        ("structure", "disabled", "repair weapons", 1, 4),
        ("structure", "disabled", "evade", 0, 1),
        ("structure", "destroyed", "repair weapons", BARRED, 0),
        ("weapons", "jolted", "fire banks", BARRED, 0),
        ("weapons", "damaged", "fire banks", 2, 1),
        ("weapons", "disabled", "fire banks", BARRED, 0),
    ],
)
def test_what_a_hurt_system_costs(game, system, state, line, harder, complication_range):
    game.do("set crew health -1").given_ship(breaches={"weapons": 2} if "repair" in line else {})
    sound = game.offer(line)
    # With their minor action gone, they cannot restore the system first.
    game.do(f"lower by {sound.order.actor}")
    game.given_ship(breaches=game.own.breaches | {system: BREACHES[state]}, jolted=(system,) * (state == "jolted"))
    hurt = game.offer(line)
    if harder is BARRED:
        assert state in hurt.barred
    else:
        task = hurt.setup.check
        assert (task.difficulty - sound.setup.check.difficulty, task.mishap_range) == (harder, complication_range)


def test_a_fresh_breach_jolts_until_a_minor_action_restores_it(game):
    assert shoot(game, "weapons", at=SHIP).own.jolted == ("weapons",)
    assert game.end_round().own.jolted == ("weapons",)
    assert [given.takes for given in game.act("fire banks").all(ev.OrderGiven)] == ["minor", "turn"]
    assert (game.own.jolted, game.own.breaches) == ((), {"weapons": 1})


def test_a_new_breach_undoes_damage_control(game):
    game.given_ship(breaches={"weapons": 2}, patched=("weapons",))
    assert report(shoot(game, "weapons", at=SHIP).own, "weapons").state == "damaged"


@pytest.mark.parametrize(
    ("system", "overflow"),
    [
        ("communications", "computers"),
        ("computers", "communications"),
        ("sensors", "weapons"),
        ("weapons", "sensors"),
        ("structure", "engines"),
    ],
)
def test_hits_on_a_destroyed_system_go_to_another(game, system, overflow):
    game.given_house(knockout=False).given_ship(FOE, breaches={system: 5})
    assert {breach.system for breach in shoot(game, system).all(ev.Breached)} == {overflow}


@pytest.mark.parametrize("breaches", [1, 2])
def test_a_hit_on_the_engines_costs_two_power(game, breaches):
    shoot(game, "engines", breaches=breaches)
    assert (game.foe.breaches, game.foe.gauge("power")) == ({"engines": breaches}, 6)


@pytest.mark.parametrize(("state", "lost"), [("jolted", 0), ("damaged", 1), ("disabled", 2), ("destroyed", 3)])
def test_hurt_engines_leak_power_each_round(game, state, lost):
    assert game.given_ship(breaches={"engines": BREACHES[state]}).end_round().own.gauge("power") == 8 - lost


@pytest.mark.parametrize(("breaches", "left"), [(1, 5), (3, 4), (5, 2), (6, 0)])
def test_hurt_structure_lowers_resistance(breaches, left):
    game = Game(ship=plain_ship("2d20", scale=5))
    assert resistance(game.given_ship(breaches={"structure": breaches}).own) == left


@pytest.mark.parametrize(("face", "status", "turns"), [(2, "fit", 4), (5, "dying", 3)])
def test_an_effect_after_a_structure_hit_injures_someone_or_costs_an_npc_a_turn(game, face, status, turns):
    assert shoot(game, "structure", face, face, breaches=2).foe.turns == 4
    assert game.end_round().foe.turns == turns
    officers = shoot(game, "structure", face, face, at=SHIP, breaches=2).state.officers
    assert [officer.status for officer in officers.values()] == [status] + ["fit"] * 5


@pytest.mark.parametrize(("face", "status"), [(5, "injured"), (19, "dead")])
def test_the_dying_get_a_last_first_aid_roll(game, face, status):
    game.given_officer("Ada", status="dying").given_ship(FOE, power=0).act("escape 1", dice=[19, 19, 19, face])
    assert game.state.officers["Ada"].status == status


@pytest.mark.parametrize(
    ("before", "system", "status"),
    [
        ({"structure": 4}, "structure", "destroyed"),
        ({"engines": 4}, "engines", "disabled"),
        ({"sensors": 4}, "sensors", "active"),
        ({"sensors": 4, "weapons": 2}, "weapons", "active"),
        ({"sensors": 4, "weapons": 3}, "weapons", "disabled"),
    ],
)
@pytest.mark.parametrize("referee", ["computer", "gm"])
def test_ships_are_knocked_out_when_the_computer_referees(game, referee, before, system, status):
    game.given_house(referee=referee).given_ship(FOE, breaches=before)
    assert shoot(game, system).foe.status == (status if referee == "computer" else "active")


@pytest.mark.parametrize(("faces", "breaching"), [([2, 2], False), ([2, 6], True)])
def test_destroyed_engines_roll_their_breaches_past_scale_for_the_core(game, faces, breaching):
    shoot(game.given_house(knockout=False).given_ship(FOE, breaches={"engines": 5}), "engines", *faces)
    assert [die.face for die in game.all(ev.EffortRolled)[-1].dice] == faces
    assert ("core-breach" in game.foe.effects) == breaching


@pytest.fixture
def breaching(game):
    game.given_house(knockout=False).given_ship(breaches={"engines": 4})
    return shoot(game, "engines", 5, at=SHIP)


def test_a_core_breach_rolls_one_more_die_each_round(breaching):
    assert [len(breaching.end_round().one(ev.EffortRolled).dice) for _ in range(3)] == [1, 2, 3]


def test_an_exploding_core_strikes_close_ships():
    game = Game().fight(Placement(FOE, "", "B2"), Placement("Far", "", "C2"))
    game.given_ship(FOE, effects={"core-breach": Effect()}).end_round(challenge=[5, 2, 2, 5, 1])
    assert [len(rolled.dice) for rolled in game.all(ev.EffortRolled)] == [1, 3 + 4]
    assert (game.foe.status, game.one(ev.Struck).ship, game.one(ev.Struck).damage) == ("destroyed", SHIP, 6 - 2)


def test_the_core_can_be_stabilised(breaching):
    task = breaching.state.battle.tracks["Warp core"].task
    assert (task.work, task.magnitude, task.resistance, task.difficulty) == (8, 3, 2, 3)
    breaching.act("stabilise", dice=[1, 1], challenge=[2] * 5).end_round()
    assert "core-breach" in breaching.own.effects
    assert "core-breach" not in breaching.act("stabilise", dice=[5], challenge=[2, 1]).own.effects


def test_the_core_can_be_ejected(breaching):
    breaching.act("eject", dice=[1]).end_round(challenge=[5])
    assert (breaching.own.active, breaching.own.gauge("power")) == (True, 0)


def test_a_core_breach_from_a_trigger_gets_a_round_of_grace():
    game = Game().fight(triggers=(Trigger(Condition(round=1), blow=Blow("A mine", ("ship",), core_breach=True)),))
    assert game.end_round(challenge=[5]).own.active
    assert game.end_round(challenge=[5]).state.battle.ending.kind == "defeat"


@pytest.mark.parametrize(
    ("done", "spends", "faces", "work", "breakthroughs"),
    [
        (0, (), [2, 2, 2], 4, 0),
        (0, (), [2, 2, 2, 1], 5, 1),
        (0, ("more",), [2, 2, 2], 5, 1),
        (0, ("pierce",), [2, 2, 2], 6, 1),
        (0, ("reroll",), [3] * 6 + [1] * 6, 4, 0),
        (8, (), [2, 2], 10, 1),
        (8, (), [2, 2, 2, 1], 10, 2),
        (10, (), [2, 1], 10, 1),
        (10, (), [2], 10, 0),
    ],
)
def test_an_extended_task(done, spends, faces, work, breakthroughs):
    game = Game().fight(tasks=(ExtendedTask("Relay", "engineering", work=10, magnitude=4, resistance=2, difficulty=3),))
    game.given_track("Relay", work=done).act("work relay", *spends, dice=[1, 1], challenge=faces)
    track = game.state.battle.tracks["Relay"]
    assert len(game.all(ev.EffortRolled)[0].dice) == 2 + 4
    assert (track.work, track.breakthroughs) == (work, breakthroughs)
    assert game.end_round().offer("work relay").setup.check.difficulty == 3 - breakthroughs


@pytest.mark.parametrize(("effects", "needed"), [({}, [3, 2]), ({"devastated": Effect()}, [4, 3])])
def test_a_party_repairs_as_each_round_ends_and_gets_better_at_it(game, effects, needed):
    game.given_ship(breaches={"sensors": 2}, jolted=("sensors",), effects=effects).do("party 1 sensors")
    rolls = [game.end_round(dice=faces).one(ev.Rolled) for faces in ([], [1, 1])]
    assert [roll.outcome.needed for roll in rolls] == needed
    assert (game.own.patched, game.own.jolted, game.own.parties[0]) == (("sensors",), (), Party("sensors"))
