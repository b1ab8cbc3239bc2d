"""The stock story, over whole tours that the autopilot flies and whose fights are settled by a coin."""

from functools import cache
from statistics import mean

import pytest
from msgspec.structs import replace

from bench.variety import flown, shares
from bridge import content
from bridge.campaign import library
from bridge.model.sheets import STATIONS
from bridge.model.tour import Fallen
from bridge.model.voyage import Consequence, Fate, Option
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.voyage import passages
from bridge.rules.voyage.conditions import casting
from bridge.story.sheets import sheet
from bridge.views import view_for
from tests.voyage.kit import Voyage

STOCK_OFFICERS = ("dask", "okoro", "vashti", "sorrel", "tolliver", "maru")


@cache
def tour(seed, is_stock_crew=True):
    """The last state, and all that was told on the way."""
    begin = content.opening("d10", str(seed))
    if not is_stock_crew:
        strangers = (replace(each, name=f"Stranger{each.station}", values=()) for each in begin.officers)
        begin = replace(begin, officers=tuple(strangers))
    return flown(begin, seed)


def test_two_tours_share_at_most_half_of_their_missions_and_events():
    found = shares(tour(seed)[0] for seed in range(24))
    assert mean(found) <= 0.2 and max(found) <= 0.5


def test_a_tour_tells_one_stock_officers_story_and_asks_for_at_most_one_promise():
    for seed in range(24):
        seen = tour(seed)[0].career.seen
        assert len({name.partition("-")[0] for name in seen} & set(STOCK_OFFICERS)) == 1
        assert len({"well", "tugs", "fever-station"} & set(seen)) <= 1


def test_every_stock_officer_has_a_story_that_some_tour_finishes():
    remembered = {fact for seed in range(24) for fact in tour(seed)[0].memories}
    for name in STOCK_OFFICERS:
        assert remembered & {f"{name}-well", f"{name}-badly"}, name


@pytest.mark.parametrize("seed", range(4))
def test_a_crew_of_strangers_gets_its_share(seed):
    _, told = tour(seed, is_stock_crew=False)
    text = " ".join(told)
    assert "{" not in text and not any(name.title() in text for name in STOCK_OFFICERS)
    assert all(f"Stranger{station}" in text for station in STATIONS)


def finale(rules, *remembered):
    game = Voyage(rules).quiet(events=True).under_way(0)
    mission = replace(game.state.assignment.mission, scenario="cold-wake")
    career, assignment = replace(game.state.career, chapter=10), replace(game.state.assignment, mission=mission)
    game.given(career=career, assignment=assignment, memories=dict.fromkeys(remembered, 1)).do("engage")
    return {name: ship.side for name, ship in game.state.battle.script.reserves.items()}


@pytest.mark.parametrize(
    ("remembered", "guests"),
    [
        ((), {}),
        (("marrable",), {"Borrowed Time": "crew"}),
        (("marrable", "marrable-foe"), {"Borrowed Time": "enemy"}),
        (("convoy-lost",), {"Standard Rate": "enemy"}),
        (("sarn-kept", "imbrie-broken"), {"Happened By": "crew", "Not Given": "enemy"}),
        (("imbrie-kept", "sarn-broken"), {"Much Improved": "crew", "Slipknot": "enemy"}),
        (("promise-broken", "vashti-well"), {"Your Word": "enemy", "White Glove": "crew"}),
    ],
)
def test_the_last_fight_depends_on_the_tour(rules, remembered, guests):
    assert finale(rules, *remembered) == guests


def test_a_captain_who_surrenders_is_remembered(rules):
    game = Voyage(rules).quiet(events=True).under_way(0).fight()
    game.given(assignment=replace(game.state.assignment, engaged=True)).win().do("mission end")
    assert {"spared", "spared:errand", "won:errand", "marrable"} <= game.state.memories.keys()


def test_an_abandoned_convoy_is_remembered_and_changes_the_ending():
    def ending(game):
        return passages.last_words(Play(game.state, "solo", rule_set("d10"), library.almanac), "victory")

    game = Voyage("d10").quiet(events=True).under_way()
    before, mission = ending(game), replace(game.state.assignment.mission, title="The Grain Run")
    game.given(assignment=replace(game.state.assignment, mission=mission)).do("mission end")
    assert all(words in ending(game) and words not in before for words in ("Harrow's Reach", "Brisk", "did not reach"))


@pytest.mark.parametrize(("chapter", "is_broken"), [(5, False), (6, True)])
@pytest.mark.parametrize(
    ("promised", "broken", "title"),
    [
        ("promised", "promise-broken", "Harvest Home"),
        ("sarn-promised", "sarn-broken", "End of Term"),
        ("imbrie-promised", "imbrie-broken", "Fit to Travel"),
    ],
)
def test_a_promise_is_broken_once_its_mission_leaves_the_board(chapter, is_broken, promised, broken, title):
    game = Voyage("d10").quiet(events=True).given(memories={promised: 1})
    game.given(career=replace(game.state.career, chapter=chapter)).finished().do("mission end")
    assert (broken in game.state.memories) == is_broken
    assert any(mission.title == title for mission in game.state.board) != is_broken


@pytest.mark.parametrize("verdict", ["triumph", "lost"])
@pytest.mark.parametrize("is_stock_crew", [True, False])
def test_everyone_living_or_dead_has_an_epilogue_of_their_own(verdict, is_stock_crew):
    state = tour(0, is_stock_crew)[0]
    fallen = (Fallen(replace(each, name=f"Late{each.station}", status="dead"), 1) for each in state.officers.values())
    state = replace(state, tour=replace(state.tour, fallen=tuple(fallen)[:3]))
    found = passages.epilogues(Play(state, "solo", rule_set("d10"), library.almanac), verdict)
    assert len(found) == len(state.officers) + 3
    assert all(name.split()[-1] in text for name, text in found.items())
    assert len({text.replace(name.split()[-1], "") for name, text in found.items()}) == len(found)


def test_a_sheet_shows_scars_and_opinions_and_they_follow_a_new_name():
    game = Voyage("d10").quiet(events=True)
    captain, hurt, *_ = game.state.officers
    game.facing(Option("On", Consequence(to={"hero": Fate(scar="A limp", opinion={"captain": -2})})))
    game.given(incident=replace(game.state.incident, players={"hero": hurt}))
    game.do("choose 1", f"set {captain} name Zed")
    assert "Scar: A limp\nOpinions: Resents Zed" in sheet(view_for(game.state, "solo"), hurt)


def test_the_stock_captain_is_not_cast_as_someone_with_an_opinion_of_the_captain():
    state = tour(0)[0]
    play = Play(state, "solo", rule_set("d10"), library.almanac)
    for incident in play.almanac.incidents:
        fates = [pair for option in incident.options for each in option.results.values() for pair in each.to.items()]
        cast = casting(play, incident.cast, {}) or {}
        judges = [cast[role].name for role, fate in fates if "captain" in fate.opinion and role in cast]
        assert state.captain.name not in judges, incident.name
