import pytest

from bridge.model.sheets import SYSTEMS
from bridge.model.zones import zone_names
from bridge.readouts import rule_set
from bridge.ui.config.keymap import DEFAULT_KEYS
from bridge.ui.lcars.canvas import Canvas, action
from bridge.ui.lcars.cutaway import Part, draw_cutaway
from bridge.ui.lcars.dice import DieFace, draw_dice, tumbling
from bridge.ui.lcars.gauges import distribution, gauge
from bridge.ui.lcars.plot import Contact, Plot, draw_plot
from bridge.ui.routes import TOOLS


def drawn(width, height, draw, *args):
    canvas = Canvas(width, height)
    draw(canvas, canvas.area, *args)
    return canvas


def test_a_gauge_is_scaled_to_fit_and_never_shows_a_last_point_as_empty():
    assert str(drawn(24, 1, gauge, "Power", 3, 5, "good")).rstrip() == "POWER    ■■■▪▪ 3/5"
    assert str(drawn(20, 1, gauge, "Hull", 1, 90, "good")) == "HULL     ■▪▪▪▪▪ 1/90"


def test_a_chart_shows_the_likely_counts_with_their_odds():
    lines = str(drawn(20, 5, distribution, [0.001, 0.2, 0.5, 0.299], 2)).splitlines()
    assert [line.split() for line in lines[3:]] == [["1", "2", "3"], ["20%", "50%", "30%"]]
    assert lines[0].split() == ["████"]


def test_a_large_pool_shows_every_die_or_counts_the_rest():
    def pool(size):
        return str(drawn(40, 4, draw_dice, [DieFace(10, "7", "+1", "good")] * size))

    assert (pool(18).count("7"), pool(18).count("+1")) == (18, 18)
    assert (pool(200).count("7"), "…151 more" in pool(200)) == (49, True)


def test_dice_land_from_the_left():
    dice = [DieFace(20, "3", "+2", "good")] * 4
    assert [die.score for die in tumbling(dice, 0.5)] == ["+2", "+2", "", ""]
    assert tumbling(dice, 1) == dice


@pytest.mark.parametrize("size", [(54, 16), (38, 11), (36, 8), (100, 32)])
@pytest.mark.parametrize("radius", [2, 3])
def test_every_zone_is_named_and_clickable_where_it_is_drawn(size, radius):
    canvas = drawn(*size, draw_plot, Plot(radius, (), ()))
    lines = str(canvas).splitlines()
    for zone, name in zone_names(radius).items():
        (y,) = (y for y, line in enumerate(lines) if name in line)
        assert canvas.action_at(lines[y].index(name), y) == action("zone", zone)


def test_the_target_stays_in_sight_in_a_crowded_zone():
    crowd = tuple(Contact(str(n), (0, 0), "▼", f"Raider {n}", "hostile", n == 29) for n in range(30))
    text = str(drawn(54, 16, draw_plot, Plot(2, (), crowd)))
    assert "[▼]" in text
    assert "+" in text


def test_the_cutaway_marks_breaches_on_their_system():
    parts = tuple(Part(system, "good", {"engines": 2, "sensors": 4}.get(system, 0)) for system in SYSTEMS)
    text = str(drawn(60, 14, draw_cutaway, parts))
    assert ("ENG✕✕" in text, "SEN✕4" in text, text.count("✕")) == (True, True, 3)


def test_no_order_hides_a_key_that_is_needed_in_a_fight(rules):
    from_orders = {kind.shortcut for kind in rule_set(rules).orders.kinds.values()}
    needed = {*TOOLS, "determination", "delegate", "sums", "help", "quit"} - {"supporting", "debrief"}
    assert not from_orders & {key for name in needed for key in DEFAULT_KEYS[name]}
