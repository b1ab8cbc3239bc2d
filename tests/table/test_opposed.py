"""Both sides of an opposed roll are full rollers. A guard has Daring 8, Security 2 and Stress 11."""

import pytest

from bridge.campaign import replies
from bridge.model import events as ev
from bridge.resolver import prompts_for
from bridge.system.folders import campaign_path
from bridge.views import may_see, view_for
from tests.support.files import state_of

MISS = 19


def asked(game, seat="gm"):
    return prompts_for(view_for(game.state, seat), seat)[0]


def keys(game, seat="gm"):
    return [choice.key for choice in asked(game, seat).choices if not choice.barred]


def settle(game):
    """Takes each default, and returns all that happens."""
    events = []
    while game.state.calls:
        events += game.do("answer").events
    return events


def faces(outcome):
    return [die.face for die in outcome.dice]


@pytest.fixture
def brawl(table):
    return table.do("npc Guard as guard", "reveal guard")


@pytest.fixture
def attacked(brawl):
    """Ada is to roll her defence."""
    return brawl.do("attack ada by guard melee")


def test_a_defender_who_wins_a_melee_strikes(brawl):
    brawl.do("attack guard by ada melee faces 19,18", dice=[MISS, MISS, 5, 5], challenge=[2, 1, 1])
    assert brawl.one(ev.Wounded).person.name == "Ada"
    assert [brawl.state.people[name].gauge("stress-taken") for name in ("Ada", "Guard")] == [4, 0]


def test_nobody_strikes_when_both_fail(brawl):
    assert not brawl.do("attack guard by ada melee").all(ev.Wounded)


def test_a_player_who_is_attacked_is_asked_for_their_dice(attacked):
    assert not attacked.all(ev.Rolled)
    assert (asked(attacked).owner, asked(attacked).step) == ("Ada", "dice")
    assert "withdraw" not in keys(attacked)
    assert "only for themselves" in attacked.refusal("answer roll", seat="Hob")


def test_a_defenders_20_is_a_complication(brawl):
    brawl.do("call ada presence command vs hob insight command").do("answer roll", seat="Ada")
    brawl.do("answer roll", seat="Hob", dice=[5, 5, 20, MISS])
    while asked(brawl).step != "mishap":
        brawl.do("answer")
    assert (asked(brawl).owner, asked(brawl).text) == ("gm", "Hob has a Complication to settle.")
    assert (brawl.do("answer threat").state.pool("threat"), brawl.state.calls) == (2, {})


def test_each_sides_complications_reach_the_gm_who_rolled_for_the_defender(attacked):
    attacked.given(threat=2).given_officer("Ada", determination=0).do("answer roll", dice=[20, MISS, 20, MISS])
    assert asked(attacked).text == "Guard has a Complication to settle."
    assert asked(attacked.do("answer threat")).text == "Ada has a Complication to settle."


def test_a_defender_buys_dice_and_banks_momentum(attacked):
    before = asked(attacked).choices[0].chance
    attacked.given(momentum=1).do("answer momentum", seat="Ada")
    assert asked(attacked).choices[0].chance > before
    attacked.do("answer roll", seat="Ada", dice=[MISS, MISS, 9, 9, 9])
    assert (faces(attacked.one(ev.Rolled).outcome.against), attacked.state.pool("momentum")) == ([9, 9, 9], 0)
    attacked.do("answer done", seat="Ada")
    assert (attacked.state.pool("momentum"), attacked.one(ev.Wounded).person.name) == (2, "Guard")


def test_a_defender_who_can_no_longer_pay_for_a_die_can_still_roll(attacked):
    attacked.given(momentum=1).do("answer momentum", seat="Ada").do("spend 1", seat="Hob")
    rolled = next(event for event in settle(attacked) if isinstance(event, ev.Rolled))
    assert len(rolled.outcome.against.dice) == 2


def test_a_defender_gets_help(attacked):
    attacked.do("answer assist hob", seat="Ada")
    assert asked(attacked, "Hob").text == "Ada asks for help."
    attacked.do("answer assist", seat="Hob").do("answer roll", seat="Ada", dice=[MISS, MISS, 9, MISS, 9])
    assert [(die.owner, die.score) for die in attacked.one(ev.Rolled).outcome.against.dice] == [
        ("", 1),
        ("", 0),
        ("Hob", 1),
    ]


def test_the_attacker_cannot_help_the_defender(table):
    table.do("call ada presence command vs hob insight command", "answer roll")
    assert "assist:Ada" not in keys(table)
    assert "Ada" in table.refusal("answer assist ada")


def test_a_defender_rerolls_only_their_own_dice(attacked):
    attacked.do("answer roll", seat="Ada", dice=[5, MISS, 18, 17])
    attacked.do("answer determination", seat="Ada", dice=[20, 20, 3, 4])
    outcome = attacked.one(ev.Rolled).outcome
    assert (faces(outcome), faces(outcome.against), outcome.passed) == ([5, MISS], [3, 4], False)
    assert attacked.state.officers["Ada"].gauge("determination") == 0


def test_a_defender_rolls_real_dice_and_only_their_own(attacked):
    attacked.do("set ada real-dice on")
    assert "give 2, not 4" in attacked.refusal("answer roll faces 20,20,2,3", seat="Ada")
    rolled = attacked.do("answer roll faces 2,3", seat="Ada", dice=[7, 8]).one(ev.Rolled)
    assert (faces(rolled.outcome), faces(rolled.outcome.against), rolled.typed) == ([7, 8], [2, 3], True)


def test_the_gm_who_types_both_sides_dice_waits_for_nobody_to_roll(brawl):
    outcome = brawl.do("attack ada by guard melee faces 5,6,18,19").one(ev.Rolled).outcome
    assert (faces(outcome), faces(outcome.against)) == ([5, 6], [18, 19])


def test_a_defender_on_autopilot_is_not_asked(brawl):
    assert brawl.do("autopilot ada", "attack ada by guard melee").all(ev.Rolled) and not brawl.state.calls


def test_the_autopilot_takes_over_a_defence(attacked):
    assert attacked.do("autopilot ada").all(ev.Rolled) and not attacked.state.calls


@pytest.mark.parametrize(
    "line",
    [
        "set ada name Ida",
        "set guard name Thug",
        "retire ada",
        "hide guard",
        "dismiss guard",
        "scene Next",
        "set ada status dead",
    ],
)
@pytest.mark.parametrize("is_rolled", [False, True])
def test_a_roll_lapses_with_either_side(attacked, line, is_rolled):
    if is_rolled:
        attacked.do("answer roll", dice=[5, 5])
    assert attacked.state.calls
    assert not attacked.do(line).state.calls and not attacked.all(ev.Wounded)


def test_a_player_cannot_dodge_a_blow_by_changing_their_name(attacked):
    attacked.do("answer roll", dice=[5, 5])
    assert attacked.refusal("set ada name Ida", seat="Ada") == "Ada has a roll to finish first."
    assert attacked.do("set hob name Hobb", seat="Hob").state.calls


def test_the_turn_passes_once_when_the_defender_has_struck(brawl):
    brawl.do("fight guard vs ada, hob", "attack ada by guard melee")
    assert brawl.state.scene.fight.acted == ()
    settle(brawl.do("answer roll", dice=[MISS, MISS, 9, 9]))
    assert (brawl.state.scene.fight.acted, brawl.state.scene.fight.side) == (("Guard",), 1)


@pytest.mark.parametrize("dice", [[1, 1, 20, MISS], [20, MISS, 1, 1]])
@pytest.mark.parametrize(
    ("line", "privy"),
    [
        ("call ada presence command vs hob insight command private", ["gm", "Ada"]),
        ("call guard control security vs hob insight security private", ["gm"]),
        ("call spy control security vs hob insight security", ["gm"]),
    ],
)
def test_a_private_opposed_roll_leaks_nothing(brawl, line, privy, dice):
    seats = ["gm", "Ada", "Hob", "solo", "viewer"]
    brawl.given(momentum=2, threat=2).do("npc Spy as spy")
    before = {seat: view_for(brawl.state, seat) for seat in seats if seat not in privy}
    events = list(brawl.do(line).events)
    while brawl.state.calls:
        assert {seat: view_for(brawl.state, seat) for seat in before} == before
        events += brawl.do("answer none" if asked(brawl).step == "mishap" else "answer", dice=dice).events
    assert {seat: view_for(brawl.state, seat) for seat in before} == before
    assert any(isinstance(event, ev.Rolled) for event in events)
    assert [seat for seat in seats if any(may_see(event, seat) for event in events)] == privy


def test_a_d10_defender_is_asked_and_suffers_a_negative_effect(d10_table):
    game = d10_table.do("npc Guard as guard", "reveal guard", "attack ada by guard")
    assert asked(game).text == "2d (Security 2) against 3d (Security 3)."
    game.do("answer roll", seat="Ada", dice=[4, 4, 4, 1, 4])
    assert asked(game).text == "Ada has a negative effect to settle."


STEPS = [
    "attack captain by guard melee", "answer threat", "answer roll faces 20,19,19",
    "answer determination faces 1,1,20", "answer done", "answer threat",
]  # fmt: skip


@pytest.mark.parametrize("count", range(1, len(STEPS) + 1))
def test_undo_at_any_step_takes_back_the_whole_roll_and_redo_returns_to_that_step(shell, count):
    def after(*lines):
        shell.out("do", "c", *lines)
        return state_of(campaign_path("c"))

    shell.out("new", "c", "--seed", "1")
    before = after("set table referee gm", "npc Guard as guard", "reveal guard")
    during = after(*STEPS[:count])
    assert during != before
    assert (after("undo"), after("redo")) == (before, during)


def test_the_autopilot_takes_no_turn_while_its_officers_defence_is_unsettled(brawl):
    brawl.do("autopilot ada", "fight guard vs ada", "attack ada by guard melee step")
    brawl.do("answer roll", dice=[MISS, MISS, 20, MISS])
    while asked(brawl).step != "mishap":
        brawl.do("answer keep")
    assert not replies.play_on(brawl.state).events
    assert replies.play_on(brawl.do("answer threat").state).events


def test_the_autopilot_waits_for_the_player_whom_it_attacks(d10_table):
    state = replies.play_on(d10_table.do("autopilot ada", "fight ada vs hob").state).state
    assert [call.owner for call in state.calls.values()] == ["Hob"]


@pytest.mark.parametrize("choice", ["advantage", "trait"])
def test_a_private_rolls_trait_names_nobody_unasked(table, choice):
    table.do("npc Spy as spy", "call spy control security difficulty 0", "answer roll", dice=[1, 20])
    while choice not in keys(table):
        table.do("answer")
    [trait] = table.do(f"answer {choice}").state.scene.traits
    assert "Spy" not in trait
