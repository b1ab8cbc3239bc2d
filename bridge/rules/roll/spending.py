"""Paying for what a roll's earnings buy."""

from collections import Counter

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.errors import why_refused
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.seats import COMPUTER
from bridge.model.talents import Use
from bridge.rules.interface.dice import Spend
from bridge.rules.play import Play
from bridge.rules.roll.purpose import Purpose
from bridge.rules.sheets import cost_text
from bridge.rules.talents import using
from bridge.rules.talents.using import talent_key
from bridge.rules.talents.wording import does

MOST_REPEATS = 3
_TRIALS = 12


def funds(purpose: Purpose) -> int:
    return purpose.rules.pools.funds(purpose.state, purpose.spender) if purpose.banks else 0


def can_pay(purpose: Purpose, cost: Cost) -> bool:
    return not why_refused(purpose.rules.pools.check, purpose.state, purpose.spender, cost)


def can_afford(purpose: Purpose, spend: Spend) -> bool:
    return spend.price <= purpose.roll.bonus + purpose.roll.earned + funds(purpose) and can_pay(purpose, spend.cost)


def _is_for_sale(purpose: Purpose, use: Use) -> bool:
    roll, talent = purpose.roll, use.talent
    if not talent.price or talent.when != ("pass" if roll.result.passed else "failure"):
        return False
    is_left = roll.spent.count(talent_key(use)) < (MOST_REPEATS if "calms" in talent.effects else 1)
    return is_left and using.can_pay_own(purpose.state, use) and not using.idle(purpose.state, use, roll)


def offered(purpose: Purpose) -> list[Spend]:
    """The purpose's spends, at the prices that Talents give them, and the Talents that are themselves spends."""
    spends = purpose.spends()
    for use in purpose.roll.planned.uses:
        talent = use.talent
        if less := talent.effects.get("cheaper"):
            spends = [
                replace(each, label=f"{each.label} ({talent.name})", price=max(0, each.price - less))
                if each.key == talent.subject
                else each
                for each in spends
            ]
        if _is_for_sale(purpose, use):
            cost = using.shared_price(purpose.state, talent)
            price = cost.pop(purpose.rules.dice.earning_key, 0)
            about = f" ({talent.situation})" if talent.situation else ""
            spends.append(Spend(talent_key(use), f"{talent.name}{about}: {does(talent)}", price, cost))
    return spends


def suggested(purpose: Purpose) -> list[str]:
    """The spends that are worth making, cut short where they would be too much for a ship that a goal needs alive."""
    keys = _worth_making(purpose)
    if not keys or not purpose.spared() or not tried(purpose, keys)[0]:
        return keys
    trials = [(tried(purpose, keys[:count]), count) for count in range(len(keys) + 1)]
    *_, count = max((-lost, stopped, count) for (lost, stopped), count in trials)
    return keys[:count]


def tried(purpose: Purpose, keys: list[str]) -> tuple[float, float]:
    """How often those spends lose a goal by a ship's fate, and how often they put such a ship out of the fight at all.

    The dice of the trials are their own, so they tell nothing of the game's.
    """
    spared, lost, stopped = purpose.spared(), 0, 0
    for number in range(_TRIALS):
        trial = Play(replace(purpose.state, seed=f"trial {number}"), COMPUTER, purpose.rules)
        roll = _buy_all(trial, purpose, keys)
        Purpose.of(trial.state, roll).apply(trial)
        ships = [trial.state.vessels[name] for name in spared]
        lost += any(ship.status in spared[ship.name] for ship in ships)
        stopped += any(not ship.active for ship in ships)
    return lost / _TRIALS, stopped / _TRIALS


def _worth_making(purpose: Purpose) -> list[str]:
    """A re-roll that a Talent has made free comes before all else. Next come the Talents' own spends."""
    spends = offered(purpose) if purpose.roll.planned.uses else ()
    for spend in spends:
        if spend.rerolls and not spend.price and not spend.cost:
            return [spend.key]
    keys = purpose.suggest()
    first = next((spend for spend in spends if _clearly_pays(purpose, spend)), None)
    if not first or (first.price and purpose.is_decisive(keys)):
        return keys
    trial = Play(purpose.state, COMPUTER, purpose.rules)
    roll = buy(trial, purpose, purpose.roll, first)
    return [first.key, *_worth_making(Purpose.of(trial.state, roll))]


def _clearly_pays(purpose: Purpose, spend: Spend) -> bool:
    """Whether the spend buys a Talent's sure effect out of the roll's earnings, or a Talent has made it free."""
    if spend.cost or spend.key in purpose.roll.spent or not purpose.state.fighting or not can_afford(purpose, spend):
        return False
    for use in purpose.roll.planned.uses:
        talent = use.talent
        if "cheaper" in talent.effects and talent.subject == spend.key and not spend.price:
            return not spend.asks
        if talent.price and talent_key(use) == spend.key:
            is_sure = not (talent.situation or talent.chance or using.own_price(purpose.state, talent))
            return is_sure and bool(talent.inflicts or talent.gives or talent.gains or "patches" in talent.effects)
    return False


def keeps_initiative(roll: Roll) -> bool:
    """Whether the roll bought the initiative, with either Momentum or Threat."""
    return any(key.startswith("initiative") for key in roll.spent)


def has_any(purpose: Purpose) -> bool:
    return any(can_afford(purpose, spend) for spend in offered(purpose))


def paid_text(purpose: Purpose, roll: Roll, price: int) -> str:
    """What the roll itself cannot pay is named for the pool that does."""
    earnings, coin = purpose.rules.dice.earnings, purpose.rules.pools.other_coin(purpose.spender)
    own = min(price, roll.bonus + roll.earned)
    if not coin or own == price:
        return earnings(price)
    return f"{earnings(own)} and {price - own} {coin}" if own else f"{price} {coin}"


def price_text(purpose: Purpose, roll: Roll, spend: Spend, times: int = 1) -> str:
    return cost_text(purpose.rules, spend.cost) or (
        paid_text(purpose, roll, spend.price * times) if spend.price else "nothing"
    )


def roll_effort(play: Play, purpose: Purpose, roll: Roll) -> Roll:
    draw, typed = play.effort_draw("effort", purpose.who, purpose.kind, bool(roll.effort), after=roll.number)
    effort = play.rules.dice.effort(roll, draw)
    title = f"{purpose.effort_name}, re-rolled" if roll.effort else purpose.effort_name
    play.emit(ev.EffortRolled(roll.ship, title, effort, typed=typed))
    return replace(roll, effort=effort)


def buy(play: Play, purpose: Purpose, roll: Roll, spend: Spend, times: int = 1, text: str = "") -> Roll:
    """A bonus pays first, then what the roll earned, and the pool last."""
    price = spend.price * times
    from_bonus = min(roll.bonus, price)
    from_roll = min(roll.earned, price - from_bonus)
    what = f"{spend.label} x{times}" if times > 1 else f"{spend.label} ({text})" if text else spend.label
    source = f" ({from_bonus} from {purpose.bonus_source()})" if from_bonus else ""
    play.emit(ev.Spent(roll.ship, purpose.who, what, price_text(purpose, roll, spend, times) + source))
    play.rules.pools.pay(play, purpose.spender, spend.cost, spend.label.lower())
    play.rules.pools.bank(play, purpose.spender, from_bonus + from_roll - price)
    purpose.bought(play, spend, text)
    bonus = roll.bonus - from_bonus
    for use in roll.planned.uses:
        is_bought = use.talent.when in ("pass", "failure") and talent_key(use) == spend.key
        if is_bought or (use.talent.when == "spend" and use.talent.subject == spend.key):
            bonus += sum(using.carry_out(play, use, roll) for _ in range(times))
    spent = roll.spent + (spend.key,) * times
    roll = replace(roll, bonus=bonus, earned=roll.earned - from_roll, spent=spent)
    return roll_effort(play, purpose, roll) if spend.rerolls else roll


def _buy_all(play: Play, purpose: Purpose, keys: list[str]) -> Roll:
    roll, spends = purpose.roll, {spend.key: spend for spend in offered(purpose)}
    for key, times in Counter(keys).items():
        if key in spends:
            roll = buy(play, purpose, roll, spends[key], times)
    return roll


def take_suggestion(play: Play, purpose: Purpose) -> Purpose:
    """Returns the purpose as it then stands."""
    if not (keys := suggested(purpose)):
        return purpose
    roll = _buy_all(play, purpose, keys)
    # New dice call for a new suggestion.
    has_new_dice = roll.effort is not purpose.roll.effort
    purpose = Purpose.of(play.state, roll)
    return take_suggestion(play, purpose) if has_new_dice else purpose
