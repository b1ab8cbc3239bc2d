"""Conditions, casting and consequences, as a user's own story file uses them."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from bridge import content
from bridge.content import voyage
from bridge.content.voyage.story import STOCK_FILES, stock_path
from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.sheets import History
from bridge.model.tour import Tour
from bridge.model.voyage import Consequence, Fate, Option, Trial
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.voyage import consequences
from bridge.rules.voyage.conditions import casting, holds
from bridge.story import tell
from bridge.system.folders import config_folder
from bridge.views import view_for
from tests.voyage.kit import Voyage

GUIDE = (Path(__file__).parents[2] / "docs" / "content.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"## Stories.*?```toml\n(.*?)```", GUIDE, re.DOTALL)[1]


@pytest.fixture
def written():
    def write(text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        voyage.almanac.cache_clear()
        return path

    path = config_folder() / "story" / "mine.toml"
    yield write
    path.unlink(missing_ok=True)
    voyage.almanac.cache_clear()


def cast(game, **roles):
    players = casting(Play(game.state, "gm", rule_set(game.rules)), roles, {})
    return players and {role: officer.name for role, officer in players.items()}


def with_officer(game, name, **changes):
    return game.given(officers=game.state.officers | {name: replace(game.state.officers[name], **changes)})


@pytest.mark.parametrize(
    ("conditions", "is_so"),
    [
        ([], True),
        (["Won"], True),
        (["not won"], False),
        (["lost"], False),
        (["won >= 3", "won <= 3"], True),
        (["won >= 4"], False),
        (["won = 3", "not won = 2"], True),
        (["not won >= 4"], True),
        (["won", "lost"], False),
        (["lost | won"], True),
    ],
)
def test_conditions(conditions, is_so):
    assert holds(conditions, {"won": 3}) == is_so


def test_a_role_goes_to_the_first_alternative_and_then_to_the_least_used():
    game = Voyage("2d20")
    *used, spare = game.state.officers
    for name in used:
        with_officer(game, name, history=History(parts=1))
    with_officer(game, used[1], values=("Everyone comes home",))
    assert cast(game, lead=()) == {"lead": spare}
    assert cast(game, lead=("value:home | anyone",), foil=()) == {"lead": used[1], "foil": spare}
    assert cast(game, lead=("value:home",), foil=("value:home",)) is None
    assert cast(with_officer(game, used[1], status="injured"), lead=("value:home",)) is None
    assert cast(game, lead=("injured",)) == {"lead": used[1]}


def test_the_guides_example_is_cast_and_keeps_its_outcomes_hidden(rules, written):
    assert content.check_file(
        written(EXAMPLE.replace('name = "tug"\n', 'name = "tug"\nkind = "story"\npriority = 9\n'))
    )
    game = Voyage(rules).quiet(events=True).under_way().do("turn")
    pilot = next(officer for officer in game.state.officers.values() if officer.station == "helm")
    seen = view_for(game.state, "solo").incident
    assert f"{pilot.name} thinks that {game.state.ship} can" in seen.text
    assert seen.options[0].stakes == (
        f"Her master does not forget a favour. Could win: the regard of {pilot.name}. Risks: a scar."
    )
    assert "tug-saved" not in repr(seen) and "Burnt" not in repr(seen)
    with pytest.raises(Refusal, match=f"Only {pilot.name}"):
        game.do(f"choose 1 by {game.state.captain.name}")
    assert game.do("choose 2").state.tour.faith == Tour().faith - 1


def test_a_captain_who_is_cast_is_not_promised_their_own_regard(written):
    story = EXAMPLE.replace('name = "tug"\n', 'name = "tug"\nkind = "story"\npriority = 9\n')
    written(story.replace("station:helm | anyone", "station:command"))
    option = Voyage("d10").quiet(events=True).under_way().do("turn").state.incident.options[0]
    assert option.stakes == "Her master does not forget a favour. Risks: a scar."


@pytest.mark.parametrize("danger", [0, 2])
def test_an_edge_is_promised_only_while_there_is_danger_to_lower(danger):
    state = Voyage("d10").quiet().under_way().state
    assignment = replace(state.assignment, mission=replace(state.assignment.mission, danger=danger))
    stakes = consequences.stakes_of(replace(state, assignment=assignment), Option("Hide", Consequence(danger=-1)), {})
    assert ("an edge in the fight" in stakes) == bool(danger)


def test_a_remembered_friend_comes_to_one_later_fight_unannounced(rules, written):
    written(EXAMPLE)

    def fight(game):
        game.under_way(0)
        mission = replace(game.state.assignment.mission, scenario="matter-of-honour")
        return game.given(assignment=replace(game.state.assignment, mission=mission)).do("engage")

    def at_chapter_7():
        game = Voyage(rules).quiet(events=True)
        return game.given(career=replace(game.state.career, chapter=7))

    assert "Obliged" not in fight(at_chapter_7()).state.battle.script.reserves
    game = fight(at_chapter_7().befall(remember=("tug-saved",)))
    assert "tug" not in repr(view_for(game.state, "solo"))
    assert game.end_round().state.vessels["Obliged"].side == "crew"
    assert "Obliged" not in fight(at_chapter_7().given(memories=game.state.memories)).state.battle.script.reserves


def test_only_a_committed_tour_kills_and_it_says_so_first(rules):
    fate = {"to": {"roller": Fate(dies=True)}}
    risky = Option("Go in", failure=Consequence(**fate), trial=Trial("security"))
    forgiving, committed = Voyage(rules).quiet(), Voyage(rules).quiet().given(tour=Tour(committed=True))
    assert consequences.stakes_of(forgiving.state, risky, {}) == "Risks: an injury."
    assert consequences.stakes_of(committed.state, risky, {}) == "It could kill whoever does it."
    assert forgiving.befall(**fate).state.captain == Voyage(rules).befall(injury=True).state.captain
    assert committed.befall(**fate).one(ev.OfficerChanged).status == "dead"


@pytest.mark.parametrize("name", STOCK_FILES)
def test_the_stock_story_has_no_dead_end(name):
    voyage.check_story(stock_path(name))


LEAD = """
[[leads]]
title = "Errand"
text = "Go."
place = "Yonder"
scenario = "impound"
chapters = [1, 1]
"""
LOOP = """
[[incidents]]
name = "round"
title = "Round"
text = "And round."
options = [{ text = "On", success.then = "round" }, { text = "Buy a way out", supplies = 1 }]
"""


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("faith = -1", 'then = "tgu"', r"options\[2\].success.then, expected the name of an incident.*tug"),
        ('["tug-saved", ', '["tug-safe", ', r'passages\[1\].when.*nothing sets "tug-safe"'),
        ("station:helm", "station:hlem", r'cast.pilot.*nothing sets "station:hlem"'),
        ("chapter <= 6", "chapter < 6", 'nothing sets "chapter < 6"'),
        ("Let {pilot}", "Let {hero}", r"options\[1\].text, expected a role that is cast"),
        ("{pilot.name}", "{pilot.age}", "expected a detail"),
        ("[[incidents.options]]", "[[incidents.options]]\nsupplies = 1", "all can be barred"),
        ('title = "The Tug"', 'title = "The Tug"\nkind = "sequel"', 'none reaches "tug"'),
        ("round = 2", "round = 2" + LOOP, r"incidents\[2\].options, expected a way out"),
        ("scrap-raider", "scrap-rider", "expected a vessel"),
        ("faith = -1", "research = 1000000", "from -99 to 99"),
        ("faith = -1", 'module.name = ""', "module.name, expected a name"),
        ("faith = -1", 'module = { name = "Gift", bonuses.all.comfort = -9999 }', "from -20 to 20"),
        ("faith = -1", 'module = { name = "Gift", talents = [{ name = "T", orders = ["fier"] }] }', "fier"),
        ("Burnt hands", r"Burnt\nhands", "scar, expected a name"),
        ('"Fly on."', '" "', r"options\[2\].text, expected some words"),
        ("round = 2", "round = 2" + LEAD + "danger = -50", r"leads\[1\].danger"),
        pytest.param("round = 2", "round = 2" + LEAD * 1001, "0 to 1000 entries", id="too many"),
    ],
)
def test_check_finds_a_dead_end_and_play_leaves_the_file_out(written, old, new, fault):
    with pytest.raises(Refusal, match=fault):
        content.check_file(written(EXAMPLE.replace(old, new)))
    game = Voyage("d10").do("mission end", "mission 1")
    assert "tug" not in {incident.name for incident in game.almanac.incidents}
    assert any("mine.toml has faults" in getattr(event, "text", "") for event in game.events)


def test_an_outcome_repeats_its_events_title_only_as_the_cause_of_an_injury(rules):
    result = Consequence(morale=-1, supplies=2, faith=-1, danger=1, breach="engines", training=1, injury=True)
    game = Voyage(rules).under_way().given(supplies=5).facing(Option("Go on.", result, supplies=1)).do("choose 1")
    lines = [line.text for event in game.events if (line := tell(event, game.state))]
    assert lines[:3] == ["The choice: Go on.", "Supplies -1, to 4.", "Crew Morale -1, to -1."]
    assert "The danger rises to 1." in lines and "The fleet's faith falls to 5." in lines
    assert all(game.state.captain.name in line for line in lines if "Trouble" in line)
