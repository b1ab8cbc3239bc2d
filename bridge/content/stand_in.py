"""Puts another ship in the place of a scenario's chief opponent."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from bridge.model.commands import Engage
from bridge.model.errors import Refusal
from bridge.model.scenario import Placement, Scenario
from bridge.model.sheets import Ship
from bridge.rules.encounter.conditions import alternatives
from bridge.rules.talents.owners import can_cloak

_REFERENCES = frozenset({"ships", "quarry", "hangar", "near", "arrive"})
_PROSE = frozenset({"title", "summary", "briefing", "debrief", "text", "say", "coach"})


def chief_opponent(scenario: Scenario) -> Placement:
    """The enemy that a goal is about, or else the first on the scene."""
    named = {name for goal in scenario.goals for condition in alternatives(goal.met) for name in condition.ships}
    enemies = [ship for ship in scenario.ships if ship.side == "enemy"]
    if not enemies:
        raise Refusal(f"{scenario.title} has no enemy for a ship to stand in for: choose another scenario.")
    return min(enemies, key=lambda ship: (ship.name not in named, ship.reserve or bool(ship.hangar)))


def stood_in(engage: Engage, sheet: Ship) -> Engage:
    """The ship keeps its own name, and takes over the chief's position, captain, goals and triggers."""
    scenario = engage.scenario
    chief = chief_opponent(scenario)
    if any(ship is not chief and ship.name.casefold() == sheet.name.casefold() for ship in scenario.ships):
        raise Refusal(f'{scenario.title} already has a ship called "{sheet.name}": rename yours, or choose another.')
    stand_in = replace(chief, name=sheet.name, cloaked=chief.cloaked and can_cloak(sheet))
    scenario = replace(scenario, ships=tuple(stand_in if ship is chief else ship for ship in scenario.ships))
    scenario = msgspec.convert(_renamed(msgspec.to_builtins(scenario), "", chief.name, sheet.name), Scenario)
    others = {name: ship for name, ship in engage.ships.items() if name != chief.name}
    return replace(engage, scenario=scenario, ships=others | {sheet.name: sheet})


def _renamed(value: Any, key: str, old: str, new: str) -> Any:
    if isinstance(value, dict):
        return {inner: _renamed(item, key if key in _PROSE else inner, old, new) for inner, item in value.items()}
    if isinstance(value, list | tuple):
        return [_renamed(item, key, old, new) for item in value]
    if key in _PROSE:
        return re.sub(rf"(?<!\w){re.escape(old)}(?!\w)", lambda _: new, value)
    return new if key in _REFERENCES and value == old else value
