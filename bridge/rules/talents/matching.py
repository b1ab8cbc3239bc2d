"""Which Talents bear on a roll, and what they come to."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Boost, FreeRoll
from bridge.model.dice import Setup
from bridge.model.sheets import Officer
from bridge.model.state import State
from bridge.model.talents import Adjustment, Talent, Use
from bridge.model.vessel import Vessel
from bridge.model.zones import distance
from bridge.rules.interface.orders import Attempt
from bridge.rules.talents.owners import talents_of
from bridge.rules.talents.vocabulary import CIRCUMSTANCES

_OF_A_ROLL = ("roll", "pass", "failure", "spend")


class Occasion(Struct):
    """A roll as Talents see it. `ratings` are those that it uses: the leader's, the ship's, and its speciality.

    `vessel` is the ship that it is made from, though she may not be `involved` in it.
    """

    state: State
    circumstances: set[str]
    ratings: Collection[str]
    person: Officer | None
    helpers: Collection[str]
    vessel: Vessel | None
    involved: bool


class Bearing(Struct):
    """The clauses that are in use, and those that could be turned the other way; and what the first come to."""

    uses: list[Use]
    options: list[Use]
    adjustment: Adjustment
    effects: dict[str, int]

    def on(self, setup: Setup) -> Setup:
        names = tuple(dict.fromkeys(use.talent.name for use in self.uses if use.talent.when == "roll"))
        return replace(setup, talents=names, uses=tuple(self.uses), effects=self.effects, options=tuple(self.options))


def circumstances_of(state: State, kind: str, about: Attempt | FreeRoll | None) -> set[str]:
    fight = state.battle if state.fighting else state.scene.fight
    found = {kind: True, "combat": bool(fight), "first-round": bool(fight and fight.round == 1)}
    if isinstance(about, Attempt):
        order, vessel = about.order, about.vessel
        found |= {"order": True, "attack": about.kind.attack, "task": bool(about.track), "aimed": bool(order.aim)}
        found |= {"salvo": order.mode == "salvo", "breached": about.kind.system in vessel.breaches}
        found["warping"] = bool(about.kind.then or (order.zone and distance(vessel.zone, order.zone) > 2))
    elif about:
        weapon = about.attack.weapon if about.attack else None
        found |= {"attack": bool(weapon), "task": bool(about.track), "aid": bool(about.patient)}
        found |= {"opposed": bool(about.against), "melee": bool(weapon and weapon.melee)}
        found["unarmed"] = bool(weapon and "unarmed" in weapon.name.casefold())
        found[f"weapon {weapon.name if weapon else ''}"] = bool(weapon)
    return {key for key, holds in found.items() if holds} | {kind}


def is_spent(used: Collection[str], talent: Talent) -> bool:
    return bool(talent.limit) and talent.name in used


def holds(talent: Talent, circumstances: Collection[str], ratings: Collection[str] = ()) -> bool:
    def has(key: str) -> bool:
        return (f"weapon {talent.subject}" if key == "strike" else key) in circumstances

    return (
        (not talent.orders or any(map(has, talent.orders)))
        and (not talent.using or any(word in ratings for word in talent.using))
        and all(map(has, talent.needs))
        and not any(map(has, talent.unless))
    )


def _candidates(occasion: Occasion) -> Iterator[tuple[str, Talent]]:
    state, leader, vessel = occasion.state, occasion.person, occasion.vessel
    is_crews = vessel is not None and vessel.name == state.ship
    others = [
        each for name, each in state.people.items() if name in occasion.helpers or (is_crews and name in state.officers)
    ]
    for person in others if not leader or leader in others else [leader, *others]:
        reach = {"own": person is leader, "assisted": person.name in occasion.helpers, "allies": person.status == "fit"}
        reach["others"] = reach["allies"] and person is not leader
        for talent in person.talents:
            yield from ((person.name, c) for c in talent.clauses if reach[c.whose] and not is_spent(person.used, c))
    for talent in talents_of(vessel.sheet) if vessel else ():
        for clause in talent.clauses:
            assert vessel
            if (occasion.involved or clause.orders or clause.situation) and not is_spent(vessel.sheet.used, clause):
                yield vessel.name, clause


def bearing_of(occasion: Occasion, boost: Boost) -> Bearing:
    """A Talent that is switched on by name applies whatever its condition, since that is the table's call."""
    uses, options, adjustment, effects = [], [], boost.adjustment, Counter[str]()
    fitting = [
        (owner, clause) for owner, clause in _candidates(occasion) if clause.when in _OF_A_ROLL and not clause.is_text
    ]
    held = [pair for pair in fitting if holds(pair[1], occasion.circumstances, occasion.ratings)]
    forced = {clause.name: (owner, clause) for owner, clause in reversed(fitting) if clause.name in boost.toggled}
    for name in {clause.name for _, clause in held}:
        forced.pop(name, None)
    for owner, clause in held:
        is_chosen_now = bool(clause.situation or not clause.on or (clause.price and clause.when == "roll"))
        if is_chosen_now or clause.when == "roll":
            options.append(Use(owner, clause))
        if is_chosen_now == (clause.name in boost.toggled) or not (is_chosen_now or clause.when == "roll"):
            uses.append(Use(owner, clause))
    uses += [Use(*pair) for pair in forced.values()]
    for use in uses:
        if use.talent.when == "roll":
            adjustment = adjustment.plus(use.talent.adjustment)
            effects.update(use.talent.effects)
    return Bearing(uses, [each for each in options if each.talent.name not in boost.toggled], adjustment, dict(effects))


def might_bear(state: State, kind: str, person: Officer | None, vessel: Vessel | None, boost: Boost) -> bool:
    """A quick look that rules most rolls out, since pilots plan thousands of them."""
    if boost.toggled or boost.helpers or (vessel and any(_could(each, kind) for each in talents_of(vessel.sheet))):
        return True
    if person and any(_could(each, kind) for each in person.talents):
        return True
    return bool(vessel and vessel.name == state.ship) and _has_allies(state.officers)


def _could(talent: Talent, kind: str) -> bool:
    if talent.also:
        return True
    return talent.when in _OF_A_ROLL and (
        not talent.orders or kind in talent.orders or not _BY_CIRCUMSTANCE.isdisjoint(talent.orders)
    )


_BY_CIRCUMSTANCE = frozenset(CIRCUMSTANCES)
# The latest roster that was looked through, with the answer. It changes far less often than it is asked about.
_looked: tuple[object, bool] = (None, False)


def _has_allies(officers: dict[str, Officer]) -> bool:
    global _looked
    if (looked := _looked)[0] is not officers:
        clauses = (clause for officer in officers.values() for talent in officer.talents for clause in talent.clauses)
        _looked = looked = officers, any(clause.whose in ("allies", "others") for clause in clauses)
    return looked[1]
