"""Away-team fights. The officers have Security 5 and Stress 12; a guard has Security 2 and Stress 11."""

import pytest

from bridge.model import events as ev


@pytest.fixture
def brawl(table):
    return table.do("npc Guard as guard", "reveal guard")


def shoot(game, *faces, words=""):
    return game.do(f"attack guard by ada {words}", dice=[9, 9], challenge=faces).state.people["Guard"]


def test_a_shot_is_control_and_security_at_difficulty_2_and_a_phaser_adds_3_dice(brawl):
    brawl.do("set ada security 4")
    shoot(brawl)
    assert brawl.one(ev.Rolled).formula == "Control 10 + Security 4, Difficulty 2"
    assert len(brawl.one(ev.EffortRolled).dice) == 7


def test_melee_is_opposed_daring_and_security(brawl):
    brawl.do("attack guard by ada melee", dice=[9, 19, 5, 5])
    rolled = brawl.one(ev.Rolled)
    assert rolled.formula == "Daring 11 + Security 5, Difficulty 1, against Daring 8 + Security 2 at Difficulty 1"
    assert not rolled.outcome.passed and brawl.one(ev.Wounded).person.name == "Ada"


@pytest.mark.parametrize(
    ("stress", "faces", "left", "injuries"),
    [(11, [2, 2], 7, 0), (11, [2, 2, 1], 6, 1), (4, [2, 2], 0, 1), (0, [1], 0, 1), (0, [], 0, 0), (5, [2, 2, 1], 0, 2)],
)
def test_an_injury_comes_of_5_at_once_of_reaching_0_and_of_any_damage_at_0(brawl, stress, faces, left, injuries):
    guard = shoot(brawl.do(f"set guard stress-now {stress}"), *faces)
    assert (11 - guard.gauge("stress-taken"), guard.injuries) == (left, injuries)
    assert guard.status == ("injured" if injuries else "fit")


def test_resistance_comes_off_first(brawl):
    assert shoot(brawl.do("set guard armour 1"), 2, 2, 1).status == "fit"


def test_a_lethal_attack_adds_threat_and_kills_as_the_scene_ends(brawl):
    assert shoot(brawl, 2, 2, 2, words="lethal").status == "dying"
    assert brawl.state.pool("threat") == 1
    assert brawl.do("scene end").one(ev.Wounded).person.status == "dead"


def test_first_aid_saves_the_dying(brawl):
    shoot(brawl, 2, 2, 2, words="lethal")
    brawl.do("treat guard by mei", dice=[9, 19]).do("scene end")
    assert brawl.state.people["Guard"].status == "injured"


def test_an_npc_pays_for_a_lethal_attack(brawl):
    assert "1 Threat" in brawl.refusal("attack ada by guard lethal")


def test_an_injury_is_avoided_once_a_scene_for_2_momentum_or_a_complication(brawl):
    def hit():
        brawl.do("attack ada by guard", dice=[5, 5], challenge=[2, 2, 1])

    hit()
    assert "2 Momentum" in brawl.refusal("avoid", seat="Ada")
    ada = brawl.given(momentum=2).do("avoid", seat="Ada").state.officers["Ada"]
    assert (ada.status, ada.injuries, ada.gauge("stress-taken"), brawl.state.pool("momentum")) == ("fit", 0, 5, 0)
    hit()
    assert "already" in brawl.refusal("avoid complication", seat="Ada")
    brawl.do("scene Next", "reveal guard", "set ada status fit")
    hit()
    assert brawl.do("avoid complication", seat="Ada").state.scene.traits == ("Ada is shaken",)


def test_sides_alternate_and_each_acts_once_a_round(table):
    table.do("npc Guard as guard", "fight ada, hob vs guard")
    assert "next is Ada or Hob" in table.refusal("attack ada by guard")
    table.do("attack guard", seat="Hob")
    assert "next is Guard" in table.refusal("attack guard", seat="Ada")
    table.do("fight pass guard")
    assert "has acted" in table.refusal("attack guard", seat="Hob")
    assert table.do("attack guard", seat="Ada").state.scene.fight.round == 2


def test_in_d10_the_margin_wounds_and_each_wound_takes_a_die_until_treated(d10_table):
    game = d10_table.do("npc Guard as guard", "fight guard vs ada")
    game.do("attack ada by guard").do("answer roll", seat="Ada", dice=[6, 6, 6, 6, 4])
    assert game.state.officers["Ada"].injuries == 2
    assert len(game.do("roll ada engineering").one(ev.Rolled).outcome.dice) == 4
    game.do("treat ada by mei", dice=[10])
    assert len(game.do("roll ada engineering").one(ev.Rolled).outcome.dice) == 6


def test_a_fight_ends_when_a_side_is_down(d10_table):
    game = d10_table.do("npc Guard as guard", "fight ada vs guard").do("attack guard by ada", dice=[10, 10])
    assert (game.state.people["Guard"].status, game.state.scene.fight) == ("injured", None)


def test_the_autopilot_takes_a_covered_officers_turns(shell, rules):
    shell.out("new", "c", "--rules", rules, "--seed", "1")
    shell.out("do", "c", "set table referee gm", "npc Raider as champion", "autopilot captain")
    assert "Imre Dask rolls" in shell.out("do", "c", "fight captain, vashti vs raider")
    assert shell.json("show", "c")["stage"]["fight"]["acted"] == ["Imre Dask"]


def test_auto_takes_the_turn_of_whoever_is_due(brawl):
    assert brawl.do("fight guard vs ada", "auto").one(ev.Rolled).title == "Attack on Ada, Stun pistol"
    assert brawl.do("auto", seat="Ada").one(ev.Rolled).title == "Attack on Guard, Hand phaser"


def test_orders_lists_a_fighters_own_orders_and_time_waits(brawl):
    brawl.do("fight ada vs guard", "set hob status injured")
    listed = [row.split("  ")[0] for row in brawl.read("orders", seat="Ada").splitlines()]
    assert listed == ["attack Guard by Ada", "treat Hob by Ada", "fight pass Ada"]
    assert brawl.read("orders", seat="Tam") == "Waiting for Ada."
    assert "away-team fight" in brawl.refusal("turn")
