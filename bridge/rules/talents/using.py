"""Carries out one clause of a Talent: its price, its chance, its effects, and its line in the log."""

from collections.abc import Callable

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model import limits
from bridge.model.commands import Order, UseTalent
from bridge.model.errors import Refusal, why_refused
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.sheets import Officer, Ship, System
from bridge.model.state import State
from bridge.model.talents import Talent, Use
from bridge.model.vessel import Vessel
from bridge.rules.interface.dice import Spender
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.sheets import with_gauges
from bridge.rules.talents.inflicting import enemies, inflict, would_tell
from bridge.rules.talents.matching import (
    circumstances_aboard,
    circumstances_against,
    circumstances_now,
    holds,
    is_spent,
)
from bridge.rules.talents.owners import clauses_of
from bridge.rules.talents.vocabulary import STORES
from bridge.rules.talents.wording import describe, does
from bridge.rules.vessels import maxima

PROBE_ROUNDS = 3
STRESS = "stress-taken"
# These come so often that the log hears of them only when they do something.
_RECURRING = ("round", "struck")


def talent_key(use: Use) -> str:
    """The key of the choice that buys this clause. It includes the effects, to tell two clauses of a Talent apart."""
    return " ".join((f"talent:{use.talent.name}", *use.talent.effects))


def sheet_of(state: State, owner: str) -> Officer | Ship:
    if sheet := state.people.get(owner) or (state.vessels[owner].sheet if owner in state.vessels else None):
        return sheet
    raise Refusal(f'Nobody is called "{owner}".')


def spender_for(state: State, owner: str) -> Spender:
    if vessel := state.vessels.get(owner):
        return Spender(
            "crew" if owner == state.ship else "enemy" if vessel.side == "enemy" else "neutral", None, vessel.hidden
        )
    return Spender("crew" if owner in state.officers else "enemy", state.people.get(owner))


def _ship(state: State, use: Use) -> Vessel:
    return state.vessels.get(use.owner) or state.own


def _damaged(state: State, use: Use, roll: Roll | None) -> list[System]:
    """The ship's damaged systems, the worst first, leaving out one that the roll itself repairs."""
    vessel, report = _ship(state, use), rule_set(state.rules).damage.report
    mended = roll.command.subject if roll and isinstance(roll.command, Order) else ""
    wanted = (system for system in vessel.breaches if system != mended and use.talent.subject in ("", system))
    hurt = [system for system in wanted if report(vessel, system).state in ("damaged", "disabled")]
    return sorted(hurt, key=lambda system: -vessel.breaches[system])


def _patch(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    for system in _damaged(play.state, use, roll)[:count]:
        play.emit(ev.SystemMended(_ship(play.state, use).name, system, patched=True))


def _trait(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    scene, trait = play.state.scene, use.talent.subject or use.talent.name
    if play.state.fighting:
        play.gain(_ship(play.state, use).name, "advantage")
    elif trait not in scene.traits:
        play.emit(ev.SceneChanged(replace(scene, traits=(*scene.traits, trait))))


def _probe(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    for foe in enemies(play.state, _ship(play.state, use)):
        if foe.unknown:
            play.emit(ev.Identified(foe.name, foe.sheet.design))
        play.gain(foe.name, "read", rounds=PROBE_ROUNDS)


def _most_stressed(state: State, use: Use) -> Officer | None:
    side = state.officers if use.owner in (state.ship, *state.officers) else state.scene.cast
    allies = (person for person in side.values() if person.name != use.owner and person.gauge(STRESS))
    return max(allies, key=lambda person: person.gauge(STRESS), default=None)


def _calm(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    if ally := _most_stressed(play.state, use):
        _give(play, Use(ally.name, use.talent), STRESS, -count)


def _medic(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    if not idle(play.state, use):
        sheets = play.rules.sheets
        medic = Officer(
            use.talent.subject, sheets.usual_ratings() | sheets.junior("medical"), specialities=("Emergency medicine",)
        )
        play.emit(ev.Recruited(with_gauges(play.rules, medic)))


_DOES: dict[str, Callable[[Play, Use, Roll | None, int], None]] = {
    "bank": lambda play, use, roll, count: play.rules.pools.bank(play, spender_for(play.state, use.owner), count),
    "calms": _calm,
    "medic": _medic,
    "patches": _patch,
    "probe": _probe,
    "trait": _trait,
}


def _room(state: State, owner: str, key: str) -> int | None:
    """How much more one of the owner's gauges can take, if it has a limit."""
    rules = rule_set(state.rules)
    if (person := state.people.get(owner)) and key in rules.people.gauges:
        most = next((each.most for each in rules.people.readings(person) if key in (each.key, each.lost)), 0)
        return None if most is None else max(0, most - person.gauge(key))
    vessel = state.vessels.get(owner) or state.own
    return max(0, maxima(rules, vessel)[key] - vessel.gauge(key)) if key in vessel.gauges else None


def _give(play: Play, use: Use, key: str, amount: int) -> None:
    person, vessel = play.state.people.get(use.owner), _ship(play.state, use)
    if (room := _room(play.state, use.owner, key)) is not None:
        amount = min(amount, room)
    if person and key in play.rules.people.gauges:
        play.emit(ev.OfficerRevised(person.with_gauge(key, max(0, person.gauge(key) + amount))))
    elif key in vessel.gauges:
        play.shift(vessel.name, key, amount, use.talent.name)
    elif key in play.rules.pools.gauges or key in STORES:
        play.change_pool(key, amount, use.talent.name)


def idle(state: State, use: Use, roll: Roll | None = None) -> str:
    """Why the Talent would do nothing now, or an empty string. Nobody is allowed to pay for nothing."""
    talent, rules = use.talent, rule_set(state.rules)
    if "patches" in talent.effects and not _damaged(state, use, roll):
        return "there is no damage for it to patch"
    if "calms" in talent.effects and not _most_stressed(state, use):
        return "no ally has any Stress"
    if "another-target" in talent.effects and len(enemies(state, _ship(state, use))) < 2:
        return "no other enemy is in sight"
    if "bank" in talent.effects and not rules.pools.room(state, spender_for(state, use.owner)):
        return "the pool is full"
    if "medic" in talent.effects:
        is_taken = talent.subject.casefold() in map(str.casefold, (*state.people, *state.vessels))
        if is_taken or len(state.officers) >= limits.OFFICERS or use.owner not in (state.ship, *state.officers):
            return f"the roster cannot take another {talent.subject}"
    if talent.gains and not state.fighting:
        return "the ship is not in a fight"
    if talent.inflicts:
        ship, target = _ship(state, use), roll.command.target if roll and isinstance(roll.command, Order) else ""
        tells = any(would_tell(state, ship, talent, foe) for foe in enemies(state, ship, target))
        return "" if tells else "it would change nothing for the enemy"
    if talent.gives and all(n > 0 and _room(state, use.owner, key) == 0 for key, n in talent.gives.items()):
        return "there is nothing for it to restore"
    return ""


def own_price(state: State, talent: Talent) -> Cost:
    """The part of a price that its owner pays. The rest goes with the roll's own cost, or with a spend's."""
    return {key: amount for key, amount in talent.price.items() if key in rule_set(state.rules).people.gauges}


def shared_price(state: State, talent: Talent) -> Cost:
    return {key: amount for key, amount in talent.price.items() if key not in own_price(state, talent)}


def check_price(state: State, use: Use, price: Cost) -> None:
    rule_set(state.rules).pools.check(state, spender_for(state, use.owner), price)
    if price.get(STRESS, 0) > (_room(state, use.owner, STRESS) or 0):
        raise Refusal(f"{use.owner} cannot take {price[STRESS]} more Stress for {use.talent.name}.")


def can_pay_own(state: State, use: Use) -> bool:
    return not why_refused(check_price, state, use, own_price(state, use.talent))


def _pay(play: Play, use: Use, price: Cost) -> None:
    play.rules.pools.pay(play, spender_for(play.state, use.owner), price, use.talent.name)
    if STRESS in price:
        _give(play, use, STRESS, price[STRESS])


def carry_out(play: Play, use: Use, roll: Roll | None = None, price: Cost | None = None) -> int:
    """Returns the bonus that it adds to the roll. With no `price`, the owner's own part is paid."""
    talent, state = use.talent, play.state
    price = own_price(state, talent) if price is None else price
    check_price(state, use, price)
    named = play.value
    if roll and use.owner != (roll.leader or roll.owner):
        # The Value that was named for the roll is not this owner's.
        play.value = roll.command.boost.others_value
    _pay(play, use, price)
    play.value = named
    rating = roll.planned.terms[0][0].lower() if roll and talent.chance == "attribute" else talent.chance
    holds_good = not rating or play.rules.dice.chance(play, sheet_of(play.state, use.owner), talent.name, rating)
    # What the ship gains has a line of its own, in the rule set's words.
    deeds = does(talent, has_gains=not state.fighting) if holds_good else "it comes to nothing"
    note = f"{use.owner}, {talent.name}: {deeds}." if deeds else f"{use.owner} uses {talent.name}."
    ship = _ship(state, use).name
    play.emit(ev.TalentUsed(ship, use.owner, talent.name, talent.limit, note))
    if not holds_good:
        _pay(play, use, talent.otherwise)
        return 0
    for key, amount in talent.gives.items():
        _give(play, use, key, amount)
    for key, amount in talent.gains.items() if state.fighting else ():
        play.gain(ship, key, max(amount, play.state.vessels[ship].amount(key)))
    for key, amount in talent.effects.items():
        if key in _DOES:
            _DOES[key](play, use, roll, amount)
    return (
        talent.effects.get("bonus", 0) + talent.effects.get("bonus-effect", 0) + play.rules.dice.talent_dice(play, use)
    )


def trigger(play: Play, owner: str, when: str, circumstances: tuple[str, ...] = (), target: str = "") -> None:
    """Carries out the owner's clauses for a trigger that is not part of a roll. Nobody is asked."""
    sheet = sheet_of(play.state, owner)
    for clause in clauses_of(sheet, when):
        state, use = play.state, Use(owner, clause)
        if not clause.on or is_spent(sheet.used, clause) or (when in _RECURRING and idle(state, use)):
            continue
        ship = _ship(state, use)
        now = {*circumstances, *circumstances_aboard(state, ship)}
        foes = [foe for foe in enemies(state, ship, target) if holds(clause, now | circumstances_against(foe))]
        if foes or (not clause.inflicts and holds(clause, now)):
            carry_out(play, use)
            for foe in foes:
                inflict(play, ship.name, clause, foe.name)


def trigger_aboard(play: Play, ship: str, when: str, target: str = "") -> None:
    """Sets off a trigger for a ship that is in the fight, and for each of her officers who is fit."""
    officers = play.state.officers.values() if ship == play.state.ship else ()
    for owner in (ship, *(each.name for each in officers if each.talents and each.status == "fit")):
        if play.state.vessels[ship].active:
            trigger(play, owner, when, tuple(circumstances_now(play.state)), target)


def follow_through(play: Play, roll: Roll, target: str) -> None:
    """Applies what a roll's Talents inflict. This comes after the result, or the attack would use the effect up."""
    for use in roll.planned.uses:
        talent = use.talent
        for _ in range(_times_set_off(use, roll) if talent.inflicts else 0):
            for foe in enemies(play.state, play.state.vessels[roll.ship], target):
                inflict(play, roll.ship, talent, foe.name)


def _times_set_off(use: Use, roll: Roll) -> int:
    if use.talent.when == "spend":
        return roll.spent.count(use.talent.subject)
    if use.talent.when != ("pass" if roll.result.passed else "failure"):
        return 0
    return roll.spent.count(talent_key(use)) if use.talent.price else 1


def at_will(state: State, who: str, name: str) -> Use:
    """Finds a Talent that is used at will. Raises Refusal unless it can be used now."""
    sheet = sheet_of(state, who)
    if not (clause := next((each for each in clauses_of(sheet, "action") if each.name == name), None)):
        raise Refusal(f"{name} is not used at will: it applies, or is offered, when its moment comes.")
    use = Use(who, clause)
    if isinstance(sheet, Officer) and sheet.status != "fit":
        raise Refusal(f"{who} is {sheet.status}, and cannot act.")
    if is_spent(sheet.used, clause):
        raise Refusal(f"{name} has been used in this {clause.limit} already.")
    ship = _ship(state, use)
    if not holds(clause, {*circumstances_now(state), *circumstances_aboard(state, ship), *ship.effects}):
        raise Refusal(f"{name} does not apply now. {describe(clause)}")
    if reason := idle(state, use):
        raise Refusal(f"{name} would do nothing: {reason}.")
    check_price(state, use, clause.price)
    return use


def use_talent(play: Play, command: UseTalent) -> None:
    use, play.value = at_will(play.state, command.who, command.name), command.value
    is_staged = use.owner not in (*play.state.officers, *play.state.scene.cast, *play.state.vessels)
    with play.privately(() if is_staged else None):
        carry_out(play, use, price=use.talent.price)


def renew(play: Play, *periods: str) -> None:
    """Makes the Talents that are limited to these periods usable again."""
    sheets: list[Officer | Ship] = [*play.state.people.values(), play.state.own.sheet]
    if any(limit in periods for sheet in sheets for limit in sheet.used.values()):
        play.emit(ev.TalentsRenewed(periods, secret=True))
