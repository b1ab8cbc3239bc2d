"""Hides tokens and addresses on a screen that is being captured, wherever they were typed or shown."""

import re

from bridge.ui.lcars.canvas import Canvas

# A login, a token or much of one, an IPv4 or IPv6 address, and a name with a port.
_PRIVATE = re.compile(
    r"[\w.-]+@[\w.:-]+|\b[a-z2-7]{24}\b|\b(?=[a-z]*[2-7])[a-z2-7]{12,23}\b"
    r"|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?"
    r"|\[?\b([0-9a-f]{1,4}::?){3,7}[0-9a-f]{1,4}\b(\]:\d+)?|\b[a-z][\w-]*(\.[\w-]+)+:\d{2,5}\b",
    # Headings are in capitals.
    re.ASCII | re.IGNORECASE,
)
_WORD = re.compile(r"[!-~]{7,300}")


def masked(text: str) -> str:
    """Of the same length. Short words are passed over, and long ones cut up, to keep the search quick."""
    return _WORD.sub(lambda word: _PRIVATE.sub(lambda found: "•" * len(found[0]), word[0]), text)


def masked_data(data: object) -> object:
    """Plain data, with every string in it masked."""
    if isinstance(data, dict):
        return {masked_data(key): masked_data(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [masked_data(item) for item in data]
    return masked(data) if isinstance(data, str) else data


def mask(canvas: Canvas) -> None:
    for row in canvas.chars:
        text = "".join(row)
        if masked(text) != text:
            # A cell may hold no character, or several.
            hidden = masked("".join(cell[:1] or " " for cell in row))
            row[:] = [new if new == "•" else cell for cell, new in zip(row, hidden, strict=True)]
