"""The shape of the stock away missions."""

import pytest

from bridge.campaign import library
from bridge.content.voyage.story import stock

ALMANAC = library.almanac("d10")
INCIDENTS = {incident.name: incident for incident in ALMANAC.incidents}
NAMED = {lead.away for lead in ALMANAC.leads}
AWAY = [name for name, incident in INCIDENTS.items() if incident.kind == "away" or name in NAMED]


def paths(name):
    """Every way through, as the options taken."""
    for option in INCIDENTS[name].options:
        for result in (option.success, option.failure) if option.trial else (option.success,):
            for rest in paths(result.then) if result.then else [()]:
                yield (option, *rest)


@pytest.mark.parametrize("name", AWAY)
def test_every_path_has_two_to_four_choices_with_stated_stakes(name):
    for path in paths(name):
        assert 2 <= len(path) <= 4, [option.text for option in path]
        assert [option.text for option in path if not option.stakes] == []


def test_half_of_them_can_run_to_three_choices_or_four():
    longest = [max(map(len, paths(name))) for name in AWAY]
    assert longest.count(3) + longest.count(4) >= len(AWAY) / 2 and 4 in longest


def test_all_that_an_away_mission_remembers_comes_back():
    incidents = [each for name in ("away", "ashore", "landings") for each in stock(name, "d10").incidents]
    options = [option for incident in incidents for option in incident.options]
    remembered = {fact for option in options for fact in (*option.success.remember, *option.failure.remember)}
    asked = {condition.split()[0] for each in (*ALMANAC.passages, *options) for condition in each.when}
    assert remembered and remembered <= asked
