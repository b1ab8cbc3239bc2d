"""Supplies, which Cargo has room for, and what they mend and replace."""

from msgspec.structs import replace

from bridge.model import events as ev
from bridge.model.errors import Refusal
from bridge.model.sheets import System
from bridge.model.state import State
from bridge.model.text import counted
from bridge.model.vessel import Vessel
from bridge.rules.play import Play
from bridge.rules.registry import rule_set
from bridge.rules.vessels import rescaled
from bridge.rules.voyage import tuning


def capacity(state: State) -> int:
    return tuning.SUPPLIES_BASE + tuning.SUPPLIES_PER_CARGO * rule_set(state.rules).sheets.rating(
        state.own.sheet, "cargo"
    )


def price(state: State, supplies: int) -> int:
    return supplies if state.house.is_on(state.house.supply_costs) else 0


def spend(play: Play, supplies: int, why: str) -> None:
    cost = price(play.state, supplies)
    if cost > play.state.supplies:
        raise Refusal(f"That takes {counted(cost, 'supply', 'supplies')} and the ship has {play.state.supplies}.")
    play.change_pool("supplies", -cost, why)


def stow(play: Play, supplies: int, why: str) -> None:
    """What the holds have no room for is left behind."""
    room = max(0, capacity(play.state) - play.state.supplies)
    play.change_pool("supplies", price(play.state, min(supplies, room)), why)


def mended(vessel: Vessel, count: int, system: System | None = None) -> Vessel:
    """With that many fewer breaches, taken from one system or else from the worst first."""
    breaches = dict(vessel.breaches)
    for _ in range(min(count, breaches.get(system, 0) if system else sum(breaches.values()))):
        breaches[system or max(breaches, key=breaches.__getitem__)] -= 1
    left = {each: number for each, number in breaches.items() if number}
    return replace(vessel, breaches=left, patched=tuple(each for each in vessel.patched if each in left))


def _worn(state: State, vessel: Vessel) -> dict[str, int]:
    """What is missing from each gauge that is mended slowly, such as a hull."""
    sheets = rule_set(state.rules).sheets
    full = sheets.full(vessel.sheet)
    return {key: full[key] - vessel.gauge(key) for key, gauge in sheets.ship_gauges.items() if gauge.mended}


def plating_needed(state: State, vessel: Vessel) -> int:
    return sum(_worn(state, vessel).values())


def plated(state: State, vessel: Vessel, points: int) -> Vessel:
    return vessel.with_gauges(
        {key: vessel.gauge(key) + min(points, worn) for key, worn in _worn(state, vessel).items()}
    )


def overhaul(play: Play, system: System | None) -> None:
    """Goes as far as the supplies do."""
    vessel = play.state.own
    breaches = vessel.breaches.get(system, 0) if system else sum(vessel.breaches.values())
    plating = 0 if system else -(-plating_needed(play.state, vessel) // tuning.HULL_PER_SUPPLY)
    if not breaches + plating:
        raise Refusal(f"{system.title() if system else 'The ship'} needs no overhaul.")
    jobs = _affordable(play.state, breaches + plating)
    spend(play, jobs, "overhaul")
    after = plated(play.state, mended(vessel, jobs, system), tuning.HULL_PER_SUPPLY * max(0, jobs - breaches))
    done = [counted(min(jobs, breaches), "breach", "breaches")] if breaches else []
    done += [f"{level - vessel.gauge(key)} {key}" for key, level in after.gauges.items() if level > vessel.gauge(key)]
    play.emit(ev.ShipRevised(rescaled(play.rules, vessel, after), f"An overhaul mends {' and '.join(done)}."))


def restock(play: Play) -> None:
    vessel, house = play.state.own, play.state.house
    if not house.is_on(house.count_torpedoes):
        raise Refusal("This table does not count torpedoes: see `house`.")
    missing = play.rules.sheets.full(vessel.sheet).get("torpedoes", 0) - vessel.torpedoes
    if missing <= 0:
        raise Refusal("There is no room for more torpedoes.")
    batches = _affordable(play.state, -(-missing // tuning.TORPEDOES_PER_SUPPLY))
    spend(play, batches, "torpedoes")
    play.shift(vessel.name, "torpedoes", min(missing, batches * tuning.TORPEDOES_PER_SUPPLY), "restocked")


def _affordable(state: State, wanted: int) -> int:
    return max(1, min(wanted, state.supplies)) if price(state, wanted) else wanted
