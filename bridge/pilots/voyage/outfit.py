"""Repairs, modules, projects and the refit: what to spend supplies on."""

from itertools import combinations

from bridge.model import commands as cmd
from bridge.model.seats import SOLO
from bridge.model.sheets import Ability, Module
from bridge.model.state import View
from bridge.model.voyage import Almanac
from bridge.pilots.voyage.advice import VoyageAdvice, best_of
from bridge.readouts.voyage import free_space, items, module_effect, module_gain, refit_barred, supply_price
from bridge.rules.registry import rule_set
from bridge.rules.voyage import modules, projects, tuning
from bridge.rules.voyage.supplies import plating_needed

# What a twelfth of each rating's range is worth to the ship, which makes one scale of dice and of points.
_RANGE_PARTS = 12
_RATING_WORTH = {
    "weapons": 8, "agility": 8, "resistance": 14, "shields": 8, "hull": 5, "security": 5, "structure": 5,
    "facilities": 3, "comfort": 3, "engineering": 2, "engines": 2, "sensors": 2,
}  # fmt: skip
_ABILITY_WORTH: dict[Ability, float] = {"armour": 3, "probe": 3, "party": 3, "fabricator": 3, "ambush": 2}
_TALENT_WORTH = 16
_USUAL_WORTH = 1
# What a new module must gain the ship to be worth buying.
_LEAST_GAIN = 7


def _affords(view: View, supplies: int) -> bool:
    return supply_price(view, supplies) <= view.supplies


def upkeep(view: View) -> VoyageAdvice | None:
    """Repairs wait until the ship arrives, since the crew mends her for nothing on the way."""
    vessel, assignment = view.own, view.assignment
    if not _affords(view, 1):
        return None
    full = rule_set(view.rules).sheets.full(vessel.sheet)
    if assignment and not assignment.left and (vessel.breaches or plating_needed(view, vessel)):
        return VoyageAdvice("Overhaul the ship", "She should not go into a fight damaged.", cmd.Overhaul())
    if view.house.is_on(view.house.count_torpedoes) and 2 * vessel.torpedoes < full.get("torpedoes", 0):
        return VoyageAdvice("Restock torpedoes", "The racks are more than half empty.", cmd.Restock())
    return None


def _point(view: View, word: str) -> float:
    field = rule_set(view.rules).sheets.ship_ratings.get(word)
    return _RATING_WORTH.get(word, _USUAL_WORTH) * _RANGE_PARTS / field.high if field else _USUAL_WORTH / 2


def _worth(view: View, module: Module) -> float:
    bonuses = sum(_point(view, word) * amount for word, amount in module.bonuses.items())
    return (
        bonuses
        + _TALENT_WORTH * len(module.talents)
        + (_ABILITY_WORTH.get(module.ability, _USUAL_WORTH) if module.ability else 0)
    )


def _module(view: View, almanac: Almanac) -> VoyageAdvice | None:
    sheet = view.own.sheet
    owned = {module.name for module in sheet.modules + sheet.stores}
    on_sale = [
        each for each in modules.catalogue(view, almanac) if each.name not in owned and _affords(view, each.price)
    ]
    removable = [module for module in sheet.modules if module.space and not modules.holds_supplies(view, module)]
    free = max(0, free_space(view, sheet))
    gains = {
        cmd.Fit(module.name, tuple(each.name for each in out)): (gain, module)
        for module in (*sheet.stores, *on_sale)
        if not modules.capped(view, sheet, module)
        for count in range(3)
        for out in combinations(removable, count)
        if module.space <= max(free_space(view, sheet) + sum(each.space for each in out), free)
        and (gain := _worth(view, module) - sum(_worth(view, each) for each in out))
        > (0 if module in sheet.stores else _LEAST_GAIN)
    }
    if not gains:
        return None
    ranked: dict[str, VoyageAdvice] = {}
    for command in sorted(gains, key=lambda fit: -gains[fit][0] / max(1, gains[fit][1].space)):
        swap = f", in place of {' and '.join(command.replacing)}" if command.replacing else ""
        effect = module_effect(gains[command][1])
        reason = f"In play: {module_gain(view, gains[command][1])}. It is the best use of the space{swap}."
        ranked.setdefault(command.module, VoyageAdvice(f"Fit {command.module}", reason, command, terms=effect + swap))
    return best_of("Which module do we fit?", list(ranked.values()))


def _next_stage(view: View) -> VoyageAdvice | None:
    for report in items(view):
        stage = report.project and report.project.stage
        if stage == "drafted":
            reason = f"The draft is ready for the {report.bureau} Bureau."
            return VoyageAdvice(f"Submit the {report.next}", reason, cmd.AdvanceProject(report.item, "submit"))
        if stage == "approved" and report.project and report.project.kind == "upgrade" and report.capped:
            reason = f"{report.item.title()} can take no more pluses."
            return VoyageAdvice(f"Shelve the {report.next}", reason, cmd.AdvanceProject(report.item, "cancel"))
        if stage == "approved":
            reason = f"The {report.bureau} Bureau has approved it."
            return VoyageAdvice(f"Install the {report.next}", reason, cmd.AdvanceProject(report.item, "install"))
    return None


def new_project(view: View) -> VoyageAdvice | None:
    """One supply is kept back for an overhaul."""
    idle = [report for report in items(view) if not report.project]
    if not idle or not _affords(view, view.house.project_supplies + 1) or not projects.free_officers(view):
        return None
    ranked = []
    for each in sorted(idle, key=lambda report: -_point(view, report.item) / (3 if report.capped else 1)):
        reason = "An officer is free to draft it, and it will tell in a fight."
        ranked.append(VoyageAdvice(f"Start the {each.next}", reason, cmd.StartProject(each.item, kind=each.kind)))
    return best_of("What do we improve next?", ranked)


def improvement(view: View, almanac: Almanac) -> VoyageAdvice | None:
    if advice := _next_stage(view):
        return advice
    if view.assignment:
        # Modules are sold only in port, so they have first call on the supplies there.
        return new_project(view) if view.assignment.left else None
    if not refit_barred(view, SOLO):
        reason = f"{tuning.REFIT_TURNS} turns in the yard bring new marks, module space and a new board."
        return VoyageAdvice("Refit the ship", reason, cmd.Refit())
    return _module(view, almanac)
