"""Hides tokens and addresses on a screen that is being captured, wherever they were typed or shown."""

import re

from bridge.ui.lcars.canvas import Canvas

# A login, a token, an IPv4 or IPv6 address, and a name with a port.
_PRIVATE = re.compile(
    r"[\w.-]+@[\w.:-]+|\b[a-z2-7]{24}\b|\b\d{1,3}(\.\d{1,3}){3}(:\d+)?"
    r"|\[?\b([0-9a-f]{1,4}::?){3,7}[0-9a-f]{1,4}\b(\]:\d+)?|\b[a-z][\w-]*(\.[\w-]+)+:\d{2,5}\b",
    re.ASCII,
)
_WORD = re.compile(r"[!-~]{7,}")


def mask(canvas: Canvas) -> None:
    for row in canvas.chars:
        if any(map(_PRIVATE.search, _WORD.findall("".join(row)))):
            # A cell may hold no character, or several.
            for found in _PRIVATE.finditer("".join(cell[:1] or " " for cell in row)):
                row[found.start() : found.end()] = "•" * len(found[0])
