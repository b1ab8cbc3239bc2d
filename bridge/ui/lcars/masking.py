"""Hides the values that the host knows to be private. Text is masked whole, before it is wrapped or cut."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar, cast

from msgspec import Struct
from msgspec.structs import asdict, replace

P = ParamSpec("P")
T = TypeVar("T")

DOT = "•"
_TOKEN_LENGTH = 24
_TOKEN_LETTERS = re.compile(f"[A-Za-z2-7]{{{_TOKEN_LENGTH},}}")
# Part of a token has no hash to be known by.
_UNFINISHED_TOKEN = re.compile(r"\b(?=[a-z]*[2-7])[a-z2-7]{8,}\b")
_SHORTEST_START = 4
_KNOWN_TEXTS = 2048


@dataclass(frozen=True)
class Mask:
    """`values` are hidden in any case of letters. Tokens are known only by `digests`, their SHA-256 in hexadecimal.

    Masking keeps a text's length, so that a layout or a cursor's place still holds.
    """

    values: frozenset[str] = frozenset()
    digests: frozenset[str] = frozenset()

    def text(self, text: str) -> str:
        if self.digests:
            text = _TOKEN_LETTERS.sub(self._without_tokens, text)
        return self._whole.sub(_dots, text) if self.values else text

    def typing(self, text: str) -> str:
        """For a field that is being edited, where the start of a value is hidden too."""
        text = self.text(text)
        if self.digests:
            text = _UNFINISHED_TOKEN.sub(_dots, text)
        return self._started.sub(_dots, text) if self.values else text

    def data(self, data: T) -> T:
        """A copy of a view, entries or plain data, with every string masked. It is for showing, never for storing."""
        return cast(T, self._masked(data))

    def _masked(self, data: Any) -> Any:
        if isinstance(data, str):
            return self._known_text(data)
        if isinstance(data, Struct):
            return replace(data, **{name: self._masked(value) for name, value in asdict(data).items() if value})
        if isinstance(data, dict):
            return {self._masked(key): self._masked(value) for key, value in data.items()}
        if isinstance(data, list | tuple):
            # A named tuple is built by `_make`.
            return getattr(data, "_make", type(data))(map(self._masked, data))
        return data

    def _without_tokens(self, found: re.Match[str]) -> str:
        letters = found[0]
        for start in range(len(letters) - _TOKEN_LENGTH + 1):
            word = found[0][start : start + _TOKEN_LENGTH]
            if sha256(word.lower().encode()).hexdigest() in self.digests:
                letters = letters.replace(word, DOT * _TOKEN_LENGTH)
        return letters

    @cached_property
    def _known_text(self) -> Callable[[str], str]:
        """One view has nearly all the same strings as the last."""
        return lru_cache(_KNOWN_TEXTS)(self.text)

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return _any_of(self.values)

    @cached_property
    def _started(self) -> re.Pattern[str]:
        named = (value for value in self.values if not value.startswith("port "))
        return _any_of(frozenset(value[:end] for value in named for end in range(_SHORTEST_START, len(value))))


def _any_of(values: frozenset[str]) -> re.Pattern[str]:
    """The longest first, and none as part of a longer word or number."""
    either = "|".join(map(re.escape, sorted(values, key=len, reverse=True))) or "(?!)"
    edge = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
    return re.compile(f"{edge}(?:{either}){edge}", re.IGNORECASE)


def _dots(found: re.Match[str]) -> str:
    return DOT * len(found[0])


NO_MASK = Mask()
_in_force: ContextVar[Mask] = ContextVar("mask", default=NO_MASK)


def current_mask() -> Mask:
    """The mask of the console that is being drawn."""
    return _in_force.get()


@contextmanager
def masking(mask: Mask) -> Iterator[None]:
    before = _in_force.set(mask)
    try:
        yield
    finally:
        _in_force.reset(before)


def cached_by_mask(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """`lru_cache` for what lays text out, so that nothing made off air is shown on air."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        cached: Callable[..., T] = lru_cache(size)(lambda _, *args, **named: function(*args, **named))
        return lambda *args, **named: cached(current_mask(), *args, **named)

    return decorate
