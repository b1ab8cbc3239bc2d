"""The life of a roll outside the ship's orders: dice, second chances, spends, its result, and its mishaps.

A roll that was called for waits at each step for its owner. Any other takes the defaults and goes on.
"""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import FreeRoll, Participant, Respond
from bridge.model.dice import Outcome
from bridge.model.errors import Refusal
from bridge.model.seats import COMPUTER, GM, SOLO
from bridge.model.table import Call
from bridge.rules import purse, rolling
from bridge.rules.d20.dice import at_cost
from bridge.rules.encounter.prompts import chosen
from bridge.rules.play import Play
from bridge.rules.seating import controls
from bridge.rules.table import call_prompts as prompts
from bridge.rules.table import call_results, rolls, scenes

MOST_OPEN = 64


def start(play: Play, roll: FreeRoll) -> None:
    state, leader = play.state, roll.leader.who
    if unseen := sorted(name for name in rolls.named_in(roll) if rolls.is_unseen(state, name)):
        rolls.plan(state, roll)
        if leader in state.officers:
            raise Refusal(f"That would give {unseen[0]} away: reveal them first, or use bare numbers.")
        roll = replace(roll, private=True)
    if roll.private and (roll.track or roll.attack or roll.patient):
        raise Refusal("Everyone sees what that roll does, so it cannot be private.")
    if len(state.calls) >= MOST_OPEN:
        raise Refusal(f"{MOST_OPEN} rolls are waiting already: settle some first.")
    if (roll.attack or roll.patient) and any(call.roll.leader.who == leader for call in state.calls.values()):
        raise Refusal(f"{leader} has a roll to finish first.")
    owner = leader if leader in state.officers else play.seat
    call, note = Call(state.calls_made + 1, replace(roll, faces=(), challenge=()), owner), ""
    if roll.stepwise:
        formula = play.rules.formula(rolls.plan(state, roll)[0])
        about = f" ({prompts.title(roll)})" if prompts.title(roll) else ""
        note = f"{leader or 'The table'} is to roll{about}: {formula}."
    with play.privately(roll.private, owner):
        _carry_on(play, call.number, call, note)


def respond(play: Play, command: Respond) -> None:
    call = play.state.calls.get(command.call)
    if not call:
        raise Refusal("That roll is settled already.")
    key, _, name = command.choice.partition(":")
    with play.privately(call.roll.private, call.roll.leader.who):
        if call.step == "dice" and (command.helper or key in ("assist", "decline")):
            _carry_on(play, call.number, *_join(play, call, command.helper or Participant(name), key != "decline"))
        else:
            key = chosen(prompts.call_prompt(play.state, call), command.choice)
            note = f"{call.roll.leader.who or 'The table'} does not roll." * (key == "withdraw")
            _carry_on(play, call.number, _answer(play, call, replace(command, choice=key)), note)


def tidy(play: Play) -> None:
    """Calls lapse with whatever they name, and the autopilot answers for the officers that it has."""
    for number, call in play.state.calls.items():
        state, roll = play.state, call.roll
        present = {*state.people, *state.vessels, GM, SOLO}
        gone = not rolls.named_in(roll) | {call.owner} <= present or (
            roll.track and roll.track not in state.stage.tracks
        )
        hidden = not roll.private and any(rolls.is_unseen(state, name) for name in rolls.named_in(roll))
        with play.privately(roll.private, roll.leader.who):
            if gone or hidden:
                play.emit(ev.CallChanged(number, None))
            elif not set(call.asked) <= present:
                play.emit(ev.CallChanged(number, replace(call, asked=tuple(n for n in call.asked if n in present))))
            elif call.owner in state.officers and state.officers[call.owner].autopilot:
                usual = prompts.call_prompt(state, call).default
                _carry_on(play, number, _answer(play, call, Respond(number, usual)))


def _waits(play: Play, call: Call) -> bool:
    if call.step == "mishap":
        return play.state.house.referee == GM
    owner = play.state.officers.get(call.owner)
    return call.roll.stepwise and not (owner and owner.autopilot)


def _carry_on(play: Play, number: int, call: Call | None, note: str = "") -> None:
    while call and not _waits(play, call):
        call = _answer(play, call, Respond(number, prompts.default(play.state, call)))
    if call or number in play.state.calls:
        play.emit(ev.CallChanged(number, call, note))


def _join(play: Play, call: Call, helper: Participant, willing: bool) -> tuple[Call, str]:
    """Help is its giver's to give: another player's officer is only asked."""
    state, name = play.state, helper.who
    others = tuple(each for each in call.asked if each != name)
    if not willing:
        helpers = tuple(each for each in call.roll.helpers if each.who != name)
        return replace(call, roll=replace(call.roll, helpers=helpers), asked=others), f"{name} does not help."
    roll = prompts.helped(call.roll, helper)
    rolls.plan(state, roll)
    if name and name != "crew" and rolls.is_unseen(state, name) and not roll.private:
        raise Refusal(f"That would give {name} away: reveal them first.")
    if name in state.officers and not (state.officers[name].autopilot or controls(state, play.seat, name)):
        if roll.private:
            raise Refusal("This roll is private, so only the GM can add a helper.")
        return replace(call, asked=(*others, name)), f"{call.roll.leader.who} asks {name} for help."
    return replace(call, roll=roll, asked=others), f"{name or 'Someone'} helps {call.roll.leader.who or 'out'}."


def _answer(play: Play, call: Call, answer: Respond) -> Call | None:
    key = answer.choice
    match call.step:
        case "dice" if key == "roll":
            return _roll(play, call)
        case "dice" if key == "withdraw":
            return None
        case "dice":
            return replace(call, roll=prompts.boosted(play.state, call.roll)[key][1])
        case "reroll" if key == "keep":
            return _count(play, call)
        case "reroll":
            return _offer_second_chances(play, _second_chance(play, call, answer))
        case "spend" if key == "done":
            return _finish(play, call)
        case "spend":
            return _offer_spends(play, call_results.buy(play, call, key, answer.text))
    if key == "threat":
        purse.change_pool(play, "threat", purse.COMPLICATION_THREAT, play.rules.mishap_word)
    elif key == "trait":
        scenes.add_trait(play, answer.text or f"Trouble for {call.roll.leader.who or 'the table'}")
    return replace(call, mishaps=call.mishaps - 1) if call.mishaps > 1 else None


def _roller(play: Play, call: Call) -> str:
    return call.roll.leader.who or {GM: "GM", SOLO: "The table"}.get(call.owner, call.owner)


def _record(play: Play, call: Call, outcome: Outcome, again: str = "", typed: bool = False) -> Call:
    assert call.setup
    ship = call.roll.leader.who if call.roll.leader.who in play.state.vessels else play.state.ship
    rolling.record(
        play, ship, _roller(play, call), prompts.title(call.roll), call.setup, outcome, again, typed, call.rolled
    )
    return replace(call, outcome=outcome, rolled=call.rolled or play.last_roll)


def _roll(play: Play, call: Call) -> Call | None:
    setup, cost = rolls.plan(play.state, call.roll)
    rolls.pay(play, call.roll, cost)
    faces, typed = rolling.faces_for(play, setup.check, _roller(play, call), "roll")
    outcome = play.rules.judge(setup.check, faces)
    # Real dice on one line have had their re-rolls at the table.
    rerolls = 0 if typed and not call.roll.stepwise else setup.rerolls
    if call.roll.at_cost and not call.roll.stepwise and not rerolls:
        outcome = at_cost(outcome)
    call = replace(call, setup=setup, rerolls=rerolls, asked=())
    return _offer_second_chances(play, _record(play, call, outcome, typed=typed))


def _offer_second_chances(play: Play, call: Call) -> Call | None:
    return replace(call, step="reroll") if prompts.second_chances(play.state, call) else _count(play, call)


def _second_chance(play: Play, call: Call, answer: Respond) -> Call:
    assert call.setup and call.outcome
    setup, outcome = call.setup, call.outcome
    if answer.choice == "cost":
        return _record(play, replace(call, rerolls=0), at_cost(outcome), "at a cost")
    if answer.choice == "determination":
        purse.spend_determination(play, play.state.people[call.roll.leader.who], "a re-roll")
        places, how, call = rolling.own_dice(outcome), "Determination", replace(call, spent=("determination",))
    else:
        places, how = rolling.picked(outcome, answer.dice, call.rerolls), "Talent"
        call = replace(call, rerolls=0)
    typed = bool(play.faces)
    return _record(play, call, rolling.reroll(play, setup, outcome, places, call.rolled, how), how, typed)


def _count(play: Play, call: Call) -> Call | None:
    assert call.setup and call.outcome
    outcome = call.outcome
    call = replace(
        call,
        earned=outcome.momentum + outcome.bonus_effects,
        bonus=call.setup.bonus * outcome.passed,
        mishaps=outcome.complications + outcome.negative_effects,
    )
    return _offer_spends(play, call_results.roll_effort(play, call) if outcome.passed else call)


def _offer_spends(play: Play, call: Call) -> Call | None:
    worth_asking = (call.earned or call.bonus or call.effort or call.roll.patient) and rolls.pool_of(
        play.state, call.roll.leader.who
    )
    if (worth_asking or call.roll.track) and prompts.affordable(play.state, call):
        return replace(call, step="spend")
    return _finish(play, call)


def _finish(play: Play, call: Call) -> Call | None:
    call_results.apply(play, call)
    ours = rolls.pool_of(play.state, call.roll.leader.who) == "momentum"
    refereed = play.state.house.referee == GM
    # A GM who rolls on one line settles what comes of it by hand.
    by_hand = refereed and play.seat in (GM, COMPUTER) and not call.roll.stepwise
    if call.mishaps and ours and not by_hand and (refereed or not call.roll.private):
        return replace(call, step="mishap", owner=GM)
    return None
