"""What the engineer can do besides repairs: overcharge, extend shields, and set the parties to work."""

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Boost, Order
from bridge.model.scenario import Placement
from bridge.resolver import legal_orders
from tests.support import Game, family

# Dice that pass well, and that earn no bonus effect.
GOOD = {"2d20": [2, 2, 2], "d10": [9] * 7}
HIT = {"2d20": {"dice": [9, 9], "challenge": [2] * 3}, "d10": {"dice": [9] * 4}}


def escorting(rules, zone="B3"):
    return Game(rules).fight(Placement("Foe", "", "C2"), Placement("Ward", "", zone, side="crew", shields=2))


@pytest.mark.parametrize(("rules", "needed", "added"), [("2d20", [1, 2, 3], 4), ("d10", [3, 5, 7], 6)])
def test_an_overcharge_waits_for_the_next_energy_hit(rules, needed, added):
    game = Game(rules).fight()
    checks = [offer.setup.check for offer in legal_orders(game.state, ("overcharge",))]
    assert [getattr(check, "difficulty", 0) or check.difficulty for check in checks] == needed
    assert game.act("overcharge 2", dice=GOOD[family(rules)]).own.amount("overcharged") == added
    assert "overcharged already" in game.end_round().offer("overcharge").barred
    assert "overcharged" in game.act("fire banks").own.effects
    game.end_round().given_ship(zone=(-1, 0)).given_ship("Foe", zone=(1, 0)).act("fire tubes", dice=GOOD[family(rules)])
    assert "overcharge" not in dict(game.one(ev.Struck).terms)
    game.end_round().given_ship("Foe", zone=(0, 0)).act("fire banks", **HIT[family(rules)])
    assert dict(game.one(ev.Struck).terms)["overcharge"] == added and "overcharged" not in game.own.effects


@pytest.mark.parametrize("rules", ["2d20", "d10"])
def test_a_failed_overcharge_hits_the_ship(rules):
    game = Game(rules).fight()
    own = game.act("overcharge 2").own
    assert (own.shields, own.gauge("hull")) == {"2d20": (8, 0), "d10": (12, 8)}[
        rules
    ] and "overcharged" not in own.effects
    assert game.end_round().given_ship(shields=0, breaches={}, jolted=()).act("overcharge 1").own.breaches
    assert "from 1 to 3" in game.end_round().offer("overcharge 4").barred


def test_extended_shields_come_off_the_ships_own(rules):
    game = escorting(rules).act("extend", dice=GOOD[family(rules)])
    given = game.state.vessels["Ward"].shields - 2
    assert given == {"2d20": 2, "d10": 6}[family(rules)] and game.own.shields == escorting(rules).own.shields - given
    game = escorting(rules).given_ship(shields=1).act("extend", dice=GOOD[family(rules)])
    assert (game.own.shields, game.state.vessels["Ward"].shields) == (0, 3)


def test_shields_extend_only_to_a_near_friend_in_need(rules):
    assert "beyond Medium" in escorting(rules, "E2").offer("extend").barred
    assert "no friend" in escorting(rules).offer("extend foe").barred
    assert "full strength" in escorting(rules).given_ship("Ward", shields=16).offer("extend").barred
    assert Game(rules).fight().offer("extend").moot


def test_a_second_routing_is_barred_for_the_true_reason(game):
    assert game.do("route weapons 1").offer("route shields 1").barred == "Eno has had a minor action this turn."


def test_the_engineers_order_can_bring_the_parties_jobs(rules):
    game, order = Game(rules).fight(), Order("power", jobs=("sickbay", "power"))
    game.given_ship(power=0)
    assert "Only Eno" in game.refusal(replace(order, kind="sweep"))
    assert "job is a system" in game.refusal(replace(order, jobs=("galley", "")))
    assert tuple(party.job for party in game.do(order).own.parties) == order.jobs


def test_several_officers_stand_by_at_once(game):
    idlers = Boost(helpers=("Hob", "Sif", "Mei"))
    assert game.do(Order("pass", "Ada", boost=idlers)).state.battle.acted == ("Ada", "Hob", "Sif", "Mei")
    assert "yet to act" in game.turn_of("crew").refusal(Order("pass", "Tam", boost=idlers))
