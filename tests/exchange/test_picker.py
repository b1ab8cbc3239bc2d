import pytest

from bridge.system.folders import campaign_path
from tests.exchange.samples import CREW, starship
from tests.ui.player import Player


@pytest.fixture
def player(shell, saved, tmp_path, monkeypatch):
    shell.out("new", "c", "--empty")
    (tmp_path / "sheets").mkdir()
    for name, content in {"crew.csv": CREW, "ship.json": starship(), "tea.txt": "Milk", "photo.png": ""}.items():
        saved(content, f"sheets/{name}")
    monkeypatch.chdir(tmp_path)
    seated = Player(campaign_path("c"), size=(80, 24))
    yield seated
    seated.leave()


def test_marked_files_land_after_their_report(player):
    listing = player.press("I", *"shee", "enter")
    assert "crew.csv" in listing and "photo.png" not in listing
    assert "Renée Aldous" in player.press("tab", "tab", "enter")
    assert not player.view.officers
    player.press("tab", "enter")
    assert (list(player.view.officers), player.view.ship) == (["Renée Aldous", "Ybb Torvane"], "Marsh Light")
    assert "This replaces Renée Aldous, Ybb Torvane." in player.press("I", *"sheets/crew.csv", "enter")


def test_a_bad_choice_leaves_the_picker_open(player):
    player.press("I", *"sheets/tea", "enter")
    assert "not a sheet" in player.shell.notice
    player.press(*"/~nobody/x", "enter")
    assert "No file" in player.shell.notice and len(player.shell.dialogs) == 1


def test_a_remote_seat_sees_no_files(player):
    player.shell.is_local = False
    assert "sheets" not in player.press("I")
    assert not player.shell.dialogs
