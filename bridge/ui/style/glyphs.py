"""Glyph sets: what stands in for the kit's characters where a font lacks them. Each is one cell for one."""

from typing import Literal

from bridge.ui.lcars.controls import LEFT_CAP, RIGHT_CAP

Glyphs = Literal["blocks", "round", "ascii"]

_ASCII_FOR = {
    # A cell that a shape only partly covers keeps its background, which is cleaner than any letter.
    " ": "▇▆▅▉▊▋▌▐▍▎▏▖▗▘▝▂▃",
    "#": "█■",
    "|": "│",
    "_": "▁",
    ".": "▄▪·…" + "".join(map(chr, range(0x2801, 0x2900))),
    ":": "░∴",
    "-": "━—–○◇",
    "*": "●★•",
    "^": "▲↑",
    "v": "▼▽↓",
    ">": "▸→",
    "<": "◂←",
    "x": "✕×",
    "+": "✓◆",
    "O": "◎",
    "~": "≈",
    "'": "’‘",
    '"': "“”▀",
    "(": LEFT_CAP,
    ")": RIGHT_CAP,
}

SUBSTITUTES: dict[Glyphs, dict[int, str]] = {
    "round": {},
    "blocks": {ord(LEFT_CAP): "▐", ord(RIGHT_CAP): "▌"},
    "ascii": {ord(glyph): stand_in for stand_in, glyphs in _ASCII_FOR.items() for glyph in glyphs},
}
