"""The pending decision: its choices, its default, and what each answer does."""

from collections import Counter

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Answer
from bridge.model.errors import Refusal
from bridge.model.offers import Choice, Offer, Prompt
from bridge.model.state import Action, Pending, State
from bridge.rules import purse, rolling, work
from bridge.rules.encounter import action as flow
from bridge.rules.encounter import mishaps, pursuit, spending
from bridge.rules.encounter.changes import changes
from bridge.rules.encounter.lookup import resume
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.titles import cost_text, title
from bridge.rules.interface import Attempt
from bridge.rules.play import Play
from bridge.rules.registry import rule_set

_AMOUNTS = {
    "shields": "+{} shields",
    "power": "+{} Power",
    "extend": "gives up to {} shields",
    "overcharge": "+{} damage on the next energy hit",
    "modulate": "turns aside {} more damage",
    "sweep": "a sweep of strength {}",
    "parley": "wears down {} resolve",
}


def _dice_prompt(state: State, pending: Pending, attempt: Attempt, name: str) -> Prompt:
    rules, planner = rule_set(state.rules), Planner(state, pending.action.ship)

    def choice(key: str, label: str, offer: Offer) -> Choice:
        chance = rules.odds(offer.setup.check).success if offer.setup else None
        detail = "uses their turn" if key.startswith("assist:") else ""
        return Choice(key, label, cost_text(offer.cost), detail, chance, offer.barred)

    offer = planner.offer(attempt.order)
    choices = (
        choice("roll", "Roll", offer),
        *(choice(key, label, planner.offer(order)) for key, label, order in changes(attempt)),
        Choice("withdraw", "Withdraw the order"),
    )
    text = rules.formula(offer.setup) if offer.setup else offer.barred
    return Prompt("dice", pending.owner, name, text, choices, "withdraw" if offer.barred else "roll", offer)


def preview(attempt: Attempt, action: Action) -> str:
    """What the order will do if nothing more is spent."""
    rules = rule_set(attempt.state.rules)
    if not action.outcome or not action.outcome.passed:
        return "The order fails."
    if attempt.kind.attack and attempt.target:
        hit = rules.hit(attempt, action)
        harm = rules.harm(attempt.target, hit.damage, hit.pierce)
        count = len(harm.breaches) + hit.breaches
        count += bool(count) and "high-yield" in hit.qualities
        resisted = f" ({hit.damage} - {harm.resisted} Resistance)" if harm.resisted else ""
        return f"{harm.damage} damage{resisted}, {count or 'no'} {'breaches' if count > 1 else 'breach'}"
    amount = rules.amount(attempt, action)
    if attempt.track:
        count = work.breakthroughs(attempt.track, amount)
        return f"{amount} Work, {count or 'no'} {'breakthroughs' if count > 1 else 'breakthrough'}"
    return _AMOUNTS.get(attempt.kind.key, "The order succeeds.").format(amount)


def _spend_prompt(state: State, pending: Pending, attempt: Attempt, name: str) -> Prompt:
    rules, action = rule_set(state.rules), pending.action
    spends = {spend.key: spend for spend in rules.spends(attempt, action)}
    choices = []

    def after(*keys: str) -> str:
        changed = preview(attempt, replace(action, spent=(*action.spent, *keys)))
        return "" if changed == preview(attempt, action) else changed

    if suggested := [key for key in rules.suggest(attempt, action) if key in spends]:
        counted = Counter(spends[key].label for key in suggested)
        label = ", ".join(label + (f" x{count}" if count > 1 else "") for label, count in counted.items())
        cost = rules.earnings(sum(spends[key].price for key in suggested))
        choices.append(Choice("best", f"Suggested: {label}", cost, after(*suggested)))
    banks = rules.uses_momentum and (attempt.ours or attempt.vessel.side == "enemy")
    choices.append(Choice("done", purse.banking_text(state, action.earned * banks, attempt.ours)))
    for spend in spends.values():
        short = "" if spending.can_afford(attempt, action, spend) else "There is not enough left."
        price = spending.price_text(rules, spend)
        choices.append(Choice(spend.key, spend.label, price, after(spend.key), barred=short))
    banked = spending.budget(attempt, action) - action.earned - action.bonus
    funds = ((action.earned, "earned"), (action.bonus, spending.bonus_source(attempt, action)), (banked, "banked"))
    sources = [f"{count} {source}" for count, source in funds if count]
    text = f"{preview(attempt, action).rstrip('.')}. To spend: {', '.join(sources) or 'nothing'}."
    return Prompt("spend", pending.owner, name, text[0].upper() + text[1:], tuple(choices), choices[0].key)


def _reroll_prompt(state: State, pending: Pending, attempt: Attempt, name: str) -> Prompt:
    action = pending.action
    assert action.outcome
    choices = []
    if flow.can_use_talent(action):
        count = min(action.rerolls, len(rolling.misses(action.outcome)))
        choices.append(Choice("reroll", f"Re-roll {count} missed {'die' if count == 1 else 'dice'}", "free"))
    choices.append(Choice("keep", "Keep the roll"))
    if flow.is_barren(action) and spending.affordable(attempt, action):
        choices.append(Choice("spend", "Keep it, and spend on something else"))
    if flow.can_reroll_pool(attempt, action, rule_set(state.rules).uses_momentum):
        choices.append(Choice("determination", "Re-roll the pool", "Determination"))
    text = f"{action.outcome.successes} of the {action.outcome.needed} successes needed."
    return Prompt("reroll", pending.owner, name, text, tuple(choices), choices[0].key)


def prompt(state: State) -> Prompt | None:
    pending = state.pending
    if not pending:
        return None
    action, rules = pending.action, rule_set(state.rules)
    attempt = resume(state, action.ship, action.order)
    name = title(state, attempt.vessel, action.order)
    if pending.step == "mishap":
        choices = tuple(Choice(key, text) for key, text in mishaps.options(attempt).items())
        text = f"{action.order.actor} has a {rules.mishap_word} to settle."
        return Prompt("mishap", pending.owner, name, text, choices, mishaps.default(attempt, action))
    if pending.step == "pursuit":
        choices = (
            Choice("pursue", "Give chase", f"{rules.pursuit_cost(action.order)} Power"),
            Choice("let-go", "Let it go"),
        )
        default = "pursue" if pursuit.is_wanted(state, action.ship) else "let-go"
        return Prompt(
            "pursuit",
            pending.owner,
            f"{action.ship} is escaping",
            "Follow it, and the fight goes on.",
            choices,
            default,
        )
    build = {"dice": _dice_prompt, "reroll": _reroll_prompt, "spend": _spend_prompt}[pending.step]
    return build(state, pending, attempt, name)


def chosen(asked: Prompt, key: str) -> str:
    for choice in asked.choices:
        if choice.key == (key or asked.default):
            if choice.barred:
                raise Refusal(choice.barred)
            return choice.key
    raise Refusal(f'"{key}" does not answer this: choose {", ".join(choice.key for choice in asked.choices)}.')


def answer(play: Play, command: Answer) -> None:
    asked, pending = prompt(play.state), play.state.pending
    if not asked or not pending:
        raise Refusal("No decision is waiting for an answer.")
    key, action = chosen(asked, command.choice), pending.action
    play.emit(ev.Answered(withdrawn=key == "withdraw"))
    attempt = flow.attempt_of(play, action)
    match pending.step:
        case "dice" if key == "roll":
            flow.launch(play, *Planner(play.state, action.ship).plan(action.order))
        case "dice" if key != "withdraw":
            order = next(order for changed, _, order in changes(attempt) if changed == key)
            flow.ask(play, "dice", replace(action, order=order))
        case "reroll":
            _answer_reroll(play, attempt, action, key, command.dice)
        case "spend" if key in ("best", "done"):
            flow.finish(play, spending.take_suggestion(play, action) if key == "best" else action)
        case "spend":
            spend = next(spend for spend in play.rules.spends(attempt, action) if spend.key == key)
            flow.spend_step(play, spending.buy(play, attempt, action, spend))
        case "mishap":
            mishaps.apply(play, attempt, key)
            flow.mishap_step(play, replace(action, mishaps=action.mishaps - 1))
        case "pursuit":
            flow.settle_escape(play, action, follow=key == "pursue")


def _answer_reroll(play: Play, attempt: Attempt, action: Action, key: str, picked: tuple[int, ...]) -> None:
    assert action.outcome
    own = rolling.own_dice(action.outcome)
    if key in ("keep", "spend"):
        flow.count_successes(play, action, may_spend=key == "spend" or not flow.is_barren(action))
    elif key == "reroll":
        flow.reroll_step(play, flow.use_talent(play, action, rolling.picked(action.outcome, picked, action.rerolls)))
    elif attempt.officer:
        purse.spend_determination(play, attempt.officer, "a re-roll")
        action = replace(action, spent=(*action.spent, "determined-reroll"))
        flow.reroll_step(play, flow.reroll(play, action, own, "Determination"))
