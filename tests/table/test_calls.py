"""Tasks that the GM calls for, and rolls that players start."""

from bridge.model import events as ev
from bridge.resolver import prompts_for
from bridge.views import may_see, view_for


def asked(game, seat):
    return prompts_for(view_for(game.state, seat), seat)


def choices(game, seat):
    return {choice.key: choice for choice in asked(game, seat)[0].choices}


def test_a_call_shows_its_player_the_odds_and_rolls_nothing_yet(table):
    table.do("call ada reason engineering difficulty 2")
    assert not table.all(ev.Rolled)
    assert asked(table, "Ada")[0].owner == "Ada"
    # Under 16 twice, or a natural 1 beside a miss.
    assert choices(table, "Ada")["roll"].chance == (16 * 16 + 2 * 4) / 400


def test_the_player_buys_dice_rolls_and_banks_under_their_own_name(table):
    table.given(momentum=1).do("call ada reason engineering difficulty 2 focus")
    table.do("answer momentum", "answer threat", "answer roll", "answer done", seat="Ada", dice=[12, 3, 15, 19])
    assert table.one(ev.Rolled).outcome.successes == 4
    assert (table.state.pool("momentum"), table.state.pool("threat"), table.state.calls) == (2, 2, {})
    assert {event.by for event in table.all(ev.PoolChanged)} == {"Ada"}


def test_help_is_asked_for_and_given_with_the_helpers_own_numbers(table):
    table.do("call ada reason engineering difficulty 3").do("answer assist hob", seat="Ada")
    assert not table.state.calls[1].command.helpers
    assert asked(table, "Hob")[0].text == "Ada asks for help."
    table.do("assist fitness medicine", seat="Hob").do("answer roll", seat="Ada", dice=[9, 9, 8])
    assert [die.score for die in table.one(ev.Rolled).outcome.dice] == [1, 1, 0]


def test_a_helper_may_decline(table):
    table.do("call ada reason engineering").do("answer assist hob", seat="Ada").do("answer decline", seat="Hob")
    assert (table.state.calls[1].asked, table.state.calls[1].command.helpers) == ((), ())


def test_calls_on_everyone_are_answered_in_any_order(table):
    table.do("call all insight security difficulty 2")
    table.do("answer", seat="Mei", dice=[2, 2])
    assert table.one(ev.Rolled).who == "Mei"
    assert [call.owner for call in table.state.calls.values()] == ["Ada", "Hob", "Tam", "Sif", "Eno"]


def test_a_reroll_keeps_its_number_when_another_roll_came_between(table):
    table.do("call ada,hob reason science difficulty 2")
    table.do("answer", seat="Ada").do("answer", seat="Hob", dice=[5, 5])
    table.do("answer determination", seat="Ada", dice=[5, 5])
    assert (table.one(ev.Rolled).number, table.one(ev.Rolled).outcome.passed, table.state.rolls) == (1, True, 2)
    assert table.state.officers["Ada"].gauge("determination") == 0


def test_success_at_a_cost_is_the_players_choice_and_the_gm_settles_it(table):
    table.do("call ada reason science difficulty 2 at-cost").do("answer", "answer cost", seat="Ada")
    assert table.all(ev.Rolled)[-1].outcome.passed
    assert table.refusal("answer trait Nothing at all", seat="Ada") == "Only the GM can do that."
    table.do("answer trait The alarm rings")
    assert (table.state.scene.traits, table.state.pool("momentum"), table.state.calls) == (("The alarm rings",), 0, {})


def test_the_gm_may_take_threat_for_each_complication(table):
    table.do("roll reason science range 2", seat="Ada", dice=[19, 20])
    table.do("answer threat", "answer threat")
    assert (table.state.pool("threat"), table.state.calls) == (4, {})


def test_momentum_creates_an_advantage_and_buys_a_question(table):
    table.do("call ada reason engineering difficulty 1 focus")
    table.do("answer", "answer advantage High ground", "answer question", seat="Ada", dice=[1, 1])
    assert (table.state.scene.traits, table.state.pool("momentum"), table.state.calls) == (("High ground",), 0, {})


def test_work_rolls_two_dice_more_than_the_discipline_and_breakthroughs_lower_the_difficulty(table):
    table.do("track Vault work 10 magnitude 3 resistance 1 difficulty 2")
    table.do("roll ada reason engineering on vault", dice=[9, 9], challenge=[2, 2, 1, 1, 3, 3])
    track = table.state.scene.tracks["Vault"]
    assert (len(table.one(ev.EffortRolled).dice), track.work, track.breakthroughs) == (6, 5, 1)
    table.do("roll ada reason engineering on vault", dice=[9, 19], challenge=[2, 2, 2])
    assert table.one(ev.Rolled).outcome.needed == 1
    assert table.state.scene.tracks["Vault"].finished
    assert table.refusal("roll ada reason engineering on vault") == "Vault is finished."


def test_momentum_adds_work_pierces_and_rerolls_the_blanks(table):
    table.given(momentum=3).do("track Vault work 20 resistance 2 difficulty 2", "call ada reason science on vault")
    steps = ("answer", "answer blanks", "answer pierce", "answer more")
    table.do(*steps, seat="Ada", dice=[9, 9], challenge=[2, 3, 4, 1, 1])
    assert (table.state.scene.tracks["Vault"].work, table.state.pool("momentum")) == (5, 0)


def test_d10_work_is_the_successes_and_one_more_with_bonus_effects_spent(d10_table):
    d10_table.do("track Vault work 20 resistance 1", "roll ada diplomacy on vault", dice=[10, 6, 6])
    assert d10_table.state.scene.tracks["Vault"].work == 4 + 1 + 1 - 1


def test_an_npc_buys_dice_from_threat_and_banks_to_it(table):
    table.given(threat=1).do("npc Vask as guard", "reveal vask")
    table.do("roll vask control security buy 1", dice=[5, 5, 5])
    assert (table.state.pool("threat"), table.state.pool("momentum")) == (2, 0)
    assert "only 2 can be spent" in table.refusal("roll vask control security buy 2")


def test_a_private_roll_is_seen_by_its_player_and_the_gm_alone(table):
    table.do("call ada insight security private for The lie")
    assert not view_for(table.state, "Hob").calls
    events = table.events + table.do("answer", "answer", seat="Ada", dice=[1, 1]).events
    seen_by = [seat for seat in ("gm", "Ada", "Hob", "solo", "viewer") if any(may_see(e, seat) for e in events)]
    assert (seen_by, table.state.pool("momentum")) == (["gm", "Ada"], 0)


def test_a_roll_by_someone_in_the_wings_is_private_without_being_asked(table):
    table.do("npc Vask as spy", "roll vask insight security", dice=[1, 1])
    assert all(event.secret for event in table.events)
    assert "reveal them first" in table.refusal("call ada insight security vs vask")


def test_the_autopilot_covers_an_open_call(table):
    table.do("call ada reason science").do("autopilot ada", dice=[5, 5])
    assert (table.one(ev.Rolled).who, table.state.calls) == ("Ada", {})


def test_a_call_lapses_with_its_officer_or_its_track(table):
    table.do("track Vault", "call ada reason science on vault", "call hob reason science")
    assert not table.do("track drop vault", "retire hob").state.calls


def test_real_dice_are_for_those_whom_the_gm_allows_and_are_marked(table):
    table.do("call ada reason science difficulty 2")
    assert "ask ORDER" in table.refusal("answer roll faces 2,3", seat="Ada")
    table.do("set ada real-dice on")
    assert "give 2, not 3" in table.refusal("answer roll faces 2,3,4", seat="Ada")
    assert "no faces" in table.refusal("answer threat faces 2,3", seat="Ada")
    rolled = table.do("answer roll faces 2,3", seat="Ada").one(ev.Rolled)
    assert ([die.face for die in rolled.outcome.dice], rolled.typed) == ([2, 3], True)


def test_real_dice_serve_an_order_and_its_damage(table):
    table.fight().do("fire banks faces 9,9,19 cd 2,2,2,1,1,1,1,1")
    assert (table.one(ev.Rolled).typed, table.one(ev.EffortRolled).typed) == (True, True)
    assert table.one(ev.Struck).damage == 11 - 4


def test_a_player_types_their_own_pool_and_never_the_oppositions(d10_table):
    d10_table.do("set tam real-dice on").fight()
    pool = d10_table.offer("fire banks").setup.check
    assert "faces" in d10_table.refusal(f"fire banks faces {'9,' * (pool.dice + pool.against.dice)}", seat="Tam")
    outcome = d10_table.do(f"fire banks faces {'9,' * pool.dice}", seat="Tam").one(ev.Rolled).outcome
    assert (outcome.successes, outcome.against.successes) == (pool.dice, 0)


def test_the_gm_offers_success_at_a_cost_on_a_players_order(table):
    table.fight().do("evade step", seat="Hob")
    assert table.refusal("answer at-cost", seat="Hob") == "Only the GM can do that."
    table.do("answer at-cost").do("answer roll", "answer cost", seat="Hob")
    while table.state.pending.step != "mishap":
        table.do("answer done", seat="Hob")
    assert ("evasive" in table.own.effects, table.state.pending.owner, table.state.pool("momentum")) == (True, "gm", 0)


def test_harder_takes_a_die_from_an_opposed_pool(d10_table):
    assert len(d10_table.do("roll 6d harder 2 vs 3d").one(ev.Rolled).outcome.dice) == 4
