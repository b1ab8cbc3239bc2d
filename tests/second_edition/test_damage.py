"""Ships' figures, and what a hit does to one."""

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.scenario import Placement
from bridge.model.sheets import Weapon
from bridge.model.talents import Talent
from bridge.model.vessel import Effect
from bridge.rulesets.second_edition.sheets import SHEETS, bonus, rating
from tests.support import FOE, Game, plain_ship

RULES = "2d20-2e"
HIT = [9, 9]
ARMS = (Weapon("Arrays", "array"), Weapon("Photons", "torpedo", qualities={"high-yield": 1}))
_HULL = plain_ship(RULES, weapons=ARMS, structure=8, security=0, engineering=1)
INTREPID = replace(_HULL, ratings=_HULL.ratings | {"weapons": 8})


def armed(weapon, *ships, foe=None):
    return Game(RULES, plain_ship(RULES, weapons=(weapon,))).fight(*ships, sheet=foe)


def gun(damage=7, **qualities):
    return Weapon("Gun", "bank", {"base": damage - 6}, {key.replace("_", "-"): n for key, n in qualities.items()})


def test_bonuses():
    assert [bonus(number) for number in range(5, 16)] == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4]


def figures(ship):
    game = Game(RULES, ship).fight(sheet=plain_ship(RULES, resistance=0))
    salvo = game.act("fire photons salvo", dice=[1, 9]).one(ev.Struck).damage
    damage = [SHEETS.weapon_strength(ship, weapon) for weapon in ARMS]
    return rating(ship, "shields"), rating(ship, "resistance"), *damage, salvo, rating(ship, "crew-support")


def test_derived_figures():
    assert figures(INTREPID) == (12, 3, 5, 4, 5, 4)
    abundant = Talent("Abundant Personnel", when="always", raises={"crew-support": "crew-support"})
    ratings = INTREPID.ratings | {"scale": 6, "structure": 10, "weapons": 10}
    assert figures(replace(INTREPID, ratings=ratings, talents=(abundant,))) == (16, 5, 8, 5, 6, 12)


def test_small_craft_have_whole_shields_and_any_stored_resistance():
    craft = plain_ship(RULES, small_craft=True, scale=1, structure=5, security=1)
    assert [rating(craft, word) for word in ("shields", "resistance", "crew-support")] == [7, 1, 0]
    assert rating(plain_ship(RULES, small_craft=True, scale=1, resistance=0), "resistance") == 0


def test_a_ship_is_shaken_breached_crippled_and_lost():
    blast = Placement("Escort", "", "C2", temperament="adrift")
    game = Game(RULES, plain_ship(RULES, weapons=(gun(), ARMS[1]))).fight(
        Placement(FOE, "", "C2"), blast, sheet=INTREPID
    )

    def hit(weapon, system=1):
        game.given_house(repeat_penalty=False).end_round().act(f"fire {weapon} at foe", dice=[1, 9], systems=[system])
        shaken = sum(event.why == "shaken" for event in game.all(ev.LevelChanged))
        return game.foe.shields, shaken, game.foe.breaches

    assert [hit("gun"), hit("gun"), hit("gun", 12)] == [(8, 0, {}), (4, 1, {}), (0, 1, {"structure": 1})]
    assert hit("photons", 4) == (0, 0, {"structure": 1, "engines": 2})
    assert "Engines is destroyed" in game.offer("maneuver", "enemy").barred
    assert sum(hit("photons", 19)[2].values()) == 5 and game.foe.status == "disabled"
    assert game.end_round(challenge=[1]).foe.status == "disabled"
    assert game.end_round(challenge=[2]).foe.status == "destroyed"
    assert (game.one(ev.Struck).ship, game.one(ev.Struck).damage) == ("Escort", 5)


@pytest.mark.parametrize(
    ("damage", "house", "shields", "turns", "breaches"),
    [
        (15, {}, 3, 3, 1),
        (15, {"breach_replaces_shaking": True}, 3, 4, 1),
        (11, {}, 7, 4, 0),
        (11, {"shaken_at_the_line": True}, 7, 3, 0),
        (3, {}, 13, 4, 0),
        (3, {"least_damage": 0}, 14, 4, 0),
        (18, {}, 0, 3, 2),
    ],
)
def test_one_hit_on_14_shields_with_resistance_4(damage, house, shields, turns, breaches):
    foe = armed(gun(damage), foe=plain_ship(RULES, shields=14)).given_house(**house).act("fire", dice=HIT).foe
    assert (foe.shields, foe.turns, sum(foe.breaches.values())) == (shields, turns, breaches)


def test_at_least_1_gets_through():
    assert armed(gun(4), foe=plain_ship(RULES, resistance=5)).act("fire", dice=HIT).one(ev.Struck).damage == 1


@pytest.mark.parametrize(
    ("qualities", "spends", "momentum", "hits"),
    [
        ({}, ["damage"], 4, [4]),
        ({"intense": 1}, ["damage"], 5, [4]),
        ({"vicious": 1}, ["damage"], 5, [4]),
        ({"versatile": 2}, ["damage"], 6, [4]),
        ({"piercing": 1}, [], 6, [7]),
        ({}, ["second"], 4, [3, 2]),
        ({"spread": 1}, ["second", "second"], 4, [3, 2, 2]),
        ({"area": 1}, ["area"], 5, [3, 3]),
    ],
)
def test_spends_and_qualities(qualities, spends, momentum, hits):
    game = armed(gun(**qualities), Placement(FOE, "", "C2"), Placement("Other", "", "C2")).given(momentum=6)
    game.act("fire at foe", *spends, dice=HIT)
    assert ([hit.damage for hit in game.all(ev.Struck)], game.state.pool("momentum")) == (hits, momentum)


def test_lingering_qualities():
    assert armed(gun(dampening=1)).act("fire", dice=HIT).foe.gauge("power") == 0
    assert armed(gun(13, depleting=1)).act("fire", dice=HIT).foe.turns == 4
    game = armed(gun(jamming=1, slowing=1)).act("fire", dice=HIT)
    assert ("jammed", 1) in game.offer("scan", "enemy").setup.modifiers and "slowed" in game.foe.effects
    assert not game.end_round().foe.effects.keys() & {"jammed", "slowed"}
    game = armed(gun(persistent=1)).given(momentum=2).act("fire", "persist", "persist", dice=HIT)
    assert [game.end_round().foe.shields for _ in range(3)] == [11, 9, 9]


def test_a_cumbersome_weapon_is_harder_and_fires_no_salvo():
    game = armed(Weapon("Plasma", "torpedo", qualities={"cumbersome": 1}))
    assert game.offer("fire").setup.check.difficulty == 4 and "no salvo" in game.offer("fire plasma salvo").barred


@pytest.mark.parametrize(
    ("pick", "faces", "effect"),
    [("", [6], "shaken"), ("", [19, 20, 7], "strained"), ("", [18], "hindered"), ("power", [1], "strained")],
)
def test_the_captain_picks_or_rolls_for_being_shaken(game, pick, faces, effect):
    game.do(*([f"shaken {pick}"] if pick else [])).given_ship(shields=8)
    game.act("fire banks", side="enemy", dice=[2, 9], challenge=faces)
    assert game.own.effects.keys() & {"shaken", "strained", "hindered"} == {effect}
    assert game.own.gauge("power") == (effect != "strained")
    if effect == "strained":
        assert game.offer("power").setup.check.difficulty == 2


def test_a_shaken_crew_loses_one_major_action(game):
    game.given_ship(effects={"shaken": Effect()})
    assert "shaken" in game.offer("fire").barred and not game.offer("move C3").barred
    assert not game.do("pass by Mei").offer("fire").barred


def test_each_unpatched_breach_is_harder_and_a_new_one_undoes_the_patches():
    game = Game(RULES, plain_ship(RULES, scale=8)).fight().given_house(repeat_penalty=False)
    game.given_ship(breaches={"weapons": 2}, shields=0)

    def difficulties():
        return [game.offer(line).setup.check.difficulty for line in ("fire banks", "repair weapons")]

    assert difficulties() == [4, 3]
    game.act("repair weapons", dice=[1, 1]).end_round()
    assert difficulties() == [3, 2]
    game.act("fire banks", side="enemy", dice=[2, 9], systems=[19])
    assert difficulties() == [5, 4]


def test_under_a_gm_a_critical_ship_can_still_save_its_core(game):
    game.given_house(referee="gm").given_ship(breaches={"engines": 2, "sensors": 2}, shields=0)
    game.act("fire banks", side="enemy", dice=[2, 9])
    assert "critical" in game.offer("fire").barred and game.state.battle.tracks["Warp core"].task.work == 8
    assert game.offer("stabilise").setup.check.difficulty == 3
    assert "core-breach" not in game.act("eject", dice=HIT).own.effects
    game.given(threat=1).act("fire banks", side="enemy", dice=[2, 9])
    assert game.one(ev.StatusChanged).status == "destroyed"
