import pytest

from bridge.content import DIFFICULTIES, check_file, engagement, opening, player_ships, scenario_names, scenarios
from bridge.content.files import ScenarioFile
from bridge.content.locations import STOCK, files_in
from bridge.content.scenario_checks import check_scenario
from bridge.model.errors import Refusal
from bridge.model.sheets import STATIONS


def test_every_stock_file_passes_the_checks_that_loading_skips():
    shelves = [*files_in("scenarios").values(), *files_in("vessels").values()]
    kinds = [check_file(path) for path in (*shelves, STOCK / "officers.toml", STOCK / "unnamed.toml")]
    assert kinds.count("scenario") >= 10
    assert kinds.count("vessel") >= 14


def test_a_campaign_opens_with_an_officer_at_each_station_rated_for_its_rules():
    for rules, rating in (("2d20", "daring"), ("d10", "tactics")):
        officers = opening(rules, "1").officers
        assert tuple(officer.station for officer in officers) == STATIONS
        assert all(rating in officer.ratings and len(officer.ratings) == 12 for officer in officers)


def test_an_empty_campaign_has_a_bare_hull_and_nobody():
    begin = opening("2d20", "1", empty=True)
    assert (begin.ship.name, begin.ship.weapons, begin.officers) == ("Unnamed vessel", (), ())


def test_every_player_ship_opens_a_campaign_and_has_a_facility():
    ships = [opening("d10", "1", name).ship for name, _, _ in player_ships()]
    assert len({ship.name for ship in ships}) >= 4
    assert ships[0] == opening("d10", "1").ship
    assert {ship.ratings["facilities"] for ship in ships} == {1}


def test_the_tutorial_is_listed_first():
    assert scenarios()[0].name == "first-contact"
    assert sorted(scenario.name for scenario in scenarios()) == sorted(scenario_names())


@pytest.mark.parametrize("typed", ["cold-wake", "COLD", "Cold Wake"])
def test_a_unique_prefix_names_a_scenario(typed):
    assert engagement(typed, "2d20").scenario.name == "cold-wake"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("cold-wkae", 'Did you mean "cold-wake"'),
        ("li", "lifeboats or line-in-the-dust"),
        ("", "Choose from"),
        ("random-brutal-3", "easy, fair, hard"),
        ("nowhere.toml", "cannot be read"),
    ],
)
def test_a_bad_name_is_refused_with_a_way_out(typed, said):
    with pytest.raises(Refusal, match=said):
        engagement(typed, "2d20")


def test_the_manuals_example_loads_from_the_config_folder(config, example):
    (config / "scenarios" / "toll-bridge.toml").write_text(example)
    assert engagement("toll", "2d20").ships["Collector"].ratings["structure"] == 10
    assert engagement("toll", "d10").ships["Collector"].ratings["hull"] == 4
    assert engagement("toll", "d10").ships["Bailiff"].design == "Concord picket"


def test_a_file_saved_on_windows_reads_the_same(tmp_path, example):
    path = tmp_path / "toll.toml"
    path.write_text(example)
    plain = engagement(path, "d10")
    path.write_text(example, encoding="utf-8-sig", newline="\r\n")
    assert engagement(path, "d10") == plain


def test_a_users_vessel_can_be_flown(config):
    stock = (STOCK / "vessels" / "kestrel.toml").read_text()
    (config / "vessels" / "merlin.toml").write_text(stock.replace("Kestrel", "Merlin"))
    assert opening("2d20", "1", "merl").ship.name == "Merlin"


def test_a_faulty_file_does_not_hide_the_rest(config):
    listed = scenarios()
    (config / "scenarios" / "broken.toml").write_text("title = ")
    assert scenarios() == listed
    with pytest.raises(Refusal, match=r"broken\.toml is not valid TOML"):
        engagement("broken", "2d20")


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_generated_scenarios_are_valid_varied_and_repeatable(difficulty):
    made = [engagement(f"random-{difficulty}-{seed}", "d10") for seed in range(20)]
    for engage in made:
        check_scenario(ScenarioFile(engage.scenario))
    assert len({engage.scenario.briefing for engage in made}) >= 15
    assert engagement(f"random-{difficulty}-7", "d10") == made[7]


def test_a_missions_survey_does_not_name_a_find_of_its_own():
    briefings = [engagement(f"random-fair-{seed}-survey-rockabye", "d10").scenario.briefing for seed in range(8)]
    assert all("something remarkable" in briefing for briefing in briefings)
