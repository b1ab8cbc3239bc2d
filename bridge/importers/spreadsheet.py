"""A crew as a table: a header somewhere near the top, then one officer a row. Or the same on its side."""

import csv
import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from bridge.content.reading import Fault, shown
from bridge.importers import labels, values
from bridge.importers.found import FileSheets, Found, Notes
from bridge.importers.officers import officer_from
from bridge.importers.unmark import bare_cell
from bridge.model import limits
from bridge.rules.registry import families, rule_set

_DELIMITERS = ",;\t|"
_TOP_CHARACTERS = 100_000
_TOP_ROWS = 60
_MOST_COLUMNS = 500
# A row that names this many stats is the header.
_FEWEST_STATS = 4
_SUMS = ("total", "totals", "sum", "average", "averages", "avg", "mean")


class CsvRow(NamedTuple):
    place: str
    cells: list[str]


class Layout(NamedTuple):
    delimiter: str
    on_its_side: bool
    header: int
    rules: str


def _holds_rows(cell: str, delimiter: str) -> bool:
    """Whether there is a run of figures in it, after a line break."""
    return bool(re.search(rf"(?:{re.escape(delimiter)} ?-?[0-9]{{1,2}}[dD]?){{4}}", cell.partition("\n")[2]))


def _rows(text: str, delimiter: str) -> Iterator[CsvRow]:
    """Blank rows are left out."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if "".join(cells).strip(" \t\xa0-:"):
                yield CsvRow(
                    f"line {start}", list(map(bare_cell, cells[:_MOST_COLUMNS])) if delimiter == "|" else cells
                )
            if reader.line_num > start and any(_holds_rows(cell, delimiter) for cell in cells):
                raise Fault(f"line {start}", "a cell runs on over the rows below. Close its quotation mark.")
            start = reader.line_num + 1
    except csv.Error as error:
        raise Fault(
            f"line {start}", f"the row cannot be read ({error}). Look for an unclosed quotation mark."
        ) from None


def _turned(rows: Iterable[CsvRow]) -> list[CsvRow]:
    columns = zip_longest(*(row.cells[:_MOST_COLUMNS] for row in islice(rows, _MOST_COLUMNS)), fillvalue="")
    return [CsvRow(f"column {place}", list(cells)) for place, cells in enumerate(columns, 1) if "".join(cells).strip()]


def _stats_named(cells: list[str], rules: str) -> int:
    fields = rule_set(rules).sheets.officer_ratings
    words = {labels.plain(cell) for cell in cells[:_MOST_COLUMNS] if not any(map(str.isdigit, cell[:80].split("(")[0]))}
    return len({stat for word in words for stat in labels.stats_meant(word, fields)})


def _has_names(cells: list[str]) -> bool:
    return any(labels.field_meant(labels.plain(cell)).endswith("name") for cell in cells[:_MOST_COLUMNS])


def find_layout(text: str) -> Layout | None:
    """None if the text is no such table."""
    for delimiter in _DELIMITERS:
        top: list[CsvRow] = []
        with suppress(Fault):
            top.extend(islice(_rows(text[:_TOP_CHARACTERS], delimiter), _TOP_ROWS))
        # In a post, a table on its side with one column of figures is a stat block.
        sideways = _turned(top)
        for on_its_side, rows in (
            (False, top),
            (True, sideways[:1] if len(sideways) > (1 if delimiter in ",;" else 2) else []),
        ):
            for place, row in enumerate(rows):
                count, rules = max((_stats_named(row.cells, rules), rules) for rules in families())
                if count >= _FEWEST_STATS and (
                    _has_names(row.cells) if on_its_side else _has_figures(rows[place + 1 :])
                ):
                    return Layout(delimiter, on_its_side, place, rules)
    return None


def _has_figures(rows: list[CsvRow]) -> bool:
    """Tells a header from a sentence that lists stats. A header with nothing under it is still one."""
    return not rows or any(len(row.cells) > _FEWEST_STATS for row in rows)


def _columns(header: CsvRow, rules: str) -> dict[int, str]:
    """The stat or the field of each column that has one."""
    fields = rule_set(rules).sheets.officer_ratings
    words = dict(enumerate(map(labels.plain, header.cells)))
    meant = labels.stats_settled(words.values(), fields)
    columns = {}
    for place, word in words.items():
        left = meant[word]
        if len(left) > 1:
            could_be = " or ".join(stat.title() for stat in left)
            raise Fault(header.place, f"the heading {shown(header.cells[place])} could be {could_be}. Write it out.")
        if meaning := left[0] if left else labels.field_meant(word):
            columns[place] = meaning
    for meaning, count in Counter(columns.values()).items():
        if count > 1 and meaning not in (*labels.LISTS, "role"):
            both = " and ".join(shown(header.cells[place]) for place in columns if columns[place] == meaning)
            raise Fault(header.place, f"the headings {both[:200]} both mean {meaning.title()}. Rename or remove one.")
    if not _has_names(header.cells):
        raise Fault(header.place, 'the header has no Name. Give the officers\' names the heading "Name".')
    values.check_complete(columns.values(), fields, header.place, "the header")
    # Focus 1 comes before Focus 2, wherever their columns are.
    in_order = sorted(columns, key=lambda place: re.sub("[^0-9]", "", header.cells[place][:80]).zfill(3))
    return {place: columns[place] for place in in_order if columns[place] not in ("design", "modules")}


def _officer(row: CsvRow, header: CsvRow, columns: dict[int, str], rules: str) -> Found:
    fields, notes = rule_set(rules).sheets.officer_ratings, Notes()
    if "".join(row.cells[len(header.cells) :]).strip():
        counts = f"{len(row.cells)} cells under {len(header.cells)} headings"
        raise Fault(row.place, f"there are {counts}. Put quotation marks round a cell that holds the separator.")
    shared = Counter(columns.values())
    ratings = {}
    texts: defaultdict[str, list[str]] = defaultdict(list)
    for place, meaning in columns.items():
        cell = row.cells[place] if place < len(row.cells) else ""
        if meaning in fields:
            if cell.strip() or fields[meaning].default is not None:
                ratings[meaning] = values.number(cell, fields[meaning], f"{row.place}, {meaning.title()}")
        elif meaning in labels.LISTS:
            # A Value is a sentence, and so may be anything with a column to itself.
            texts[meaning] += values.parts(cell, at_commas=shared[meaning] == 1 and meaning != "values")
        else:
            texts[meaning].append(cell)
    ordered = {word: ratings[word] for word in fields if word in ratings}
    return Found(officer_from(texts, ordered, row.place, notes), row.place, rules, notes)


def read(text: str, layout: Layout) -> FileSheets:
    text = text.rstrip(f"{layout.delimiter} \n")
    values.check_length(text)
    every_row = _rows(text, layout.delimiter)
    rows = iter(_turned(every_row)) if layout.on_its_side else every_row
    *above, header = islice(rows, layout.header + 1)
    if len(header.cells) > _MOST_COLUMNS:
        header = CsvRow(header.place, header.cells[:_MOST_COLUMNS])
    columns = _columns(header, layout.rules)
    sheets: list[Found] = []
    passed = [row.place for row in above]
    for row in rows:
        filled = [cell for cell in row.cells if cell.strip()] or [""]
        if len(filled) == 1 or labels.plain(filled[0]) in _SUMS or row.cells == header.cells:
            passed.append(f"{row.place} ({shown(values.tidy(filled[0]))})")
        elif len(sheets) == limits.OFFICERS:
            raise Fault(row.place, f"expected no more officers, as a campaign holds at most {limits.OFFICERS}.")
        else:
            sheets.append(_officer(row, header, columns, layout.rules))
    if not sheets:
        raise Fault(header.place, "expected officers after the header, but found none.")
    unknown = [
        shown(values.tidy(cell)) for place, cell in enumerate(header.cells) if cell.strip() and place not in columns
    ]
    skipped = [f"the columns {values.listed(unknown)}"] if unknown else []
    if passed:
        skipped.append(f"{values.listed(passed)}: no officer there")
    return FileSheets("crew spreadsheet", sheets, skipped)
