"""Plays the real console in a pseudo-terminal and saves its screen as docs/tactical.svg. Run it with `make docs`."""

import os
import pty
import select
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path

import pyte

PICTURE = Path(__file__).parents[1] / "tactical.svg"
COLUMNS, ROWS = 120, 36
WIDTH, HEIGHT = 10, 20
COMMAND = [sys.executable, "-m", "bridge"]
ORDERS = ["engage matter-of-honour", "fire buy 2 threat"]
# For each glyph, which quarters of its cell it fills: top left, top right, bottom left, bottom right.
_QUARTERS = dict(zip("▘▝▀▖▌▞▛▗▚▐▜▄▙▟", range(1, 15), strict=True))


def played() -> pyte.Screen:
    with tempfile.TemporaryDirectory() as folder:
        home = {"BRIDGE_SAVES": folder, "BRIDGE_CONFIG": folder, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | home
        for arguments in (["new", "tour", "--seed", "11"], ["do", "tour", "--as", "solo", *ORDERS]):
            subprocess.run(COMMAND + arguments, env=environment, check=True, stdout=subprocess.DEVNULL)
        ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (ROWS, COLUMNS))
        screen = pyte.Screen(COLUMNS, ROWS)
        stream = pyte.ByteStream(screen)
        ends = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
        with subprocess.Popen([*COMMAND, "play", "tour"], env=environment, **ends) as console:
            # A busy machine can take far longer to start than to go quiet.
            while select.select([ours], [], [], 3 if "ROUND" in screen.display[1] else 60)[0]:
                # pyte does not know the request for a keyboard protocol, and would print its last letter.
                stream.feed(os.read(ours, 65536).replace(b"\x1b[>", b"\x1b[?"))
            console.kill()
    return screen


def _shapes(glyph: str) -> Iterator[tuple[float, float, float, float]]:
    """A terminal draws block glyphs without its font, so that they meet with no seam."""
    if "▁" <= glyph <= "█":
        eighths = ord(glyph) - ord("▁") + 1
        yield 0, 1 - eighths / 8, 1, eighths / 8
    elif "▉" <= glyph <= "▏":
        yield 0, 0, (ord("▏") - ord(glyph) + 1) / 8, 1
    elif glyph in _QUARTERS:
        yield from ((place % 2 / 2, place // 2 / 2, 0.5, 0.5) for place in range(4) if _QUARTERS[glyph] >> place & 1)


def _colour(name: str, default: str) -> str:
    return default if name == "default" else f"#{name}"


def _row(cells: list[pyte.screens.Char], y: int) -> Iterator[str]:
    def rect(x: float, top: float, across: float, down: float, fill: str) -> str:
        size = f'width="{across * WIDTH:g}" height="{down * HEIGHT:g}"'
        return f'<rect x="{x * WIDTH:g}" y="{top * HEIGHT:g}" {size} fill="{fill}"/>'

    for back, run in groupby(range(COLUMNS), lambda x: _colour(cells[x].bg, "#000000")):
        if back != "#000000":
            places = list(run)
            yield rect(places[0], y, len(places), 1, back)
    for (fore, bold), run in groupby(range(COLUMNS), lambda x: (_colour(cells[x].fg, "#ffffff"), cells[x].bold)):
        letters = {}
        for x in run:
            shapes = list(_shapes(cells[x].data))
            yield from (rect(x + left, y + top, across, down, fore) for left, top, across, down in shapes)
            if not shapes and cells[x].data.strip():
                letters[str(x * WIDTH)] = cells[x].data
        if letters:
            style = f'fill="{fore}"' + ' font-weight="bold"' * bold
            text = escape("".join(letters.values()))
            yield f'<text x="{" ".join(letters)}" y="{y * HEIGHT + 15}" {style}>{text}</text>'


def drawn(screen: pyte.Screen) -> str:
    rows = ("".join(_row([screen.buffer[y][x] for x in range(COLUMNS)], y)) for y in range(ROWS))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * WIDTH} {ROWS * HEIGHT}" font-size="16.5" '
        'font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" shape-rendering="crispEdges">\n'
        '<rect width="100%" height="100%"/>\n' + "\n".join(rows) + "\n</svg>\n"
    )


if __name__ == "__main__":
    PICTURE.write_text(drawn(played()), encoding="utf-8")
