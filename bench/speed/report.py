"""Figures as Markdown."""

import re
from collections.abc import Sequence
from math import isfinite
from pathlib import Path
from typing import NamedTuple

PAGE = Path(__file__).parents[2] / "docs" / "performance.md"
_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)
_SCALES = {"ms": 1e3, "kB": 1e-3, "%": 1e2}


class Target(NamedTuple):
    """`ours` may be `most` times `theirs`. Both are in seconds, bytes or shares, and `unit` is how they are shown."""

    what: str
    ours: float
    beside: str
    theirs: float
    most: float
    unit: str = "ms"

    @property
    def holds(self) -> bool:
        """A frame that never came takes infinitely long, and holds no target however its rival did."""
        return isfinite(self.ours) and self.ours <= self.most * self.theirs

    @property
    def cells(self) -> list[str]:
        return [
            self.what,
            f"{figure(self.ours, self.unit)} {self.unit}",
            f"{self.beside}: {figure(self.theirs, self.unit)} {self.unit}",
            _ratio(self.ours / self.theirs),
            f"≤ {_ratio(self.most)}",
            "yes" if self.holds else "**no**",
        ]


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""

    def __str__(self) -> str:
        lines = [f"| {' | '.join(row)} |" for row in (self.header, ["---"] * len(self.header), *self.rows)]
        return "\n\n".join(filter(None, (f"### {self.title}", "\n".join(lines), self.note)))


def figure(value: float, unit: str = "ms") -> str:
    scaled = value * _SCALES[unit]
    return f"{scaled:,.{0 if scaled >= 10 or not scaled else 1 if scaled >= 1 else 2}f}"


def _ratio(ratio: float) -> str:
    return f"1/{1 / ratio:,.0f}" if 0 < ratio <= 0.2 else f"{ratio:.2f}".rstrip("0").rstrip(".") + "x"


def markdown(results: Sequence[Target | Table], conditions: str) -> str:
    tables = [each for each in results if isinstance(each, Table)]
    if targets := [each.cells for each in results if isinstance(each, Target)]:
        tables.insert(0, Table("Targets", ("What", "Measured", "Beside", "Ratio", "Target", "Holds"), targets))
    return "\n\n".join([conditions, *map(str, tables)])


def write(text: str) -> None:
    PAGE.write_text(_FIGURES.sub(lambda _: f"{text}\n", PAGE.read_text("utf-8")), "utf-8")
