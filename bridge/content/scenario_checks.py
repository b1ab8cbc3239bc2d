"""A scenario's cross-references: each zone is on its map, and each name stands for something in it."""

from collections.abc import Collection, Iterable

import msgspec

from bridge.content.files import EVERY_RULE_SET, ScenarioFile
from bridge.content.reading import Fault, not_among, shown
from bridge.content.sheet_checks import check_names, check_order_kind, check_rule_sets, check_text, check_vessel
from bridge.model import limits
from bridge.model.scenario import Condition, Placement, Scenario, Terrain, Trigger, When
from bridge.model.zones import named_zones


def check_scenario(file: ScenarioFile) -> None:
    scenario = file.scenario
    # The players' ship is one of those in the encounter.
    if len(scenario.ships) >= limits.SHIPS:
        found = len(scenario.ships) + 1
        raise Fault("ships", f"expected at most {limits.SHIPS} ships, the players' among them, but found {found}.")
    check_text(msgspec.to_builtins(scenario))
    check_text(msgspec.to_builtins(file.vessels), "vessels")
    check_names("ships", (ship.name for ship in scenario.ships))
    check_names("tasks", (task.name for task in scenario.tasks))
    for name, vessel in file.vessels.items():
        check_vessel(vessel, f"vessels.{name}")
    _References(scenario).check()


def _among(key: str, words: Iterable[str], known: Collection[str], what: str) -> None:
    for word in words:
        if word not in known:
            raise not_among(key, word, known, what)


def _given(word: str) -> tuple[str, ...]:
    return (word,) if word else ()


class _References:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.zones = named_zones(scenario.radius)
        self.placed = [ship.name for ship in scenario.ships]
        self.ships = ["ship", "enemies", *self.placed]
        self.tasks = [task.name for task in scenario.tasks]
        self.triggers = [trigger.name for trigger in scenario.triggers if trigger.name]

    def check(self) -> None:
        scenario = self.scenario
        self._zones("start", (scenario.start,))
        self._terrain("terrain", scenario.terrain)
        for place, ship in enumerate(scenario.ships, 1):
            self._placement(f"ships[{place}]", ship)
        for place, task in enumerate(scenario.tasks, 1):
            _among(f"tasks[{place}].near", _given(task.near), [*self.placed, *self.zones], "a ship or a zone")
        for place, goal in enumerate(scenario.goals, 1):
            self._when(f"goals[{place}].met", goal.met)
            self._when(f"goals[{place}].lost", goal.lost)
        for place, trigger in enumerate(scenario.triggers, 1):
            self._trigger(f"triggers[{place}]", trigger)

    def _zones(self, key: str, names: Iterable[str]) -> None:
        _among(key, names, self.zones, "a zone on the map")

    def _terrain(self, key: str, terrain: dict[Terrain, tuple[str, ...]]) -> None:
        for kind, names in terrain.items():
            self._zones(f"{key}.{kind}", names)

    def _placement(self, key: str, ship: Placement) -> None:
        others = [name for name in self.placed if name != ship.name]
        self._zones(f"{key}.zone", (ship.zone,))
        self._zones(f"{key}.heading", _given(ship.heading))
        _among(f"{key}.quarry", _given(ship.quarry), ["ship", *others], "another ship")
        _among(f"{key}.hangar", _given(ship.hangar), others, "another ship")
        check_rule_sets(f"{key}.crew_by_rules", ship.crew_by_rules)

    def _when(self, key: str, when: When) -> None:
        if isinstance(when, Condition):
            self._condition(key, when)
        else:
            for place, condition in enumerate(when, 1):
                self._condition(f"{key}[{place}]", condition)

    def _condition(self, key: str, condition: Condition) -> None:
        _among(f"{key}.ships", condition.ships, self.ships, "a ship")
        self._zones(f"{key}.zones", condition.zones)
        _among(f"{key}.task", _given(condition.task), self.tasks, "a task")
        _among(f"{key}.after", _given(condition.after), self.triggers, "a trigger's name")
        if condition.order:
            check_order_kind(f"{key}.order", condition.order)
        if bool(condition.ships) != bool(condition.state or condition.zones):
            raise Fault(key, "expected ships together with the state or the zones that they must be in.")

    def _trigger(self, key: str, trigger: Trigger) -> None:
        if self.triggers.count(trigger.name) > 1:
            raise Fault(f"{key}.name", f"expected a name of its own, but {shown(trigger.name)} is used twice.")
        self._when(f"{key}.when", trigger.when)
        check_rule_sets(f"{key}.rules", _given(trigger.rules))
        check_rule_sets(f"{key}.coach", trigger.coach, EVERY_RULE_SET)
        reserves = [ship.name for ship in self.scenario.ships if ship.reserve]
        _among(f"{key}.arrive", trigger.arrive, reserves, "a ship with reserve = true")
        locked = [task.name for task in self.scenario.tasks if task.locked]
        _among(f"{key}.open_tasks", trigger.open_tasks, locked, "a task with locked = true")
        self._terrain(f"{key}.terrain", trigger.terrain)
        if trigger.blow:
            _among(f"{key}.blow.ships", trigger.blow.ships, self.ships, "a ship")
            self._zones(f"{key}.blow.zones", trigger.blow.zones)
