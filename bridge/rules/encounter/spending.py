"""Paying for what a roll's Momentum or bonus effects buy."""

from collections import Counter

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.state import Action, ExtraTask
from bridge.rules import purse
from bridge.rules.encounter.lookup import resume
from bridge.rules.encounter.outcomes import read_intent
from bridge.rules.interface import Attempt, RuleSet, Spend
from bridge.rules.play import Play
from bridge.rules.registry import rule_set


def budget(attempt: Attempt, action: Action) -> int:
    banked = purse.funds(attempt.state, attempt.vessel) if rule_set(attempt.state.rules).uses_momentum else 0
    return action.bonus + action.earned + banked


def can_afford(attempt: Attempt, action: Action, spend: Spend) -> bool:
    if spend.determination:
        return bool(attempt.officer and attempt.officer.determination)
    return spend.price <= budget(attempt, action)


def affordable(attempt: Attempt, action: Action) -> list[Spend]:
    return [
        spend for spend in rule_set(attempt.state.rules).spends(attempt, action) if can_afford(attempt, action, spend)
    ]


def price_text(rules: RuleSet, spend: Spend) -> str:
    return "Determination" if spend.determination else rules.earnings(spend.price)


def bonus_source(attempt: Attempt, action: Action) -> str:
    versatile = attempt.weapon is not None and "versatile" in attempt.weapon.qualities
    gifted = action.order.boost.adjustment.bonus_momentum or not versatile
    return f"from {' and '.join(['Versatile'] * versatile + ['a Talent'] * bool(gifted))}"


def roll_effort(play: Play, action: Action) -> Action:
    attempt = resume(play.state, action.ship, action.order)
    draw, typed = play.challenge_draw("effort", action.order.actor, action.order.kind, bool(action.effort))
    effort = play.rules.effort(attempt, action, draw)
    name = ("Work" if attempt.track else "Damage") + (", re-rolled" if action.effort else "")
    play.emit(ev.ChallengeRolled(action.ship, name, effort, typed=typed))
    return replace(action, effort=effort)


def buy(play: Play, attempt: Attempt, action: Action, spend: Spend, times: int = 1) -> Action:
    whole = replace(spend, price=spend.price * times, label=spend.label + f" x{times}" * (times > 1))
    from_bonus, from_roll, from_pool = purse.shares(whole.price, action.bonus, action.earned)
    price = price_text(play.rules, whole) + f" ({from_bonus} {bonus_source(attempt, action)})" * bool(from_bonus)
    play.emit(ev.Spent(action.ship, action.order.actor, whole.label, price))
    if spend.determination and attempt.officer:
        purse.spend_determination(play, attempt.officer, spend.label.lower())
    purse.withdraw(play, attempt.vessel, from_pool, "spent")
    spent = action.spent + (spend.key,) * times
    action = replace(action, bonus=action.bonus - from_bonus, earned=action.earned - from_roll, spent=spent)
    return roll_effort(play, action) if spend.key == "reroll" else action


def take_suggestion(play: Play, action: Action) -> Action:
    attempt = resume(play.state, action.ship, action.order)
    keys = play.rules.suggest(attempt, action)
    offered = {spend.key: spend for spend in play.rules.spends(attempt, action)} if keys else {}
    for key, times in Counter(keys).items():
        if key in offered:
            action = buy(play, attempt, action, offered[key], times)
    # New dice call for a new suggestion.
    return take_suggestion(play, action) if "reroll" in keys else action


def apply_general(play: Play, attempt: Attempt, action: Action) -> None:
    """The spends that mean the same after any order."""
    if not action.spent or not play.state.vessels[action.ship].active:
        return
    if "advantage" in action.spent or "determined-advantage" in action.spent:
        play.gain(action.ship, "advantage")
    if "read" in action.spent:
        read_intent(play, action.order.target)
    if "again" in action.spent or "determined-again" in action.spent:
        play.emit(ev.ExtraTaskGranted(action.ship, ExtraTask(action.order.actor, harder=int("again" in action.spent))))
