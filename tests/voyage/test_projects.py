"""Upgrade projects, research and the refit."""

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import Mark
from bridge.rules.registry import rule_set
from bridge.rules.voyage.projects import mark_name
from tests.support import family
from tests.voyage.kit import HIT


def stage(game):
    return game.state.projects["weapons"].stage


def mark(game):
    return game.own.sheet.marks["weapons"]


def research(game):
    return sum(each.research for each in game.own.sheet.marks.values())


def test_a_project_from_its_draft_to_the_ship(game):
    before = game.quiet().get("ship", "weapons")
    game.do("project weapons by Tam", "turn 7")
    assert (stage(game), game.state.supplies) == ("drafting", 7)
    assert "not time" in game.refusal("project weapons submit")
    assert stage(game.do("turn")) == "drafted"
    assert "Tactical Bureau" in game.do("project weapons submit").events[-1].note
    assert stage(game.do("turn 6")) == "review"
    assert "not time" in game.refusal("project weapons install")
    assert game.do("turn").get("ship", "weapons") == before
    game.do("project weapons install")
    assert (game.get("ship", "weapons"), mark_name(mark(game)), game.state.projects) == (before + 1, "Mk VIII+", {})


def test_good_rolls_speed_the_draft_and_shorten_the_review(game):
    hits = [HIT[family(game.rules)]] * 2
    assert game.quiet().do("project weapons by Tam", "turn", dice=hits).state.projects["weapons"].work == 3
    game.do("project sensors drafted", "project sensors submit", dice=hits)
    assert game.state.projects["sensors"].due == game.state.turn + 7 - 2


def test_an_item_tops_out_at_two_pluses_and_keeps_its_mark(game):
    before = game.get("ship", "weapons")
    game.do(*["project weapons approved", "project weapons install"] * 2)
    assert game.get("ship", "weapons") == before + 2
    assert "tops out at Mk VIII++" in game.refusal("project weapons")


@pytest.mark.parametrize("kind", ["prototype", "standard"])
def test_an_idea_beyond_the_cap_waits_for_the_cap(game, kind):
    assert "still be upgraded" in game.set("ship", weapons_plus=1).refusal(f"project weapons {kind}")
    before = game.set("ship", weapons_plus=2).get("ship", "weapons")
    game.do(f"project weapons {kind} approved", "project weapons install")
    assert game.get("ship", "weapons") == before and mark(game).research


def test_a_prototype_shuttle_helps_in_an_encounter(game):
    game.set("ship", weapons_plus=2).do("project weapons prototype approved", "project weapons install").fight()
    assert "advantage" in game.own.effects


def test_a_refit_pays_off_a_standard_and_opens_new_pluses(game):
    before = game.quiet().get("ship", "weapons")
    game.set("ship", weapons_plus=2).do("project weapons standard approved", "project weapons install", "refit")
    assert (mark(game), game.get("ship", "weapons"), game.get("ship", "space")) == (Mark(9), before + 3, 5)
    assert game.state.turn == 7
    game.do("project weapons")


def test_a_refit_leaves_an_item_with_too_little_research(game):
    assert mark(game.quiet().set("ship", weapons_plus=1, weapons_research=1).do("refit")) == Mark(8, 1, 1)


def test_a_refit_is_offered_every_five_missions_and_in_port(game):
    assert "1 more mission" in game.given(career=replace(game.state.career, since_refit=4)).refusal("refit", "solo")
    assert "end the mission" in game.finished().refusal("refit", "solo")
    game.do("mission end", "refit", seat="solo")
    assert "5 more missions" in game.refusal("refit", "solo")


def test_research_advances_by_itself_but_only_twice_a_mission(game):
    assert [research(game.do(f"turn {turns}")) for turns in (2, 1, 100)] == [0, 1, 2]
    assert research(game.do("mission end", "turn 100")) == 4


def test_research_that_cannot_be_fitted_moves_a_draft_forward(game):
    game.set("ship", weapons_research=1).do("project weapons", "project sensors")
    assert [project.needed for project in game.state.projects.values()] == [6, 8]


def test_one_project_an_item_and_one_proposal_an_officer(game):
    game.do("project weapons by Tam")
    assert "already" in game.refusal("project weapons by Hob")
    assert "proposal to finish" in game.refusal("project sensors by Tam")
    game.do("project weapons cancel", "project sensors by Tam")


def test_a_project_needs_its_supplies_and_a_fit_author(game):
    assert "3 supplies" in game.given(supplies=2).refusal("project weapons")
    game.quiet().given(supplies=3).do("project weapons by Tam").given_officer("Tam", status="injured")
    assert not game.do("turn").all(ev.ProjectChanged)


def test_only_the_gm_enters_a_project_under_way(game):
    game.quiet().set("table", referee="gm")
    assert "ask ORDER" in game.refusal("project weapons review 2", "solo")
    assert stage(game.do("project weapons review 2", "turn")) == "review"
    assert stage(game.do("turn")) == "approved"


def test_every_item_can_be_upgraded(game):
    for item in rule_set(game.rules).voyage.items:
        before = game.get("ship", item)
        assert game.do(f"project {item} approved", f"project {item} install").get("ship", item) == before + 1
