"""Damage: challenge dice, less Resistance, off Shields, and then breaches."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from bridge.model.dice import Die, Setup, Term
from bridge.model.offers import Forecast
from bridge.model.sheets import Quality
from bridge.model.state import Action
from bridge.model.vessel import Vessel
from bridge.rules.d20 import challenge
from bridge.rules.d20.dice import odds
from bridge.rules.d20.sheets import half
from bridge.rules.d20.systems import resistance
from bridge.rules.interface import Attempt, Draw, Harm, Hit
from bridge.rules.weapons import overcharge, qualities_of

BREACHING_DAMAGE = 5
PIERCE_PER_MOMENTUM = 2
SCAN_PIERCING = 2


def effort(attempt: Attempt, action: Action, draw: Draw) -> tuple[Die, ...]:
    if action.effort:
        return challenge.rerolled(action.effort, draw(challenge.blanks(action.effort), challenge.SIDES))
    return challenge.challenge_dice(draw(action.setup.challenge_dice if action.setup else 0, challenge.SIDES))


def core_dice(count: int, draw: Draw) -> tuple[Die, ...]:
    return challenge.challenge_dice(draw(count, challenge.SIDES))


def _piercing(attempt: Attempt) -> int:
    scanned = attempt.target is not None and "scanned" in attempt.target.effects
    return max(qualities_of(attempt).get("piercing", 0), SCAN_PIERCING * scanned)


def _hit(dice: tuple[Die, ...], qualities: Mapping[Quality, int], piercing: int, spent: tuple[str, ...]) -> Hit:
    effects = challenge.effects(dice)
    terms: list[Term] = [("rolled", challenge.total(dice))]
    if vicious := qualities.get("vicious", 0) * effects:
        terms.append(("Vicious", vicious))
    if bought := spent.count("damage"):
        terms.append(("Momentum", bought))
    pierce = piercing * effects + PIERCE_PER_MOMENTUM * spent.count("pierce")
    halves = ("spread" in qualities and effects > 0) + spent.count("second")
    return Hit(tuple(terms), pierce, effects, qualities, halves, spent.count("drain"))


def hit(attempt: Attempt, action: Action) -> Hit:
    plain, surge = _hit(action.effort, qualities_of(attempt), _piercing(attempt), action.spent), overcharge(attempt)
    return replace(plain, terms=(*plain.terms, ("overcharge", surge))) if surge else plain


def blast(strength: int, qualities: Mapping[Quality, int], draw: Draw) -> tuple[tuple[Die, ...], Hit]:
    dice = challenge.challenge_dice(draw(strength, challenge.SIDES))
    return dice, _hit(dice, qualities, qualities.get("piercing", 0), ())


def breaches(through: int, shields: int) -> tuple[str, ...]:
    """The reason for each breach that this much damage causes."""
    heavy = (f"{BREACHING_DAMAGE} or more damage",) if through >= BREACHING_DAMAGE else ()
    if not through or through < shields:
        return heavy
    return (*heavy, "the shields fell" if shields else "no shields")


def harm(target: Vessel, damage: int, pierce: int) -> Harm:
    resisted = min(damage, max(0, resistance(target) - pierce))
    through, shields = damage - resisted, target.shields_up
    return Harm(resisted, through, min(shields, through), breaches=breaches(through, shields))


def pierces_for(momentum: int, resisting: int) -> int:
    """How much of that Momentum is better spent on ignoring Resistance than on adding damage."""
    return min(momentum, resisting // PIERCE_PER_MOMENTUM)


def through_with(momentum: int, damage: int, resisting: int) -> int:
    """The damage that gets through when that much Momentum is spent as well as it can be."""
    pierces = pierces_for(momentum, resisting)
    return max(0, damage + momentum - pierces - (resisting - PIERCE_PER_MOMENTUM * pierces))


def forecast(attempt: Attempt, setup: Setup) -> Forecast:
    assert attempt.target
    qualities = qualities_of(attempt)
    return _forecast(
        setup.challenge_dice,
        overcharge(attempt),
        setup.bonus + round(odds(setup.check).surplus),
        resistance(attempt.target),
        attempt.target.shields_up,
        qualities.get("vicious", 0),
        _piercing(attempt),
        "high-yield" in qualities,
        "spread" in qualities,
    )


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
            second = max(0, half(rolled) - left)
            count += len(breaches(second, max(0, shields - through)))
            through += second
        damage += chance * through
        breached += chance * count
    return Forecast(damage, breached)
