"""Seats that see the same battle share its drawings, and each still sees only what is its own."""

from bridge.ui.lcars.canvas import Canvas
from bridge.ui.widgets.drawn import Drawn
from tests.ui.table import GUNNER, HELM

SHARED = ("status", "round", "battle", "dice")


def panels(seat):
    assert seat.text
    return [seat.app.station.query_one(f"#{name}", Drawn) for name in SHARED]


def drawn_alone(panel):
    canvas = Canvas(*panel.size)
    panel._draw(canvas, canvas.area)
    return canvas.chars, canvas.inks, canvas.pressable


def test_a_shared_drawing_is_what_the_seat_would_have_drawn_alone(gather, rules):
    table = gather(rules, "engage wasps-nest")
    seats = gm, helm, gunner = table.seats("gm", HELM, GUNNER)
    for seat, keys in [(gunner, ["tab"]), (helm, ["down", "down"]), (helm, ["m", "right"]), *[(gm, ["space"])] * 3]:
        seat.press(*keys)
        for panel in (panel for each in seats for panel in panels(each)):
            assert (panel.canvas.chars, panel.canvas.inks, panel.canvas.pressable) == drawn_alone(panel)


def test_two_players_share_the_battle_until_one_picks_another_target(gather):
    helm, gunner = gather("2d20", "engage wasps-nest").seats(HELM, GUNNER)
    battles = [panels(seat)[SHARED.index("battle")] for seat in (helm, gunner)]
    assert battles[0].canvas is battles[1].canvas
    gunner.press("tab")
    assert str(battles[0].canvas) != str(battles[1].canvas)
