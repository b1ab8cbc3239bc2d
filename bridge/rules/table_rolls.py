"""Rolls that the table asks for outside any order."""

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import ChallengeRoll, FreeRoll
from bridge.model.errors import Refusal
from bridge.rules import chance, purse, rolling
from bridge.rules.d20 import challenge
from bridge.rules.d20.dice import at_cost
from bridge.rules.play import Play


def free_roll(play: Play, call: FreeRoll) -> None:
    """A roll from one of the players' own sheets feeds the pools; one from bare numbers could be anyone's."""
    state, rules = play.state, play.rules
    setup, cost = rules.free_roll(state, call)
    leader = call.leader.who
    officer, vessel = state.officers.get(leader), state.vessels.get(leader, state.own)
    purse.check_funds(state, state.own, officer, cost)
    purse.pay(play, state.own, officer, cost, "dice")
    who = leader or ("GM" if play.seat == "gm" else "The table" if play.seat == "solo" else play.seat)
    if call.faces:
        chance.check_faces(call.faces, rules.sides, len(rules.rollers(setup.check)))
    faces = call.faces or rolling.fresh_faces(play, setup.check, state.rolls + 1, who, "roll")
    outcome, again = rules.judge(setup.check, faces), ""
    if setup.rerolls and not call.faces and (missed := rolling.misses(outcome)[: setup.rerolls]):
        rolling.record(play, vessel.name, who, call.label, setup, outcome)
        outcome, again = rolling.reroll(play, setup, outcome, missed, who, "roll"), "Talent"
    outcome = at_cost(outcome) if call.at_cost else outcome
    rolling.record(play, vessel.name, who, call.label, setup, outcome, again, typed=bool(call.faces))
    if leader and vessel.name == state.ship:
        purse.bank(play, vessel, outcome.momentum)
        if state.house.referee == "computer":
            purse.change_pool(play, "threat", purse.COMPLICATION_THREAT * outcome.complications, rules.mishap_word)


def challenge_roll(play: Play, call: ChallengeRoll) -> None:
    if not 1 <= call.dice <= limits.POOL_DICE:
        raise Refusal(f"A pool holds from 1 to {limits.POOL_DICE} dice, not {call.dice}.")
    if call.faces:
        chance.check_faces(call.faces, challenge.SIDES, call.dice)
    dice = challenge.challenge_dice(call.faces or play.draw("challenge")(call.dice, challenge.SIDES))
    play.emit(
        ev.ChallengeRolled(
            play.state.ship, call.label or "Challenge dice", dice, play.state.rolls + 1, bool(call.faces)
        )
    )
