"""What both rule sets share: turns, intent, terrain, cloaks and endings."""

import pytest

from bridge.model import events as ev
from bridge.model.commands import Intent, Order
from bridge.model.scenario import Condition, Goal, Placement, Trigger
from bridge.model.vessel import Effect
from bridge.model.zones import RANGES, band, named_zones
from bridge.resolver import legal_orders, odds
from bridge.rules.encounter.turns import acting
from bridge.views import view_for
from tests.support import FOE, OFFICERS, SHIP, Game, family, plain_ship

GREAT = {"2d20": [1, 1, 1], "d10": [10] * 4}


def chance(game, line, side="crew"):
    return odds(game.state, game.offer(line, side)).success


def seen(game):
    return FOE in view_for(game.state, "solo").vessels


def test_range_bands():
    zones = named_zones(2)
    found = [RANGES[band(zones["A2"], zones[name])] for name in ("A2", "B2", "C3", "D2", "E2")]
    assert found == ["close", "medium", "long", "extreme", "extreme"]


@pytest.mark.parametrize(("rules", "order"), [("2d20", "CECECECECC"), ("d10", "CECECCCC")])
def test_sides_alternate_and_each_officer_has_one_turn(rules, order):
    game, actors = Game(rules).fight(), []
    while game.state.battle.round == 1:
        actors.append(game.do("pass").one(ev.OrderGiven).actor)
    assert "".join("E" if actor == FOE else "C" for actor in actors) == order
    assert sorted(set(actors) - {FOE}) == sorted(OFFICERS)


@pytest.mark.parametrize(("rules", "stat", "level"), [("2d20", "daring", 11), ("d10", "strategy", 5)])
def test_the_highest_daring_or_strategy_opens(rules, stat, level):
    for best, opener in ((level, SHIP), (level - 1, FOE)):
        game = Game(rules).do(*(f"set {name} {stat} 1" for name in OFFICERS), f"set Mei {stat} {best}")
        assert acting(game.fight(Placement(FOE, "", "C2", crew=4), opens=None).state).name == opener


@pytest.mark.parametrize("rules", ["2d20", "d10"])
def test_an_officer_has_one_minor_action(rules):
    game = Game(rules).fight().do("lower by Tam")
    assert (game.own.shields_up, game.state.battle.side) == (0, "crew")
    assert "has had a minor action" in game.refusal("raise by Tam")
    assert game.do("raise by Eno").own.shields_up


def test_another_station_is_worked_at_a_penalty_but_never_command(rules):
    game = Game(rules).fight()
    penalty = ("another station", {"2d20": 1, "d10": -3}[family(rules)])
    assert penalty in game.offer("fire banks by Mei").setup.modifiers
    assert "Only Command" in game.refusal("rally by Mei")
    assert "Someone else has command" in game.refusal("station command by Mei")
    assert penalty not in game.do("station tactical by Mei").offer("fire banks by Mei").setup.modifiers


@pytest.mark.parametrize(("referee", "ours"), [("computer", [2, 4, 5]), ("gm", [2, 3, 3])])
def test_each_repeat_of_a_station_is_harder(game, referee, ours):
    game.given_house(referee=referee)
    for side, lines, needed in (("enemy", ["", "", ""], [2, 3, 4]), ("crew", ["", "by Hob", "by Sif"], ours)):
        assert [game.act(f"fire banks {by}", side=side).one(ev.Rolled).outcome.needed for by in lines] == needed
    assert game.end_round().offer("fire banks", "enemy").setup.check.difficulty == 2


def test_a_jam_hampers_the_next_attack_and_more_so_after_a_sweep(rules):
    def planning():
        return Game(rules).fight().given_ship(FOE, intents=(Intent(Order("fire", "", SHIP, "Banks")),), turns=1)

    def jammed(game):
        return chance(game.act("jam foe 2 by Eno free 3", dice=GREAT[family(rules)]), "fire banks", "enemy")

    swept = planning()
    assert swept.act("sweep", dice=GREAT[family(rules)]).one(ev.IntentRead).title == "Fire Banks at Plover"
    assert jammed(swept) < jammed(planning()) < chance(planning(), "fire banks", "enemy")


def test_debris_covers(rules):
    assert chance(Game(rules).fight(terrain={"debris": ("C2",)}), "fire banks") < chance(
        Game(rules).fight(), "fire banks"
    )


def test_radiation_drains_shields_and_then_harms_the_crew(rules):
    game = Game(rules).fight(terrain={"radiation": ("B2",)}).given_ship(shields=2)
    assert (game.end_round().own.shields, game.own.crew.health) == (0, 0)
    assert game.end_round().own.crew.health == -1


def test_a_nebula_hides_a_ship_until_it_fires_or_is_close(rules):
    def hiding():
        return Game(rules).fight(terrain={"nebula": ("C2",)})

    assert not seen(hiding()) and "No enemy is in sight" in hiding().refusal("fire")
    assert seen(hiding().act("move C2"))
    game = hiding().act("fire banks", side="enemy")
    assert seen(game) and not seen(game.end_round())


@pytest.fixture
def stalked(rules):
    return Game(rules).fight(Placement(FOE, "", "C2", cloaked=True), sheet=plain_ship(rules, cloak=True))


@pytest.mark.parametrize("rules", ["2d20", "d10"])
def test_a_cloaked_ship_must_be_found_and_is_then_harder_to_hit_but_has_no_shields(stalked, rules):
    assert "in sight" in stalked.refusal(Order("fire", target=FOE))
    assert not seen(stalked.act("sweep", dice=[5, 5]))
    stalked.end_round().act("sweep", "more", "more", dice=GREAT[family(rules)])
    assert seen(stalked) and stalked.foe.shields_up == 0
    assert chance(stalked, "fire banks") < chance(Game(rules).fight(), "fire banks")


def test_a_cloaked_ship_must_decloak_to_fire(stalked):
    start = stalked.state
    assert "decloak first" in stalked.turn_of("enemy").do("lower").refusal("fire banks")
    stalked.state = start
    assert [given.kind for given in stalked.act("fire banks", side="enemy").all(ev.OrderGiven)] == ["decloak", "fire"]
    assert seen(stalked) and stalked.foe.shields_up


@pytest.mark.parametrize("line", ["jam ship", "scan ship", "move C3", "lower"])
def test_what_a_hidden_ship_does_never_names_it(stalked, rules, line):
    stalked.act(line, side="enemy", dice=GREAT[family(rules)])
    public = [event for event in stalked.events if not event.secret]
    assert FOE not in repr((public, view_for(stalked.state, "solo")))


def test_odds_against_an_unidentified_ship_say_that_they_are_estimates(rules):
    game = Game(rules).fight(Placement(FOE, "", "C2", unknown=True))
    assert all(offer.estimated for offer in legal_orders(view_for(game.state, "solo"), ("fire",)))
    game.act("sweep", dice=GREAT[family(rules)]).turn_of("crew")
    assert not any(offer.estimated for offer in legal_orders(view_for(game.state, "solo"), ("fire",)))


def test_boarders_breach_a_system_each_round_until_repelled(rules):
    game = Game(rules).fight().given_ship(effects={"boarded": Effect(source=FOE)})
    assert game.end_round().own.breaches == {"communications": 1}
    assert game.act("repel", dice=GREAT[family(rules)]).end_round().own.breaches == {"communications": 1}


@pytest.mark.parametrize(
    ("steps", "result", "kind"),
    [
        ([("enemy", "surrender")], "win", "surrender"),
        ([("enemy", "offer"), ("crew", "accept")], "win", "parley"),
        ([("crew", "surrender")], "loss", "surrender"),
        ([("crew", "escape")], "draw", "escape"),
    ],
)
def test_endings(rules, steps, result, kind):
    game = Game(rules).fight()
    for side, line in steps:
        game.act(line, side=side, dice=GREAT[family(rules)])
    assert (game.state.battle.ending.result, game.state.battle.ending.kind) == (result, kind)


def test_a_lost_goal_ends_the_fight(rules):
    goal = Goal("Hold the line", lost=Condition(ships=(FOE,), zones=("C3",)))
    assert Game(rules).fight(goals=(goal,)).act("move C3", side="enemy").state.battle.ending.kind == "goal-lost"


def test_a_fight_ends_at_its_round_limit_of_twelve(rules):
    game = Game(rules).fight()
    while game.state.fighting:
        game.end_round()
    assert (game.state.battle.round, game.state.battle.ending.kind) == (12, "timeout")


def test_reinforcements_wait_until_the_threat_can_be_paid():
    ships = (Placement(FOE, "", "C2"), Placement("Late", "", "E2", reserve=True))
    game = Game().fight(*ships, triggers=(Trigger(Condition(round=1), cost=3, arrive=("Late",)),))
    assert "Late" not in game.end_round().state.vessels
    assert ("Late" in game.act("rally buy 2 threat").state.vessels, game.state.pool("threat")) == (True, 0)


@pytest.mark.parametrize(("kind", "marked"), [("standard", True), ("tutorial", False)])
def test_damage_injuries_and_torpedoes_carry_over_except_from_a_tutorial(rules, kind, marked):
    game = Game(rules).fight(kind=kind)
    full = game.own.gauges
    game.act("fire tubes").given_ship(breaches={"sensors": 1}, shields=1, power=0)
    game.given_officer("Mei", status="injured", injuries=1).act("surrender", side="enemy")
    assert (game.own.shields, game.own.gauge("power")) == (full.get("shields", 0), full.get("power", 0))
    marks = [game.own.breaches, game.own.torpedoes < full.get("torpedoes", 0), game.state.officers["Mei"].injuries]
    assert list(map(bool, marks)) == [marked] * 3


def test_defeat_is_a_setback(rules):
    game = Game(rules).fight().do("fire banks step").given_ship(status="destroyed")
    while game.state.pending:
        game.do("answer")
    assert game.state.battle.ending.kind == "defeat"
    assert game.own.active and game.state.turn > 1 and game.own.crew.morale < 0


@pytest.mark.parametrize("line", ["turn", "drill", "mission end"])
def test_the_voyage_waits_for_the_encounter(rules, line):
    game = Game(rules)
    command = game.read(line)
    assert any(word in game.fight().refusal(command) for word in ("encounter", "under way", "fight"))
