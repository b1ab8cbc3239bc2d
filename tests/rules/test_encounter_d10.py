"""Ship combat with d10 pools."""

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import Crew, Weapon
from bridge.rules.registry import rule_set
from bridge.rulesets.d10 import tuning
from tests.support import FOE, SHIP, Game, plain_ship

YIELD = tuning.YIELD["bank"]
FULL = 3 * tuning.POINTS_PER_DIE


@pytest.fixture
def game():
    """Banks roll 8d against 7d."""
    return Game("d10").fight()


def fire(game, attack, *spends, defence=(), line="fire banks"):
    own = game.offer(line).setup.check.dice
    return game.act(line, *spends, dice=[*attack, *[4] * (own - len(attack)), *defence])


def test_a_pool_is_shown_as_its_sum():
    ship = plain_ship("d10", weapons=(Weapon("Gun", "bank", {"dice": 1}),))
    game = Game("d10", ship).fight().given_ship(crew=Crew({"combat": 2}, morale=2, health=-1))
    game.given_officer("Tam", specialities=("Gunnery",))
    assert (
        game.act("fire gun")
        .one(ev.Rolled)
        .formula.startswith(
            "13d (Tactics 3 + ship Weapons 5 + crew Combat 2 + Morale 2 - Health 1 + Gun 1 + Gunnery 1) against"
        )
    )


def test_modules_add_dice():
    game = Game("d10", plain_ship("d10")).fight()
    sheet = replace(game.own.sheet, bonuses={"weapons": 2})
    setup = game.given_ship(sheet=sheet).offer("fire banks").setup
    assert setup.check.dice == 10 and ("modules", 2) in setup.terms


def test_the_defence_is_operations_agility_and_the_crews_operations(game):
    game.given_ship(crew=Crew({"operations": 1}))
    defence = game.offer("fire banks", "enemy").setup.defence
    assert defence == (("Operations", 4), ("ship Agility", 2), ("crew Operations", 1))


def test_by_table_rule_morale_and_health_are_successes(game):
    pool = game.given_house(morale_as_successes=True).given_ship(crew=Crew({}, morale=2, health=-1)).offer("fire banks")
    assert (pool.setup.check.dice, pool.setup.check.shift) == (8, 1)


def test_a_pool_never_has_fewer_than_one_die(game):
    assert game.given_ship(crew=Crew({}, morale=-2, health=-3)).offer("brace").setup.check.dice == 1


@pytest.mark.parametrize(
    ("line", "stat"),
    [
        ("parley", "Diplomacy"),
        ("rally", "Command"),
        ("advantage", "Strategy"),
        ("sweep", "Intelligence"),
        ("scan", "Investigation"),
        ("jam", "Science"),
        ("evade", "Operations"),
        ("power", "Engineering"),
        ("brace", "Medical"),
        ("fire banks using security", "Security"),
    ],
)
def test_each_stat_has_its_orders(game, line, stat):
    assert game.offer(line).setup.terms[0][0] == stat


def test_the_same_orders_exist_under_both_rule_sets(game):
    other = Game("2d20").fight()
    for kind in rule_set("d10").orders.kinds.keys() - {"route", "party", "station"}:
        assert game.offer(kind).barred == other.offer(kind).barred


def test_damage_is_the_margin_and_the_yield(game):
    assert fire(game, [5, 5, 5], defence=[5]).foe.shields == FULL - 2 - YIELD
    assert not fire(game.end_round(), [5], defence=[5]).all(ev.Struck)


def test_hull_damage_breaches_and_a_breach_takes_a_die(game):
    fire(game.given_ship(FOE, shields=1), [5], line="fire banks aim weapons")
    assert (game.foe.gauge("hull"), game.foe.breaches, game.foe.jolted) == (FULL - YIELD, {"weapons": 1}, ("weapons",))
    assert game.offer("fire banks", "enemy").setup.modifiers == (("Weapons hurt", -1),)


@pytest.mark.parametrize(("over", "status"), [(-1, "active"), (0, "disabled"), (tuning.OVERKILL, "destroyed")])
def test_a_ship_with_no_hull_left_is_out(game, over, status):
    assert fire(game.given_ship(FOE, shields=0, hull=4 + YIELD - over), [5] * 4).foe.status == status


@pytest.mark.parametrize(("spend", "damage", "breaches"), [("damage", tuning.BONUS_DAMAGE, 0), ("breach", 0, 1)])
def test_a_bonus_effect_adds_damage_or_a_breach(game, spend, damage, breaches):
    fire(game, [10], spend)
    assert (game.one(ev.Struck).damage, len(game.all(ev.Breached))) == (2 + YIELD + damage, breaches)
    assert game.state.pool("momentum") == 0


def test_a_negative_effect_does_something(game):
    assert fire(game, [1]).one(ev.MishapStruck).kind == "negative effect"
    assert game.own.jolted or game.own.effects


def test_a_ship_attacks_twice_a_round_and_an_npcs_second_is_weaker(game):
    assert "at most 2" in game.act("fire banks").act("fire banks by Hob").offer("fire banks by Sif").barred
    game.act("fire banks", side="enemy")
    assert game.offer("fire banks", "enemy").setup.modifiers == (("second attack", -2),)


@pytest.mark.parametrize(("successes", "restored"), [(2, 0), (3, 1), (5, 3), (6, 3)])
def test_regeneration_gives_successes_less_two_and_at_most_three(game, successes, restored):
    assert game.given_ship(shields=0).act("shields", dice=[5] * successes).own.shields == restored


def test_stacked_bonuses_stop_at_three_dice(game):
    game.act("pattern", dice=[5] * 5).act("scan", dice=[5] * 5)
    assert game.offer("fire banks assist Mei").setup.check.dice == 8 + 3


@pytest.mark.parametrize(("chase", "escapes"), [([5], True), ([5, 5], False)])
def test_escape_is_opposed_speed(game, chase, escapes):
    setup = game.offer("escape").setup
    assert ("ship Speed", 4) in setup.terms and ("ship Speed", 4) in setup.defence
    assert fire(game, [5, 5], defence=chase, line="escape").state.fighting != escapes


def test_engineering_dice_are_power_to_share_out():
    game = Game("d10", plain_ship("d10", engineering=4)).fight().given_ship(shields=0)
    assert "At most 4" in game.refusal("route weapons 3 shields 2")
    game.do("route weapons 2 shields 1 engines 1")
    assert game.offer("fire banks").setup.check.dice == 8 + 2
    assert game.offer("fire banks", "enemy").setup.check.against.dice == 6 + 1
    assert (game.end_round().own.shields, game.own.gauge("power")) == (1, 4)


def test_each_wound_takes_a_die_until_it_is_treated(game):
    game.given_ship(shields=0).act("fire banks", side="enemy", dice=[5], systems=[10])
    assert (game.one(ev.Breached).ship, game.state.officers["Ada"].injuries) == (SHIP, 1)
    assert ("wounds", -1) in game.offer("rally").setup.terms
    assert game.act("aid Ada", dice=[5, 5]).state.officers["Ada"].injuries == 0


def test_harder_moves_a_target_or_takes_dice_from_an_opposed_roll(game):
    assert game.offer("scan harder 2").setup.check.difficulty == game.offer("scan").setup.check.difficulty + 2
    assert game.offer("fire banks harder 2").setup.check.dice == 8 - 2


@pytest.mark.parametrize("words", ["buy 1", "determination", "power 1", "rerolls 1", "challenge 1", "bonus 1"])
def test_what_belongs_to_2d20_is_refused(game, words):
    assert game.refusal(f"fire banks {words}").startswith(("These rules have no way", "These rules adjust a roll only"))
