"""Cuts a page into sheets. It is one sheet until a second set of stats begins, under a name of its own."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from bridge.importers import labels, naming, values
from bridge.importers.lists import take_lists
from bridge.importers.pairs import KINDS, THE_CREW, Labelled, SheetKind, entries
from bridge.importers.unmark import BOLD, TextLine
from bridge.model import limits
from bridge.rules.play import CREW_RANGES
from bridge.system.reading import Fault

_MOST_BLOCKS = 2 * limits.OFFICERS
_TOO_MANY = f"expected at most {_MOST_BLOCKS} stat blocks in one file."
# A stat with no other within this many entries stands alone, as one in a remark does.
_BESIDE = 2
_LOG = re.compile(r"(?i)\b(?:sessions?|episodes?|logs?|comments)\b")
# "Engineering: 120 crew"
_HEAD_COUNT = re.compile(r"\d+ (?!dice|die|out)[a-z]{3}")


def _words(stats: Iterable[str], kind: SheetKind) -> dict[str, str]:
    """Each of the stats that such a sheet has, in that sheet's own word."""
    return {stat: words[0] for stat, words in labels.stats_settled(stats, kind.fields).items() if words}


@lru_cache(maxsize=4096)
def _likest(stats: tuple[str, ...], says_crew: bool) -> tuple[SheetKind, int, float]:
    """The kind of sheet that has most of the stats, how many it has, and what share they are of those it needs."""
    kind = max(KINDS, key=lambda kind: (len(_words(stats, kind)), says_crew and kind.what == "crew"))
    words, needed = set(_words(stats, kind).values()), values.required(kind.fields)
    return kind, len(words), len(words.intersection(needed)) / len(needed)


@lru_cache(maxsize=256)
def _is_needed(stat: str) -> bool:
    return any(labels.stats_meant(stat, values.required(kind.fields)) for kind in KINDS)


class Block:
    """`places` says where on the page each stat of its set is. `rivals` is not None if its name is in doubt."""

    def __init__(self, says_crew: bool) -> None:
        self.says_crew = says_crew
        self.places: dict[str, int] = {}
        self.place = ""
        self.title = naming.Title("")
        self.rivals: list[str] | None = None
        self.stats: dict[str, Labelled] = {}
        self.texts: defaultdict[str, list[str]] = defaultdict(list)
        self.others: list[TextLine] = []
        self.talent_rules: list[tuple[int, str]] = []

    @property
    def kind(self) -> SheetKind:
        return _likest(tuple(self.places), self.says_crew)[0]

    @property
    def share(self) -> float:
        return _likest(tuple(self.places), self.says_crew)[2]

    @property
    def is_plainly_the_crew(self) -> bool:
        """Only such a block may leave skills out. Any other could be an officer's, cut short."""
        return self.says_crew and self.kind.what == "crew"

    @property
    def span(self) -> range:
        return range(min(self.places.values()), max(self.places.values()) + 1)

    def words(self) -> dict[str, str]:
        return _words(self.stats, self.kind)

    def takes(self, stat: str) -> bool:
        return stat not in self.places and _likest((*self.places, stat), self.says_crew)[1] > len(self.places)


def _page(lines: Iterable[TextLine]) -> list[Labelled]:
    """A bonus in a list, such as a module's "Shields: +1d", is no stat."""
    page: list[Labelled] = []
    is_listing = False
    for entry in (entry for line in lines for entry in entries(line)):
        is_listing = (entry.meaning in labels.EVERY_LIST and not entry.value) or (is_listing and entry.line.is_bullet)
        is_bonus = is_listing and entry.is_stat and entry.value.startswith("+")
        page.append(Labelled(entry.line, entry.label, entry.value) if is_bonus else entry)
    return page


def _speaks_of_crew(entry: Labelled) -> bool:
    is_title = not entry.value and not entry.line.is_story and len(entry.line.text) <= limits.NAME_CHARACTERS
    return labels.plain(entry.label) in CREW_RANGES or bool(is_title and THE_CREW.search(entry.line.text))


def _sets(page: Sequence[Labelled]) -> list[Block]:
    """Groups the stats that a sheet must have. The others, such as Stress, go to whichever sheet they lie in."""

    def is_alone(at: int) -> bool:
        near = page[max(0, at - _BESIDE) : at + _BESIDE + 1]
        return sum(entry.is_stat for entry in near) == 1 or bool(_HEAD_COUNT.match(page[at].value))

    def is_named_since(block: Block, at: int) -> bool:
        return any(each.weight for each in naming.candidates(page, range(block.span.stop, at)[-10:], "officer"))

    if sum(entry.is_stat for entry in page) > 25 * _MOST_BLOCKS:
        raise Fault("", _TOO_MANY)
    sets: list[Block] = []
    for at, entry in enumerate(page):
        if not entry.is_stat or not _is_needed(stat := entry.meaning):
            continue
        block = sets[-1] if sets else None
        if block and block.share == 1:
            word = _words([*block.places, stat], block.kind).get(stat)
            if word and word not in values.required(block.kind.fields):
                continue
            _check_repeat(page, block, at)
        elif block and _opens_a_whole_set(page, at):
            block = None
        elif block and not (block.is_plainly_the_crew and is_named_since(block, at)):
            earlier = block.places.get(stat)
            if block.takes(stat) or (earlier is not None and is_alone(earlier) and not is_alone(at)):
                block.places[stat] = at
                continue
            _check_repeat(page, block, at)
            if len(block.places) > 2 and (earlier is None or (is_alone(at) and not is_alone(earlier))):
                continue
        carried = _run_before(page, block, at) if block and block.share < 1 else {}
        above = page[max(block.span.stop if block else 0, at - 4) : at]
        sets.append(Block(any(map(_speaks_of_crew, above))))
        sets[-1].places = carried | {stat: at}
    return sets


def _opens_a_whole_set(page: Sequence[Labelled], at: int) -> bool:
    """An unbroken list of all a sheet's stats takes none from the story above it."""
    near = page[max(0, at - 2) : at], page[at : at + 20]
    above, run = ([each for each in part if not re.fullmatch(labels.GROUPS, labels.plain(each.label))] for part in near)
    stats = dict.fromkeys(each.meaning for each in takewhile(lambda each: each.is_stat, run))
    return not any(each.is_stat for each in above[-1:]) and _likest(tuple(stats), False)[2] == 1


def _run_before(page: Sequence[Labelled], block: Block, at: int) -> dict[str, int]:
    """Takes from an unfinished set the stats that run on into this one, as they are the start of the next."""
    start = at
    while start > block.span.start and page[start - 1].is_stat:
        start -= 1
    if block.places.get(page[at].meaning, start) >= start:
        return {}
    return {stat: block.places.pop(stat) for stat, place in list(block.places.items()) if place >= start}


def _check_repeat(page: Sequence[Labelled], block: Block, at: int) -> None:
    """Two figures for a stat in one unbroken list contradict each other. Farther off, the second is a remark."""
    entry, last = page[at], block.span.stop - 1
    words = _words([*block.places, entry.meaning], block.kind)
    for stat, place in block.places.items():
        is_same = stat == entry.meaning or words.get(stat, "") == words.get(entry.meaning)
        is_in_list = at == last + 1 and entry.line.number <= page[last].line.number + 1
        is_in_list = is_in_list and all(each.is_stat for each in page[place:at])
        if is_same and is_in_list and page[place].value != entry.value and len(block.places) > 2:
            problem = f"{words.get(stat, stat).title()} was given on line {page[place].line.number}."
            raise Fault(f"line {entry.line.number}", f"{problem} Remove one, or put a name above a new block.")


def _sheets(page: Sequence[Labelled]) -> list[Block]:
    """Half a set or less is some other table, unless the page has nothing better."""
    sets = _sets(page)
    for block in sets:
        block.says_crew |= any(map(_speaks_of_crew, page[block.span.start : block.span.stop + 2 * _BESIDE]))
    kept = [block for block in sets if block.share > 0.5 or (block.is_plainly_the_crew and _is_skills(page, block))]
    if len(kept) > _MOST_BLOCKS:
        raise Fault("", _TOO_MANY)
    return kept or sorted(sets, key=lambda block: block.share)[-1:]


def _is_skills(page: Sequence[Labelled], block: Block) -> bool:
    """Under "Crew", "Security: 40" is a head count."""
    near = page[max(0, block.span.start - 4) : block.span.stop + 4]
    return any(each.is_stat and (each.meaning in CREW_RANGES or each.value.endswith("d")) for each in near)


def _start(page: Sequence[Labelled], block: Block, gap: range, name: naming.Candidate | None) -> int:
    if block.kind.what == "crew":
        return next((at for at in gap[-8:] if _speaks_of_crew(page[at])), gap.stop)
    start = name.at if name else gap.stop
    # A rank or a heading may come just before "Name:".
    while name and name.weight == naming.LABELLED and start > gap.start:
        above = page[start - 1]
        is_next = above.line.number >= page[start].line.number - 1
        if not (is_next and above.meaning in ("rank", "title")) and not (above.line.is_heading and not above.meaning):
            break
        start -= 1
    return start


def _less_other_lists(own: list[Labelled], block: Block, level: int) -> list[Labelled]:
    """No list is the sheet's past a heading above its name's `level`. Past a log, or other figures for its stats such
    as a class's, no list adds to one that it has already.
    """
    last = max(entry.line.number for entry in block.stats.values())
    below = [(at, each) for at, each in enumerate(own) if each.line.number > last]
    other = [at for at, each in below if each.is_stat and block.stats.get(each.meaning, each).value != each.value]
    logs = [at for at, each in below if each.line.is_heading and _LOG.search(each.line.text)]
    start = min([*other[_BESIDE:], *logs, len(own)])
    end = next((at for at, each in below if each.line.level < level < BOLD and not each.meaning), len(own))
    had = {entry.meaning for entry in own[:start]}
    is_other = (
        each.meaning in labels.EVERY_LIST and at >= (min(start, end) if each.meaning in had else end)
        for at, each in enumerate(own)
    )
    return [each._replace(meaning="") if drop else each for each, drop in zip(own, is_other, strict=True)]


def _fill(block: Block, page: Sequence[Labelled], span: range, name: naming.Candidate | None) -> None:
    block.place = f"line {page[name.at if name else block.span.start].line.number}"
    # What comes before the name is story, unless it has a label that we know.
    above = range(span.start, name.at if name and name.weight < naming.LABELLED else span.start)
    story = {at: page[at]._replace(line=page[at].line._replace(is_story=not page[at].meaning)) for at in above}
    own = [story.get(at, page[at]) for at in span if not name or at != name.at or page[at].meaning == "name"]
    block.stats = {stat: page[at] for stat, at in block.places.items()}
    below = {entry.meaning for entry in page[above.stop : span.stop]}.intersection(labels.EVERY_LIST)
    own[: len(above)] = [each._replace(meaning="") if each.meaning in below else each for each in own[: len(above)]]
    own = _less_other_lists(own, block, name.line.level if name and name.weight < naming.LABELLED else 0)
    for entry in take_lists(own, block.texts):
        word = _words([*block.stats, entry.meaning], block.kind).get(entry.meaning) if entry.is_stat else None
        if word and word not in block.words().values():
            block.stats[entry.meaning] = entry
        elif entry.meaning and not entry.is_stat and entry.value and not block.texts[entry.meaning]:
            block.texts[entry.meaning].append(entry.value)
        elif block.stats.get(entry.meaning) != entry:
            block.others.append(entry.line)


def cut(lines: Iterable[TextLine], file_name: str = "") -> list[Block]:
    """A lone sheet with no name on its page may have the file's."""
    page = _page(lines)
    blocks: list[Block] = []
    names: list[naming.Candidate | None] = []
    starts: list[int] = []
    sheets = _sheets(page)
    whole = {block.kind.what for block in sheets if block.share == 1} - {"crew"}
    for block in sheets:
        gap, what = range(blocks[-1].span.stop if blocks else 0, block.span.start), block.kind.what
        level = names[-1].line.level if names and names[-1] and blocks[-1].kind.what == what else None
        found = naming.candidates(page, gap, what) if what != "crew" else []
        name, rivals = naming.choose(page, found, not blocks, level)
        is_named = name and name.weight > (naming.ANY_LINE if name.at >= block.span.start - 3 else naming.LIKE_A_NAME)
        if block.share < 1 and what in whole and not is_named:
            # These are a step on the way to the sheet, such as a class's figures.
            continue
        # An infobox or front matter may give the same stats again.
        is_same_name = not name or any(each and each.title.name in name.title.name for each in names[-1:])
        figures = [{(stat, page[at].value) for stat, at in each.places.items()} for each in (block, *blocks[-1:])]
        if blocks and is_same_name and figures[0] <= figures[1]:
            continue
        if len(blocks) == 1 and name and name.weight == naming.HEADING and blocks[0].kind.what == what:
            # The page's own title is above the first name, and the second shows which heading that is.
            first = naming.candidates(page, range(blocks[0].span.start), what)
            alike = [each for each in first if each.line.level == name.line.level]
            if alike and names[0] and names[0].weight == naming.HEADING:
                names[0], blocks[0].rivals = alike[-1], None
        block.rivals = rivals if rivals or (name and naming.is_doubtful(page, name)) else None
        starts.append(_start(page, block, gap, name) if blocks else 0)
        blocks.append(block)
        names.append(name)
    for block, name, start, end in zip(blocks, names, starts, [*starts[1:], len(page)], strict=False):
        _fill(block, page, range(start, end), name)
        _name(block, name, file_name if len(blocks) == 1 else "")
    return blocks


def _name(block: Block, name: naming.Candidate | None, file_name: str) -> None:
    texts = block.texts
    labelled = "".join(texts["name"]) or " ".join(texts["first name"] + texts["last name"])
    if labelled and not (name and name.weight >= naming.HEADING):
        block.title, block.rivals = naming.Title(labelled), None
    elif name:
        block.title = name.title
        # A note is often named by its file, and has only sub-headings.
        is_sub_heading = name.weight <= naming.HEADING and 1 < name.line.level < BOLD
        is_named = " " in file_name and file_name.istitle() and naming.is_like_a_name(file_name)
        if is_sub_heading and is_named and not set(file_name.split()).intersection(name.title.name.split()):
            block.title, block.rivals = naming.Title(file_name), [name.title.name]
    elif block.kind.what != "crew":
        block.title, block.rivals = naming.Title(file_name if naming.is_like_a_name(file_name) else ""), []
