"""A post's lines without their BBCode, Markdown or wiki markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridge.content.reading import Fault
from bridge.importers.values import MOST_TEXT, tidy

_MOST_ROWS = 20_000
_MOST_READ = 1_000_000
_LONGEST_HEADING = 160
_SIGN_OF_STATS = re.compile(r"[0-9]d\b|[:=|] ?[-+]?[0-9]|\[\*\]|\[t[rd]\b|^[^.,]{0,40}[:|\]]", re.IGNORECASE)
# Characters that the writer escaped wait in a private-use plane until the markup is gone.
_HIDE = {ord(mark): 0xF0000 + ord(mark) for mark in "[]*_`~#<>|\\'=&"}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}
_TAGS = "b|i|u|s|color|size|font|url|list|indent|left|center|right|justify|quote|code|icode|i?spoiler|heading|h[1-6]|hr"
_PLAIN = re.compile(r"\[plain\](.*?)(?:\[/plain\]|$)", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_STRUCK = re.compile(r"\[s\].{0,200}?\[/s\]|~~[^~]*~~", re.IGNORECASE)
_TITLED = re.compile(r"\[spoiler=[\"']?([^\[\]]*?)[\"']?\]", re.IGNORECASE)
_BREAK = re.compile(r"(?=\[\*\])|\[/(?:tr|list)\]|<br ?/?>", re.IGNORECASE)
_ROW = re.compile(r"\[tr\](?:[^\[]|\[(?!/?tr\])){0,4000}+\[/tr\]", re.IGNORECASE)
_CELL = re.compile(r"\[t[dh]\b[^\[\]]{0,80}\]", re.IGNORECASE)
_HEADING = re.compile(
    r"(?:\[(?:center|size|color|font)[^\[\]]*\])*(?:#+ |==|\*\*|__|'''|\[(?:b|u|h\d|heading)\b)", re.I
)
_BULLET = re.compile(
    r"(?:\[list[^\[\]]*\])?(?:\[\*\] *|(?:[-+•·◦–—]+|\*+|[0-9]{1,2}[.)]) +|[-•*](?=[^\W\d][^*]*$))", re.I
)
_MARKS = re.compile(
    rf"\[/?(?:{_TAGS}|table|t[rdh])(?:[= ][^\[\]]*)?\]|</?(?:b|i|u|em|strong|details|summary)>"
    r"|\*+|`+|(?<!\w)_{1,3}(?=\w)|(?<=[^\s_])_{1,3}(?!\w)|^#+ |^=+|(?: =|==)=*$|\[\[|\]\]",
    re.IGNORECASE,
)
_WIKI = re.compile(r"(?<!\S)('{2,5})([^']{1,200}(?:'[^']{1,200})?)\1")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)")


class TextLine(NamedTuple):
    number: int
    text: str
    is_heading: bool = False
    is_bullet: bool = False
    is_story: bool = False


def _bare(number: int, marked: str) -> TextLine:
    marked = marked.strip().lstrip("> ")
    bullet = _BULLET.match(marked)
    marked = marked[bullet.end() :] if bullet else marked
    text = _MARKS.sub("", _LINK.sub(r"\1", _WIKI.sub(r"\2", marked))).strip(" |\t").replace("\t", " | ")
    text = tidy(text.translate(_SHOW))
    return TextLine(number, text, not bullet and (bool(_HEADING.match(marked)) or text.endswith(":")), bool(bullet))


def bare_cell(cell: str) -> str:
    return _MARKS.sub("", cell[:MOST_TEXT])


def with_plain_tables(text: str) -> str:
    """Each row of a BBCode table as one of Markdown. Lines keep their numbers, unless rows shared one."""

    def row(found: re.Match[str]) -> str:
        cells = " | ".join(" ".join(bare_cell(cell).split()) for cell in _CELL.split(found[0])[1:])
        breaks = found[0].count("\n") + (not found.string.startswith("\n", found.end()))
        return f"| {cells} |" + "\n" * breaks

    return _ROW.sub(row, re.sub(r"(?i)\[/?table\b[^\[\]]{0,80}\]", "", text), count=_MOST_ROWS)


def _is_story(line: str) -> bool:
    """A quick test, so that a whole thread costs little more than its stat blocks."""
    return len(line) > _LONGEST_HEADING and not _SIGN_OF_STATS.search(line[:_LONGEST_HEADING])


def unmarked(text: str) -> Iterator[TextLine]:
    """Lines with no words or figures are left out, and so is whatever is struck through."""
    allowance = _MOST_READ
    for number, whole in enumerate(text.split("\n"), 1):
        if _is_story(whole):
            yield TextLine(number, tidy(whole[:_LONGEST_HEADING]), is_story=True)
            continue
        # Each item of a list costs about what twenty characters do.
        allowance -= len(whole) + 20 * (whole.count("[") + whole.count("<br"))
        if allowance < 0:
            raise Fault(f"line {number:,}", "there is too much to search for stats. Cut the file down to the sheets.")
        marked = _PLAIN.sub(lambda found: found[1].translate(_HIDE), whole)
        marked = _ESCAPE.sub(lambda found: found[1].translate(_HIDE), marked)
        marked = _TITLED.sub(r"<br>[b]\1<br>", _STRUCK.sub("", marked))
        for piece in _BREAK.split(marked):
            if piece and any(map(str.isalnum, (line := _bare(number, piece[:MOST_TEXT])).text)):
                yield line
