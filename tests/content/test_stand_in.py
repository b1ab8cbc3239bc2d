import pytest
from msgspec.structs import replace

from bridge import content
from bridge.content.files import ScenarioFile
from bridge.content.scenario_checks import check_scenario
from bridge.model.errors import Refusal
from bridge.model.state import State
from bridge.pilots.simulation import simulate
from bridge.resolver import decide


def guest(name="Visitor", vessel="picket"):
    return replace(content.vessel(vessel, "d10"), name=name)


def test_a_vessel_is_found_by_prefix_and_rated_for_the_rules():
    assert content.vessel("cors", "2d20").ratings["engines"] == 10
    assert content.vessel("cors", "d10").name == "Skerry corsair"
    assert {"corsair", "meridian"} <= set(content.vessel_names())
    with pytest.raises(Refusal, match='Did you mean "corsair"'):
        content.vessel("corsiar", "d10")


@pytest.mark.parametrize("name", [*sorted(set(content.scenario_names()) - {"flare-season"}), "random-hard-1"])
def test_every_reference_follows_the_stand_in(name):
    engage = content.engagement(name, "d10", against=guest(r"H.M.S. \1"))
    check_scenario(ScenarioFile(engage.scenario))
    assert set(engage.ships) == {ship.name for ship in engage.scenario.ships}
    assert engage.ships[r"H.M.S. \1"].design == "Concord picket"


def test_beating_the_stand_in_meets_the_goal():
    engage = content.engagement("matter-of-honour", "d10", against=guest())
    assert engage.scenario.goals[0].text == "Make the Visitor yield"
    start = decide(State(), content.opening("d10", "1"), "gm").state
    assert simulate(start, engage, 3).wins


def test_a_stand_in_starts_cloaked_only_if_it_has_a_cloak():
    for vessel, cloaked in (("picket", False), ("shroud-hunter", True)):
        assert content.engagement("cold-wake", "d10", against=guest(vessel=vessel)).scenario.ships[0].cloaked == cloaked


@pytest.mark.parametrize(("name", "said"), [("flare-season", "no enemy"), ("grain-run", "already has a ship called")])
def test_a_stand_in_with_no_place_is_refused(name, said):
    with pytest.raises(Refusal, match=said):
        content.engagement(name, "d10", against=guest("skua"))
