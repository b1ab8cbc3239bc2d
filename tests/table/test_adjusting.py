"""The GM applies a Talent to a roll that is already open."""

from bridge.model import events as ev
from bridge.resolver import prompt
from tests.support import Game


def test_a_call_takes_adjustments_that_add_up(table):
    table.do("call tam control security difficulty 2", "adjust free 1 harder 2", "adjust easier 1 bonus 1")
    assert table.all(ev.Narrated)[0].text == "The roll of Tam is adjusted: free dice +1, Difficulty +2."
    outcome = table.do("answer roll", seat="Tam", dice=[9, 9, 9]).one(ev.Rolled).outcome
    assert (len(outcome.dice), outcome.needed, table.state.calls[1].bonus) == (3, 3, 1)


def test_an_order_takes_them_before_its_dice(table):
    setup = prompt(table.fight().do("fire banks step", "adjust challenge 2 rerolls 1").state).offer.setup
    assert (setup.effort, setup.rerolls) == (10, 1)


def test_after_the_dice_only_what_can_still_count_is_taken(table):
    table.fight().do("scan step", "answer roll")
    assert "too late" in table.refusal("adjust free 1")
    table.do("adjust rerolls 2", "answer reroll", dice=[2, 2])
    assert table.do("adjust bonus 2").state.pending.bonus == 2


def test_d10_takes_only_its_own(d10_table):
    d10_table.do("call tam tactics target 2")
    assert "only with free, harder or easier" in d10_table.refusal("adjust rerolls 1")
    assert len(d10_table.do("adjust free 2", "answer roll").one(ev.Rolled).outcome.dice) == 5


def test_it_is_the_gms_and_needs_one_open_roll(table):
    assert "No roll is open" in table.refusal("adjust free 1")
    table.do("call tam,sif reason science")
    assert "Sif and Tam" in table.refusal("adjust free 1")
    assert "That order goes" in table.refusal("adjust by tam")
    for seat in ("Tam", "solo"):
        assert "ask ORDER" in table.refusal("adjust by tam free 1", seat=seat)
    assert "up to 20" in table.do("adjust by sif harder 20").refusal("adjust by sif harder 1")
    assert [call.command.boost.adjustment.difficulty for call in table.state.calls.values()] == [0, 20]


def test_a_private_calls_adjustment_is_private():
    game = Game().given_house(referee="gm").do("call tam reason science private").do("adjust free 1")
    assert all(event.secret and event.audience == ("Tam",) for event in game.events)
