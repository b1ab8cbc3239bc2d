"""A parley's approach, and how it sits with the captain."""

from bridge import resolver
from bridge.model.scenario import Placement
from bridge.model.vessel import Effect
from tests.support import FOE, Game, family

PASS = {"2d20": [1, 1, 1], "d10": [9] * 6}


def talking(rules, temperament, **placed):
    return Game(rules).fight(Placement(FOE, "", "C2", temperament=temperament, resolve=20, mood=2, **placed))


def chance(game, line):
    return resolver.odds(game.state, game.offer(line)).success


def test_the_temperament_sets_which_approach_is_easiest(rules):
    for temperament, best, worst in (("raider", "bargain", "honour"), ("duellist", "honour", "bargain")):
        game = talking(rules, temperament)
        assert chance(game, f"parley {best}") > chance(game, "parley reason") > chance(game, f"parley {FOE} {worst}")
        assert game.offer("parley").order.subject == best


def test_an_unidentified_captain_gives_no_temperament_away(rules):
    game = talking(rules, "duellist", unknown=True)
    assert chance(game, "parley honour") == chance(game, "parley bargain")


def test_an_approach_that_has_worked_is_harder_the_next_time(rules):
    game = talking(rules, "raider")
    fresh = chance(game, "parley reason")
    game.act("parley reason", dice=PASS[family(rules)]).end_round()
    assert chance(game, "parley reason") < fresh == chance(game, "parley threaten")


def test_the_facts_need_science_and_wear_down_more(rules):
    assert "sweep or scan" in talking(rules, "raider").offer("parley confront").barred
    left = {}
    for approach in ("reason", "confront"):
        game = talking(rules, "raider").given_ship(FOE, effects={"read": Effect()})
        left[approach] = game.act(f"parley {approach}", dice=PASS[family(rules)]).foe.resolve
    assert left["confront"] == left["reason"] - 1


def test_only_a_failed_threat_provokes(rules):
    for approach in ("reason", "threaten"):
        game = talking(rules, "raider").act(f"parley {approach}")
        assert ("provoked" in game.foe.effects) == (approach == "threaten")
