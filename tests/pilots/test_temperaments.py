"""Every captain gets the same ship and the same fight, so that any difference is the captain's."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.vessel import Effect
from bridge.pilots import next_command
from bridge.resolver import decide
from bridge.rules.registry import rule_set

FIGHTERS = ("raider", "duellist", "ambusher", "carrier", "zealot", "merchant", "sentinel")


def faced(bench, temperament, seed, **placement):
    """It has a cloak and a craft to launch, whether or not it is the kind to use them."""
    return bench.duel(temperament, str(seed), "shroud-hunter", escort=True, crew=3, **placement)


def against_an_idle_crew(state, rounds):
    """The events of the first rounds. The crew only stands by, and takes any terms."""
    while state.fighting and state.battle.round <= rounds:
        command = next_command(state)
        ours = isinstance(command, Order) and command.actor != "Foe"
        is_turn = ours and (command.kind == "move" or rule_set(state.rules).orders.kinds[command.kind].takes == "turn")
        if is_turn and command.kind != "accept":
            command = Order("pass", command.actor)
        decision = decide(state, command, "computer")
        state = decision.state
        yield from decision.events


def orders(events):
    return Counter(event.kind for event in events if isinstance(event, ev.OrderGiven) and event.ship == "Foe")


def test_each_captain_has_a_signature_that_the_others_lack(bench):
    given = {}
    for temperament in FIGHTERS:
        given[temperament] = Counter()
        for seed in range(3):
            state = faced(bench, temperament, seed, zone="B2", quarry="Ward" if temperament == "zealot" else "")
            given[temperament] += orders(against_an_idle_crew(bench.changed(state, state.ship, shields=0), 3))
    for temperament, kind in [
        ("raider", "transport"),
        ("ambusher", "cloak"),
        ("carrier", "launch"),
        ("zealot", "ram"),
        ("merchant", "evade"),
        ("sentinel", "tractor"),
        ("duellist", "pattern"),
    ]:
        assert max(given, key=lambda each: given[each][kind]) == temperament, kind
        assert given[temperament][kind], kind


@pytest.mark.parametrize("bench", ["2d20"], indirect=True)
@pytest.mark.parametrize("temperament", FIGHTERS)
def test_each_captain_buys_dice_with_threat(bench, temperament):
    fight = bench.play(faced(bench, temperament, 0), "guns")
    bought = (
        decision
        for _, command, decision in fight
        if isinstance(command, Order) and command.actor == "Foe" and command.boost.dice
    )
    changes = [event for event in next(bought).events if isinstance(event, ev.PoolChanged)]
    assert (changes[0].pool, changes[0].change < 0) == ("threat", True)


@pytest.mark.parametrize(
    ("temperament", "held", "status"),
    [
        ("raider", False, "escaped"),
        ("raider", True, "surrendered"),
        ("duellist", False, "surrendered"),
        ("ambusher", False, "escaped"),
        ("ambusher", True, "parleyed"),
        ("carrier", False, "parleyed"),
        ("merchant", False, "escaped"),
        ("merchant", True, "parleyed"),
        ("sentinel", False, "parleyed"),
    ],
)
def test_a_beaten_captain_leaves_the_fight_alive(bench, temperament, held, status):
    state = bench.beaten(bench.duel(temperament, zone="B2", crew=4))
    state = bench.changed(state, "Foe", effects={"held": Effect(20, state.ship)} if held else {})
    left = [event.status for event in against_an_idle_crew(state, 6) if isinstance(event, ev.StatusChanged)]
    assert left == [status]


def test_a_beaten_zealot_never_looks_for_a_way_out(bench):
    given = orders(against_an_idle_crew(bench.beaten(bench.duel("zealot", crew=4)), 4))
    assert given["ram"]
    assert not given.keys() & {"escape", "offer", "surrender"}


def test_a_cloak_module_serves_an_ambusher_as_well(bench):
    def fitted(seed):
        state = bench.duel("ambusher", str(seed))
        return bench.changed(state, "Foe", sheet=replace(state.vessels["Foe"].sheet, abilities=("cloak",)))

    assert "cloak" in {next_command(fitted(seed)).intents[-1].order.kind for seed in range(6)}
