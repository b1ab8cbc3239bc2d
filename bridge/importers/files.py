"""From a path to its sheets. What a file holds decides how it is read, since names are often wrong."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from bridge.content.reading import faults_in, parse_toml, read_bytes
from bridge.importers import foundry, spreadsheet, stat_blocks, toml_sheets
from bridge.importers.found import FileSheets
from bridge.importers.unmark import with_plain_tables
from bridge.model.errors import Refusal
from bridge.model.text import counted
from bridge.rules.registry import read_as

UTF_8 = "utf-8-sig"
SUFFIXES = (".json", ".csv", ".tsv", ".txt", ".md", ".bbcode", ".toml")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*$')
_TOML = re.compile(r"^(?:\[\[officers\]\]|\[ratings[].]|ratings\.\w+ ?=)", re.MULTILINE)
_ENCODINGS = (
    "Save a sheet as UTF-8 (from a spreadsheet, as CSV UTF-8), or name its encoding: import --encoding utf-16 for a "
    "file saved as Unicode, or --encoding cp1252 for one saved as ANSI or as Excel's plain CSV."
)
_TOP = 100_000


def _text(path: Path, encoding: str) -> str:
    try:
        return read_bytes(path).decode(encoding).replace("\r\n", "\n").replace("\r", "\n")
    except LookupError:
        raise Refusal(f'There is no text encoding called "{encoding}": try cp1252 or utf-16.') from None
    except UnicodeError:
        raise Refusal(f"{path} is not {'UTF-8' if encoding == UTF_8 else encoding} text. {_ENCODINGS}") from None


def _reading(path: Path, text: str, rules: str) -> FileSheets:
    suffix = path.suffix.casefold()
    if not text or text.isspace():
        raise Refusal(f"{path} is empty, so it is not a sheet.")
    if "\0" in text:
        raise Refusal(f"{path} is not plain text, or its encoding is another. {_ENCODINGS}")
    if suffix == ".json" or _JSON.match(text[:_TOP]):
        return foundry.read(text, rules)
    if suffix == ".toml" or _TOML.search(text[:_TOP]):
        return toml_sheets.read(parse_toml(path, text), rules)
    text = with_plain_tables(text)
    if layout := spreadsheet.find_layout(text):
        return spreadsheet.read(text, layout._replace(rules=read_as(layout.rules, rules)))
    if reading := stat_blocks.read(text, rules):
        return reading
    raise Refusal(
        f'{path} is not a sheet: it has no header row that names stats, and no lines such as "Tactics: 3d". '
        "Give a Foundry VTT actor, a crew as CSV, stat blocks or a TOML sheet."
    )


def is_export(path: Path) -> bool:
    """Whether the file opens with the header that `export` writes. A pipe is left unread."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return b'"bridge-console campaign"' in file.readline(200)
    return False


def read_file(path: Path, rules: str = "", encoding: str = UTF_8) -> FileSheets:
    """`rules` only chooses among the ratings of a sheet that serves several rule sets."""
    if is_export(path):
        raise Refusal(f"{path} is a whole campaign's export, not a sheet. Restore it with: new NAME --from {path}")
    with faults_in(path):
        return _reading(path, _text(path, encoding), rules)


def check_file(path: Path) -> str:
    """Says what a sound file holds."""
    reading = read_file(path)
    counts = Counter(type(found.sheet).__name__.lower() for found in reading.sheets)
    rules = sorted({found.rules for found in reading.sheets} - {""})
    held = ", ".join(counted(count, kind) for kind, count in counts.items())
    return f"sheet ({', '.join([reading.format, *rules])}: {held})"
