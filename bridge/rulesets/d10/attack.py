"""Damage: the margin plus the weapon's yield, off Shields and then Hull. Each 10 rolled is an Effect for qualities."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from bridge.model.dice import Check, Die, Setup, Term
from bridge.model.offers import Forecast, SystemReport
from bridge.model.roll import Roll
from bridge.model.scenario import Status
from bridge.model.sheets import System
from bridge.model.vessel import Vessel
from bridge.rules.encounter.damage import surges
from bridge.rules.interface.damage import Harm, Hit
from bridge.rules.interface.orders import Attempt
from bridge.rules.play import Draw, Play
from bridge.rulesets.d10 import systems, tuning
from bridge.rulesets.d10.dice import SIDES, judge, margins, passes, pool
from bridge.rulesets.d10.sheets import SHEETS, rating, weapon_yield
from bridge.rulesets.qualities import (
    EffectDamage,
    hit_with,
    qualities_of,
    with_high_yield,
)


def _yield(attempt: Attempt) -> int:
    if not attempt.weapon:
        return tuning.RAM_YIELD + rating(attempt.vessel.sheet, "scale")
    return weapon_yield(attempt.weapon) + (tuning.SALVO_YIELD if attempt.order.mode == "salvo" else 0)


def _hit(terms: list[Term], dice: tuple[Die, ...], qualities: Mapping[str, int], spent: tuple[str, ...] = ()) -> Hit:
    tens = sum([die.critical for die in dice])
    if bought := spent.count("damage"):
        terms.append(("bonus effect", tuning.BONUS_DAMAGE * bought))
    return hit_with(terms, tens, qualities, qualities.get("piercing", 0) * tens, spent)


def _blast(strength: int, qualities: Mapping[str, int], draw: Draw) -> tuple[tuple[Die, ...], Hit]:
    outcome = judge(pool(strength), draw(strength, SIDES))
    return outcome.dice, _hit([("successes", outcome.successes), ("yield", tuning.RAM_YIELD)], outcome.dice, qualities)


def _breach_count(hull_lost: int) -> int:
    return 1 + hull_lost // tuning.HULL_PER_BREACH if hull_lost else 0


def _fixed_damage(attempt: Attempt, setup: Setup) -> int:
    """What gets through besides the margin and the roll's 10s."""
    added = tuning.BONUS_DAMAGE * setup.bonus + setup.effects.get("damage", 0)
    return _yield(attempt) + added + sum([amount for _, amount in surges(attempt)]) - _turned_aside(attempt.other)


def _turned_aside(target: Vessel) -> int:
    return target.amount("modulated") if target.shields_up else 0


class D10Damage(EffectDamage):
    is_open_ended = True

    def hit(self, attempt: Attempt, roll: Roll) -> Hit:
        terms = [("margin", roll.result.margin), ("yield", _yield(attempt)), *surges(attempt)]
        if added := roll.planned.effects.get("damage"):
            terms.append(("upgrades", added))
        return _hit(terms, roll.result.dice, qualities_of(attempt), roll.spent)

    def core_dice(self, vessel: Vessel, draw: Draw) -> tuple[Die, ...]:
        faces = draw(vessel.amount("core-breach"), SIDES)
        return tuple(Die(SIDES, face, 0, face <= tuning.CORE_FAILURE) for face in faces)

    def harm(self, target: Vessel, hit: Hit) -> Harm:
        """Piercing damage slips past the shields."""
        resisted, hull = min(hit.damage, _turned_aside(target)), target.gauge("hull")
        through = hit.damage - resisted
        losses = {"shields": min(target.shields_up, max(0, through - hit.pierce))}
        on_hull = through - losses["shields"]
        if lost := min(hull, on_hull):
            losses["hull"] = lost
        breaches = ("hull damage",) * _breach_count(on_hull) + ("a critical hit",) * hit.spent.count("breach")
        out: Status | None = "disabled" if on_hull >= hull > 0 else None
        out = "destroyed" if on_hull >= hull + tuning.OVERKILL else out
        return Harm(resisted, through, losses, with_high_yield(hit, breaches), out)

    def forecast(self, attempt: Attempt, setup: Setup) -> Forecast:
        return _forecast(setup.check, _fixed_damage(attempt, setup), attempt.other.shields_up)

    def chance_to_stop(self, attempt: Attempt, setup: Setup) -> float:
        qualities, target = qualities_of(attempt), attempt.other
        sets_off = qualities.get("vicious", 0), qualities.get("piercing", 0), "spread" in qualities
        return _chance_to_stop(
            setup.check, _fixed_damage(attempt, setup), target.shields_up, target.gauge("hull"), *sets_off
        )

    def chance_to_destroy(self, attempt: Attempt, setup: Setup) -> float:
        qualities, target = qualities_of(attempt), attempt.other
        unspent = _fixed_damage(attempt, setup) - tuning.BONUS_DAMAGE * setup.bonus
        sets_off = qualities.get("vicious", 0), qualities.get("piercing", 0), "spread" in qualities
        past_hull = target.gauge("hull") + tuning.OVERKILL
        return _chance_to_stop(setup.check, unspent, target.shields_up, past_hull, *sets_off, bought=0)

    def bounds(self, attempt: Attempt, setup: Setup) -> tuple[int, int]:
        """The upper bound holds for 19 hits in 20. A 10 on every die would do several times as much."""
        fixed = _fixed_damage(attempt, setup)
        return max(0, 1 + fixed), max(0, fixed + _high_roll(setup.check, qualities_of(attempt).get("vicious", 0)))

    def breach(self, play: Play, ship: str, system: System, *reasons: str) -> None:
        systems.breach(play, ship, system, reasons)

    def report(self, vessel: Vessel, system: System) -> SystemReport:
        return systems.report(vessel, system)

    def integrity(self, vessel: Vessel) -> float:
        return min(1.0, vessel.gauge("hull") / SHEETS.hull(vessel.sheet))

    def endurance(self, vessel: Vessel) -> float:
        return vessel.gauge("hull")

    def soaks(self, vessel: Vessel) -> int:
        return vessel.shields_up + vessel.gauge("hull")


@lru_cache(maxsize=512)
def _high_roll(check: Check, vicious: int) -> int:
    rolls = sorted(
        (margin + vicious * tens + tuning.BONUS_DAMAGE * earned, chance)
        for (margin, tens, earned), chance in passes(check).items()
    )
    totals = list(accumulate(chance for _, chance in rolls))
    return rolls[bisect_left(totals, 0.95 * totals[-1])][0] if rolls else 1


@lru_cache(maxsize=4096)
def _chance_to_stop(
    check: Check,
    fixed: int,
    shields: int,
    hull: int,
    vicious: int,
    piercing: int,
    spread: bool,
    bought: int = tuning.BONUS_DAMAGE,
) -> float:
    """`bought` is the damage that each bonus effect adds."""
    total = 0.0
    for (margin, tens, earned), chance in passes(check).items():
        damage = margin + fixed + vicious * tens + bought * earned
        if spread and tens:
            damage += (damage + 1) // 2
        if damage >= hull + shields or min(damage, piercing * tens) >= hull:
            total += chance
    return total


@lru_cache(maxsize=16384)
def _forecast(check: Check, fixed: int, shields: int) -> Forecast:
    hits = margins(check)
    total = sum(hits.values()) or 1
    damage = sum(max(0, margin + fixed) * ways for margin, ways in hits.items())
    breaches = sum(_breach_count(max(0, margin + fixed - shields)) * ways for margin, ways in hits.items())
    return Forecast(damage / total, breaches / total)


DAMAGE = D10Damage(SHEETS, _blast)
