"""A ruling, applied to a roll that is already open."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Adjust, Boost
from bridge.model.errors import Refusal
from bridge.model.roll import Roll
from bridge.model.talents import Adjustment
from bridge.rules.play import Play
from bridge.rules.roll import machine
from bridge.rules.roll.purpose import Purpose

_WORDS = {
    "free_dice": "free dice",
    "rerolls": "re-rolls",
    "difficulty": "Difficulty",
    "challenge_dice": "challenge dice",
    "bonus_momentum": "bonus Momentum",
}


def adjust(play: Play, command: Adjust) -> None:
    if not command.call and not play.state.pending:
        raise Refusal("No order is waiting on its roll: give one with `step`.")
    purpose, added = Purpose.of(play.state, machine.open_roll(play.state, command.call)), command.adjustment
    play.rules.dice.check_boost(Boost(adjustment=added))
    roll = _before_the_dice(purpose, added) if purpose.roll.step == "dice" else _after_the_dice(purpose.roll, added)
    changes = ", ".join(
        f"{words} {getattr(added, field):+}" for field, words in _WORDS.items() if getattr(added, field)
    )
    with play.privately(purpose.audience):
        play.emit(ev.Answered(command.call))
        is_secret = not command.call and roll.ship != play.state.ship
        play.emit(ev.Narrated(f"The roll of {purpose.who} is adjusted: {changes}.", secret=is_secret))
        machine.ask(play, Purpose.of(play.state, roll))


def _before_the_dice(purpose: Purpose, added: Adjustment) -> Roll:
    command = purpose.roll.command
    total = added.plus(command.boost.adjustment)
    if any(abs(getattr(total, field)) > limits.ADJUSTMENT for field in _WORDS):
        raise Refusal(f"Each of a roll's adjustments goes up to {limits.ADJUSTMENT}.")
    command = replace(command, boost=replace(command.boost, adjustment=total))
    purpose.plan(command)
    return replace(purpose.roll, command=command)


def _after_the_dice(roll: Roll, added: Adjustment) -> Roll:
    if roll.step == "reroll" and added == Adjustment(rerolls=added.rerolls):
        return replace(roll, rerolls=roll.rerolls + added.rerolls)
    if roll.step == "spend" and roll.result.passed and added == Adjustment(bonus_momentum=added.bonus_momentum):
        return replace(roll, bonus=roll.bonus + added.bonus_momentum)
    raise Refusal("The dice are rolled, so it is too late for that: `undo` takes the roll back.")
