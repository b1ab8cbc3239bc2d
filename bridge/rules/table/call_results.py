"""What a roll outside the ship's orders achieves, and what its Momentum or bonus effects buy."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.table import Call
from bridge.rules import purse, work
from bridge.rules.play import Play
from bridge.rules.table import call_prompts, fights, rolls, scenes


def roll_effort(play: Play, call: Call) -> Call:
    draw, typed = play.challenge_draw("effort", call.rolled, bool(call.effort))
    effort = play.rules.call_effort(play.state, call, draw)
    if effort:
        name = ("Damage" if call.roll.attack else "Work") + ", re-rolled" * bool(call.effort)
        play.emit(ev.ChallengeRolled(play.state.ship, name, effort, typed=typed))
    return replace(call, effort=effort)


def buy(play: Play, call: Call, key: str, text: str) -> Call:
    spend = next(spend for spend in call_prompts.affordable(play.state, call) if spend.key == key)
    who = call.roll.leader.who or "The table"
    what = f"{spend.label} ({text})" if text and key == "question" else spend.label
    play.emit(ev.Spent(play.state.ship, who, what, play.rules.earnings(spend.price)))
    from_bonus, from_roll, from_pool = purse.shares(spend.price, call.bonus, call.earned)
    if pool := rolls.pool_of(play.state, call.roll.leader.who):
        purse.change_pool(play, pool, -from_pool, "spent")
    if key == "advantage":
        scenes.add_trait(play, text or f"{who} has the advantage")
    call = replace(call, bonus=call.bonus - from_bonus, earned=call.earned - from_roll, spent=(*call.spent, key))
    return roll_effort(play, call) if key == "blanks" else call


def apply(play: Play, call: Call) -> None:
    assert call.outcome
    state, roll = play.state, call.roll
    pool = rolls.pool_of(state, roll.leader.who)
    if pool and play.rules.uses_momentum and not roll.private:
        purse.change_pool(play, pool, call.earned, "banked")
    if call.outcome.passed and roll.track:
        scenes.work_on(play, work.advance(state.stage.tracks[roll.track], call_prompts.achieved(state, call)))
    elif call.outcome.passed and roll.attack:
        fights.wound(play, roll.attack, play.rules.call_result(state, call))
    elif call.outcome.passed and roll.patient:
        fights.treat(play, roll.patient, call_prompts.achieved(state, call))
    if roll.attack or roll.patient:
        fights.pass_turn(play, roll.leader.who)
