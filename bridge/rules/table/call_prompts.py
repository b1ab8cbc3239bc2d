"""What an open call asks of its owner, and of anyone who has been asked to help."""

from msgspec.structs import replace

from bridge.model.commands import FreeRoll, Order, Participant
from bridge.model.errors import Refusal
from bridge.model.offers import Choice, Prompt
from bridge.model.state import State
from bridge.model.table import Call
from bridge.model.text import counted
from bridge.rules import purse, rolling, work
from bridge.rules.encounter.catalogue import KINDS
from bridge.rules.encounter.titles import cost_text
from bridge.rules.interface import Attempt, Spend
from bridge.rules.registry import rule_set
from bridge.rules.table import rolls

MOST_HELPERS_OFFERED = 8


def title(roll: FreeRoll) -> str:
    if roll.attack:
        return (
            f"{'Lethal attack' if roll.attack.lethal else 'Attack'} on {roll.attack.target}, {roll.attack.weapon.name}"
        )
    return f"First aid for {roll.patient}" if roll.patient else roll.label or roll.track


def boosted(state: State, roll: FreeRoll) -> dict[str, tuple[str, FreeRoll]]:
    """Each way to put more into a roll, by its key: a label, and the roll as it would then be."""
    order = Order("roll", boost=roll.boost)
    attempt = Attempt(state, state.own, order, KINDS["pass"], state.people.get(roll.leader.who))
    gms = rolls.pool_of(state, roll.leader.who) == "threat"
    return {
        key: (label, replace(roll, boost=changed.boost))
        for key, label, changed in rule_set(state.rules).boosts(attempt)
        if not (gms and key in ("momentum", "mix"))
    }


def helped(roll: FreeRoll, helper: Participant) -> FreeRoll:
    """A helper who names no ratings uses the leader's."""
    if helper.who and helper.who == roll.leader.who:
        raise Refusal(f"{helper.who} is making this roll, so cannot also help with it.")
    if not helper.ratings and not helper.numbers:
        helper = replace(helper, ratings=roll.leader.ratings)
    return replace(roll, helpers=(*(each for each in roll.helpers if not each.who or each.who != helper.who), helper))


def _rolling(state: State, key: str, label: str, roll: FreeRoll) -> Choice:
    try:
        setup, cost = rolls.plan(state, roll)
    except Refusal as reason:
        return Choice(key, label, barred=str(reason))
    return Choice(key, label, cost_text(cost), chance=rule_set(state.rules).odds(setup.check).success)


def _dice(state: State, call: Call) -> tuple[str, list[Choice]]:
    roll = call.roll
    choices = [_rolling(state, "roll", "Roll", roll)]
    choices += [_rolling(state, key, label, changed) for key, (label, changed) in boosted(state, roll).items()]
    if roll.leader.who in state.officers:
        taken = {*rolls.named_in(roll), *call.asked}
        on_watch_first = sorted(state.officers.values(), key=lambda officer: not officer.station)
        free = [officer.name for officer in on_watch_first if officer.status == "fit" and officer.name not in taken]
        for name in free[:MOST_HELPERS_OFFERED]:
            choices.append(_rolling(state, f"assist:{name}", f"Ask {name} to help", helped(roll, Participant(name))))
    text = choices[0].barred or rule_set(state.rules).formula(rolls.plan(state, roll)[0])
    waiting = f" Waiting for {' and '.join(call.asked)}." if call.asked else ""
    return f"{text.rstrip('.')}.{waiting}", [*choices, Choice("withdraw", "Do not roll")]


def second_chances(state: State, call: Call) -> list[Choice]:
    """The ways to change a roll that has been made. With none, there is nothing to ask."""
    assert call.outcome
    leader, failed = state.people.get(call.roll.leader.who), not call.outcome.passed
    choices = []
    if missed := min(call.rerolls, len(rolling.misses(call.outcome))):
        choices.append(Choice("reroll", f"Re-roll {counted(missed, 'missed die', 'missed dice')}", "free"))
    if failed and call.roll.at_cost:
        choices.append(Choice("cost", "Succeed at a cost", "a Complication"))
    if failed and leader and leader.determination and rule_set(state.rules).uses_momentum and not call.spent:
        choices.append(Choice("determination", "Re-roll the pool", "Determination"))
    return choices


def budget(state: State, call: Call) -> int:
    pool = rolls.pool_of(state, call.roll.leader.who)
    shared = pool and rule_set(state.rules).uses_momentum and not call.roll.private
    return call.bonus + call.earned + (getattr(state, pool) if pool and shared else 0)


def affordable(state: State, call: Call) -> list[Spend]:
    return [spend for spend in rule_set(state.rules).call_spends(state, call) if spend.price <= budget(state, call)]


def achieved(state: State, call: Call) -> int:
    return max(0, sum(amount for _, amount in rule_set(state.rules).call_result(state, call)))


def _preview(state: State, call: Call) -> str:
    roll = call.roll
    if roll.attack:
        after, words = rule_set(state.rules).wound(
            state.people[roll.attack.target], achieved(state, call), roll.attack.lethal
        )
        return words + f": {after.status}" * (after.status != "fit")
    if roll.track:
        done = achieved(state, call)
        return f"{done} Work, {counted(work.breakthroughs(state.stage.tracks[roll.track], done), 'breakthrough')}"
    return "It succeeds"


def _spend(state: State, call: Call) -> tuple[str, list[Choice]]:
    rules, now = rule_set(state.rules), _preview(state, call)
    earned = call.earned * (rules.uses_momentum and not call.roll.private)
    ours = rolls.pool_of(state, call.roll.leader.who) == "momentum"
    choices = [Choice("done", purse.banking_text(state, earned, ours))]
    for spend in affordable(state, call):
        then = _preview(state, replace(call, spent=(*call.spent, spend.key)))
        choices.append(Choice(spend.key, spend.label, rules.earnings(spend.price), then * (then != now)))
    return f"{now}. To spend: {budget(state, call)}.", choices


def default(state: State, call: Call) -> str:
    uses_momentum = rule_set(state.rules).uses_momentum
    match call.step:
        case "dice":
            return "roll"
        case "reroll":
            return next((each.key for each in second_chances(state, call) if each.key != "determination"), "keep")
        case "spend":
            # What cannot be banked had better be spent.
            perishable = call.bonus + call.earned * (not uses_momentum)
            return next((s.key for s in affordable(state, call) if s.key == "more" and s.price <= perishable), "done")
    return "threat" if uses_momentum else "none"


def call_prompt(state: State, call: Call) -> Prompt:
    rules = rule_set(state.rules)
    match call.step:
        case "dice":
            text, choices = _dice(state, call)
        case "reroll":
            assert call.outcome
            text = f"{call.outcome.successes} of the {call.outcome.needed} successes needed."
            choices = [Choice("keep", "Keep the roll"), *second_chances(state, call)]
        case "spend":
            text, choices = _spend(state, call)
        case "mishap":
            text = f"{call.roll.leader.who or 'The roll'} has a {rules.mishap_word} to settle."
            threat = [Choice("threat", f"Take {purse.COMPLICATION_THREAT} Threat")] * rules.uses_momentum
            choices = [*threat, Choice("trait", "Add a harmful trait"), Choice("none", "Narrate it, and no more")]
    usual = "withdraw" if choices[0].barred else default(state, call)
    return Prompt(call.step, call.owner, title(call.roll) or "A task", text, tuple(choices), usual, call=call.number)


def help_prompt(state: State, call: Call, helper: str) -> Prompt:
    choices = (
        _rolling(state, f"assist:{helper}", "Help", helped(call.roll, Participant(helper))),
        Choice(f"decline:{helper}", "Do not help"),
    )
    text = f"{call.roll.leader.who} asks for help."
    usual = choices[bool(choices[0].barred)].key
    return Prompt("dice", helper, title(call.roll) or "A task", text, choices, usual, call=call.number)
