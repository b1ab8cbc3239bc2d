import asyncio

from bridge.campaign.replay import Recording
from bridge.ui.screens import replay

ORDERS = ("say Opening", "engage first-contact", "auto all", "engage grain-run", "auto", "say End")


def test_the_keys_pause_step_seek_and_change_the_speed(seated, campaign, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(replay, "monotonic", lambda: now[0])
    recording, player = Recording.read(campaign("", orders=ORDERS)), seated()
    player.do(lambda app: app.switch_screen(replay.ReplayScreen(recording)))
    screen = player.app.screen

    def after(seconds):
        now[0] += seconds
        player.do(lambda _: screen._tick())
        return screen.place

    assert (after(0.5), after(10)) == (0, 1)
    player.press("space")
    assert after(100) == 1
    player.press("right", "right", "left")
    assert screen.place == 2
    player.press("]")
    assert screen.place == recording.chapters[1].start
    assert "SPEED 16×" in player.press("home", "space", *"+++++")
    assert after(0.6) == 1
    assert "GM: End" in player.press("end") and not screen.is_playing
    player.click("◆━")
    assert screen.place == recording.chapters[0].start
    assert "Half or twice the speed" in player.press("?")


def test_it_plays_on_by_itself_and_waits_for_its_help(seated, campaign):
    recording, player = Recording.read(campaign("", orders=["say Word"] * 60)), seated()
    player.do(lambda app: app.switch_screen(replay.ReplayScreen(recording, 16)))
    screen = player.app.screen
    player.press("?")
    place = screen.place
    player.run(asyncio.sleep(0.3))
    assert screen.place == place
    player.press("escape")
    player.press_until("f12", lambda: screen.place > place + 1)
    assert "Quit" in player.press("ctrl+p")
