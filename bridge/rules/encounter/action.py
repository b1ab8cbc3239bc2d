"""The life of an order: dice, re-rolls, spends, effects, mishaps and pursuit.

Each step either waits for an answer or, for an order that is not stepwise, takes its default and goes on.
"""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order
from bridge.model.offers import Offer
from bridge.model.seats import COMPUTER, GM
from bridge.model.state import Action, Pending, Step
from bridge.rules import casualties, purse, rolling
from bridge.rules.d20.dice import at_cost
from bridge.rules.encounter import damage, mishaps, outcomes, pursuit, rounds, script, spending, tuning
from bridge.rules.encounter.changes import changes
from bridge.rules.encounter.circumstances import ends_maneuver, is_intent, jam_hampers_intent, takes_advantage
from bridge.rules.encounter.contacts import give_away, identify
from bridge.rules.encounter.lookup import resume
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.titles import title
from bridge.rules.encounter.turns import holder
from bridge.rules.interface import Attempt, Hit
from bridge.rules.play import Play
from bridge.rules.weapons import RAMMING, overcharge


def attempt_of(play: Play, action: Action) -> Attempt:
    return resume(play.state, action.ship, action.order)


def ask(play: Play, step: Step, action: Action, owner: str = "") -> None:
    play.emit(ev.Asked(Pending(step, owner or action.order.actor, action), secret=True))
    script.coach_on_step(play)


def _has_a_choice(attempt: Attempt) -> bool:
    """A GM may adjust any roll, and real dice come with the answer."""
    at_a_table = attempt.state.house.referee == GM or (attempt.officer and attempt.officer.real_dice)
    return bool(at_a_table or changes(attempt))


def give(play: Play, order: Order) -> None:
    attempt, offer = Planner(play.state).plan(order)
    if order.stepwise and offer.setup and _has_a_choice(attempt):
        ask(play, "dice", Action(offer.order, offer.ship))
    else:
        launch(play, attempt, offer)


def _announce(play: Play, attempt: Attempt, name: str) -> None:
    order, kind = attempt.order, attempt.kind
    extra = play.state.scene.extra if attempt.ours and kind.takes == "turn" else None
    helpers = tuple(helper for helper in order.boost.helpers if not extra or helper != extra.helper)
    takes = "extra" if extra else kind.takes
    ship = attempt.vessel.name
    play.emit(ev.OrderGiven(ship, order.actor, kind.key, name, takes, kind.station, order.target, helpers, kind.attack))


def _take_minor(play: Play, ship: str, order: Order) -> None:
    attempt = resume(play.state, ship, order)
    _announce(play, attempt, title(play.state, attempt.vessel, order))
    outcomes.apply(play, attempt, 1)


def launch(play: Play, attempt: Attempt, offer: Offer) -> None:
    order, kind, ship, cost = offer.order, attempt.kind, offer.ship, offer.cost
    if kind.attack or kind.key in ("tractor", "transport", "launch", "offer"):
        give_away(play, ship)
    if attempt.target:
        identify(play, attempt.target.name)
    for number, (party, job) in enumerate(zip(attempt.vessel.parties, order.jobs, strict=False), 1):
        if party.job != job:
            _take_minor(play, ship, Order("party", holder(play.state, "engineering"), subject=job, amount=number))
    if offer.first:
        _take_minor(play, ship, offer.first)
    if kind.takes == "turn":
        _start_turn(play, attempt)
    name = title(play.state, attempt.vessel, order)
    _announce(play, attempt, name)
    play.shift(ship, "power", -cost.power)
    play.shift(ship, "torpedoes", -cost.torpedoes)
    bought = ["torpedoes"] * bool(cost.torpedoes) + ["dice"] * bool(order.boost.dice)
    purse.pay(play, attempt.vessel, attempt.officer, cost, " and ".join(bought))
    action = Action(order, ship, offer.setup)
    if offer.setup:
        # Real dice on a one-line order have had their re-rolls at the table.
        rerolls = 0 if play.faces and not order.stepwise else offer.setup.rerolls
        outcome = rolling.roll(play, ship, order.actor, kind.key, name, offer.setup)
        reroll_step(play, replace(action, outcome=outcome, rerolls=rerolls))
        return
    outcomes.apply(play, attempt_of(play, action), 1)
    rounds.carry_on(play, keep_turn=kind.takes != "turn")


def _start_turn(play: Play, attempt: Attempt) -> None:
    ship = attempt.vessel.name
    if attempt.vessel.intent and attempt.vessel.turns == 1:
        play.emit(ev.IntentEnded(ship, spoiled=not is_intent(attempt)))
    if not attempt.vessel.effects:
        return
    if ends_maneuver(attempt):
        play.lose(ship, "evasive", "pattern")
    if jam_hampers_intent(attempt):
        play.lose(ship, "jammed")
    if attempt.kind.rolls:
        play.lose(ship, "hindered")
        if takes_advantage(attempt):
            play.lose(ship, "advantage")
    if attempt.kind.attack:
        play.lose(ship, "offering")


def can_use_talent(action: Action) -> bool:
    return bool(action.rerolls and action.outcome and rolling.misses(action.outcome))


def can_reroll_pool(attempt: Attempt, action: Action, uses_momentum: bool) -> bool:
    """Determination is offered for a failure, or for a Complication on the leader's own dice."""
    spare = attempt.officer and attempt.officer.determination and "determined-reroll" not in action.spent
    outcome = action.outcome
    poor = outcome and (not outcome.passed or any(die.mishap and not die.owner for die in outcome.dice))
    return bool(uses_momentum and spare and poor)


def reroll(play: Play, action: Action, places: list[int], how: str) -> Action:
    assert action.setup and action.outcome
    order, typed = action.order, bool(play.faces)
    outcome = rolling.reroll(play, action.setup, action.outcome, places, order.actor, order.kind, how)
    name = title(play.state, play.state.vessels[action.ship], order)
    rolling.record(play, action.ship, order.actor, name, action.setup, outcome, again=how, typed=typed)
    return replace(action, outcome=outcome)


def use_talent(play: Play, action: Action, places: list[int] | None = None) -> Action:
    assert action.outcome
    chosen = places or rolling.misses(action.outcome)[: action.rerolls]
    return replace(reroll(play, action, chosen, "Talent"), rerolls=0)


def reroll_step(play: Play, action: Action) -> None:
    if not action.order.stepwise:
        count_successes(play, use_talent(play, action) if can_use_talent(action) else action)
    elif can_use_talent(action) or can_reroll_pool(attempt_of(play, action), action, play.rules.uses_momentum):
        ask(play, "reroll", action)
    else:
        count_successes(play, action)


def is_barren(action: Action) -> bool:
    """A failure that earned nothing. Its spends are seldom wanted, so a re-roll's prompt offers the way to them."""
    outcome = action.outcome
    return bool(outcome and not (outcome.passed or outcome.bonus_effects or action.order.at_cost))


def count_successes(play: Play, action: Action, may_spend: bool = True) -> None:
    assert action.setup and action.outcome
    setup, outcome = action.setup, action.outcome
    if action.order.at_cost and not outcome.passed:
        outcome, name = at_cost(outcome), title(play.state, play.state.vessels[action.ship], action.order)
        rolling.record(play, action.ship, action.order.actor, name, setup, outcome, "at a cost")
    action = replace(
        action,
        outcome=outcome,
        earned=outcome.momentum + outcome.bonus_effects,
        bonus=setup.bonus * outcome.passed,
        mishaps=outcome.complications + outcome.negative_effects,
    )
    if outcome.passed and setup.challenge_dice:
        action = spending.roll_effort(play, action)
    (spend_step if may_spend else finish)(play, action)


def spend_step(play: Play, action: Action) -> None:
    if not action.order.stepwise:
        finish(play, spending.take_suggestion(play, action))
    elif spending.affordable(attempt_of(play, action), action):
        ask(play, "spend", action)
    else:
        finish(play, action)


def finish(play: Play, action: Action) -> None:
    assert action.outcome
    attempt = attempt_of(play, action)
    purse.bank(play, attempt.vessel, action.earned)
    if attempt.kind.attack:
        _finish_attack(play, attempt, action)
    elif action.outcome.passed:
        outcomes.apply(play, attempt, play.rules.amount(attempt, action))
    elif attempt.kind.key == "overcharge":
        surge = Hit((("backlash", tuning.BACKLASH * action.order.amount),), damage.UNRESISTED)
        damage.land(play, action.ship, surge, "the surge", "")
    spending.apply_general(play, attempt, action)
    mishap_step(play, action)


def _finish_attack(play: Play, attempt: Attempt, action: Action) -> None:
    target, ship = attempt.target, action.ship
    assert target and action.outcome
    if action.outcome.passed:
        if not attempt.weapon:
            outcomes.move_ship(play, attempt.vessel, target.zone)
        damage.strike(play, attempt, play.rules.hit(attempt, action))
        if overcharge(attempt):
            play.lose(ship, "overcharged")
        if not attempt.weapon:
            damage.blast(play, ship, play.rules.rating(target.sheet, "scale"), RAMMING, target.name, "Collision")
    play.lose(target.name, "scanned", "exposed")
    if attempt.weapon and "calibration" in attempt.weapon.qualities:
        play.lose(ship, "prepared")
    if attempt.ours and play.state.vessels[target.name].active:
        play.gain(target.name, "provoked")


def mishap_step(play: Play, action: Action) -> None:
    while action.mishaps and play.state.vessels[action.ship].active:
        if play.state.house.referee == GM and (action.order.stepwise or play.seat not in (GM, COMPUTER)):
            ask(play, "mishap", action, GM)
            return
        attempt = attempt_of(play, action)
        mishaps.apply(play, attempt, mishaps.default(attempt, action))
        action = replace(action, mishaps=action.mishaps - 1)
    _pursuit_step(play, action)


def _pursuit_step(play: Play, action: Action) -> None:
    if action.order.kind != "escape" or not (action.outcome and action.outcome.passed):
        close(play, action)
        return
    chaser = pursuit.chaser(play.state, action)
    if chaser and chaser.name == play.state.ship:
        ask(play, "pursuit", action, holder(play.state, "helm"))
    else:
        settle_escape(play, action, follow=True)


def settle_escape(play: Play, action: Action, follow: bool) -> None:
    chaser = pursuit.chaser(play.state, action) if follow else None
    if chaser:
        play.emit(ev.Narrated(f"{chaser.name} follows {action.ship} to warp, and the fight goes on."))
        play.shift(chaser.name, "power", -(play.rules.pursuit_cost(action.order) or 0), "pursuit")
    else:
        casualties.put_out(play, action.ship, "escaped")
    close(play, action)


def close(play: Play, action: Action) -> None:
    rounds.carry_on(play, keep_turn="initiative" in action.spent)
