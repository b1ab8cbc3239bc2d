"""TOML files to structs, with every fault as a sentence that names the file, the key and what was expected."""

import re
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from bridge.model import limits
from bridge.model.errors import Refusal, did_you_mean

T = TypeVar("T")


class Fault(Exception):
    """Something wrong at one key. Whoever knows the file turns it into a refusal."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def within(self, path: Path) -> Refusal:
        return Refusal(f"{path}: at {self.key.lstrip('.') or 'the top level'}, {self.problem}")


def shown(value: object) -> str:
    """A value from a file, short and safe to print."""
    text = "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in str(value)[:60])
    return f'"{text}"' if isinstance(value, str) else text


def not_among(key: str, word: object, known: Collection[str], what: str) -> Fault:
    choices = ", ".join(list(known)[:40]) or "there is none"
    return Fault(key, f"expected {what} ({choices}), but found {shown(word)}.{did_you_mean(str(word), known)}")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Refusal(f"{path} is larger than the limit of {limits.FILE_BYTES // 2**20} MB.")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.") from error


def convert(data: object, kind: type[T], key: str = "") -> T:
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        from bridge.content.shape import explain

        message = re.sub(r"`\$", "`", str(error))
        raise explain(data, kind, key) or Fault(key, f"{message[0].lower()}{message[1:]}.") from error
