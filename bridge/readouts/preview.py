"""What an order would change, if it passed: the enemy's plan, the crew's next shot, and the end of the fight."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.offers import Offer
from bridge.model.state import View
from bridge.model.text import capitalised, counted, percent
from bridge.model.vessel import Vessel
from bridge.readouts.round import Turn, about, coming
from bridge.readouts.scene import may_be_over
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
_TELLING_BREACHES = 0.5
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
        f"{percent(finish)} to end the fight now." if finish >= 0.005 and not may_be_over(view) else "",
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


def _all_told(view: View, changes: Sequence[tuple[Turn, Turn]]) -> list[str]:
    """Attacks come first. A ship is named once for as long as it is the subject, and nothing is said twice."""
    if softened := _all_softened(changes):
        return [softened]
    kinds, lines = rule_set(view.rules).orders.kinds, list[str]()
    last, last_change = None, ""
    for was, now in sorted(changes, key=lambda pair: not (pair[0].damage or pair[0].loses_goal)):
        if not (change := _change(was, now)):
            continue
        deed = "shot" if was.kind == "fire" else kinds[was.kind].title
        name = f"{was.ship}'s {deed}"
        if last and last.ship == was.ship:
            name = f"its next {deed}" if last.kind == was.kind else f"its {deed}"
        if change == last_change:
            lines[-1] += f" So {'is' if change.startswith('is ') else 'does'} {name}."
        else:
            lines.append(f"{capitalised(name)} {change}.")
        last, last_change = was, change
    return lines


def _all_softened(changes: Sequence[tuple[Turn, Turn]]) -> str:
    """One sentence for several attacks that would only do less damage."""
    if len(changes) < 2 or not all(
        now.usual < was.usual and now.chance == was.chance and not now.spoiled for was, now in changes
    ):
        return ""
    less = round(sum(was.usual - now.usual for was, now in changes) / len(changes))
    return f"Each of {len(changes)} enemy attacks does {f'about {less}' if less else 'a little'} less damage."


def _change(was: Turn, now: Turn) -> str:
    if was.kind == "pass" and not was.destination:
        return ""
    if now.spoiled or was.spoiled:
        return "is spoiled" if now.spoiled else "is no longer spoiled"
    if was.destination != now.destination:
        return "goes nowhere" if was.kind in ("move", "pass") else "comes without its move"
    return _shift((was.chance or 0, was.usual, was.breaches), (now.chance or 0, now.usual, now.breaches))


def _shift(was: tuple[float, float, float], now: tuple[float, float, float]) -> str:
    """Each is a chance, and the mean damage and breaches of a hit. A point of damage is no news beside a new chance."""
    parts = []
    if percent(was[0]) != percent(now[0]):
        parts.append(f"{'falls' if now[0] < was[0] else 'rises'} from {percent(was[0])} to {percent(now[0])}")
    if abs(was[2] - now[2]) >= _TELLING_BREACHES:
        parts.append(_breaches(was[2], now[2]))
    elif abs(round(was[1]) - round(now[1])) > len(parts):
        parts.append(f"does about {now[1]:.0f} damage, not {was[1]:.0f}" if round(now[1]) else "does almost no damage")
    return " and ".join(parts)


def _breaches(was: float, now: float) -> str:
    """Where a hit's damage is fixed, so are its breaches."""
    if was % 1 or now % 1:
        return f"averages {now:.1f} breaches, not {was:.1f}"
    caused = counted(round(now), "breach", "breaches") if now else "no breach"
    return f"causes {caused}, not {was:.0f}" if was and now else f"causes {caused}"


def _our_shot(view: View, after: View, attempt: Attempt) -> str:
    """The same officer's shot with the usual weapon, before and after."""
    target = attempt.target or next(iter(foes(view, view.own)), None)
    if not target or attempt.kind.key == "pass":
        return ""
    rules, shots = rule_set(view.rules), []
    # The turn that the order takes is no part of the comparison, or each order of Tactical's would harm her aim.
    own = replace(after.own, stations_used=view.own.stations_used)
    battle = replace(after.battle, acted=view.battle.acted, extra=view.battle.extra)
    for each in (view, replace(after, encounter=battle, vessels={**after.vessels, view.ship: own})):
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
    if not (change := _shift(*shots)):
        return ""
    is_used_up = "advantage" in view.own.effects and "advantage" not in own.effects
    return f"It uses the Advantage, so our next shot {change}." if is_used_up else f"Our next shot {change}."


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
