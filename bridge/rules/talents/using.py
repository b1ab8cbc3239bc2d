"""Carries out one clause of a Talent: its price, its chance, its effects, and its line in the log."""

from collections.abc import Callable

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.commands import Order, UseTalent
from bridge.model.errors import Refusal
from bridge.model.offers import Cost
from bridge.model.roll import Roll
from bridge.model.sheets import Officer, Ship, System
from bridge.model.state import State
from bridge.model.talents import Talent, Use
from bridge.model.vessel import Vessel
from bridge.rules.interface.dice import Spender
from bridge.rules.play import Play
from bridge.rules.talents.matching import holds, is_spent
from bridge.rules.talents.owners import clauses_of
from bridge.rules.talents.vocabulary import does
from bridge.rules.vessels import maxima

PROBE_ROUNDS = 3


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


def _ship(play: Play, use: Use) -> Vessel:
    return play.state.vessels.get(use.owner) or play.state.own


def _damaged(play: Play, use: Use) -> list[System]:
    vessel, wanted = _ship(play, use), use.talent.subject
    hurt = [system for system in vessel.breaches if system not in vessel.patched and wanted in ("", system)]
    return sorted(hurt, key=lambda system: -vessel.breaches[system])


def _patch(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    mended = roll.command.subject if roll and isinstance(roll.command, Order) else ""
    vessel = _ship(play, use)
    wanted = [system for system in _damaged(play, use) if system != mended][:count]
    for system in wanted:
        play.emit(ev.SystemMended(vessel.name, system, patched=True))


def _trait(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    scene, trait = play.state.scene, use.talent.subject or use.talent.name
    if play.state.fighting:
        play.gain(_ship(play, use).name, "advantage")
    elif trait not in scene.traits:
        play.emit(ev.SceneChanged(replace(scene, traits=(*scene.traits, trait))))


def _foes(play: Play, use: Use) -> list[Vessel]:
    is_enemy = _ship(play, use).side == "enemy"
    return [each for each in play.state.vessels.values() if (each.side == "enemy") != is_enemy and not each.hidden]


def _probe(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    for foe in _foes(play, use) if play.state.fighting else ():
        if foe.unknown:
            play.emit(ev.Identified(foe.name, foe.sheet.design))
        play.gain(foe.name, "read", rounds=PROBE_ROUNDS)


def _calm(play: Play, use: Use, roll: Roll | None, count: int) -> None:
    allies = (officer for officer in play.state.officers.values() if officer.name != use.owner)
    if ally := max(allies, key=lambda officer: officer.gauge("stress-taken"), default=None):
        _give(play, Use(ally.name, use.talent), "stress-taken", -count)


_DOES: dict[str, Callable[[Play, Use, Roll | None, int], None]] = {
    "bank": lambda play, use, roll, count: play.rules.pools.bank(play, spender_for(play.state, use.owner), count),
    "calms": _calm,
    "patches": _patch,
    "probe": _probe,
    "trait": _trait,
}


def _give(play: Play, use: Use, key: str, amount: int) -> None:
    person, vessel = play.state.people.get(use.owner), _ship(play, use)
    if person and key in person.gauges:
        most = next(each.most for each in play.rules.people.readings(person) if key in (each.key, each.lost))
        level = max(0, person.gauge(key) + amount)
        play.emit(ev.OfficerRevised(person.with_gauge(key, level if most is None else min(most, level))))
    elif key in vessel.gauges:
        room = max(0, maxima(play.rules, vessel)[key] - vessel.gauge(key))
        play.shift(vessel.name, key, min(amount, room), use.talent.name)
    elif key in play.rules.pools.gauges or key in ("supplies", "training_pool"):
        play.change_pool(key, amount, use.talent.name)


def own_price(play: Play, talent: Talent) -> Cost:
    """The part of a price that its owner pays. The rest goes with the roll's own cost, or with a spend's."""
    return {key: amount for key, amount in talent.price.items() if key in play.rules.people.gauges}


def carry_out(play: Play, use: Use, roll: Roll | None = None, price: Cost | None = None) -> int:
    """Returns the bonus that it adds to the roll."""
    talent, spender = use.talent, spender_for(play.state, use.owner)
    price = own_price(play, talent) if price is None else price
    play.rules.pools.check(play.state, spender, price)
    play.rules.pools.pay(play, spender, price, talent.name)
    holds_good = not talent.chance or play.rules.dice.chance(play, sheet_of(play.state, use.owner), talent)
    note = f"{use.owner}, {talent.name}: {does(talent) if holds_good else 'it comes to nothing'}."
    play.emit(ev.TalentUsed(_ship(play, use).name, use.owner, talent.name, talent.limit, note))
    if not holds_good:
        play.rules.pools.pay(play, spender, talent.otherwise, talent.name)
        return 0
    for key, amount in talent.gives.items():
        _give(play, use, key, amount)
    for key, amount in talent.gains.items() if play.state.fighting else ():
        play.gain(_ship(play, use).name, key, amount, rounds=0 if talent.when == "encounter" else 2)
    for key, amount in talent.effects.items():
        if key in _DOES:
            _DOES[key](play, use, roll, amount)
    return talent.effects.get("bonus", 0) + play.rules.dice.talent_dice(play, use)


def trigger(play: Play, owner: str, when: str, circumstances: tuple[str, ...] = ()) -> None:
    """For the triggers that are no part of a roll, and that ask nobody."""
    sheet = sheet_of(play.state, owner)
    for clause in clauses_of(sheet, when):
        if clause.on and not is_spent(sheet.used, clause) and holds(clause, circumstances):
            carry_out(play, Use(owner, clause))


def use_talent(play: Play, command: UseTalent) -> None:
    sheet = sheet_of(play.state, command.who)
    if not (clause := next((each for each in clauses_of(sheet, "action") if each.name == command.name), None)):
        raise Refusal(f"{command.name} is not used at will: it applies, or is offered, when its moment comes.")
    if is_spent(sheet.used, clause):
        raise Refusal(f"{clause.name} has been used in this {clause.limit} already.")
    if "patches" in clause.effects and not _damaged(play, Use(command.who, clause)):
        raise Refusal(f"{clause.name} has no breach to patch.")
    carry_out(play, Use(command.who, clause), price=clause.price)


def renew(play: Play, *limits: str) -> None:
    sheets: list[Officer | Ship] = [*play.state.people.values(), play.state.own.sheet]
    if any(limit in limits for sheet in sheets for limit in sheet.used.values()):
        play.emit(ev.TalentsRenewed(limits, secret=True))
