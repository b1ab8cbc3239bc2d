import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.sheets import STATIONS
from bridge.pilots import recommend
from bridge.readouts.preview import preview
from bridge.resolver import Planner, decide, legal_orders
from bridge.views import view_for

TERMS = {
    "2d20": ["Difficulty", "Momentum", "Threat", "Determination", "Resistance", "Complication", "Effect"],
    "2d20-2e": [
        "Difficulty",
        "Momentum",
        "Threat",
        "Determination",
        "Resistance",
        "Complication",
        "Reserve Power",
        "shaken",
    ],
    "d10": ["pool", "margin", "yield", "bonus effect", "negative effect", "subskill", "Hull"],
}
SHARED_TERMS = ["success", "Shields", "breach", "Power", "zone", "Close", "resolve", "Health", "intent", "Escape"]


def events_of(bench, seed="test", pilot="best"):
    fight = bench.play(bench.engaged("first-contact", seed), pilot)
    return [event for _, _, decision in fight for event in decision.events]


def crews_turn(event):
    return isinstance(event, ev.OrderGiven) and event.ship == "Meridian" and event.takes == "turn"


def test_each_turn_is_advised_to_do_what_its_tip_says(bench):
    tips, turns = [bench.engaged("first-contact").battle.coach], []
    for event in events_of(bench):
        if isinstance(event, ev.Coached):
            tips.append(event.text)
        elif crews_turn(event) or (
            isinstance(event, ev.OrderGiven) and (event.ship, event.kind) == ("Meridian", "move")
        ):
            turns.append((event.kind, tips[-1]))
    lessons = ["evade", "fire", "jam", "shields", "move", "fire", "parley", "triage"]
    words = ["Evasive action", "Fire", "Jam", "shields", "Have Helm", "Fire", "Parley", "Triage"]
    if bench.rules == "2d20-2e":
        # Moving leaves Helm its turn.
        lessons.insert(5, "maneuver")
        words.insert(5, "Maneuver")
    assert [kind for kind, _ in turns[: len(lessons)]] == lessons
    assert all(word in tip for word, (_, tip) in zip(words, turns, strict=False))


@pytest.mark.parametrize(("kind", "is_told"), [("fire", True), ("evade", False)])
def test_the_dice_are_explained_at_the_first_shot(bench, kind, is_told):
    state = bench.committed(bench.engaged("first-contact"))
    order = next(offer.order for offer in legal_orders(state, (kind,)) if not offer.barred)
    tip = decide(state, replace(order, stepwise=True), "solo").state.battle.coach
    assert ("adds a die" in tip or "sets a die" in tip) == is_told


@pytest.mark.parametrize("pilot", ["best", "guns"])
def test_stations_open_one_at_a_time(bench, pilot):
    opened = [event.stations for event in events_of(bench, pilot=pilot) if isinstance(event, ev.StationsOpened)]
    assert {len(stations) for stations in opened} == {1}
    assert pilot != "best" or len(opened) == len(STATIONS) - 2


def test_the_tips_use_all_of_this_rule_sets_terms_and_none_of_the_others(bench):
    tips = [event.text for event in events_of(bench) if isinstance(event, ev.Coached)]
    said = " ".join([bench.engaged("first-contact").battle.coach, *tips])
    assert {term for terms in TERMS.values() for term in terms if term in said} == set(TERMS[bench.rules])
    assert [term for term in SHARED_TERMS if term not in said] == []


def test_it_is_short_and_kind_to_a_player_who_takes_the_advice(bench):
    for seed in range(10):
        events = events_of(bench, str(seed))
        assert [event.ending.result for event in events if isinstance(event, ev.EncounterEnded)] == ["win"]
        assert sum(map(crews_turn, events)) <= 30
        lessons = events[: next(n for n, event in enumerate(events) if crews_turn(event) and event.kind == "triage")]
        assert not any(isinstance(event, ev.OfficerChanged) and event.status == "dying" for event in lessons)


def test_it_opens_on_a_planned_shot_that_the_first_lesson_blunts(bench):
    for seed in range(5):
        view = view_for(bench.committed(bench.engaged("first-contact", str(seed))), "solo")
        changes = preview(view, Planner(view).offer(recommend(view).command)).changes
        assert any(before.kind == "fire" and after.chance < before.chance for before, after in changes)
