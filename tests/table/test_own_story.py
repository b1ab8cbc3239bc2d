"""Under a GM, nothing of the stock story is on offer until it is asked for."""

from bridge.campaign import library
from tests.support.files import state_of


def stock_words(rules):
    almanac = library.almanac(rules)
    return {lead.title for lead in almanac.leads} | {module.name for module in almanac.modules}


def test_a_gms_campaign_shows_no_stock_mission_or_module_until_they_are_asked_for(shell, rules):
    shell.out("new", "c", "--rules", rules, "--gm")
    looks = "board", "modules", "orders all", "status"
    seen = shell.out("do", "c", *looks, "turn 30", "mission end", "auto next", *looks) + shell.out("log", "c")
    assert not [word for word in stock_words(rules) if word in seen]
    assert "1. " in shell.out("do", "c", "set table stock-missions on", "board")
    assert library.almanac(rules).modules[0].name in shell.out("do", "c", "modules")


def test_the_catalogue_can_be_had_without_the_missions(shell):
    shell.out("new", "c", "--gm")
    seen = shell.out("do", "c", "set table stock-modules on", "modules", "board")
    assert library.almanac("2d20").modules[0].name in seen
    assert "No missions are on offer" in seen


def test_a_tour_that_has_begun_goes_on_under_a_gm_until_they_put_it_away(shell):
    shell.out("new", "c")
    assert "1. " in shell.out("do", "c", "mission 1", "set table referee gm", "mission end", "board")
    shell.out("do", "c", "set table stock-missions off")
    assert "No missions are on offer" in shell.error("do", "c", "mission 1")


def test_an_empty_campaign_keeps_the_computer_as_referee_unless_a_gm_is_named(shell, tmp_path):
    shell.out("new", solo := tmp_path / "solo.bridge", "--empty")
    shell.out("new", table := tmp_path / "table.bridge", "--empty", "--gm")
    assert [state_of(path).house.referee for path in (solo, table)] == ["computer", "gm"]
    assert not state_of(table).officers
