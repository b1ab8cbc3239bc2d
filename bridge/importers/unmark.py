"""A post's lines without their BBCode, Markdown or wiki markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridge.importers.values import tidy

_LONGEST = 1_000
# Characters that the writer escaped wait in a private-use plane until the markup is gone.
_HIDE = {ord(mark): 0xF0000 + ord(mark) for mark in "[]*_`~#<>|\\'=&"}
_SHOW = {hidden: code for code, hidden in _HIDE.items()}
_TAGS = "b|i|u|s|color|size|font|url|list|indent|left|center|right|justify|quote|code|icode|i?spoiler|heading|h[1-6]|hr"
_PLAIN = re.compile(r"\[plain\](.*?)(?:\[/plain\]|$)", re.IGNORECASE)
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_STRUCK = re.compile(r"\[s\].{0,200}?\[/s\]|~~[^~]*~~", re.IGNORECASE)
_TITLED = re.compile(r"\[spoiler=[\"']?([^\[\]]*?)[\"']?\]", re.IGNORECASE)
_BREAK = re.compile(r"(?=\[\*\])|\[/tr\]|<br ?/?>", re.IGNORECASE)
_CELL = re.compile(r"\[/t[dh]\]\s*\[t[dh]\b[^\[\]]*\]", re.IGNORECASE)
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


class Line(NamedTuple):
    number: int
    text: str
    is_heading: bool = False
    is_bullet: bool = False


def _bare(number: int, marked: str) -> Line:
    marked = marked.strip().lstrip("> ")
    bullet = _BULLET.match(marked)
    marked = marked[bullet.end() :] if bullet else marked
    text = (
        _MARKS.sub("", _LINK.sub(r"\1", _WIKI.sub(r"\2", _CELL.sub(" | ", marked)))).strip(" |\t").replace("\t", " | ")
    )
    text = tidy(text.translate(_SHOW))
    return Line(number, text, not bullet and (bool(_HEADING.match(marked)) or text.endswith(":")), bool(bullet))


def unmarked(text: str) -> Iterator[Line]:
    """Lines with no words or figures are left out, and so is whatever is struck through."""
    for number, whole in enumerate(text.split("\n"), 1):
        marked = _PLAIN.sub(lambda found: found[1].translate(_HIDE), whole[:_LONGEST])
        marked = _ESCAPE.sub(lambda found: found[1].translate(_HIDE), marked)
        marked = _TITLED.sub(r"<br>[b]\1<br>", _STRUCK.sub("", marked))
        for piece in _BREAK.split(marked):
            if piece and any(map(str.isalnum, (line := _bare(number, piece)).text)):
                yield line
