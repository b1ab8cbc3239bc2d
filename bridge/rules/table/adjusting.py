"""A Talent or a ruling, applied to a roll that is already open."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Adjust, Boost
from bridge.model.errors import Refusal
from bridge.model.sheets import Adjustment
from bridge.model.state import Action
from bridge.model.table import Call
from bridge.rules.encounter.action import ask
from bridge.rules.encounter.planning import Planner
from bridge.rules.play import Play
from bridge.rules.table import rolls

Rolled = TypeVar("Rolled", Action, Call)

_WORDS = {
    "free_dice": "free dice",
    "rerolls": "re-rolls",
    "difficulty": "Difficulty",
    "challenge_dice": "challenge dice",
    "bonus_momentum": "bonus Momentum",
}


def adjust(play: Play, command: Adjust) -> None:
    if command.call:
        _adjust_call(play, command)
    else:
        _adjust_order(play, command.adjustment)


def _adjust_order(play: Play, added: Adjustment) -> None:
    pending = play.state.pending
    if not pending:
        raise Refusal("No order is waiting on its roll: give one with `step`.")
    action, order = pending.action, pending.action.order
    play.emit(ev.Answered())
    if pending.step == "dice":
        action = replace(action, order=replace(order, boost=_boosted(order.boost, added)))
        Planner(play.state, action.ship).plan(action.order)
    else:
        action = _after_the_dice(play, action, pending.step, added)
    play.emit(ev.Narrated(_note(order.actor, added), secret=action.ship != play.state.ship))
    ask(play, pending.step, action, pending.owner)


def _adjust_call(play: Play, command: Adjust) -> None:
    call, added = play.state.calls.get(command.call), command.adjustment
    if not call:
        raise Refusal("That roll is settled already.")
    if call.step == "dice":
        call = replace(call, roll=replace(call.roll, boost=_boosted(call.roll.boost, added)))
        rolls.plan(play.state, call.roll)
    else:
        call = _after_the_dice(play, call, call.step, added)
    with play.privately(call.roll.private, call.roll.leader.who):
        play.emit(ev.CallChanged(call.number, call, _note(call.roll.leader.who or "the table", added)))


def _boosted(boost: Boost, added: Adjustment) -> Boost:
    total = added.plus(boost.adjustment)
    if any(abs(getattr(total, field)) > limits.ADJUSTMENT for field in _WORDS):
        raise Refusal(f"Each of a roll's adjustments goes up to {limits.ADJUSTMENT}.")
    return replace(boost, adjustment=total)


def _after_the_dice(play: Play, roll: Rolled, step: str, added: Adjustment) -> Rolled:
    passed = roll.outcome is not None and roll.outcome.passed
    if play.rules.uses_momentum:
        if step == "reroll" and added == Adjustment(rerolls=added.rerolls):
            return replace(roll, rerolls=roll.rerolls + added.rerolls)
        if step == "spend" and passed and added == Adjustment(bonus_momentum=added.bonus_momentum):
            return replace(roll, bonus=roll.bonus + added.bonus_momentum)
    raise Refusal("The dice are rolled, so it is too late for that: `undo` takes the roll back.")


def _note(who: str, added: Adjustment) -> str:
    changes = (f"{_WORDS[field]} {amount:+}" for field, amount in asdict(added).items() if field in _WORDS and amount)
    return f"The roll of {who} is adjusted: {', '.join(changes)}."
