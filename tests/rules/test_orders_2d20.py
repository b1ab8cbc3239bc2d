"""The table of orders: who rolls what, at which Difficulty, for how much Power, and to what effect."""

import pytest

from bridge.model import events as ev
from bridge.model.dice import Roller
from bridge.model.scenario import Placement
from bridge.model.sheets import Crew, Weapon
from bridge.model.vessel import Effect
from tests.support import FOE, SHIP, Game, plain_ship

CLOSE, MEDIUM, LONG, EXTREME = (-1, 0), (0, -1), (1, -1), (2, -1)


def difficulty(game, line, side="crew"):
    offer = game.offer(line, side)
    assert not offer.barred
    return offer.setup.check.difficulty


@pytest.fixture
def troubled(game):
    """Every order has something to act on."""
    game.given_ship(shields=5, crew=Crew({}, health=-1))
    game.given_ship(effects={"core-breach": Effect()})
    return game.given_ship(FOE, zone=CLOSE, shields=0)


@pytest.mark.parametrize(
    ("line", "actor", "officer", "ship", "needed", "power"),
    [
        ("rally", "Ada", "presence command", "", 0, 0),
        ("advantage", "Ada", "reason command", "", 2, 0),
        ("parley reason", "Ada", "presence command", "communications command", 2, 0),
        ("move C2", "Hob", "control conn", "engines conn", 0, 0),
        ("move D2", "Hob", "control conn", "engines conn", 0, 1),
        ("move E2", "Hob", "control conn", "engines conn", 0, 3),
        ("evade", "Hob", "daring conn", "structure conn", 1, 1),
        ("pattern", "Hob", "daring conn", "weapons conn", 2, 1),
        ("ram", "Hob", "daring conn", "engines conn", 2, 1),
        ("escape 3", "Hob", "control conn", "engines conn", 0, 3),
        ("fire banks", "Tam", "control security", "weapons security", 2 + 1, 1),
        ("fire tubes", "Tam", "control security", "weapons security", 3 + 2, 0),
        ("modulate", "Tam", "control security", "structure engineering", 2, 1),
        ("tractor", "Tam", "control security", "structure security", 2, 0),
        ("sweep", "Sif", "reason science", "sensors science", 0, 0),
        ("scan", "Sif", "control science", "sensors security", 1, 0),
        ("jam foe 1", "Sif", "control engineering", "communications security", 1, 1),
        ("jam foe 3", "Sif", "control engineering", "communications security", 3, 1),
        ("power", "Eno", "daring engineering", "", 2, 0),
        ("shields", "Eno", "control engineering", "structure engineering", 1, 1),
        ("transport", "Eno", "control engineering", "sensors engineering", 2 + 1, 1),
        ("eject", "Eno", "daring engineering", "", 2, 0),
        ("triage", "Mei", "insight medicine", "computers medicine", 2, 0),
    ],
)
def test_the_table_at_close_range(troubled, line, actor, officer, ship, needed, power):
    offer = troubled.offer(line)
    task, sheet = offer.setup.check, troubled.own.sheet
    assert (offer.order.actor, task.difficulty, offer.cost.get("power", 0)) == (actor, needed, power)
    assert [word.lower() for word, _ in offer.setup.terms] == officer.split()
    assert task.leader == Roller(tuple(troubled.state.officers[actor].ratings[word] for word in officer.split()))
    assert task.helpers == (
        (Roller(tuple(sheet.ratings[word] for word in ship.split()), True, "ship"),) if ship else ()
    )


@pytest.mark.parametrize(
    ("system", "breaches", "needed"), [("sensors", 2, 3), ("sensors", 4, 4), ("engines", 2, 3), ("engines", 4, 5)]
)
def test_damage_control_lifts_the_penalty_and_the_breaches_stay(game, system, breaches, needed):
    setup = game.given_ship(breaches={system: breaches}).offer(f"repair {system}").setup
    assert (setup.terms, setup.check.helpers) == ((("Presence", 9), ("Engineering", 4)), ())
    assert setup.check.difficulty == needed
    game.act(f"repair {system} free 1", dice=[1, 1, 1])
    assert game.own.breaches == {system: breaches}
    assert difficulty(game, "sweep" if system == "sensors" else "move C2") == 0


def test_a_destroyed_system_is_past_repair(game):
    assert game.given_ship(breaches={"sensors": 5}).offer("repair sensors").barred


@pytest.mark.parametrize(
    ("mount", "by_range"),
    [
        ("array", [3, 2, 3, 4]),
        ("bank", [3, 2, 3, 4]),
        ("cannon", [2, 3, 4, 5]),
        ("lance", [4, 3, 2, 3]),
        ("torpedo", [5, 4, 3, 4]),
    ],
)
def test_an_attack_is_harder_for_each_band_off_its_range(mount, by_range):
    game = Game(ship=plain_ship("2d20", weapons=(Weapon("Gun", mount),))).fight()
    zones = (CLOSE, MEDIUM, LONG, EXTREME)
    assert [difficulty(game.given_ship(FOE, zone=zone), "fire gun") for zone in zones] == by_range


@pytest.mark.parametrize(("line", "by_range"), [("ram", [2, 3, 4, 5]), ("scan", [1, 2, 3, 4])])
def test_ramming_and_scans_are_harder_past_close(game, line, by_range):
    assert [difficulty(game.given_ship(FOE, zone=zone), line) for zone in (CLOSE, MEDIUM, LONG, EXTREME)] == by_range


def test_picking_the_system_is_harder(game):
    assert difficulty(game, "fire banks aim engines") == 3
    game.act("fire banks aim engines", dice=[1, 1], challenge=[2] * 5, systems=[10])
    assert game.foe.breaches == {"engines": 1}


def test_up_to_two_more_power_adds_challenge_dice_to_an_energy_weapon(game):
    offer = game.offer("fire banks power 2")
    assert (offer.cost.get("power", 0), offer.setup.effort) == (3, 10)
    assert "at most 2" in game.offer("fire banks power 3").barred
    assert "energy weapon" in game.offer("fire tubes power 1").barred


@pytest.mark.parametrize(("line", "threat", "dice", "hits"), [("fire tubes", 1, 6, 1), ("fire tubes salvo", 3, 7, 2)])
def test_torpedoes_add_threat_and_a_salvo_spreads(game, line, threat, dice, hits):
    game.act(line, dice=[1, 1], challenge=[5])
    assert (game.state.pool("threat"), len(game.one(ev.EffortRolled).dice), len(game.all(ev.Struck))) == (
        threat,
        dice,
        hits,
    )


def test_an_order_needs_its_power(game):
    assert game.given_ship(power=0).refusal("fire banks") == "That takes 1 Power and the ship has 0."


def test_direct_gives_an_extra_task_once_a_scene_and_the_captain_assists(game):
    game.act("fire banks").act("direct Tam")
    assert [helper.name for helper in game.offer("modulate").setup.check.helpers] == ["Ada", "ship"]
    assert game.offer("modulate").setup.check.helpers[0].numbers[1] == 2
    assert "Tam has an extra task" in game.refusal("sweep by Sif")
    assert "Direct has been used" in game.act("modulate").end_round().refusal("direct Tam")


def test_rally_banks_every_success(game):
    assert game.act("rally", dice=[1, 5]).state.pool("momentum") == 3


def test_an_advantage_eases_one_roll(game):
    assert difficulty(game.act("advantage", dice=[1]), "fire banks") == 1
    assert difficulty(game.act("fire banks"), "power") == 2


def test_parley_wears_down_resolve_and_costs_a_turn():
    game = Game().fight(Placement(FOE, "", "C2", resolve=2, mood=2)).act("parley", dice=[1])
    assert (game.foe.resolve, game.foe.turns) == (1, 3)
    assert game.end_round().act("parley", dice=[1]).state.battle.ending.kind == "parley"


def test_evasive_action_hampers_both_sides_until_helms_next_turn(game):
    game.act("evade", dice=[5])
    assert (difficulty(game, "fire banks"), difficulty(game, "fire banks", "enemy")) == (3, 3)
    game.act("fire banks").act("sweep")
    assert "evasive" in game.end_round().own.effects
    assert difficulty(game.act("move C3"), "fire banks", "enemy") == 2


def test_an_attack_pattern_eases_attacks_but_not_below_one(game):
    game.act("pattern", dice=[1])
    assert [difficulty(game, f"fire banks easier {n}") for n in range(3)] == [1, 1, 0]


def test_ramming_hurts_both_ships():
    game = Game().fight(sheet=plain_ship("2d20", scale=3))
    game.act("ram", dice=[1, 1], challenge=[2, 2, 2, 5, 3, 3, 2, 2, 5], systems=[18])
    assert [len(rolled.dice) for rolled in game.all(ev.EffortRolled)] == [2 + 4, 3]
    assert [(hit.ship, hit.damage) for hit in game.all(ev.Struck)] == [
        (FOE, 8 - 3),
        (FOE, 4 - 3),
        (SHIP, 6 - 4),
        (SHIP, 0),
    ]
    assert "devastated" in game.foe.effects and game.own.zone == game.foe.zone


@pytest.mark.parametrize(("power", "escapes"), [(3, True), (4, False)])
def test_a_pursuer_must_spend_more_power(game, power, escapes):
    game.given_ship(FOE, power=power).act("escape 3")
    assert game.state.fighting != escapes
    assert game.foe.gauge("power") == (power if escapes else 0)


def test_the_crew_chooses_whether_to_pursue(game):
    game.act("escape 2", side="enemy")
    assert (game.state.pending.step, game.state.pending.owner) == ("pursuit", "Hob")
    assert (game.do("answer pursue").own.gauge("power"), game.foe.active) == (8 - 3, True)


def test_modulated_shields_resist_until_damage_gets_through(game):
    game.act("modulate", "more", dice=[1, 5])
    assert game.act("fire banks", side="enemy", dice=[1], challenge=[2, 2, 2]).one(ev.Struck).damage == 0
    assert game.act("fire banks", side="enemy", dice=[1, 1], challenge=[2, 2, 2, 1]).one(ev.Struck).damage == 1
    assert "modulated" not in game.own.effects
    assert game.given_ship(shields=0).offer("modulate").barred


def test_a_tractor_beam_holds_a_close_ship_at_scale_less_one(game):
    assert "not Close" in game.refusal("tractor foe")
    game.given_ship(FOE, zone=CLOSE).act("tractor foe", dice=[1])
    assert "tractor beam" in game.offer("move C2", "enemy").barred
    assert difficulty(game, "break", "enemy") == 3
    assert game.act("move C3").foe.zone == game.own.zone


def test_a_scan_gives_one_attack_piercing_two_and_a_die_for_each_bought(game):
    game.act("scan", dice=[1]).act("fire banks buy 2 threat", dice=[1], challenge=[5, 1, 2, 2])
    assert len(game.one(ev.EffortRolled).dice) == 8 + 2
    assert game.one(ev.Struck).terms == (("rolled", 6), ("Resistance", -4), ("pierced", 2))
    assert "scanned" not in game.foe.effects
    game.end_round().act("scan", dice=[1]).act("fire banks", dice=[1], challenge=[5, 5])
    assert game.one(ev.Struck).damage == 2


def test_jamming_makes_signals_that_much_harder(game):
    game.act("jam foe 2", dice=[1])
    assert (difficulty(game, "sweep", "enemy"), difficulty(game, "fire banks", "enemy")) == (2, 2)


def test_power_management_may_pass_the_maximum(game):
    assert game.act("power", "more", "more", dice=[1, 1]).own.gauge("power") == 8 + 3


def test_shields_regenerate_two_and_two_for_each_momentum(game):
    assert difficulty(game.given_ship(shields=0), "shields") == 2
    assert game.act("shields", "more", "more", dice=[1, 1]).own.shields == 6
    assert game.end_round().given_ship(shields=11).act("shields", dice=[5]).own.shields == 12


def test_shields_block_the_transporter(game):
    assert "block" in game.given_ship(FOE, zone=CLOSE).refusal("transport foe")
    assert "block" in game.given_ship(FOE, survivors=2).refusal("transport foe")
    game.given_ship(FOE, shields=0).act("transport foe", dice=[1, 5])
    assert (game.foe.survivors, game.own.shields_up) == (1, 0)


@pytest.mark.parametrize(
    ("before", "spends", "after"), [("dying", (), "injured"), ("dying", ("more",), "fit"), ("injured", (), "fit")]
)
def test_first_aid(game, before, spends, after):
    setup = game.given_officer("Hob", status=before, injuries=1).offer("aid Hob").setup
    assert (setup.terms, setup.check.difficulty, setup.check.helpers) == ((("Daring", 11), ("Medicine", 0)), 1, ())
    assert game.act("aid Hob", *spends, dice=[1, 5]).state.officers["Hob"].status == after


def test_triage_restores_one_health(game):
    assert game.given_ship(crew=Crew({}, health=-2)).act("triage", dice=[1]).own.crew.health == -1
