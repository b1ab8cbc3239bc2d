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

_LISTS = (*labels.LISTS, "modules")
_MOST_BLOCKS = 2 * limits.OFFICERS
_PAIR = re.compile(r"([^:=|]{1,80}?) ?[:=|][ |]*(.*)")
_BARE_PAIR = re.compile(r"([^\W\d][^\d:=|]{1,24}?)(?: [-–—] |\.{2,})? ?\(?((?<![^\W\d])[-+−–]?\d.{0,40})")
_BETWEEN_STATS = re.compile(r"[,;·•]|(?<=[\dd)]) [|/] (?=[^\W\d])")
_SUBHEADING = re.compile(
    r"(?:stats|skills|attributes|disciplines|systems|departments|weapons|armament|(?:senior )?(?:officers|staff)|roster"
    r"|characters|stat \| \w+):?",
    re.IGNORECASE,
)
# "Good (+1)"
_IN_WORDS = re.compile(r"[^\W\d][^\d()]{1,20}\(([-+−]?\d)\)")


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
    if word in CREW_RANGES and (worded := _IN_WORDS.fullmatch("OK (0)" if value.casefold() == "ok" else value)):
        value = worded[1]
    if len(stats) == 1 and re.match(r"[-+−–]? ?\d", value):
        return Entry(line, label, value, stats[0])
    return Entry(line, label, value, labels.field_meant(word) if found.re is _PAIR else "")


def _entries(line: Line) -> list[Entry]:
    """A line may hold several stats, and a name before them."""
    if line.is_story:
        return [Entry(line, "", "")]
    name, colon, rest = line.text.partition(": ")
    if colon and re.match(r"[^\W\d]", rest) and not labels.field_meant(labels.plain(name)):
        listed = _several(line._replace(text=rest))
        if len(listed) > 3 and listed[0].is_stat:
            return [Entry(Line(line.number, name, is_heading=True), name, ""), *listed]
    return _several(line) or [pair(line, line.text)]


def _several(line: Line) -> list[Entry]:
    pieces = [piece for each in _BETWEEN_STATS.split(line.text) if (piece := each.strip(" ."))]
    several = [pair(line, piece) for piece in pieces] if len(pieces) > 1 else []
    # A sentence of the story may name two stats.
    if (stats := sum(entry.is_stat for entry in several)) > 2 or (stats == 2 and several[0].is_stat):
        # What is passed over is reported by itself, and not as the whole line.
        return [entry._replace(line=line._replace(text=piece)) for entry, piece in zip(several, pieces, strict=True)]
    return []


def _is_like_a_name(line: Line) -> bool:
    label, colon, rest = line.text.partition(": ")
    if colon:
        return labels.is_post(label) or label.casefold() in ("ship", "vessel") or bool(labels.split_rank(rest)[0])
    if line.is_heading or labels.is_post(line.text):
        return not labels.is_post(line.text)
    return not line.text.endswith((".", "!", "?")) and len(re.findall(r" [a-z]{3}", line.text)) < 2


def _heading(lines: list[Line]) -> Line | None:
    """The nearest line that is like a name. A plain one gives way to a heading or a rank just above it."""
    fitting = [line for line in lines[-8:] if not line.is_bullet and len(line.text) <= 2 * limits.NAME_CHARACTERS]
    names = [line for line in fitting if _is_like_a_name(line)]
    if not names:
        return fitting[-1] if fitting else None
    for steps, line in enumerate(reversed(names)):
        if line.number < names[-1].number - steps:
            break
        if line.is_heading or labels.split_rank(line.text)[0]:
            return line
    return names[-1]


def _opens_block(block: Block, entry: Entry, heading: Line | None) -> bool:
    if entry.meaning == "name" and block.stats:
        return True
    if not heading:
        return False
    if entry.is_stat and not block.takes(entry.meaning):
        return True
    is_name = heading.is_heading or (not entry.is_stat and entry.meaning not in _LISTS)
    return block.is_complete and (is_name or bool(labels.split_rank(heading.text)[0]))


def cut(lines: Iterable[Line]) -> tuple[list[Block], list[Line]]:
    """The blocks, and the lines that come before any."""
    blocks: list[Block] = []
    loose: list[Line] = []
    waiting: list[Line] = []
    listing = ""
    for line in lines:
        for entry in _entries(line):
            if listing and line.is_bullet and (not entry.meaning or entry.meaning in blocks[-1].stats):
                blocks[-1].texts[listing].append(entry.line.text)
                continue
            if not entry.meaning:
                listing = ""
                if not _SUBHEADING.fullmatch(line.text):
                    waiting.append(entry.line)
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
            waiting, listing = [], entry.meaning if entry.meaning in _LISTS and not entry.value else ""
    (blocks[-1].others if blocks else loose).extend(waiting)
    return blocks, loose


def _add(block: Block, entry: Entry) -> None:
    if entry.meaning in block.stats:
        first = block.stats[entry.meaning].line.number
        problem = f"{entry.meaning.title()} was given on line {first}. Remove one, or put a name above a new block."
        raise Fault(f"line {entry.line.number}", problem)
    if entry.is_stat:
        block.stats[entry.meaning] = entry
    elif entry.meaning in _LISTS:
        block.texts[entry.meaning] += values.parts(entry.value, at_commas=entry.meaning != "values")
    else:
        block.texts[entry.meaning].append(entry.value)
