"""Which Talents bear on a roll, and what they come to."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Boost, FreeRoll
from bridge.model.dice import Setup, Term
from bridge.model.errors import Refusal
from bridge.model.sheets import Officer, Weapon
from bridge.model.state import State
from bridge.model.talents import Adjustment, Talent, Use
from bridge.model.vessel import Vessel
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set
from bridge.rules.talents.owners import clauses_of, talents_of
from bridge.rules.talents.vocabulary import CIRCUMSTANCES, OF_A_ROLL
from bridge.rules.talents.wording import describe
from bridge.rules.vessels import legs

RULING = "ruling"
_IMPULSE_ZONES = 2


class Occasion(Struct):
    """A roll as Talents see it. `ratings` are those that it uses: the leader's, the ship's, and its speciality.

    `helpers` has the ratings that each helps with. `vessel` is the ship that it is made from, though she may not be
    `involved` in it.
    """

    state: State
    circumstances: set[str]
    ratings: Collection[str]
    person: Officer | None
    helpers: Mapping[str, Collection[str]]
    vessel: Vessel | None
    involved: bool


class Bearing(Struct):
    """The Talents that bear on a roll: `uses` apply, and `options` can be switched. The rest sums up `uses`."""

    uses: list[Use]
    options: list[Use]
    adjustment: Adjustment
    effects: dict[str, int]

    def on(self, setup: Setup) -> Setup:
        names = tuple(dict.fromkeys(use.talent.name for use in self.uses if use.talent.when == "roll"))
        return replace(setup, talents=names, uses=tuple(self.uses), effects=self.effects, options=tuple(self.options))


def adjusted_by(bearing: Bearing | None, boost: Boost, figure: Literal["free_dice", "difficulty"]) -> list[Term]:
    """The parts of one figure of a roll's adjustment, each named for its Talent, or as the table's ruling."""
    talents = (use.talent for use in bearing.uses if use.talent.when == "roll") if bearing else ()
    parts = [*((talent.name, talent.adjustment) for talent in talents), (RULING, boost.adjustment)]
    return [(name, amount) for name, adjustment in parts if (amount := getattr(adjustment, figure))]


def circumstances_now(state: State) -> set[str]:
    fight = state.battle if state.fighting else state.scene.fight
    if not fight:
        return set()
    return {"combat", "first-round"} if fight.round == 1 else {"combat"}


def circumstances_aboard(state: State, vessel: Vessel) -> set[str]:
    is_high = 2 * vessel.shields_up > rule_set(state.rules).sheets.full_shields(vessel.sheet)
    found = {"shields-high" if is_high else "shields-low"}
    return found | {"with-advantage"} if "advantage" in vessel.effects else found


def circumstances_against(target: Vessel) -> set[str]:
    found = {"breached": any(target.breaches.values()), "unshielded": not target.shields_up}
    return {f"target-{key}" for key in (*target.effects, *(key for key, is_so in found.items() if is_so))}


def circumstances_of(state: State, kind: str, about: Attempt | FreeRoll | None) -> set[str]:
    if isinstance(about, Attempt):
        order, vessel = about.order, about.vessel
        found = {"order": True, "attack": about.kind.attack, "task": bool(about.track), "aimed": bool(order.aim)}
        found["salvo"] = order.mode == "salvo"
        is_far = order.kind == "move" and order.zone and legs(vessel, order.zone) > _IMPULSE_ZONES
        found["warping"] = bool(is_far) or order.kind in ("warp", "escape")
        if about.weapon:
            found["torpedo" if about.weapon.mount == "torpedo" else "beam"] = True
        found |= dict.fromkeys(circumstances_aboard(state, vessel), True)
        if about.target:
            found |= dict.fromkeys(circumstances_against(about.target), True)
    elif about:
        weapon = about.attack.weapon if about.attack else None
        found = {"attack": bool(weapon), "task": bool(about.track), "aid": bool(about.patient)}
        found |= {"opposed": bool(about.against), "plain": not weapon and not about.patient}
        if weapon:
            found |= {"melee": weapon.melee, "unarmed": "unarmed" in weapon.name.casefold()}
            found[f"weapon {weapon.name}"] = True
    else:
        found = dict.fromkeys(("trial", "plain"), kind != "drill")
    return {kind, *circumstances_now(state), *(key for key, is_so in found.items() if is_so)}


def is_spent(used: Collection[str], talent: Talent) -> bool:
    return bool(talent.limit) and talent.name in used


def holds(talent: Talent, circumstances: Collection[str], ratings: Collection[str] = ()) -> bool:
    def has(key: str) -> bool:
        return (f"weapon {talent.subject}" if key == "strike" else key) in circumstances

    return (
        (not talent.orders or any(map(has, talent.orders)))
        and (not talent.using or any(word.casefold() in ratings for word in talent.using))
        and all(map(has, talent.needs))
        and not any(has(key) or key in ratings for key in talent.unless)
    )


def armed(attempt: Attempt, weapon: Weapon) -> Weapon:
    """The weapon with the qualities that the ship's Talents add to this attack."""
    clauses = [clause for clause in clauses_of(attempt.vessel.sheet, "always") if clause.on and clause.qualities]
    if not clauses:
        return weapon
    circumstances = circumstances_of(attempt.state, attempt.kind.key, replace(attempt, weapon=weapon))
    qualities = Counter(weapon.qualities)
    for clause in clauses:
        if holds(clause, circumstances):
            qualities.update(clause.qualities)
    return replace(weapon, qualities=dict(qualities))


def _reaches(occasion: Occasion, owner: Officer, clause: Talent) -> bool:
    leads = occasion.person is not None and occasion.person.name == owner.name
    if clause.whose == "own":
        return leads
    if clause.whose == "assisted":
        return owner.name in occasion.helpers
    return owner.status == "fit" and (clause.whose == "allies" or not leads)


def _within_reach(occasion: Occasion) -> Iterator[Use]:
    """Each clause whose owner has a part in the roll, the leader's first."""
    state, leader, vessel = occasion.state, occasion.person, occasion.vessel
    people = {leader.name: leader} if leader else {}
    people |= {name: state.people[name] for name in occasion.helpers if name in state.people}
    if vessel and vessel.name == state.ship:
        people |= state.officers
    for name, person in people.items():
        for talent in person.talents:
            for clause in talent.clauses:
                if _reaches(occasion, person, clause) and not is_spent(person.used, clause):
                    yield Use(name, clause)
    if vessel:
        for clause in (clause for talent in talents_of(vessel.sheet) for clause in talent.clauses):
            if (occasion.involved or clause.orders or clause.situation) and not is_spent(vessel.sheet.used, clause):
                yield Use(vessel.name, clause)


def needs_offer(state: State, use: Use, roller: str) -> bool:
    """Whether it would take the Determination, Stress or limited use of an officer who is not making the roll."""
    talent = use.talent
    if talent.whose == "own" or use.owner == roller or use.owner not in state.officers:
        return False
    is_paid_for = not rule_set(state.rules).people.gauges.keys().isdisjoint((*talent.price, *talent.otherwise))
    return is_paid_for or bool(talent.limit) or "strain" in talent.effects


def _is_chosen(occasion: Occasion, use: Use) -> bool:
    """Whether it waits to be switched on before the roll. After the dice, a price or a re-roll is asked about then."""
    clause = use.talent
    if needs_offer(occasion.state, use, occasion.person.name if occasion.person else ""):
        return True
    if clause.when == "roll":
        return bool(clause.situation or clause.price or clause.limit or not clause.on)
    return not clause.on or (bool(clause.situation) and clause.when != "reroll" and not clause.price)


def _is_scar(occasion: Occasion, use: Use) -> bool:
    """A scar cannot be left out of a roll, or it would cost nothing."""
    owner = occasion.state.officers.get(use.owner)
    return bool(owner and owner.history.has_scar(use.talent.name))


def _held(occasion: Occasion, reached: list[Use]) -> list[Use]:
    """The clauses whose conditions hold. A Talent that two people have counts once."""
    held: list[Use] = []
    owners: dict[str, str] = {}
    for use in reached:
        ratings = occasion.helpers[use.owner] if use.talent.whose == "assisted" else occasion.ratings
        is_met = holds(use.talent, occasion.circumstances, ratings)
        if is_met and owners.setdefault(use.talent.name, use.owner) == use.owner:
            held.append(use)
    return held


def _named(occasion: Occasion, reached: list[Use], name: str) -> Use:
    """A Talent may be named on a kind of roll that it does not list, as the table's call, if all else holds.

    One that is only text is then named in the log. A committed tour has no such calls.
    """
    uses = [use for use in reached if use.talent.name == name]
    anywhere = [Use(use.owner, replace(use.talent, orders=())) for use in uses]
    if not occasion.state.tour.committed and (found := _held(occasion, anywhere)):
        return found[0]
    raise Refusal(f"{name} does not apply to this roll. {describe(uses[0].talent) if uses else ''}".strip())


def bearing_of(occasion: Occasion, boost: Boost) -> Bearing:
    reached = [use for use in _within_reach(occasion) if use.talent.when in OF_A_ROLL]
    held = [use for use in _held(occasion, reached) if not use.talent.is_text]
    options = [use for use in held if _is_chosen(occasion, use)]
    options += [use for use in held if use.talent.when == "roll" and use not in options and not _is_scar(occasion, use)]
    toggled = boost.toggled
    uses = [use for use in held if use not in options or _is_chosen(occasion, use) == (use.talent.name in toggled)]
    met = {use.talent.name for use in held}
    uses += [_named(occasion, reached, name) for name in dict.fromkeys(toggled) if name not in met]
    return summed(uses, options, boost)


def summed(uses: list[Use], options: list[Use], boost: Boost) -> Bearing:
    adjustment = boost.adjustment
    effects: dict[str, int] = {}
    for use in uses:
        if use.talent.when == "roll":
            adjustment = adjustment.plus(use.talent.adjustment)
            for key, amount in use.talent.effects.items():
                effects[key] = effects.get(key, 0) + amount
    return Bearing(uses, options, adjustment, effects)


def might_bear(state: State, kind: str, person: Officer | None, vessel: Vessel, boost: Boost) -> bool:
    """Whether any Talent could apply. This quick test rules out most orders, since pilots plan thousands."""
    if boost.toggled:
        return True
    for talent in (*talents_of(vessel.sheet), *person.talents) if person else talents_of(vessel.sheet):
        if talent.also or (talent.when in OF_A_ROLL and _could_be(kind, talent.orders)):
            return True
    for officer in state.officers.values() if vessel.name == state.ship else ():
        for talent in officer.talents:
            if talent.whose != "own" or talent.also:
                return True
    return False


def _could_be(kind: str, orders: tuple[str, ...]) -> bool:
    return not orders or kind in orders or not CIRCUMSTANCES.keys().isdisjoint(orders)
