"""Figures and words that follow from a view, so that no screen or pilot has to know a rule."""

from typing import Literal

from msgspec.structs import replace

from bridge.model.commands import Boost, FreeRoll, Order
from bridge.model.dice import Task
from bridge.model.offers import Cost, Gauges, Offer, SystemReport
from bridge.model.sheets import SYSTEMS, Officer
from bridge.model.state import View
from bridge.model.vessel import Party, Vessel
from bridge.model.zones import RANGES, band
from bridge.rules.encounter import titles
from bridge.rules.encounter.catalogue import CORE_TASK, KINDS, PARTY_JOBS
from bridge.rules.encounter.space import foes, place_name, terrain_at
from bridge.rules.encounter.titles import cost_text
from bridge.rules.encounter.turns import acting, holder, waiting
from bridge.rules.encounter.upkeep import party_task
from bridge.rules.play import CREW_RANGES
from bridge.rules.purse import MOST_DETERMINATION, MOST_MOMENTUM
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.rules.table.polls import CHARACTERS as POLL_CHARACTERS
from bridge.rules.table.polls import MOST_OPTIONS as MOST_POLL_OPTIONS
from bridge.rules.table.polls import SECONDS as POLL_SECONDS
from bridge.rules.work import difficulty as track_difficulty

__all__ = [
    "CORE_TASK", "CREW_RANGES", "KINDS", "MOST_DETERMINATION", "MOST_MOMENTUM", "MOST_POLL_OPTIONS", "PARTY_JOBS",
    "POLL_CHARACTERS", "POLL_SECONDS", "RULE_SETS", "acting", "alert", "core_risk", "cost_text", "foes", "formula",
    "funded", "gauges", "holder", "needed", "needs_aid", "on_its_track", "order_title", "party_offer", "place_name",
    "range_to", "rule_set", "stress", "systems", "terrain_at", "track_difficulty", "waiting",
]  # fmt: skip


def order_title(view: View, ship: str, order: Order) -> str:
    return titles.title(view, view.vessels[ship], order)


def formula(view: View, offer: Offer) -> str:
    """Which dice an order rolls, and why."""
    return rule_set(view.rules).formula(offer.setup) if offer.setup else ""


def gauges(view: View, vessel: Vessel) -> Gauges:
    return rule_set(view.rules).gauges(vessel.sheet)


def systems(view: View, vessel: Vessel) -> list[SystemReport]:
    return [rule_set(view.rules).report(vessel, system) for system in SYSTEMS]


def range_to(view: View, vessel: Vessel) -> str:
    return RANGES[band(view.own.zone, vessel.zone)]


def alert(view: View) -> Literal["", "yellow", "red"]:
    """Red once the ship is in real danger, so that the colour still means something in a fight."""
    if view.alert == "red" or not view.fighting:
        return view.alert
    own = view.own
    exposed = not own.shields and bool(foes(view, own) or view.scene.ghosts)
    return "red" if exposed or "core-breach" in own.effects or "boarded" in own.effects else "yellow"


def party_offer(view: View, party: Party) -> Offer:
    """The roll that a damage-control party with a job will make as the round ends, or why it has none to make."""
    return party_task(view, party)[1]


def core_risk(view: View, vessel: Vessel) -> float:
    """The chance that a core breach destroys the ship as this round ends."""
    faces = rule_set(view.rules).core_dice(1, lambda count, sides: list(range(1, sides + 1)))
    return 1 - (sum(not die.critical for die in faces) / len(faces)) ** vessel.amount("core-breach")


def stress(view: View, person: Officer) -> tuple[int, int]:
    """What is left of their Stress, and the most."""
    most = rule_set(view.rules).rating(person, "stress")
    return max(0, most - person.stress_taken), most


def needed(offer: Offer) -> int | None:
    """The successes that pass. An opposed roll has no fixed number to reach."""
    if not offer.setup or (check := offer.setup.check).against:
        return None
    return check.difficulty if isinstance(check, Task) else check.target


def on_its_track(view: View, roll: FreeRoll) -> FreeRoll:
    """A track sets the Difficulty of a roll on it."""
    track = view.stage.tracks.get(roll.track)
    return replace(roll, leader=replace(roll.leader, difficulty=track_difficulty(track))) if track else roll


def funded(view: View, boost: Boost, cost: Cost) -> Boost:
    """What the pool of Momentum cannot pay of that cost is paid in Threat."""
    return replace(boost, threat=max(0, cost.momentum - view.momentum))


def needs_aid(view: View, person: Officer) -> bool:
    return person.status != "dead" and rule_set(view.rules).treated(person, 1) != person
