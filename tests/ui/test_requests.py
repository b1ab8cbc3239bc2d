"""A key that needs consent, and the one key that answers it."""

from tests.ui.table import CAPTAIN, HELM


def test_a_key_asks_and_the_gm_answers_with_one_key(gather, rules):
    table = gather(rules)
    gm, captain, other = table.seats("gm", CAPTAIN, HELM)
    captain.press("5", "a")
    assert not table.state.assignment
    assert "MISSION 1" in captain.text.upper() and "DASK: MISSION 1" in gm.text.upper()
    assert "No request is waiting for you" in other.press("ctrl+y")
    gm.press("ctrl+n")
    assert "DECLINED" in captain.text.upper() and not table.state.requests
    captain.press("a")
    gm.press("ctrl+y")
    assert table.state.assignment
