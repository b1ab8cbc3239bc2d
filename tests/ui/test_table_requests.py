"""A key that needs consent, and the one key that answers it."""

import pytest

from tests.net.table import Table, in_a_loop
from tests.ui.table import CAPTAIN, HELM

LONG = "When the helm is hers and the odds are long, " * 6 + "she adds nine dice."


def test_a_key_asks_and_the_gm_answers_with_one_key(gather):
    table = gather("2d20")
    gm, asker, other = table.seats("gm", CAPTAIN, HELM)
    asker.press("b", "3", "enter")
    assert (table.state.pool("momentum"), "Dask: bank 3" in gm.text.splitlines()[0]) == (0, True)
    assert "No request is waiting for you" in other.press("ctrl+y")
    gm.press("ctrl+n")
    assert "declined" in asker.text and not table.state.requests
    asker.press("b", "3", "enter")
    gm.press("ctrl+y")
    assert table.state.pool("momentum") == 3


def test_a_mission_is_asked_for_by_its_key(gather, rules):
    table = gather(rules, "set table stock-missions on")
    gm, captain = table.seats("gm", CAPTAIN)
    captain.press("5", "a")
    assert (table.state.assignment, "DASK: MISSION 1" in gm.text.upper()) == (None, True)
    gm.press("ctrl+y")
    assert table.state.assignment


def test_a_player_asks_to_adjust_their_own_roll(gather, rules):
    table = gather(rules)
    gm, player = table.seats("gm", HELM)
    player.press("r", "enter", "M", "2", "enter")
    assert not table.state.calls[1].command.boost.adjustment.free_dice
    gm.press("ctrl+y")
    assert table.state.calls[1].command.boost.adjustment.free_dice == 2


@pytest.mark.parametrize("size", [(120, 36), (80, 24)])
def test_the_gm_sees_the_whole_of_a_long_request_on_any_screen(gather, size):
    table = gather("2d20", size=size)
    (gm,) = table.seats("gm")
    table.bus.connect(HELM).run(f"ask bank 3 for {LONG}")
    for screen in "861":
        assert "dice." in gm.press(screen).partition("GRANTS ALL")[2]
    assert "GRANTS ALL" not in gm.press("ctrl+n")


def test_a_request_is_not_hidden_by_a_roll_that_waits_for_the_gm(gather):
    table = gather("2d20", "call crew science")
    (gm,) = table.seats("gm")
    table.bus.connect(HELM).run("ask bank 3")
    assert f"{HELM}: bank 3" in gm.text.partition("GRANTS ALL")[2]


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path / "night.bridge")


@in_a_loop
async def test_a_request_is_made_and_granted_over_ssh(table):
    table.do("set table referee gm")
    gm, helm = [await table.join(table.invite(seat)) for seat in ("gm", "helm")]
    await helm.sees("Bank")
    helm.type("b3\r")
    await gm.sees("Okoro: bank 3")
    gm.type(b"\x19")
    await helm.sees("granted")
