"""Cuts a post's lines into stat blocks: a heading, and the stats and fields under it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from bridge.content.reading import Fault
from bridge.importers import labels, values
from bridge.importers.unmark import TextLine
from bridge.model import limits
from bridge.model.sheets import CREW_SKILLS
from bridge.rules.interface.sheets import Rating
from bridge.rules.play import CREW_RANGES
from bridge.rules.registry import families, rule_set
from bridge.rules.sheets import CREW_SKILL

_LISTS = (*labels.LISTS, "modules")
_MOST_BLOCKS = 2 * limits.OFFICERS
_PAIR = re.compile(r"([^:=|]{1,80}?) ?[:=|][ |]*(.*)")
_BARE_PAIR = re.compile(r"([^\W\d][^\d:=|]{1,24}?)(?: [-–—] |\.{2,})? ?\(?((?<![^\W\d])[-+−–]?\d.{0,40})")
_DICE_FIRST = re.compile(r"([-−]?\d{1,2} ?(?:d10|d|dice)) (?:in )?([^\W\d][^\d:=|(\[]{1,24}?)( ?[(\[].*)?")
_BETWEEN_STATS = re.compile(r"[,;·•]|(?<=[\dd)]) [|/] (?=[^\W\d])")
_SUBHEADING = re.compile(
    r"(?:stats|skills|attributes|disciplines|systems|departments|weapons|armament|(?:senior )?(?:officers|staff)|roster"
    r"|characters|(?:character|crew) sheets?|stat \| \w+):?",
    re.IGNORECASE,
)
# "Good (+1)"
_IN_WORDS = re.compile(r"[^\W\d][^\d()]{1,20}\(([-+−]?\d)\)")
_LEVELS = {"morale": {"poor": "-2", "ok": "0", "great": "2"}, "health": {"dying": "-3", "ok": "0"}}
# "Human female, 34", "Wader-class tender" or "NCC-1842"
_DESCRIPTION = re.compile(
    r"(?:[\w/-]+,? ){0,2}(?:(?:fe)?male|non-?binary|aged? \d+|years old)\b[^:]*|[\w-]+, \d+"
    r"|[\w-]+[ -]class\b[\w ]*|n(?:cc|x)-\S+",
    re.IGNORECASE,
)
_THE_CREW = re.compile(r"\bcrew\b(?! ?(?:chief|member))", re.IGNORECASE)
WEAPON_DICE_LABELS = ("damage", "dice", "attack")


class SheetKind(NamedTuple):
    what: Literal["officer", "crew", "ship"]
    rules: str
    fields: Mapping[str, Rating]


@cache
def kinds() -> list[SheetKind]:
    crew = dict.fromkeys(CREW_SKILLS, CREW_SKILL) | {word: Rating(*span) for word, span in CREW_RANGES.items()}
    officers = [SheetKind("officer", rules, rule_set(rules).sheets.officer_ratings) for rules in reversed(families())]
    ships = [SheetKind("ship", rules, rule_set(rules).sheets.ship_ratings) for rules in reversed(families())]
    return [*officers, SheetKind("crew", "", crew), *ships]


@cache
def _every_stat() -> frozenset[str]:
    return frozenset(word for kind in kinds() for word in kind.fields) - {"medicine"}


class Labelled(NamedTuple):
    """`meaning` is a stat, an abbreviation of several, a field of `labels`, or nothing for any other label."""

    line: TextLine
    label: str
    value: str
    meaning: str = ""
    is_stat: bool = False


class Block:
    def __init__(self, heading: TextLine | None, first: TextLine) -> None:
        self.heading = heading
        self.place = f"line {(heading or first).number}"
        self.stats: dict[str, Labelled] = {}
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.others: list[TextLine] = []

    @property
    def title(self) -> str:
        return self.heading.text.rstrip(": ") if self.heading else ""

    def words(self, kind: SheetKind, *more: str) -> dict[str, str]:
        """Each of its stats that such a sheet has, in that sheet's own word."""
        meant = labels.stats_settled((*self.stats, *more), kind.fields)
        return {stat: words[0] for stat, words in meant.items() if words}

    @property
    def kind(self) -> SheetKind:
        says_crew = bool(_THE_CREW.search(self.title))
        return max(kinds(), key=lambda kind: (len(self.words(kind)), says_crew and kind.what == "crew"))

    @property
    def is_plainly_the_crew(self) -> bool:
        """Only such a block may leave skills out. Any other could be an officer's, cut short."""
        kind = self.kind
        words = set(self.words(kind).values())
        is_marked = _THE_CREW.search(self.title) or words.intersection(CREW_RANGES)
        return bool(kind.what == "crew" and is_marked and words.intersection(CREW_SKILLS))

    @property
    def is_complete(self) -> bool:
        kind = self.kind
        return set(values.required(kind.fields)) <= set(self.words(kind).values())

    def takes(self, stat: str) -> bool:
        if stat in self.stats:
            return False
        return any(len(set(self.words(kind, stat).values())) > len(self.stats) for kind in kinds())


def pair(line: TextLine, text: str) -> Labelled:
    if found := _DICE_FIRST.fullmatch(text):
        label, value = found[2], found[1] + (found[3] or "")
    elif found := _PAIR.fullmatch(text) or _BARE_PAIR.fullmatch(text):
        label, value = found[1], found[2]
    else:
        return Labelled(line, text, "")
    word = labels.plain(label)
    stats = labels.stats_meant(word, _every_stat())
    if word in _LEVELS:
        worded = _IN_WORDS.fullmatch(value)
        value = worded[1] if worded else _LEVELS[word].get(value.casefold().rstrip("."), value)
    if stats and re.match(r"[-+−–]? ?\d", value):
        return Labelled(line, label, value, stats[0] if len(stats) == 1 else word, is_stat=True)
    return Labelled(line, label, value, labels.field_meant(word) if found.re is _PAIR else "")


def _entries(line: TextLine) -> list[Labelled]:
    """A line may hold several stats, and a name before them."""
    if line.is_story:
        return [Labelled(line, "", "")]
    name, colon, rest = line.text.partition(": ")
    if colon and not labels.field_meant(labels.plain(name)):
        listed = _several(line._replace(text=rest)) or [pair(line._replace(text=rest), rest)]
        if listed[0].is_stat and _SUBHEADING.fullmatch(name) and not labels.stats_meant(name.lower(), _every_stat()):
            return listed
        if listed[0].is_stat and (len(listed) > 3 or _THE_CREW.search(name)):
            return [Labelled(TextLine(line.number, name, is_heading=True), name, ""), *listed]
    return _several(line) or [pair(line, line.text)]


def _several(line: TextLine) -> list[Labelled]:
    pieces = [piece for each in _BETWEEN_STATS.split(line.text) if (piece := each.strip(" ."))]
    several = [pair(line, piece) for piece in pieces] if len(pieces) > 1 else []
    # A sentence of the story may name two stats.
    if (stats := sum(entry.is_stat for entry in several)) > 2 or (stats == 2 and several[0].is_stat):
        # What is passed over is reported by itself, and not as the whole line.
        return [entry._replace(line=line._replace(text=piece)) for entry, piece in zip(several, pieces, strict=True)]
    return []


def is_like_a_name(line: TextLine) -> bool:
    if _DESCRIPTION.fullmatch(line.text) and not labels.split_rank(line.text)[0]:
        return False
    label, colon, rest = line.text.partition(": ")
    if colon:
        return labels.is_post(label) or label.casefold() in ("ship", "vessel") or bool(labels.split_rank(rest)[0])
    if line.is_heading or labels.is_post(line.text):
        return not labels.is_post(line.text)
    return not line.text.endswith((".", "!", "?")) and len(re.findall(r" [a-z]{3}", line.text)) < 2


def _heading(lines: list[TextLine]) -> TextLine | None:
    """The nearest line that is like a name. In a run of such lines, it is the last heading or rank, or the first."""
    fitting = [line for line in lines[-8:] if not line.is_bullet and len(line.text) <= 2 * limits.NAME_CHARACTERS]
    run: list[TextLine] = []
    below = 0
    for line in reversed(fitting):
        if run and (line.number < below - 1 or (line.text.endswith((".", "!", "?")) and not line.is_heading)):
            break
        below = line.number
        if is_like_a_name(line):
            if line.is_heading or labels.split_rank(line.text)[0]:
                return line
            run.append(line)
    return run[-1] if run else fitting[-1] if fitting else None


def _opens_block(block: Block, entry: Labelled, heading: TextLine | None) -> bool:
    if entry.meaning == "name" and block.stats:
        return True
    if not heading:
        return False
    if entry.is_stat and not block.takes(entry.meaning):
        return True
    is_name = heading.is_heading or (not entry.is_stat and entry.meaning not in _LISTS)
    is_name = is_name or bool(labels.split_rank(heading.text)[0])
    if block.is_complete:
        return is_name
    is_apart = heading.number > 1 + max((each.line.number for each in block.stats.values()), default=0)
    return (is_name or is_apart) and is_like_a_name(heading) and block.is_plainly_the_crew


def cut(lines: Iterable[TextLine]) -> tuple[list[Block], list[TextLine]]:
    """The blocks, and the lines that come before any."""
    blocks: list[Block] = []
    loose: list[TextLine] = []
    waiting: list[TextLine] = []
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
                if blocks and labels.plain(entry.label) in WEAPON_DICE_LABELS:
                    # The line above names a weapon, and no new block.
                    blocks[-1].others += waiting
                    waiting = []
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


def _add(block: Block, entry: Labelled) -> None:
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
