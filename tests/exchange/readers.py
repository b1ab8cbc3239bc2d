"""What a reader would see of each format."""

import re

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("gfm-like")
_TAG = re.compile(r"\[(/?)([a-z]\w*|\*)(?:=[^\]]*)?\]", re.IGNORECASE)


def from_markdown(text):
    """The text, and the kinds of token other than text."""
    tokens = [each for token in _MARKDOWN.parse(text) for each in token.children or [token]]
    shown = "".join(token.content if token.type == "text" else "\n" * token.block for token in tokens)
    return shown, [token.type for token in tokens if token.type != "text"]


def from_bbcode(text):
    """The text, and the tags. As in XenForo, nothing inside PLAIN is a tag but its end."""
    shown, tags, at, plain = "", [], 0, False
    while found := (re.compile(r"\[(/)(plain)\]", re.IGNORECASE) if plain else _TAG).search(text, at):
        shown, at = shown + text[at : found.start()], found.end()
        if found[2].upper() == "PLAIN":
            plain = not found[1]
        else:
            tags.append(found[1] + found[2].upper())
    assert not plain
    return shown + text[at:], tags


READERS = {"text": lambda text: (text, []), "markdown": from_markdown, "bbcode": from_bbcode}
