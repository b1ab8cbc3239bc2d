"""An order, a call, an attack and an incident's trial all take the same steps."""

import pytest

from bridge.model import events as ev
from bridge.model.voyage import Consequence, Incident, Option, Trial
from bridge.resolver import prompts_for
from bridge.views import view_for

LEAK = Incident(
    name="leak",
    title="A leak",
    text="Coolant.",
    options=(
        Option("Seal it.", Consequence(morale=1), Consequence(morale=-1), Trial("engineering", 1), supplies=1),
        Option("Leave it."),
    ),
)  # fmt: skip
ROLLS = {
    "order": lambda game: game.fight().do("evade step"),
    "call": lambda game: game.do("call hob daring conn"),
    "attack": lambda game: game.do("npc Guard as guard", "reveal guard", "attack guard by hob step"),
    "trial": lambda game: game.given(incident=LEAK).do("choose 1 by hob step"),
}


def asked(game):
    return prompts_for(view_for(game.state, "gm"), "gm")[0]


def keys(game):
    return [choice.key for choice in asked(game).choices]


@pytest.fixture(params=ROLLS)
def waiting(request, table):
    return ROLLS[request.param](table)


@pytest.fixture
def trial(table):
    return ROLLS["trial"](table)


def test_every_roll_takes_each_step(waiting):
    assert (asked(waiting).step, asked(waiting).owner) == ("dice", "Hob")
    assert {"roll", "threat", "determination", "withdraw"} <= set(keys(waiting))
    waiting.do("answer threat", "answer roll", seat="Hob", dice=[1, 1, 20])
    assert waiting.one(ev.Rolled).outcome.passed
    assert (asked(waiting).step, keys(waiting)) == ("reroll", ["keep", "determination"])
    waiting.do("answer keep", seat="Hob")
    if asked(waiting).step == "spend":
        waiting.do("answer done", seat="Hob")
    assert waiting.state.pool("momentum") > 0
    assert (asked(waiting).step, asked(waiting).owner) == ("mishap", "gm")
    assert waiting.do("answer threat").state.pool("threat") == 1 + 2
    assert not waiting.state.calls and not waiting.state.pending


@pytest.mark.parametrize("seat", ["gm", "Hob"])
@pytest.mark.parametrize("kind", ["call", "attack", "trial"])
def test_auto_next_carries_on_with_a_roll_that_is_open_between_fights(table, kind, seat):
    waiting = ROLLS[kind](table).do("auto next", seat=seat)
    assert any(rolled.who == "Hob" for rolled in waiting.all(ev.Rolled))


def test_determination_rerolls_any_roll_once(waiting):
    waiting.given_officer("Hob", determination=3).do("answer roll", "answer determination", seat="Hob")
    assert [event.again for event in waiting.all(ev.Rolled)] == ["", "Determination"]
    assert waiting.refusal("answer determination", seat="Hob")
    assert waiting.state.officers["Hob"].gauge("determination") == 2


def test_any_roll_takes_an_adjustment(waiting):
    outcome = waiting.do("adjust free 1", "answer roll").one(ev.Rolled).outcome
    assert len([die for die in outcome.dice if not die.owner]) == 3


def test_a_complication_that_can_no_longer_be_settled_is_let_go(table):
    table.do("call hob daring conn private", "answer roll", "answer keep", dice=[20, 19])
    assert keys(table.do("set table referee computer")) == ["none"]
    assert not table.do("answer").state.calls


def test_a_failed_call_keeps_no_bonus_momentum(table):
    call = table.do("call hob daring conn bonus 2", "answer roll", "answer keep", dice=[20, 19]).state.calls[1]
    assert (call.step, call.bonus, table.state.pool("momentum")) == ("mishap", 0, 0)


def test_a_failed_order_has_no_bonus_momentum_to_spend(table):
    table.fight().given(momentum=2).do("evade bonus 2 step", "answer roll", "answer spend")
    assert asked(table).text.endswith("To spend: 2 banked.")


@pytest.mark.parametrize("seat", ["Hob", "Ada", "solo"])
@pytest.mark.parametrize("referee", ["gm", "computer"])
def test_no_player_awards_determination(table, seat, referee):
    assert table.given_house(referee=referee, trust=True).refusal("award hob", seat=seat) == "Only the GM can do that."


@pytest.mark.parametrize(("wounds", "status"), [(2, "fit"), (3, "injured")])
def test_the_third_d10_wound_puts_someone_down(d10_table, wounds, status):
    game = d10_table.do("npc Guard as guard", "reveal guard")
    game.do("attack guard by ada", dice=[10, 6 if wounds == 3 else 4])
    guard = game.state.people["Guard"]
    assert (guard.injuries, guard.status) == (wounds, status)


def test_the_ships_die_is_rerolled_against_her_own_number(table):
    table.fight().do("fire banks rerolls 3 step", "answer roll faces 9,19,18", "answer reroll 3 faces 14")
    # Tam needs 15, and the ship 13.
    dice = table.all(ev.Rolled)[-1].outcome.dice
    assert [(die.owner, die.face, die.score) for die in dice] == [("", 9, 1), ("", 19, 0), ("ship", 14, 0)]


def test_unaided_leaves_the_ships_die_out(table):
    assert [die.owner for die in table.fight().do("fire banks unaided").all(ev.Rolled)[0].outcome.dice] == ["", ""]


def test_a_withdrawn_trial_costs_nothing_and_leaves_the_choice_open(trial):
    supplies = trial.given_house(supply_costs=True).state.supplies
    assert "under way" in trial.refusal("choose 2")
    trial.do("answer withdraw", seat="Hob")
    assert (trial.state.calls, trial.state.incident, trial.state.supplies) == ({}, LEAK, supplies)
    trial.do("choose 1 by hob", dice=[5, 5])
    assert (trial.state.incident, trial.state.supplies, trial.own.crew.morale) == (None, supplies - 1, 1)


@pytest.mark.parametrize("is_rolled", [False, True])
def test_a_trial_lapses_when_its_mission_ends(table, is_rolled):
    game = ROLLS["trial"](table.do("mission 1"))
    if is_rolled:
        game.do("answer roll")
    assert game.state.calls
    game.do("mission end")
    assert (game.state.calls, game.state.incident) == ({}, None)


def test_a_trial_lapses_with_its_officer_and_another_can_take_it(trial):
    assert not trial.do("retire hob").state.calls
    assert trial.do("choose 1").all(ev.Rolled)


def test_a_trial_does_not_tell_a_player_what_comes_of_it(trial):
    view = view_for(trial.state, "Hob")
    assert prompts_for(view, "Hob")[0].title == "Seal it"
    assert view.incident.options[0].success == Consequence()
