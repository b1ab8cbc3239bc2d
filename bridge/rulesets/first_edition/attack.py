"""Damage: challenge dice, less Resistance, off Shields, and then breaches."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.dice import Die, Setup, Term
from bridge.model.offers import Forecast, SystemReport
from bridge.model.roll import Roll
from bridge.model.sheets import SYSTEMS, System
from bridge.model.state import State
from bridge.model.vessel import Vessel
from bridge.rules.encounter.damage import blast, chance_of_last_breach, surges
from bridge.rules.interface.damage import NEVER, Harm, Hit
from bridge.rules.interface.orders import Attempt
from bridge.rules.play import Draw, Play
from bridge.rulesets.d20.sheets import half
from bridge.rulesets.d20.spends import Finish, budgets, most_to_spend
from bridge.rulesets.first_edition import challenge, systems
from bridge.rulesets.first_edition.challenge import PIERCE_PER_MOMENTUM
from bridge.rulesets.first_edition.sheets import SHEETS, rating
from bridge.rulesets.first_edition.tasks import DICE
from bridge.rulesets.qualities import (
    EffectDamage,
    hit_with,
    qualities_of,
    with_high_yield,
)

BREACHING_DAMAGE = 5
SCAN_PIERCING = 2
SECOND_PRICE = 2
_POINTS_PER_SCALE = 10


def _piercing(attempt: Attempt) -> int:
    return max(qualities_of(attempt).get("piercing", 0), SCAN_PIERCING if "scanned" in attempt.other.effects else 0)


def added_damage(attempt: Attempt, setup: Setup) -> int:
    return sum([amount for _, amount in surges(attempt)]) + setup.effects.get("damage", 0)


def _hit(
    terms: list[Term], effects: int, qualities: Mapping[str, int], pierce: int, spent: tuple[str, ...] = ()
) -> Hit:
    """Spread's second hit grows by 1 for each Effect after the first."""
    hit = hit_with(terms, effects, qualities, pierce, spent)
    if "spread" not in qualities or effects < 2:
        return hit
    second, *bought = hit.halves
    return replace(hit, halves=(replace(second, terms=(*second.terms, ("Spread", effects - 1))), *bought))


def _blast(strength: int, qualities: Mapping[str, int], draw: Draw) -> tuple[tuple[Die, ...], Hit]:
    dice = challenge.challenge_dice(draw(strength, challenge.SIDES))
    effects = challenge.effects(dice)
    return dice, _hit([("rolled", challenge.total(dice))], effects, qualities, qualities.get("piercing", 0) * effects)


def _backfire(vessel: Vessel, draw: Draw) -> tuple[tuple[Die, ...], Hit]:
    """Her strongest weapon goes off inside her."""

    weapon = max(vessel.sheet.weapons, key=lambda each: SHEETS.weapon_strength(vessel.sheet, each))
    return _blast(SHEETS.weapon_strength(vessel.sheet, weapon), weapon.qualities, draw)


@lru_cache(maxsize=4096)
def breaches(through: int, shields: int) -> tuple[str, ...]:
    """The reason for each breach that this much damage causes."""
    heavy = (f"{BREACHING_DAMAGE} or more damage",) if through >= BREACHING_DAMAGE else ()
    if not through or through < shields:
        return heavy
    return (*heavy, "the shields fell" if shields else "no shields")


def pierces_for(momentum: int, resisting: int) -> int:
    """How much of that Momentum is better spent on ignoring Resistance than on adding damage."""
    return min(momentum, resisting // PIERCE_PER_MOMENTUM)


@lru_cache(maxsize=16384)
def through_with(momentum: int, damage: int, resisting: int) -> int:
    """The damage that gets through when that much Momentum is spent as well as it can be."""
    pierces = pierces_for(momentum, resisting)
    return max(0, damage + momentum - pierces - (resisting - PIERCE_PER_MOMENTUM * pierces))


class TargetFigures(Struct, frozen=True, cache_hash=True):
    """The numbers that decide whether a hit finishes a ship. They are plain values, so results can be cached."""

    shields: int
    left: tuple[int, ...]
    aim: System | None
    high_yield: bool
    spread: bool
    vicious: int
    piercing: int

    @property
    def is_out_of_reach(self) -> bool:
        return min(self.left) > 2 + self.high_yield and max(self.left) > 4 + self.high_yield + 2 * self.spread


@lru_cache(maxsize=65536)
def _chance_with_spends(figures: TargetFigures, dealt: int, resisted: int, spreads: int, seconds: int) -> float:
    """`spreads` counts the Effects that set off Spread, and `seconds` the second hits that were bought."""
    spread = [half(dealt) + spreads - 1] if spreads else []
    counts, shields = [], figures.shields
    for hit in (dealt, *spread, *[half(dealt)] * seconds):
        through = max(0, hit - resisted)
        counts.append(len(breaches(through, shields)))
        shields = max(0, shields - through)
    counts[0] += figures.high_yield and counts[0] > 0
    return chance_of_last_breach(figures.left, figures.aim, tuple(counts))


@lru_cache(maxsize=4096)
def _ways_to_spend(momentum: int, resisting: int, pierces_most: bool) -> list[tuple[int, int, int, tuple[str, ...]]]:
    """For each way: the damage added, the Resistance left, the second hits, and the keys of the spends."""
    ways = []
    for seconds in range(1 + (momentum >= SECOND_PRICE)):
        spare = momentum - SECOND_PRICE * seconds
        most = min(spare, half(resisting))
        for pierces in range(most if pierces_most else 0, most + 1):
            keys = ("pierce",) * pierces + ("damage",) * (spare - pierces) + ("second",) * seconds
            ways.append((spare - pierces, max(0, resisting - PIERCE_PER_MOMENTUM * pierces), seconds, keys))
    return ways


def last_hit(
    figures: TargetFigures, damage: int, resisting: int, effects: int, momentum: int, pierces_most: bool = False
) -> Finish:
    """The best chance that so much Momentum gives a hit of being the last, with the spends that give it.

    Piercing never does worse than damage, so `pierces_most` finds the same chance sooner, perhaps by other spends.
    """
    damage, resisting = damage + figures.vicious * effects, max(0, resisting - figures.piercing * effects)
    best: Finish = 0.0, ()
    for bought, resisted, seconds, keys in _ways_to_spend(momentum, resisting, pierces_most):
        chance = _chance_with_spends(figures, damage + bought, resisted, effects if figures.spread else 0, seconds)
        if chance > best[0]:
            best = chance, keys
        if chance == 1:
            break
    return best


@lru_cache(maxsize=4096)
def _chance_of_last_hit(figures: TargetFigures, dice: int, added: int, resisting: int, momentum: int) -> float:
    return sum(
        chance * last_hit(figures, total + added, resisting, effects, momentum, pierces_most=True)[0]
        for (total, effects), chance in challenge.chances(dice).items()
    )


class FirstDamage(EffectDamage):
    def hit(self, attempt: Attempt, roll: Roll) -> Hit:
        effects, spent = challenge.effects(roll.effort), roll.spent
        terms: list[Term] = [("rolled", challenge.total(roll.effort))]
        if bought := spent.count("damage"):
            terms.append(("Momentum", bought))
        if added := roll.planned.effects.get("damage"):
            terms.append(("Talent", added))
        pierce = _piercing(attempt) * effects + PIERCE_PER_MOMENTUM * spent.count("pierce")
        return _hit(terms + surges(attempt), effects, qualities_of(attempt), pierce, spent)

    def core_dice(self, vessel: Vessel, draw: Draw) -> tuple[Die, ...]:
        return challenge.challenge_dice(draw(vessel.amount("core-breach"), challenge.SIDES))

    def harm(self, target: Vessel, hit: Hit) -> Harm:
        resisted = min(hit.damage, max(0, systems.resistance(target) - hit.pierce))
        through, shields = hit.damage - resisted, target.shields_up
        return Harm(
            resisted, through, {"shields": min(shields, through)}, with_high_yield(hit, breaches(through, shields))
        )

    def forecast(self, attempt: Attempt, setup: Setup) -> Forecast:
        qualities = qualities_of(attempt)
        return _forecast(
            setup.effort,
            added_damage(attempt, setup),
            setup.bonus + round(DICE.odds(setup.check).surplus),
            systems.resistance(attempt.other),
            attempt.other.shields_up,
            qualities.get("vicious", 0),
            _piercing(attempt),
            "high-yield" in qualities,
            "spread" in qualities,
        )

    def figures(self, attempt: Attempt) -> TargetFigures:
        qualities, target = qualities_of(attempt), attempt.other
        left, aim = self.breaches_left(attempt.state, target), attempt.order.aim
        sets_off = qualities.get("vicious", 0), _piercing(attempt)
        return TargetFigures(target.shields_up, left, aim, "high-yield" in qualities, "spread" in qualities, *sets_off)

    def breaches_left(self, state: State, vessel: Vessel) -> tuple[int, ...]:
        scale, total = rating(vessel.sheet, "scale"), sum(vessel.breaches.values())
        if vessel.sheet.minor:
            return (scale - total,) * len(SYSTEMS)
        if not state.house.is_on(state.house.knockout):
            return super().breaches_left(state, vessel)
        vital = {system: scale + 1 - vessel.breaches.get(system, 0) for system in ("structure", "engines")}
        return tuple(min(2 * scale - total, vital.get(system, NEVER)) for system in SYSTEMS)

    def chance_to_stop(self, attempt: Attempt, setup: Setup) -> float:
        if (figures := self.figures(attempt)).is_out_of_reach:
            return 0.0
        shot = figures, setup.effort, added_damage(attempt, setup), systems.resistance(attempt.other)
        passes = budgets(attempt, setup, DICE.odds(setup.check))
        return sum(chance * _chance_of_last_hit(*shot, momentum) for momentum, chance in passes.items())

    def chance_to_destroy(self, attempt: Attempt, setup: Setup) -> float:
        """It takes one breach more than would stop her, except in Structure, whose loss breaks her apart."""
        if (figures := self.figures(attempt)).is_out_of_reach:
            return 0.0
        left = dict.fromkeys(SYSTEMS, max(figures.left) + 1)
        target = attempt.other
        if not target.sheet.minor:
            intact = rating(target.sheet, "scale") + 1 - target.breaches.get("structure", 0)
            left["structure"] = min(left["structure"], intact)
        shot = setup.effort, added_damage(attempt, setup), systems.resistance(target)
        fatal = replace(figures, left=tuple(left.values()))
        return DICE.odds(setup.check).success * _chance_of_last_hit(fatal, *shot, 0)

    def bounds(self, attempt: Attempt, setup: Setup) -> tuple[int, int]:
        """Momentum that could be banked is spent only to reach a breach."""
        target, piercing, vicious = attempt.other, _piercing(attempt), qualities_of(attempt).get("vicious", 0)
        added = added_damage(attempt, setup)
        resisting, dice = systems.resistance(target), setup.effort
        rolls = [(added + 2 * dice + (vicious - 1) * n, max(0, resisting - piercing * n)) for n in range(dice + 1)]
        free, most = most_to_spend(attempt, setup.bonus, len(DICE.odds(setup.check).ways) - 1 - setup.check.difficulty)
        unbought, bought = (max(through_with(momentum, *roll) for roll in rolls) for momentum in (free, most))
        return max(0, added - resisting), max(unbought, min(bought, max(target.shields_up, BREACHING_DAMAGE) + 1))

    def breach(self, play: Play, ship: str, system: System, *reasons: str) -> None:
        was_whole = systems.condition(play.state.vessels[ship], "weapons") != "destroyed"
        systems.breach(play, ship, system, reasons)
        vessel = play.state.vessels[ship]
        is_lost = was_whole and systems.condition(vessel, "weapons") == "destroyed"
        if is_lost and vessel.active and vessel.sheet.weapons and systems.shows_effect(play, ship, "Weapons overload"):
            blast(play, ship, vessel, "Her own weapons", _backfire)

    def limits(self, vessel: Vessel) -> dict[str, int]:
        return {"power": 0} if systems.condition(vessel, "engines") == "destroyed" else {}

    def can_warp(self, vessel: Vessel) -> bool:
        return super().can_warp(vessel) and systems.condition(vessel, "structure") != "destroyed"

    def report(self, vessel: Vessel, system: System) -> SystemReport:
        return systems.report(vessel, system)

    def integrity(self, vessel: Vessel) -> float:
        scale, total = rating(vessel.sheet, "scale"), sum(vessel.breaches.values())
        return max(0.0, 1 - total / (scale if vessel.sheet.minor else 2 * scale))

    def endurance(self, vessel: Vessel) -> float:
        whole = _POINTS_PER_SCALE * rating(vessel.sheet, "scale") / (2 if vessel.sheet.minor else 1)
        return whole * self.integrity(vessel)


DAMAGE = FirstDamage(SHEETS, _blast)


@lru_cache(maxsize=65536)
def _forecast(
    dice: int,
    surge: int,
    momentum: int,
    resisting: int,
    shields: int,
    vicious: int,
    piercing: int,
    high_yield: bool,
    spread: bool,
) -> Forecast:
    damage = breached = 0.0
    for (total, effects), chance in challenge.chances(dice).items():
        rolled, left = total + surge + vicious * effects, max(0, resisting - piercing * effects)
        through = through_with(momentum, rolled, left)
        count = len(breaches(through, shields))
        count += high_yield and count > 0
        if spread and effects:
            second = max(0, half(rolled) + effects - 1 - left)
            count += len(breaches(second, max(0, shields - through)))
            through += second
        damage += chance * through
        breached += chance * count
    return Forecast(damage, breached)
