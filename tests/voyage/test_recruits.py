import pytest

from bridge.campaign import library
from bridge.model.sheets import STATIONS
from bridge.pilots.voyage import advise
from bridge.rules.registry import every_order, rule_set
from bridge.rules.sheets import speciality_for
from tests.support import Game, family

MAIN_ORDERS = dict(zip(STATIONS, ("rally", "evade", "fire", "scan", "shields", "triage"), strict=True))


@pytest.mark.parametrize("station", STATIONS)
def test_a_recruit_for_a_post_is_trained_for_it(rules, station):
    officers = Game(rules).do("recruit Raw", f"recruit Jo Ash as {station}").state.officers
    raw, junior, kind = officers["Raw"], officers["Jo Ash"], every_order()[MAIN_ORDERS[station]]
    assert set(raw.ratings.values()) == {"2d20": {7, 1}, "d10": {1}}[family(rules)]
    assert junior.ratings.keys() == raw.ratings.keys() and junior.station is None
    assert rule_set(rules).orders.aptitude(junior, kind) >= {"2d20": 12, "d10": 3}[family(rules)]
    assert any(speciality_for(junior, each.topics) for each in every_order().values() if each.station == station)


def test_a_slip_in_the_post_recruits_nobody_and_quotes_keep_a_name_whole():
    assert "engineering" in Game().refusal("recruit Jo as enginering")
    assert "Good as Gold" in Game().do('recruit "Good as Gold"').state.officers


def test_the_autopilot_replaces_the_dead_with_someone_trained(rules):
    game = Game(rules).given_officer("Tam", status="dead")
    for _ in range(2):
        game.do(advise(game.state, library.almanac(rules)).command)
    [gunner] = [officer for officer in game.state.officers.values() if officer.station == "tactical"]
    raw = Game(rules).do("recruit Raw").state.officers["Raw"]
    assert gunner.ratings == raw.ratings | rule_set(rules).sheets.junior("tactical") != raw.ratings
