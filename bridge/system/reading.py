"""Files to data, with every fault as a sentence that names the file, the key and what was expected."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, ParamSpec

import tomli

from bridge.model import limits
from bridge.model.errors import Refusal, did_you_mean

P = ParamSpec("P")

_MOST_FAULTS = 20
# The parser is slow. It keeps a table for each dot of a key, and takes time with the square of a key's length.
_TOML_CHARACTERS = 2 * 2**20
_TOML_DOTS = 100_000
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
# A pattern that opens with a plain dot is tried only at the text's dots.
_LONG_KEY = f"{_KEY_PART}(?:{_KEY_PART}){{99}}"


class FaultyFile(Refusal):
    """Names a file's first fault. `others` has a sentence for each one after it."""

    others: tuple[str, ...] = ()


class Fault(Exception):
    """Something wrong at one key. Whoever knows the file turns it into a refusal."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem
        self.others: list[Fault] = []

    def within(self, path: Path) -> Refusal:
        refusal = FaultyFile(f"{path}: at {self.key.lstrip('.') or 'the top level'}, {self.problem}")
        refusal.others = tuple(str(other.within(path)) for other in self.others)
        return refusal


@contextmanager
def faults_in(path: Path) -> Iterator[None]:
    """Turns a Fault into a refusal that names the file."""
    try:
        yield
    except Fault as fault:
        raise fault.within(path) from fault


def raise_any(faults: Iterable[Fault]) -> None:
    """Raises the first, which carries the others."""
    if found := list(islice(faults, _MOST_FAULTS)):
        found[0].others = found[1:]
        raise found[0]


def faults_of(check: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> Iterator[Fault]:
    """What a check raises, so that the next check can still be made."""
    try:
        check(*args, **kwargs)
    except Fault as fault:
        others, fault.others = fault.others, []
        yield from (fault, *others)


def shown(value: object) -> str:
    """A value from a file, short and safe to print."""
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value)[:60])
    return f'"{text}"' if isinstance(value, str) else text


def not_among(key: str, word: object, known: Collection[str], what: str) -> Fault:
    choices = ", ".join(list(known)[:40]) or "there is none"
    return Fault(key, f"expected {what} ({choices}), but found {shown(word)}.{did_you_mean(str(word), known)}")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise Refusal(f"{path} cannot be the name of a file.") from error
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"{path} is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
    return data


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(path, read_text(path))


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    """Every TOML file is read here, so that all have the same limits."""
    dots = text.count(".")
    if len(text) > _TOML_CHARACTERS or dots > _TOML_DOTS or re.search(_LONG_KEY, text):
        raise Refusal(
            f"{path} is too large for a TOML file, which is at most 2 MB, with short keys and at most "
            f"{_TOML_DOTS:,} dots. Split it up."
        )
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.{_line_at_fault(text, str(error))}") from error


def _line_at_fault(text: str, message: str) -> str:
    """Quoting the line shows up what an editor hides, such as a no-break space."""
    place = re.search(r"\(at line (\d+),", message)
    return " That line reads " + shown(text.split("\n")[int(place[1]) - 1].removesuffix("\r")) + "." if place else ""
