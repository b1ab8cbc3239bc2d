"""Cuts a post's lines into stat blocks: a heading, and the stats and fields under it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from bridge.content.reading import Fault
from bridge.importers import labels, values
from bridge.importers.unmark import Line
from bridge.model import limits
from bridge.model.sheets import CREW_SKILLS
from bridge.rules.interface import Field
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import RULE_SETS, rule_set
from bridge.rules.sheets import CREW_SKILL

_MOST_BLOCKS = 2 * limits.OFFICERS
_PAIR = re.compile(r"([^:=|]{1,80}?) ?[:=|][ |]*(.*)")
_BARE_PAIR = re.compile(r"([^\W\d][^\d:=|]{1,24}?)(?: [-–—] |\.{2,})? ?\(?((?<![^\W\d])[-+−–]?\d.{0,40})")
_SUBHEADINGS = ("stats", "skills", "attributes", "disciplines", "systems", "departments", "weapons", "armament")


class Kind(NamedTuple):
    what: Literal["officer", "crew", "ship"]
    rules: str
    fields: dict[str, Field]


@cache
def kinds() -> list[Kind]:
    crew = dict.fromkeys(CREW_SKILLS, CREW_SKILL) | {word: Field(*span) for word, span in CREW_RANGES.items()}
    officers = [Kind("officer", rules, rule_set(rules).officer_fields) for rules in reversed(RULE_SETS)]
    ships = [Kind("ship", rules, rule_set(rules).ship_fields) for rules in reversed(RULE_SETS)]
    return [*officers, Kind("crew", "", crew), *ships]


@cache
def _every_stat() -> frozenset[str]:
    return frozenset(word for kind in kinds() for word in kind.fields) - {"medicine"}


class Entry(NamedTuple):
    """`meaning` is a stat, a field of `labels`, or nothing for a label that is neither."""

    line: Line
    label: str
    value: str
    meaning: str = ""

    @property
    def is_stat(self) -> bool:
        return self.meaning in _every_stat()


class Block:
    def __init__(self, heading: Line | None, first: Line) -> None:
        self.heading = heading
        self.place = f"line {(heading or first).number}"
        self.stats: dict[str, Entry] = {}
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.others: list[Line] = []

    @property
    def title(self) -> str:
        return self.heading.text.rstrip(": ") if self.heading else ""

    def words(self, kind: Kind, *more: str) -> dict[str, str]:
        """Each of its stats that such a sheet has, in that sheet's own word."""
        meant = {stat: labels.stats_meant(stat, kind.fields) for stat in (*self.stats, *more)}
        return {stat: words[0] for stat, words in meant.items() if words}

    @property
    def kind(self) -> Kind:
        return max(kinds(), key=lambda kind: len(self.words(kind)))

    @property
    def is_complete(self) -> bool:
        kind = self.kind
        return set(values.required(kind.fields)) <= set(self.words(kind).values())

    def takes(self, stat: str) -> bool:
        return stat not in self.stats and any(len(self.words(kind, stat)) > len(self.stats) for kind in kinds())


def pair(line: Line, text: str) -> Entry:
    found = _PAIR.fullmatch(text) or _BARE_PAIR.fullmatch(text)
    if not found:
        return Entry(line, text, "")
    label, value, word = found[1], found[2], labels.plain(found[1])
    stats = labels.stats_meant(word, _every_stat())
    if len(stats) == 1 and re.match(r"[-+−–]? ?\d", value):
        return Entry(line, label, value, stats[0])
    return Entry(line, label, value, labels.field_meant(word) if found.re is _PAIR else "")


def _entries(line: Line) -> list[Entry]:
    """A line may hold several stats."""
    several = [pair(line, piece.strip(" .")) for piece in re.split(r"[,;·•]|(?<=[\dd)]) [|/] (?=[^\W\d])", line.text)]
    if sum(entry.is_stat for entry in several) > 1:
        return several
    return [pair(line, line.text)]


def _heading(lines: list[Line]) -> Line | None:
    """Of the lines before some stats, the one most like a name: led by a rank, or else set as a heading."""
    fitting = [line for line in lines[-8:] if not line.is_bullet and len(line.text) <= 2 * limits.NAME_CHARACTERS]

    def likeness(line: Line) -> tuple[bool, bool, bool, bool, int]:
        is_sentence = line.text.endswith((".", "!", "?")) or ": " in line.text
        has_rank = bool(labels.split_rank(line.text)[0])
        is_post = bool(labels.station_for(line.text)) and not has_rank and "crew" not in line.text.casefold()
        return not is_sentence, has_rank, not is_post, line.is_heading, line.number

    return max(fitting, key=likeness, default=None)


def _opens_block(block: Block, entry: Entry, heading: Line | None) -> bool:
    if entry.meaning == "name" and block.stats:
        return True
    if not heading:
        return False
    if entry.is_stat and not block.takes(entry.meaning):
        return True
    is_name = heading.is_heading or (not entry.is_stat and entry.meaning not in labels.LISTS)
    return block.is_complete and (is_name or bool(labels.split_rank(heading.text)[0]))


def cut(lines: Iterable[Line]) -> tuple[list[Block], list[Line]]:
    """The blocks, and the lines that come before any."""
    blocks: list[Block] = []
    loose: list[Line] = []
    waiting: list[Line] = []
    listing = ""
    for line in lines:
        for entry in _entries(line):
            if not entry.meaning:
                if listing and line.is_bullet:
                    blocks[-1].texts[listing].append(line.text)
                    continue
                listing = ""
                if line.text.rstrip(":").casefold() not in _SUBHEADINGS:
                    waiting.append(line)
                continue
            heading = _heading(waiting)
            if not blocks or _opens_block(blocks[-1], entry, heading):
                before = waiting.index(heading) if heading else len(waiting)
                (blocks[-1].others if blocks else loose).extend(waiting[:before])
                waiting = waiting[before + 1 :]
                blocks.append(Block(heading, line))
                if len(blocks) > _MOST_BLOCKS:
                    raise Fault(blocks[-1].place, f"expected at most {_MOST_BLOCKS} stat blocks in one file.")
            _add(blocks[-1], entry)
            blocks[-1].others += waiting
            waiting, listing = [], entry.meaning if entry.meaning in labels.LISTS and not entry.value else ""
    (blocks[-1].others if blocks else loose).extend(waiting)
    return blocks, loose


def _add(block: Block, entry: Entry) -> None:
    if entry.meaning in block.stats:
        first = block.stats[entry.meaning].line.number
        problem = f"{entry.meaning.title()} was given on line {first}. Remove one, or put a name above a new block."
        raise Fault(f"line {entry.line.number}", problem)
    if entry.is_stat:
        block.stats[entry.meaning] = entry
    elif entry.meaning in labels.LISTS:
        block.texts[entry.meaning] += values.parts(entry.value, at_commas=entry.meaning != "values")
    else:
        block.texts[entry.meaning].append(entry.value)
