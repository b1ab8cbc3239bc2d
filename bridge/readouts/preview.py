"""What an order would change, if it passed: the enemy's plan, the crew's next shot, and the end of the fight."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.state import View
from bridge.model.text import counted, percent
from bridge.model.vessel import Vessel
from bridge.readouts.round import Turn, about, coming
from bridge.rules.encounter.giving import suppose, suppose_breach
from bridge.rules.encounter.hit_preview import collisions
from bridge.rules.encounter.outlook import chance_to_win
from bridge.rules.encounter.planning import Planner
from bridge.rules.encounter.space import foes
from bridge.rules.encounter.sparing import chance_to_lose_a_goal, fatal_to_a_goal
from bridge.rules.interface.orders import Attempt
from bridge.rules.registry import rule_set

_MOST_BOUGHT = 3
_COLLISION_TRIALS = 24
_DROPPED = {"lower": "The shields must drop for it.", "decloak": "The cloak must drop for it."}


class Preview(Struct, frozen=True):
    """`changes` pairs each enemy turn that would differ with what it would become.

    `finish` is the chance to win at once, and `threat` says what the enemy could buy with what the order gives it.
    `lines` says all of it in sentences, the weightiest first.
    """

    changes: tuple[tuple[Turn, Turn], ...] = ()
    finish: float = 0.0
    threat: str = ""
    lines: tuple[str, ...] = ()


def preview(view: View, offer: Offer) -> Preview:
    """Empty for an order that is barred, or is not the crew's."""
    if offer.barred or offer.ship != view.ship or not view.fighting:
        return Preview()
    view = replace(view, pending=None)
    try:
        attempt, offer = Planner(view, view.ship).plan(offer.order)
    except Refusal:
        return Preview()
    after, aim = suppose(view, attempt, offer), offer.order.aim
    if aim:
        after = suppose_breach(after, offer.order.target, aim)
    # What the order pays is told apart, as `threat`.
    after = replace(after, pools=view.pools)
    changes, finish = tuple(_changes(view, after)), chance_to_win(view, attempt, offer)
    threat = _what_it_buys(view, offer)
    lines = (
        _at_risk(attempt, offer),
        f"{percent(finish)} to end the fight now." if finish >= 0.005 else "",
        _collision(view, attempt.other) if attempt.kind.attack and not attempt.weapon else "",
        _DROPPED.get(offer.first.kind, "") if offer.first else "",
        *(f"With {aim.title()} breached: {line}" if aim else line for line in _all_told(view, changes)),
        "" if attempt.kind.attack else _our_shot(view, after, attempt),
        threat,
    )
    return Preview(changes, finish, threat, tuple(dict.fromkeys(filter(None, lines))))


def _at_risk(attempt: Attempt, offer: Offer) -> str:
    risk = chance_to_lose_a_goal(attempt, offer.setup) if attempt.kind.attack and offer.setup else 0
    if risk < 0.005:
        return ""
    harm = "disable or destroy" if "disabled" in fatal_to_a_goal(attempt.state, attempt.other) else "destroy"
    return f"{percent(risk)} to {harm} {attempt.other.name}, which loses a goal."


def _collision(view: View, foe: Vessel) -> str:
    harms = collisions(view, foe, _COLLISION_TRIALS)
    breach = ", and may breach us" if any(harm.breaches for harm in harms) else ""
    damage = sum(harm.damage for harm in harms) / len(harms)
    return f"The collision does us {about(damage)} damage{breach}."


def _changes(view: View, after: View) -> Iterator[tuple[Turn, Turn]]:
    before, then = coming(view), coming(after)
    for foe in foes(view, view.own):
        old, new = ([turn for turn in turns if turn.ship == foe.name and turn.kind] for turns in (before, then))
        # A ship that loses turns loses the first of them.
        lost = [replace(turn, spoiled="It loses the turn.") for turn in old[: len(old) - len(new)]]
        for was, now in zip(old, lost + new, strict=False):
            if _figures(now) != _figures(was):
                yield was, now


def _figures(turn: Turn) -> tuple[object, ...]:
    return round(100 * (turn.chance or 0)), round(turn.usual), round(turn.breaches), turn.spoiled, turn.destination


def _all_told(view: View, changes: Sequence[tuple[Turn, Turn]]) -> Iterator[str]:
    """A ship is named once for as long as it is the subject."""
    kinds, last = rule_set(view.rules).orders.kinds, None
    for was, now in changes:
        deed = "shot" if was.kind == "fire" else kinds[was.kind].title
        if last and last.ship == was.ship:
            yield _told(f"Its next {deed}" if last.kind == was.kind else f"Its {deed}", was, now)
        else:
            yield _told(f"{was.ship}'s {deed}", was, now)
        last = was


def _told(name: str, was: Turn, now: Turn) -> str:
    if now.spoiled or was.spoiled:
        return f"{name} is spoiled." if now.spoiled else f"{name} is no longer spoiled."
    if was.destination != now.destination:
        return f"{was.ship} cannot make its move."
    return _shift(name, (was.chance or 0, was.usual, was.breaches), (now.chance or 0, now.usual, now.breaches))


def _shift(name: str, was: tuple[float, float, float], now: tuple[float, float, float]) -> str:
    """Each is a chance, and the mean damage and breaches of a hit. Breaches matter more than damage."""
    parts = []
    if percent(was[0]) != percent(now[0]):
        parts.append(f"{'falls' if now[0] < was[0] else 'rises'} from {percent(was[0])} to {percent(now[0])}")
    if round(was[2]) != round(now[2]):
        parts.append(f"causes {counted(round(now[2]), 'breach', 'breaches')}, not {round(was[2])}")
    elif round(was[1]) != round(now[1]):
        parts.append(f"does {about(now[1])} damage, not {was[1]:.0f}")
    return f"{name} {' and '.join(parts)}." if parts else ""


def _our_shot(view: View, after: View, attempt: Attempt) -> str:
    """The same officer's shot with the usual weapon, before and after."""
    target = attempt.target or next(iter(foes(view, view.own)), None)
    if not target or attempt.kind.key == "pass":
        return ""
    rules, shots = rule_set(view.rules), []
    for each in (
        view,
        replace(after, encounter=replace(after.battle, acted=view.battle.acted, extra=view.battle.extra)),
    ):
        try:
            shot, offer = Planner(each, view.ship).plan(Order("fire", target=target.name))
        except Refusal:
            return ""
        # Once Tactical has acted, a stand-in's poor shot says nothing of the next real one.
        if shot.officer and shot.officer.station != "tactical":
            return ""
        assert offer.setup
        hit = rules.damage.forecast(shot, offer.setup)
        shots.append((rules.dice.odds(offer.setup.check).success, hit.damage, hit.breaches))
    return _shift("Our next shot", *shots)


def _what_it_buys(view: View, offer: Offer) -> str:
    rules = rule_set(view.rules)
    if not (added := rules.pools.handed_over(offer.cost)):
        return ""
    dice = max(count for count in range(_MOST_BOUGHT + 1) if rules.dice.price(count) <= added)
    fresh = replace(view, encounter=replace(view.battle, minors=()))
    gain = ""
    for foe in foes(view, view.own):
        shot = Planner(fresh, foe.name).offer(Order("fire", target=view.ship))
        if shot.setup and not foe.unknown:
            check = shot.setup.check
            plain, bought = (rules.dice.odds(replace(check, dice=check.dice + more)).success for more in (0, dice))
            gain = f" ({percent(plain)} to {percent(bought)})"
            break
    return f"What it pays the enemy could buy more damage, or {counted(dice, 'die', 'dice')} for a later shot{gain}."
