"""What holds over any run of legal orders, in every stock scenario."""

import random
from functools import reduce

import pytest
from msgspec.structs import replace

from bridge import content
from bridge.campaign import library
from bridge.campaign.store import codec
from bridge.model import commands as cmd
from bridge.model import events as ev
from bridge.model.scene_commands import EndEncounter
from bridge.model.state import State
from bridge.model.zones import zone_names
from bridge.resolver import decide, evolve, legal_orders, odds, prompt
from bridge.rules.encounter.turns import acting
from bridge.rules.registry import rule_set
from bridge.views import may_see, side_view, view_for

SEED = "a-seed-that-nobody-sees"
STEPS = 120
SCENARIOS = [path.stem for path in sorted((content.locations.STOCK / "scenarios").glob("*.toml"))]


def open_offers(state):
    side = "enemy" if acting(state).side == "enemy" else "crew"
    return [offer for offer in legal_orders(side_view(state, side)) if not offer.barred]


def waits_for_the_gm(state):
    return state.fighting and state.house.referee == "gm" and state.battle.script.suggested


def some_command(state, draw):
    if asked := prompt(state):
        keys = [choice.key for choice in asked.choices if not choice.barred]
        return cmd.Answer(draw.choice(["", *keys[: draw.choice([1, len(keys)])]]))
    if waits_for_the_gm(state) and not state.own.active:
        return EndEncounter(state.battle.script.suggested.result)
    if state.battle.undecided:
        return cmd.Commit(state.battle.undecided[0], (cmd.Intent(cmd.Order("evade")),))
    offers = open_offers(state)
    kinds = sorted({offer.order.kind for offer in offers} - {"surrender"})
    kind = draw.choices(kinds, [{"fire": 10, "escape": 0.2}.get(kind, 1) for kind in kinds])[0]
    order = draw.choice([offer.order for offer in offers if offer.order.kind == kind])
    return replace(order, stepwise=draw.random() < 0.3)


def random_play(rules, scenario):
    """Each state met, with what a random legal command then decided. Every other scenario has a GM."""
    draw = random.Random(f"{rules} {scenario}")
    state = decide(State(), content.opening(rules, SEED), "gm", library.almanac).state
    if SCENARIOS.index(scenario) % 2:
        state = replace(
            state,
            house=replace(state.house, referee="gm"),
            pools=state.pools | dict.fromkeys({"threat"} & rule_set(rules).pools.gauges.keys(), 6),
        )
    command = content.engagement(scenario, rules)
    for _ in range(STEPS):
        decision = decide(state, command, "gm", library.almanac)
        yield state, decision
        state = decision.state
        if not state.fighting:
            return
        command = some_command(state, draw)


def assert_sound(state):
    rules, battle = rule_set(state.rules), state.battle
    assert 0 <= state.pool("momentum") <= 6 and state.pool("threat") >= 0
    # Only a GM who has been shown an ending can play past the last round.
    assert battle.round <= battle.rounds or (state.house.referee == "gm" and battle.script.suggested)
    assert len(set(battle.acted)) == len(battle.acted)
    assert all(0 <= officer.gauge("determination") <= 3 for officer in state.officers.values())
    assert -2 <= state.own.crew.morale <= 2 and -3 <= state.own.crew.health <= 0
    for vessel in state.vessels.values():
        full = rules.sheets.full(vessel.sheet)
        assert 0 <= vessel.shields <= full.get("shields", 0) and 0 <= vessel.gauge("hull") <= full.get("hull", 0)
        assert 0 <= vessel.torpedoes <= full.get("torpedoes", 0) and vessel.gauge("power") >= 0
        assert 0 <= vessel.turns <= rules.orders.turns(vessel.sheet) * vessel.active
        assert vessel.zone in zone_names(battle.radius)
    if state.fighting and not state.pending:
        can_go_on = (battle.undecided or acting(state)) if state.own.active else waits_for_the_gm(state)
        assert can_go_on, "play is stuck"


def assert_discreet(decision, ever_seen):
    state, view = decision.state, view_for(decision.state, "viewer")
    public = [event for event in decision.events if may_see(event, "viewer")]
    assert SEED not in repr(public) and not view.seed and not view_for(state, "gm").seed
    assert not view.battle.script.triggers and not view.battle.script.reserves
    ever_seen |= {*view.vessels, *view.battle.ghosts, *(e.ship for e in public if isinstance(e, ev.ContactChanged))}
    for name, vessel in state.vessels.items():
        if vessel.side == "enemy" and vessel.hidden:
            assert name not in view.vessels
        if name in view.vessels and vessel.unknown:
            assert not view.vessels[name].intents
    assert {event.ship for event in public if isinstance(event, ev.ShipEvent)} <= ever_seen
    assert not any(isinstance(event, ev.IntentCommitted | ev.Asked | ev.EncounterBegan) for event in public)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_any_run_of_legal_orders_is_sound_discreet_and_replays(rules, scenario):
    ever_seen = set()
    for before, decision in random_play(rules, scenario):
        assert_sound(decision.state)
        assert_discreet(decision, ever_seen)
        stored = codec.decode_events(codec.encode(decision.events))
        assert reduce(evolve, stored, before) == decision.state
        assert codec.unpack(codec.pack(decision.state)) == decision.state


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_order_on_offer_is_accepted_at_the_odds_shown(rules, scenario):
    states = [decision.state for _, decision in random_play(rules, scenario) if acting(decision.state)]
    for state in [state for state in states if not state.pending][3::25]:
        for offer in open_offers(state):
            events = decide(state, offer.order, "gm", library.almanac).events
            if offer.setup and offer.ship == state.ship and not offer.estimated:
                rolled = next(event for event in events if isinstance(event, ev.Rolled))
                assert rolled.chance == round(odds(state, offer).success, 4)
