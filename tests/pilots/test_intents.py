"""What the strip shows is what happens."""

import pytest

from bridge.model import events as ev
from bridge.model.commands import Commit, Order
from bridge.model.vessel import Effect
from bridge.pilots import next_command
from bridge.readouts.round import coming, strip
from bridge.resolver import decide
from bridge.story.status import summary
from bridge.views import view_for

SCENARIOS = ("matter-of-honour", "grain-run", "wasps-nest", "cold-wake", "impound", "honest-cargo")


def shown(state):
    return [turn for turn in coming(view_for(state, "solo")) if turn.kind]


def of(events, kind, ship):
    return [event for event in events if isinstance(event, kind) and event.ship == ship]


def check_turn(turn, events):
    """The events are those of the command that took the turn."""
    [given] = [each for each in of(events, ev.OrderGiven, turn.ship) if each.takes == "turn"]
    ended = of(events, ev.IntentEnded, turn.ship)[0]
    if turn.spoiled:
        assert (given.kind, ended.spoiled, ended.why) == ("pass", True, turn.spoiled)
        return
    assert (given.kind, given.target, ended.spoiled) == (turn.kind, turn.target, False)
    rolled = of(events, ev.Rolled, turn.ship)
    assert bool(rolled) == (turn.chance is not None)
    if rolled:
        assert rolled[0].chance == round(turn.chance, 4)
    if turn.kind == "move" and (not rolled or rolled[-1].outcome.passed):
        assert of(events, ev.ShipMoved, turn.ship)[0].zone == turn.destination
    hits = [each for each in of(events, ev.Struck, turn.target) if each.source == turn.ship and not each.secret]
    if turn.damage and hits and rolled[-1].outcome.passed:
        assert turn.damage[0] <= hits[0].damage
        assert hits[0].damage <= turn.damage[1] or turn.span.endswith("+")


@pytest.mark.parametrize("pilot", ["best", "random"])
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_strip_never_lies(bench, scenario, pilot):
    checked, plans = 0, {}
    for state, command, decision in bench.play(bench.engaged(scenario, f"strip {pilot}"), pilot):
        if isinstance(command, Commit):
            assert not state.vessels[command.ship].intents
            plans[command.ship] = [intent.order.kind for intent in command.intents]
            continue
        view = view_for(state, "solo")
        turns = coming(view)
        for name, vessel in view.vessels.items():
            # Whatever has happened since, what is left of a plan is the end of what was first shown.
            kinds = [turn.kind for turn in turns if turn.ship == name and turn.kind]
            assert not kinds or kinds == plans[name][-len(kinds) :]
            assert vessel.unknown or len(kinds) == vessel.turns
        takers = [each.ship for each in decision.events if isinstance(each, ev.OrderGiven) and each.takes == "turn"]
        is_all_seen = len(view.vessels) == len(state.vessels)
        if takers and is_all_seen:
            assert takers[0] == turns[0].ship
        next_turn = next((turn for turn in turns if takers and turn.ship == takers[0] and turn.kind), None)
        if next_turn and is_all_seen and not decision.state.pending:
            check_turn(next_turn, decision.events)
            checked += 1
    assert checked or scenario == "cold-wake"


def test_a_ship_commits_to_every_turn_and_status_prints_them(bench):
    state = bench.committed(bench.duel("duellist", zone="C2"))
    turns, text = shown(state), summary(view_for(state, "solo"))
    assert len(turns) == state.vessels["Foe"].turns > 1
    assert all(f"Foe: {turn.title}" in text and turn.summary in text for turn in turns)
    assert [(turn.when, turn.side) for turn in strip(view_for(state, "solo"))[:2]] == [
        ("now", "crew"),
        ("coming", "enemy"),
    ]


@pytest.mark.parametrize("secret", ["hidden", "unknown"])
def test_a_hidden_or_unidentified_ship_keeps_its_plan(bench, secret):
    state = bench.changed(bench.committed(bench.duel("raider")), "Foe", **{secret: True})
    view = view_for(state, "solo")
    assert {turn.title for turn in strip(view) if turn.side == "enemy"} == (
        {"Unknown"} if secret == "unknown" else set()
    )
    assert "Intent(" not in repr(view)


def test_under_a_gm_only_a_ship_left_to_the_computer_commits(bench):
    state = bench.engaged("matter-of-honour", referee="gm")
    [foe] = [name for name in state.vessels if name != state.ship]
    assert not state.battle.undecided and not isinstance(next_command(state), Commit)
    handed_over = next_command(bench.changed(state, foe, autopilot=True))
    assert len(handed_over.intents) == state.vessels[foe].turns


def test_a_spoiled_order_wastes_its_turn_and_the_log_says_why(bench):
    state = bench.committed(bench.beaten(bench.duel("raider", crew=4)))
    state = decide(state, Order("pass"), "solo").state
    last = state.vessels["Foe"].intents[-1:]
    state = bench.changed(state, "Foe", turns=1, intents=last, effects={"held": Effect(3, state.ship)})
    [turn] = shown(state)
    assert turn.kind == "escape" and "tractor beam" in turn.spoiled
    decision = decide(state, next_command(state), "computer")
    check_turn(turn, decision.events)
    assert [each.spoiled for each in strip(view_for(decision.state, "solo")) if each.ship == "Foe"] == [turn.spoiled]
