"""Choosing a zone."""

from collections.abc import Callable
from functools import cache

from bridge.model.scenario import Terrain
from bridge.model.state import View
from bridge.model.zones import Zone, distance, zone_names

_SHELTER: dict[Terrain | None, float] = {None: 0.0, "debris": 0.4, "nebula": 0.0, "radiation": -0.9}


@cache
def _around(radius: int, centre: Zone, reach: int) -> tuple[tuple[Zone, int], ...]:
    spans = ((zone, distance(centre, zone)) for zone in zone_names(radius))
    return tuple(sorted((pair for pair in spans if pair[1] <= reach), key=lambda pair: pair[1]))


def best_zone(view: View, here: Zone, reach: int, merit: Callable[[Zone], float]) -> Zone:
    """The zone in reach, perhaps this one, with most merit. Terrain and a short trip settle what is close."""
    terrain = dict(view.battle.terrain)

    def score(pair: tuple[Zone, int]) -> float:
        return merit(pair[0]) + _SHELTER[terrain.get(pair[0])] - 0.1 * pair[1]

    return max(_around(view.battle.radius, here, reach), key=score)[0]


def toward(view: View, here: Zone, goal: Zone, reach: int) -> Zone:
    return best_zone(view, here, reach, lambda zone: -2 * distance(zone, goal))
