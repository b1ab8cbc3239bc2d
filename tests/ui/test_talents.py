from bridge.model.talents import Adjustment, Talent

CAPTAIN = "Imre Dask"


def latest(player):
    return player.view.officers[CAPTAIN].talents[-1]


def test_a_talent_is_written_checked_and_removed(in_port):
    player = in_port("2d20")
    player.press("3", "t", "up", "enter", *"Dead Eye")
    player.fill("orders", "frie")
    player.fill("rerolls", "1")
    player.press("enter")
    assert 'Did you mean "fire"' in player.notice
    player.fill("orders", "fire")
    player.fill("price", "one")
    assert "not a word and an amount" in player.press("enter")
    player.fill("price", "1 Threat")
    player.fill("limit", "scene")
    player.fill("effect 0", "damage")
    player.press("enter")
    written = Talent(
        "Dead Eye", "", ("fire",), Adjustment(rerolls=1), price={"threat": 1}, limit="scene", effects={"damage": 1}
    )
    assert latest(player) == written
    player.press("t", "down", "enter")
    player.click("REMOVED")
    player.press("enter")
    assert latest(player) != written


def test_a_known_talent_is_picked_with_its_department(in_port):
    player = in_port("2d20")
    assert "a die bought with Threat" in " ".join(player.press("3", "t", "b", "b").split())
    player.press("enter", "d")
    assert (latest(player).name, latest(player).using) == ("Bold: Security", ("security",))


def test_saving_the_form_as_it_opened_changes_nothing(in_port):
    player = in_port("2d20")
    for name in ("Nerve Pinch", "Doctor's Orders"):
        player.order(f"talent dask {name}")
        before = latest(player)
        player.press("3", "t", "b", "enter")
        assert (latest(player), player.app.dialogs) == (before, [])
        player.order(f"talent dask {name} drop")


def test_a_talent_is_used_at_will_from_any_screen(in_port):
    player = in_port("2d20")
    player.order("talent dask Spirit of Discovery")
    player.press("*", "a")
    assert player.view.pool("momentum") == 3
    assert "no Determination" in player.press("*")


def test_a_ship_is_given_a_talent(in_port):
    player = in_port("2d20")
    player.press("*", "g", "a", "enter")
    assert [talent.name for talent in player.view.own.sheet.talents] == ["Ablative Armor"]


def test_a_talent_is_one_key_at_its_step(seated, campaign):
    player = seated(campaign("honest-cargo", "2d20", ["talent sorrel Constantly Watching"]))
    assert "Use Constantly Watching" in player.press("w")
    player.press("y")
    assert player.view.pending.command.boost.toggled == ("Constantly Watching",)
