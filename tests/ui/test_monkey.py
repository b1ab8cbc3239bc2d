import random

import pytest

from bridge.ui.keymap import DEFAULT_KEYS

KEYS = sorted({key for name, keys in DEFAULT_KEYS.items() if name not in ("quit", "home") for key in keys})
SIZES = [(80, 24), (120, 36), (110, 32), (109, 50), (200, 55), (200, 24)]


@pytest.mark.parametrize(("scenario", "rules"), [("lifeboats", "2d20"), ("cold-wake", "d10"), ("old-guard", "d10")])
def test_random_keys_clicks_and_sizes_break_nothing_and_stay_ascii(config, seated, campaign, scenario, rules):
    (config / "settings.toml").write_text('glyphs = "ascii"')
    chance, player = random.Random(scenario), seated(campaign(scenario, rules))
    start = player.view
    for _ in range(250):
        turn = chance.random()
        if turn < 0.04:
            player.size = chance.choice(SIZES)
            player.look()
        elif turn < 0.25 and (spots := [area for area, press in player.canvas.pressable if press.name != "home"]):
            player.click_at(*chance.choice(spots)[:2])
        else:
            player.press(chance.choice(KEYS if turn < 0.7 else ["enter", "enter", "escape", "1", "2"]))
        painted = player.shell.painter.paint(player.canvas)
        assert painted.isascii(), {char for char in painted if not char.isascii()}
    assert player.view != start
