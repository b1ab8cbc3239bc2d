"""A ship's outline from above, as parts that are painted in order. A part is one line, such as "hull 0,0 90,0 70,8".

A point is how far forward it is, from 0 to 100, and how far out from the keel, up to 25 to either side.
"""

import re
from typing import NamedTuple

PAINTS = ("hull", "trim", "glow", "gap")
LENGTH, HALF_BEAM = 100, 25
MOST_PARTS, MOST_POINTS = 24, 12

Point = tuple[int, int]


class Part(NamedTuple):
    """An oval's two points are its centre and its radii. A part is repeated across the keel unless it `is_single`."""

    paint: str
    points: tuple[Point, ...]
    is_oval: bool = False
    is_single: bool = False


def read_part(line: str) -> Part:
    """Raises a ValueError that says what was expected."""
    paint, *words = line.split() or [""]
    if paint not in PAINTS:
        raise ValueError(f"a part that starts with one of {', '.join(PAINTS)}")
    pairs = [re.fullmatch(r"([0-9]{1,3}),(-?[0-9]{1,2})", word) for word in words if word not in ("oval", "single")]
    points = tuple((int(pair[1]), int(pair[2])) for pair in pairs if pair)
    if len(points) < len(pairs) or any(x > LENGTH or abs(y) > HALF_BEAM for x, y in points):
        raise ValueError(f"points such as 40,12, from 0 to {LENGTH} forward and -{HALF_BEAM} to {HALF_BEAM} out")
    if "oval" in words and (len(points) != 2 or min(points[1]) < 1):
        raise ValueError("an oval's centre and then its two radii, each at least 1")
    if "oval" not in words and not 3 <= len(points) <= MOST_POINTS:
        raise ValueError(f"3 to {MOST_POINTS} corners")
    return Part(paint, points, "oval" in words, "single" in words)
