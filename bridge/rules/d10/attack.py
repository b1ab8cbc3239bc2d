"""Damage: the margin plus the weapon's yield, off Shields and then Hull. Each 10 rolled is an Effect for qualities."""

from collections.abc import Mapping
from functools import lru_cache

from bridge.model.dice import Die, Pool, Setup, Term
from bridge.model.offers import Forecast
from bridge.model.sheets import Quality
from bridge.model.state import Action
from bridge.model.vessel import Vessel
from bridge.rules.d10 import tuning
from bridge.rules.d10.dice import SIDES, judge, margins
from bridge.rules.d10.sheets import rating, weapon_yield
from bridge.rules.interface import Attempt, Draw, Harm, Hit
from bridge.rules.weapons import overcharge, qualities_of


def effort(attempt: Attempt, action: Action, draw: Draw) -> tuple[Die, ...]:
    """The pool itself gives the damage or the Work, so nothing more is rolled."""
    return ()


def core_dice(count: int, draw: Draw) -> tuple[Die, ...]:
    return tuple(Die(SIDES, face, 0, face <= tuning.CORE_FAILURE) for face in draw(count, SIDES))


def _yield(attempt: Attempt) -> int:
    if not attempt.weapon:
        return tuning.RAM_YIELD + rating(attempt.vessel.sheet, "scale")
    return weapon_yield(attempt.weapon) + tuning.SALVO_YIELD * (attempt.order.mode == "salvo")


def _hit(terms: list[Term], dice: tuple[Die, ...], qualities: Mapping[Quality, int], spent: tuple[str, ...]) -> Hit:
    tens = sum(die.critical for die in dice)
    if vicious := qualities.get("vicious", 0) * tens:
        terms.append(("Vicious", vicious))
    if bought := spent.count("damage"):
        terms.append(("bonus effect", tuning.BONUS_DAMAGE * bought))
    pierce, halves = qualities.get("piercing", 0) * tens, int("spread" in qualities and tens > 0)
    return Hit(tuple(terms), pierce, tens, qualities, halves, spent.count("drain"), spent.count("breach"))


def hit(attempt: Attempt, action: Action) -> Hit:
    assert action.outcome
    terms = [("margin", action.outcome.margin), ("yield", _yield(attempt))]
    if surge := overcharge(attempt):
        terms.append(("overcharge", surge))
    return _hit(terms, action.outcome.dice, qualities_of(attempt), action.spent)


def blast(strength: int, qualities: Mapping[Quality, int], draw: Draw) -> tuple[tuple[Die, ...], Hit]:
    outcome = judge(Pool(strength), draw(strength, SIDES))
    terms = [("successes", outcome.successes), ("yield", tuning.RAM_YIELD)]
    return outcome.dice, _hit(terms, outcome.dice, qualities, ())


def _breach_count(hull_lost: int) -> int:
    return 1 + hull_lost // tuning.HULL_PER_BREACH if hull_lost else 0


def harm(target: Vessel, damage: int, pierce: int) -> Harm:
    """Piercing damage slips past the shields."""
    resisted = min(damage, target.amount("modulated")) if target.shields_up else 0
    through = damage - resisted
    shields_lost = min(target.shields_up, max(0, through - pierce))
    on_hull = through - shields_lost
    breaches = ("hull damage",) * _breach_count(on_hull)
    return Harm(
        resisted, through, shields_lost, min(target.hull, on_hull), breaches, on_hull >= target.hull + tuning.OVERKILL
    )


def forecast(attempt: Attempt, setup: Setup) -> Forecast:
    assert attempt.target and isinstance(setup.check, Pool)
    target = attempt.target
    fixed = (
        _yield(attempt) + tuning.BONUS_DAMAGE * setup.bonus - (target.amount("modulated") if target.shields_up else 0)
    )
    return _forecast(setup.check, fixed + overcharge(attempt), target.shields_up)


@lru_cache(maxsize=16384)
def _forecast(pool: Pool, fixed: int, shields: int) -> Forecast:
    hits = margins(pool)
    total = sum(hits.values()) or 1
    damage = sum(max(0, margin + fixed) * ways for margin, ways in hits.items())
    breaches = sum(_breach_count(max(0, margin + fixed - shields)) * ways for margin, ways in hits.items())
    return Forecast(damage / total, breaches / total)
