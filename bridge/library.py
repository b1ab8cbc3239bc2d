"""The content that orders and rules ask for. None of it, nor its loader, is read until one of them does."""

from pathlib import Path

from bridge.model.commands import Engage
from bridge.model.house import HouseRules
from bridge.model.voyage import Almanac


def engagement(name: str, rules: str) -> Engage:
    from bridge import content

    return content.engagement(name, rules)


def scenario_names() -> list[str]:
    from bridge import content

    return content.scenario_names()


def almanac(rules: str) -> Almanac:
    from bridge.content import voyage

    return voyage.almanac(rules)


def house_rules(path: str, present: HouseRules) -> HouseRules:
    from bridge.content import house

    return house.read_house_rules(Path(path).expanduser(), present)
