"""A cache for what cannot be hashed, such as a view, through which the seats of one table share their work."""

from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    """A result is found only by sources that are equal to its own, so it can carry no secret between seats."""

    def __init__(self, size: int) -> None:
        self._known: deque[tuple[object, T]] = deque(maxlen=size)

    def get(self, sources: object, work_out: Callable[[], T]) -> T:
        # The copy is for a seat that joins on another thread.
        for known, result in tuple(self._known):
            if known == sources:
                return result
        result = work_out()
        self._known.appendleft((sources, result))
        return result
