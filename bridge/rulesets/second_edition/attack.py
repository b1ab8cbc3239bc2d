"""Damage: a fixed figure, less Resistance, off Shields. It shakes a ship on the way, and then breaches her."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from bridge.model.dice import Die, Setup, Term
from bridge.model.house import HouseRules
from bridge.model.offers import Forecast, SystemReport
from bridge.model.roll import Roll
from bridge.model.scenario import ExtendedTask
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.interface.damage import CORE_TASK, UNRESISTED, Damage, Harm, Hit
from bridge.rules.interface.orders import Attempt
from bridge.rules.play import Draw, Play
from bridge.rulesets.d20.dice import SIDES
from bridge.rulesets.d20.sheets import half
from bridge.rulesets.d20.spends import BREACH_WORTH, MOMENTUM_WORTH, Finish, budgets, most_to_spend
from bridge.rulesets.qualities import with_high_yield
from bridge.rulesets.second_edition import dice, systems
from bridge.rulesets.second_edition.sheets import SHEETS, rating
from bridge.rulesets.second_edition.tracks import STAGES

WEAK_POINT = 2
MODULATION = 2
_COLLISION = {"piercing": 1, "devastating": 1}
_RAMMING = _COLLISION | {"intense": 1}
_SHAKE_WORTH = 2.0
_POINTS_PER_BREACH = 5


class HitRules(NamedTuple):
    """The house rules that decide what a hit does."""

    least: int = 1
    at_the_line: bool = False
    breach_replaces: bool = False
    breach_difficulty: int = 1

    def through(self, damage: int, resisting: int) -> int:
        return max(min(damage, self.least), damage - resisting)

    def crossed(self, shields: int, through: int, full: int) -> tuple[bool, bool]:
        """Whether the Shields fall past half, and past a quarter."""

        def is_past(level: int, parts: int) -> bool:
            return parts * level < full or (self.at_the_line and parts * level == full)

        left = max(0, shields - through)
        return is_past(left, 2) and not is_past(shields, 2), is_past(left, 4) and not is_past(shields, 4)

    def strike(self, shields: int, through: int, full: int, depletes: bool) -> tuple[bool, tuple[str, ...]]:
        """Whether it shakes the ship, and the reason for each breach."""
        if not through:
            return False, ()
        past_half, past_quarter = (False, False) if depletes else self.crossed(shields, through, full)
        is_both = past_half and past_quarter
        breaches: tuple[str, ...] = ("shaken twice",) if is_both else ()
        if through >= shields:
            breaches += ("the shields fell" if shields else "no shields",)
        return (past_half or past_quarter) and not (is_both and self.breach_replaces), breaches


class Shot(NamedTuple):
    """An attack as plain values, so that results can be cached. `price` is the Momentum for a point of damage."""

    hit_rules: HitRules
    damage: int
    resisting: int
    shields: int
    full: int
    price: int
    spread: bool
    high_yield: bool
    depletes: bool

    @property
    def second_price(self) -> int:
        return 1 if self.spread else 2

    def lands(self, bought: int, seconds: int) -> tuple[int, int, int]:
        """The damage that gets through, the times that it shakes her, and her breaches."""
        through = self.hit_rules.through(self.damage + bought, self.resisting)
        shakes, reasons = self.hit_rules.strike(self.shields, through, self.full, self.depletes)
        total, shaken, breaches = through, int(shakes), len(reasons) + (self.high_yield and bool(reasons))
        for _ in range(seconds):
            shakes, reasons = self.hit_rules.strike(max(0, self.shields - total), half(through), self.full, False)
            total, shaken, breaches = total + half(through), shaken + shakes, breaches + len(reasons)
        return total, shaken, breaches


@lru_cache(maxsize=65536)
def best_spends(shot: Shot, free: int, most: int) -> tuple[int, int]:
    """The points of damage and the devastating attacks that are worth buying."""

    def worth(plan: tuple[int, int]) -> float:
        price = plan[0] * shot.price + plan[1] * shot.second_price
        total, shaken, breaches = shot.lands(*plan)
        gain = min(total, shot.shields) + _SHAKE_WORTH * shaken + BREACH_WORTH * breaches
        return gain - MOMENTUM_WORTH * max(0, price - free) if price <= most else -1

    most = min(most, 8)
    return max(product(range(most // shot.price + 1), range(most + 1 if shot.spread else 2)), key=worth)


def finishes(shot: Shot, left: int, most: int, may_split: bool = True) -> Iterator[Finish]:
    """Each set of spends that gives a ship the breaches that she has left, the cheapest first."""
    most_seconds = most if shot.spread else int(may_split)
    plans = product(range(most // shot.price + 1), range(most_seconds + 1))
    for price, bought, seconds in sorted((b * shot.price + s * shot.second_price, b, s) for b, s in plans):
        if price <= most and shot.lands(bought, seconds)[2] >= left:
            yield 1.0, ("damage",) * bought + ("second",) * seconds


@lru_cache(maxsize=16384)
def _can_finish(shot: Shot, left: int, most: int) -> bool:
    return any(finishes(shot, left, most))


def qualities_of(attempt: Attempt, spent: tuple[str, ...] = ()) -> Mapping[str, int]:
    """A salvo has Area or Spread, and the first spend on either settles which."""
    if not attempt.weapon:
        return _RAMMING
    own, mode = SHEETS.qualities_of(attempt.weapon), attempt.order.mode
    if mode == "salvo":
        return {**own, **{q: 1 for q, other in (("area", "second"), ("spread", "area")) if other not in spent}}
    return {**own, mode: 1} if mode else own


def resistance(vessel: Vessel) -> int:
    whole = rating(vessel.sheet, "resistance")
    return whole + vessel.amount("modulation") + vessel.amount("modulated") if vessel.shields_up else whole


def _run_up(vessel: Vessel) -> tuple[Term, ...]:
    return (("speed", speed),) if (speed := vessel.amount("moved") // 2) else ()


def _terms(attempt: Attempt, setup: Setup, qualities: Mapping[str, int]) -> tuple[list[Term], bool]:
    """The damage before any is bought, and whether it pierces. A weak point gives whichever does more."""
    vessel, weapon, pierces = attempt.vessel, attempt.weapon, "piercing" in qualities
    if weapon:
        terms = [("damage", SHEETS.weapon_strength(vessel.sheet, weapon))]
        terms += [("salvo", int(attempt.order.mode == "salvo")), ("calibrated", vessel.amount("calibrated"))]
    else:
        terms = [("Scale", rating(vessel.sheet, "scale")), *_run_up(vessel)]
    terms.append(("Talent", setup.effects.get("damage", 0)))
    if "scanned" in attempt.other.effects:
        if pierces or resistance(attempt.other) <= WEAK_POINT:
            terms.append(("weak point", WEAK_POINT))
        else:
            pierces = True
    return [term for term in terms if term[1]], pierces


class SecondDamage(Damage):
    def __init__(self, hit_rules: HitRules) -> None:
        self.hit_rules = hit_rules

    def under(self, house: HouseRules) -> "SecondDamage":
        rules = house.least_damage, house.shaken_at_the_line, house.breach_replaces_shaking, house.breach_difficulty
        return _under(*rules)

    def shot(self, attempt: Attempt, setup: Setup, spent: tuple[str, ...] = ()) -> Shot:
        target, qualities = attempt.other, qualities_of(attempt, spent)
        terms, pierces = _terms(attempt, setup, qualities)
        return Shot(
            self.under(attempt.state.house).hit_rules,
            sum([amount for _, amount in terms]) + spent.count("damage"),
            0 if pierces else resistance(target),
            target.shields_up,
            rating(target.sheet, "shields"),
            1 if "intense" in qualities or "depleting" in qualities or "intense" in setup.effects else 2,
            "spread" in qualities,
            "high-yield" in qualities,
            "depleting" in qualities,
        )

    def hit(self, attempt: Attempt, roll: Roll) -> Hit:
        spent, qualities = roll.spent, qualities_of(attempt, roll.spent)
        terms, pierces = _terms(attempt, roll.planned, qualities)
        if bought := spent.count("damage"):
            terms.append(("Momentum", bought))
        halves: tuple[Hit, ...] = ()
        if seconds := spent.count("second"):
            through = self.shot(attempt, roll.planned, spent).lands(0, 0)[0]
            halves = (Hit((("half damage", half(through)),), UNRESISTED),) * seconds
        return Hit(tuple(terms), UNRESISTED if pierces else 0, halves, spent.count("area"), 0, qualities, spent)

    def harm(self, target: Vessel, hit: Hit) -> Harm:
        through, shields = (
            self.hit_rules.through(hit.damage, max(0, resistance(target) - hit.pierce)),
            target.shields_up,
        )
        _, breaches = self.hit_rules.strike(
            shields, through, rating(target.sheet, "shields"), "depleting" in hit.qualities
        )
        return Harm(hit.damage - through, through, {"shields": min(shields, through)}, with_high_yield(hit, breaches))

    def linger(self, play: Play, ship: str, hit: Hit, harm: Harm, source: str) -> None:
        target, qualities = play.state.vessels[ship], hit.qualities
        before, full = target.shields_up + harm.losses["shields"], rating(target.sheet, "shields")
        if self.hit_rules.strike(before, harm.damage, full, "depleting" in qualities)[0]:
            systems.shake(play, ship)
        if "dampening" in qualities:
            play.shift(ship, "power", -1, "dampened")
        if (rounds := hit.spent.count("persist")) and harm.damage:
            play.gain(ship, "burning", half(harm.damage), source, rounds=rounds)
        if "jamming" in qualities and "jammed" not in target.effects:
            play.gain(ship, "jammed", rounds=1)
        if "slowing" in qualities:
            play.gain(ship, "slowed", rounds=1)

    def forecast(self, attempt: Attempt, setup: Setup) -> Forecast:
        return _forecast(self.shot(attempt, setup), setup.bonus + round(dice.odds(setup.check).surplus))

    def breaches_left(self, state: State, vessel: Vessel) -> tuple[int, ...]:
        return (rating(vessel.sheet, "scale") + 1 - sum(vessel.breaches.values()),) * len(SYSTEMS)

    def chance_to_stop(self, attempt: Attempt, setup: Setup) -> float:
        shot, left = self.shot(attempt, setup), min(self.breaches_left(attempt.state, attempt.other))
        passes = budgets(attempt, setup, dice.odds(setup.check))
        return sum(chance for momentum, chance in passes.items() if _can_finish(shot, left, momentum))

    def chance_to_destroy(self, attempt: Attempt, setup: Setup) -> float:
        is_too_much = self.shot(attempt, setup).lands(0, 0)[2] > min(self.breaches_left(attempt.state, attempt.other))
        return dice.odds(setup.check).success if is_too_much else 0.0

    def bounds(self, attempt: Attempt, setup: Setup) -> tuple[int, int]:
        shot, surpluses = self.shot(attempt, setup), range(len(dice.odds(setup.check).ways))
        most_bought = max(best_spends(shot, *most_to_spend(attempt, setup.bonus, earned))[0] for earned in surpluses)
        return shot.lands(0, 0)[0], shot.lands(most_bought, 0)[0]

    def collision(self, vessel: Vessel, draw: Draw) -> tuple[tuple[Die, ...], Hit]:
        return (), Hit((("Scale", rating(vessel.sheet, "scale")),), UNRESISTED, qualities=_COLLISION)

    def recoil(self, attempt: Attempt) -> tuple[Term, ...]:
        return _run_up(attempt.vessel)

    def explosion(self, vessel: Vessel, draw: Draw) -> tuple[tuple[Die, ...], Hit]:
        return (), Hit((("Scale + 1:", rating(vessel.sheet, "scale") + 1),), UNRESISTED)

    def core_task(self, vessel: Vessel) -> ExtendedTask:
        return ExtendedTask(CORE_TASK, "engineering", max(1, rating(vessel.sheet, "engines")), STAGES, difficulty=3)

    def core_dice(self, vessel: Vessel, draw: Draw) -> tuple[Die, ...]:
        holds = rating(vessel.sheet, "engineering")
        return tuple(Die(SIDES, face, 0, face > holds) for face in draw(min(1, vessel.amount("core-breach")), SIDES))

    def breach(self, play: Play, ship: str, system: System, *reasons: str) -> None:
        systems.breach(play, ship, system, reasons)

    def report(self, vessel: Vessel, system: System) -> SystemReport:
        return systems.report(vessel, system, self.hit_rules.breach_difficulty)

    def integrity(self, vessel: Vessel) -> float:
        return max(0.0, 1 - sum(vessel.breaches.values()) / (rating(vessel.sheet, "scale") + 1))

    def endurance(self, vessel: Vessel) -> float:
        return _POINTS_PER_BREACH * (rating(vessel.sheet, "scale") + 1) * self.integrity(vessel)


@cache
def _under(least: int, at_the_line: bool, breach_replaces: bool, breach_difficulty: int) -> SecondDamage:
    return SecondDamage(HitRules(least, at_the_line, breach_replaces, breach_difficulty))


@lru_cache(maxsize=65536)
def _forecast(shot: Shot, momentum: int) -> Forecast:
    total, _, breaches = shot.lands(*best_spends(shot, momentum, momentum))
    return Forecast(total, breaches)


DAMAGE = SecondDamage(HitRules())
