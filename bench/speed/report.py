"""Figures as Markdown."""

import re
from collections.abc import Mapping, Sequence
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
    def cell(self) -> str:
        ratio = _ratio(self.ours / self.theirs)
        figures = f"{figure(self.ours, self.unit)} against {figure(self.theirs, self.unit)} {self.unit}"
        return f"{figures}: {ratio}" if self.holds else f"{figures}: **{ratio}, missed**"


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


Results = Sequence[Target | Table]


def markdown(by_rules: Mapping[str, Results], others: Results, conditions: str) -> str:
    """A table with no target is shown only as it was under the first rule set."""
    tables = [
        _targets("Targets under each rule set", {f"`{rules}`": results for rules, results in by_rules.items()}),
        _targets("Other targets", {"Measured": others}),
        *(each for each in (*next(iter(by_rules.values())), *others) if isinstance(each, Table)),
    ]
    return "\n\n".join([conditions, *(str(table) for table in tables if table.rows)])


def _targets(title: str, columns: Mapping[str, Results]) -> Table:
    targets = ([each for each in results if isinstance(each, Target)] for results in columns.values())
    rows = [
        [row[0].what, row[0].beside, f"≤ {_ratio(row[0].most)}", *(each.cell for each in row)]
        for row in zip(*targets, strict=True)
    ]
    return Table(title, ("What", "Against", "Target", *columns), rows)


def write(text: str) -> None:
    PAGE.write_text(_FIGURES.sub(lambda _: f"{text}\n", PAGE.read_text("utf-8")), "utf-8")
