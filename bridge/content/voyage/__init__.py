"""The voyage's content: modules, incidents, missions and the arc."""

from functools import cache

from bridge.model.voyage import Almanac


@cache
def almanac(rules: str) -> Almanac:
    return Almanac()
