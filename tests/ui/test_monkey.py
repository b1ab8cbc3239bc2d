import random

import pytest

from bridge.ui.keymap import DEFAULT_KEYS

# These leave the campaign, or reach outside the console.
SKIPPED = ("quit", "home", "host", "import", "look", "load", "poll")
KEYS = sorted({key for name, keys in DEFAULT_KEYS.items() if name not in SKIPPED for key in keys})
SIZES = [(80, 24), (120, 36), (110, 32), (109, 50), (200, 55), (200, 24)]
PASTES = ["", "7", "[/oops]\x1b[2J", "two\nlines", "x" * 300]


def monkey(player, chance, steps, usual):
    for _ in range(steps):
        turn = chance.random()
        if turn < 0.04:
            player.size = chance.choice(SIZES)
            player.look()
        elif turn < 0.07:
            player.shell.top.paste(chance.choice(PASTES))
            player.look()
        elif turn < 0.27 and (spots := [area for area, press in player.canvas.pressable if press.name not in SKIPPED]):
            player.click_at(*chance.choice(spots)[:2])
        else:
            player.press(chance.choice(KEYS if turn < 0.6 else usual))
        painted = player.shell.painter.paint(player.canvas)
        assert painted.isascii(), {char for char in painted if not char.isascii()}


@pytest.fixture(autouse=True)
def ascii_glyphs(config):
    (config / "settings.toml").write_text('glyphs = "ascii"')


@pytest.mark.parametrize(("scenario", "rules"), [("lifeboats", "2d20"), ("cold-wake", "d10"), ("old-guard", "d10")])
def test_nothing_breaks_a_fight_and_it_stays_ascii(seated, campaign, scenario, rules):
    player = seated(campaign(scenario, rules))
    start = player.view
    monkey(player, random.Random(scenario), 150, ["enter", "enter", "escape", "1", "2"])
    assert player.view != start


@pytest.mark.parametrize("seat", ["solo", "Suvi Okoro"])
def test_nothing_breaks_the_screens_between_fights_and_they_stay_ascii(in_port, rules, seat):
    player, chance = in_port(rules, "set table pool 9", seat=seat), random.Random(rules + seat)
    start = player.view
    for tab in "2345":
        player.press(*["escape"] * 3, tab)
        monkey(player, chance, 50, ["enter", "enter", "escape", "down", "right"])
    assert player.view != start


EVENING = (
    "scene Dock: Crates, and no light.", "trait Dark", "track Lights", "npc Raider as guard count 2", "stage Vault",
    "in vault npc Oru as spy", "set okoro real-dice on", 'fight okoro, maru vs "Raider 1"', "lend maru to okoro",
)  # fmt: skip
BATTLE = ("engage cold-wake", "place Shrike as corsair at C3 unknown", "set okoro real-dice on")


@pytest.mark.parametrize("orders", [EVENING, BATTLE], ids=["scene", "battle"])
def test_nothing_breaks_a_table_whose_seats_all_press_at_once(gather, rules, orders):
    table, chance = gather(rules, *orders), random.Random(rules + orders[0])
    seats, start = table.seats("gm", "Suvi Okoro", "Imre Dask", "viewer"), table.state
    for seat in seats * 5:
        seat.press(*["escape"] * 3, "1" if table.state.fighting else "8" if seat is seats[0] else "7")
        monkey(seat, chance, 8, ["enter", "enter", "enter", "down", "!", "a", "c"])
    assert table.state != start
