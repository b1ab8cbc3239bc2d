"""Encounter orders, to and from text."""

from msgspec.structs import replace

from bridge.language import boosts
from bridge.language.clauses import REAL_DICE, Grammar, an_officer, markers, named, numbers, read_clauses, switches
from bridge.language.words import Word, choose, is_number, joined, nothing, number, officer, quote, quoted
from bridge.model.commands import Order
from bridge.model.errors import Refusal
from bridge.model.names import matches
from bridge.model.sheets import STATIONS, SYSTEMS, Station
from bridge.model.state import View
from bridge.model.vessel import CHANNELS, Vessel
from bridge.model.zones import Zone, distance, named_zones, zone_names
from bridge.readouts import foes, kinds, rule_set
from bridge.readouts.scene import controls
from bridge.resolver import Planner
from bridge.rules.encounter.lookup import candidates

_FILLERS = ("at", "on", "to", "with", "from")
_PADS = ("pads", "no-pads")


def _ship(view: View, vessel: Vessel, typed: str) -> str:
    others = [name for name in view.vessels if name != vessel.name]
    if typed.lower() == "ship":
        return view.ship
    # Among ships of like names, a wreck is not the one meant.
    live = matches(typed, [name for name in others if view.vessels[name].active])
    return live[0] if len(live) == 1 and typed not in others else choose(typed, others, "ship in sight")


def _weapon(vessel: Vessel, typed: str) -> str:
    """People say "phasers" for "Phaser banks"."""
    names = [weapon.name for weapon in vessel.sheet.weapons]
    found = matches(typed, names) or matches(typed.lower().removesuffix("s"), names)
    return choose(typed, names, "weapon") if len(found) != 1 else found[0]


def _read_fire(view: View, vessel: Vessel, order: Order, words: list[Word], at: str | None) -> Order:
    weapon, target = words, at
    if at is None:
        names = [weapon.name for weapon in vessel.sheet.weapons]
        cuts = (
            cut for cut in range(len(words), 0, -1) if matches(joined(words[:cut]).lower().removesuffix("s"), names)
        )
        cut = next(cuts, 0 if matches(joined(words), view.vessels) else len(words))
        weapon, target = words[:cut], joined(words[cut:])
    subject = _weapon(vessel, joined(weapon)) if weapon else ""
    return replace(order, subject=subject, target=_ship(view, vessel, target) if target else "")


def _read_zone(view: View, vessel: Vessel, words: list[Word]) -> Zone | None:
    zones = named_zones(view.battle.radius)
    if not words or joined(words).upper() in zones:
        return zones.get(joined(words).upper())
    way = words[0].keyword
    if way not in ("toward", "towards", "closer", "away"):
        if not matches(joined(words), view.vessels):
            raise Refusal(f'"{joined(words)}" is no zone or ship on this map, whose zones run from A1 to {max(zones)}.')
        return view.vessels[_ship(view, vessel, joined(words))].zone
    marks = [view.vessels[_ship(view, vessel, joined(words[1:]))]] if words[1:] else foes(view, vessel)
    if not marks:
        raise Refusal("No enemy is in sight: name a zone, such as: move C3")
    steps = [zone for zone in zones.values() if distance(zone, vessel.zone) == 1]
    pick = max if way == "away" else min
    return pick(steps, key=lambda zone: min(distance(zone, mark.zone) for mark in marks))


def _read_shares(words: list[Word]) -> tuple[int, int, int]:
    shares: dict[str, int] = {}
    if not words:
        raise Refusal("Say where the Power goes, such as: route weapons 1 shields 1, or route none")
    for place, word in enumerate(words if joined(words).lower() != "none" else []):
        if not is_number(word.text):
            following = [each for each in words[place + 1 : place + 2] if is_number(each.text)]
            channel, amount = choose(word.text, CHANNELS, "channel"), number(following, word.text, 1)
            if shares.setdefault(channel, amount) != amount:
                raise Refusal(f'"{channel}" is given twice, with different values: keep one.')
        elif not place or is_number(words[place - 1].text):
            raise Refusal("Put each amount after its channel, such as: route weapons 1 shields 1")
    return shares.get("weapons", 0), shares.get("shields", 0), shares.get("engines", 0)


def _ends_in_strength(view: View, words: list[Word]) -> bool:
    """The 2 of "jam Heron 2" may be part of a name, unless quotes close the name before it."""
    if not words or words[-1].keyword not in ("1", "2", "3"):
        return False
    return any(word.quoted for word in words) or not matches(joined(words), view.vessels)


def _read_objects(view: View, vessel: Vessel, order: Order, words: list[Word]) -> Order:
    kind = kinds(view)[order.kind]
    words = [word for word in words if word.keyword not in _FILLERS]
    match kind.argument:
        case "zone":
            return replace(order, zone=_read_zone(view, vessel, words))
        case "shares":
            return replace(order, shares=_read_shares(words))
        case "strength" if not kind.target:
            return replace(order, amount=number(words, kind.key, 1))
        case "amount":
            return replace(order, amount=number(words, kind.key, 0))
        case "job":
            job = choose(joined(words[1:]), [*rule_set(view.rules).orders.party_jobs, *SYSTEMS, "rest"], "job")
            return replace(order, amount=number(words[:1], "party"), subject="" if job == "rest" else job)
        case "station":
            return replace(order, subject=choose(joined(words), STATIONS, "station"))
        case "option":
            options = [each.subject for each in candidates(view, vessel, (kind.key,))]
            return replace(order, subject=choose(joined(words), options, "choice"))
        case "system":
            usual = next(candidates(view, vessel, (kind.key,)), order).subject
            return replace(order, subject=choose(joined(words), SYSTEMS, "system") if words else usual)
        case "approach" if words and not matches(joined(words), view.vessels):
            approaches = {each.subject for each in candidates(view, vessel, (kind.key,))}
            if words[-1].keyword in approaches:
                order, words = replace(order, subject=words[-1].keyword), words[:-1]
        case "strength" if _ends_in_strength(view, words):
            order, words = replace(order, amount=int(words[-1].text)), words[:-1]
    if not words:
        return order
    if kind.target == "officer":
        return replace(order, target=officer(view, joined(words)))
    if kind.target == "task":
        return replace(order, target=choose(joined(words), view.battle.tracks, "extended task"))
    if not kind.target:
        nothing(words, kind.key)
    return replace(order, target=_ship(view, vessel, joined(words)))


def own_actor(view: View, station: Station | None, seat: str) -> str:
    """A player's order goes to whoever of theirs is at its station, or else to the first of them who can act."""
    theirs = {name: post for name, post in Planner(view).ready.items() if controls(view, seat, name)}
    posted = (name for name, post in theirs.items() if post == station)
    return next(posted, seat if seat in theirs else next((name for name in theirs if name in view.officers), seat))


def _grammar(view: View, kind: str) -> Grammar:
    grammar = {"by": an_officer(view)}
    if kinds(view)[kind].rolls:
        grammar |= {
            **boosts.grammar(view),
            **boosts.rating_grammar(view),
            **REAL_DICE,
            **switches("step", "at-cost"),
            **markers("salvo", "area", "spread", name="mode"),
            **numbers("power", default=1),
            "assist": an_officer(view, repeats=True),
            "aim": named(lambda typed: choose(typed, SYSTEMS, "system")),
        }
    if kind == "transport":
        grammar |= markers(*_PADS, name="mode")
    if kinds(view)[kind].argument == "weapon":
        grammar |= dict.fromkeys(("at", "on"), named(str, "at"))
    return grammar


def read_order(view: View, kind: str, words: list[Word], seat: str) -> Order:
    planner, given = Planner(view), read_clauses(words, _grammar(view, kind))
    order = Order(
        kind,
        given.get("by") or (own_actor(view, kinds(view)[kind].station, seat) if seat in view.officers else ""),
        aim=given.get("aim"),
        mode=given.get("mode", ""),
        stepwise=given.has("step"),
        at_cost=given.has("at-cost"),
        **given.dice,
    )
    if kinds(view)[kind].argument == "weapon":
        order = _read_fire(view, planner.vessel, order, given.objects, given.get("at"))
    elif order.aim or order.mode not in ("", *_PADS):
        raise Refusal("Only `fire` takes an aim, a salvo, Area or Spread.")
    else:
        order = _read_objects(view, planner.vessel, order, given.objects)
    actor = view.officers.get(planner.offer(order).order.actor) if given.has("talent") else None
    boost = boosts.read_boost(view, given, actor, given.has("focus"))
    return replace(order, boost=replace(boost, power=given.get("power", 0), helpers=tuple(given.every("assist"))))


def write_order(view: View, order: Order) -> str:
    """The line that gives this order, but for who gives it and what is put into its roll."""
    parts = [order.kind]
    match kinds(view)[order.kind].argument:
        case "weapon" if order.subject:
            parts += [quote(order.subject), "at", quote(order.target), order.mode]
        case "zone" if order.zone:
            parts.append(zone_names(view.battle.radius)[order.zone])
        case "shares":
            routed = [f"{channel} {share}" for channel, share in zip(CHANNELS, order.shares, strict=True) if share]
            parts += routed or ["none"]
        case "job":
            parts += [str(order.amount), order.subject or "rest"]
        case "approach":
            parts += [quoted(order.target) if order.target else "", order.subject]
        case "strength":
            parts += [quoted(order.target) if order.target else "", str(order.amount or "")]
        case _:
            parts += [quote(order.target), order.subject, order.mode]
    return " ".join(part for part in parts if part)
