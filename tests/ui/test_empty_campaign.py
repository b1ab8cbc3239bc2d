"""A campaign with no officers and a bare hull."""


def test_home_starts_an_empty_campaign_in_which_every_screen_opens(seated, rules):
    player = seated()
    player.press_until("d", lambda: player.app.station.rules == rules, 4)
    player.press("g", "enter")
    assert (player.app.station.name, player.view.officers, player.view.house.referee) == ("gm", {}, "gm")
    for key in "1345672":
        player.press(key, "down", "right", "enter", "escape")
    assert not player.app.fault


def test_an_empty_campaign_tells_its_gm_what_to_do_first(seated):
    gm = seated()
    assert "Nobody is aboard yet" in gm.press("g", "enter")
    assert "The crew has no ship yet" in gm.order("recruit Ada as command")
