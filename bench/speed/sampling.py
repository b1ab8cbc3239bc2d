"""Rivals take turns, so that a busy moment costs them all alike."""

from collections.abc import Awaitable, Callable, Sequence
from statistics import median

Trial = Callable[[], Awaitable[float]]


async def medians(repeats: int, *trials: Trial) -> list[float]:
    """A first round, which fills the system's caches, is not counted."""
    rounds = [[await trial() for trial in trials] for _ in range(1 + repeats)]
    return [median(samples) for samples in zip(*rounds[1:], strict=True)]


def p95(samples: Sequence[float]) -> float:
    return sorted(samples)[len(samples) * 95 // 100]
