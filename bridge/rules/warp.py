"""The warp factors that a ship's Speed dice give."""

_FACTORS = {
    "cruise": (4.8, 5.1, 6, 6.8, 7.5, 8.1, 8.6),
    "max-cruise": (7.5, 8.3, 9, 10.1, 10.4, 10.7, 10.8),
    "max-rated": (8.1, 8.9, 9.4, 10.5, 10.6, 10.9, 10.95),
}
PACES = tuple(_FACTORS)


def warp_factor(speed: int, pace: str) -> float:
    """A Speed past either end of the table uses that end."""
    row = _FACTORS[pace]
    return row[max(1, min(len(row), speed)) - 1]
