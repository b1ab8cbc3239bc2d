"""A rectangle of cells, and the cuts that layouts are made from."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int = 1

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def row(self, index: int) -> "Rect":
        return Rect(self.x, self.y + index, self.width)

    def below(self, rows: int) -> "Rect":
        return Rect(self.x, self.y + rows, self.width, max(0, self.height - rows))

    def indent(self, columns: int) -> "Rect":
        return Rect(self.x + columns, self.y, max(0, self.width - columns), self.height)

    def split_top(self, rows: int, gap: int = 0) -> tuple["Rect", "Rect"]:
        rows = max(0, min(rows, self.height))
        return Rect(self.x, self.y, self.width, rows), self.below(rows + gap)

    def split_bottom(self, rows: int, gap: int = 0) -> tuple["Rect", "Rect"]:
        return self.split_top(self.height - rows - gap, gap)

    def split_left(self, columns: int, gap: int = 0) -> tuple["Rect", "Rect"]:
        columns = max(0, min(columns, self.width))
        return Rect(self.x, self.y, columns, self.height), self.indent(columns + gap)

    def columns(self, count: int, gap: int = 0) -> list["Rect"]:
        width = (self.width - gap * (count - 1)) // count
        return [Rect(self.x + place * (width + gap), self.y, width, self.height) for place in range(count)]

    def centred(self, width: int, height: int) -> "Rect":
        width, height = min(width, self.width), min(height, self.height)
        return Rect(self.x + (self.width - width) // 2, self.y + (self.height - height) // 2, width, height)
