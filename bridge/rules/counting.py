"""Exact sums of dice. A distribution is a list whose nth entry counts the ways to total n."""

from collections.abc import Iterable, Sequence
from math import prod


def tally(scores: Iterable[int]) -> list[int]:
    """The distribution of one die, from what each of its faces scores."""
    listed = list(scores)
    return [listed.count(score) for score in range(max(listed) + 1)]


def convolve(*groups: tuple[Sequence[int], int]) -> list[int]:
    """The distribution of a sum, given each kind of die with how many of it are rolled.

    Each distribution is packed into one long integer, a count to a slot, so that integer multiplication does the work.
    """
    width = prod(max(1, sum(ways)) ** count for ways, count in groups).bit_length() // 8 + 1
    packed = prod(sum(n << 8 * width * i for i, n in enumerate(ways)) ** count for ways, count in groups)
    fields_of = 1 + sum((len(ways) - 1) * count for ways, count in groups)
    data = packed.to_bytes(width * fields_of, "little")
    return [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]
