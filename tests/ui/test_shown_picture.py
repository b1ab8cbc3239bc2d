import random

import pyte
import pytest

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.lcars.ink import block, bold, plain
from bridge.ui.style.themes import load_theme
from bridge.ui.terminal.painter import Painter, ShownPicture


def painter(alert="", depth="truecolor", glyphs="blocks"):
    return Painter(load_theme("2369").during(alert), depth, glyphs)


def seen(*outputs):
    screen = pyte.Screen(30, 4)
    pyte.Stream(screen).feed("".join(outputs))
    cells = [screen.buffer[y][x] for y in range(4) for x in range(30)]
    return [(cell.bg, cell.reverse) if cell.data == " " else cell for cell in cells]


@pytest.mark.parametrize("look", [{"alert": "red"}, {"depth": "16"}, {"depth": "none"}, {"glyphs": "ascii"}])
def test_a_change_of_look_leaves_the_terminal_as_a_whole_repaint_would(look):
    chance, shown, canvas, sent = random.Random(1), ShownPicture(), Canvas(30, 4), []
    for brush in [painter(), painter(**look)] * 8:
        canvas, before = Canvas(30, 4), canvas
        canvas.blit(0, 0, before)
        for _ in range(6):
            ink = chance.choice([plain, bold, block])(chance.choice(["text", "button", "frame"]))
            canvas.text(chance.randrange(30), chance.randrange(4), chance.choice(["warp", "   ", "宇宙", "▆▆"]), ink)
        sent.append(shown.show(canvas, brush))
        assert seen(*sent) == seen(brush.paint(canvas))


def test_an_alert_resends_only_what_it_recolours():
    shown, canvas, red = ShownPicture(), Canvas(30, 4), painter("red")
    canvas.text(0, 0, "FRAME", block("frame"))
    canvas.text(0, 2, "prose")
    shown.show(canvas, painter())
    recoloured = shown.show(canvas, red)
    assert "FRAME" in recoloured and "prose" not in recoloured
