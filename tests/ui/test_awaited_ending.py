"""The screens while the crew's ship is out of a fight that the GM has yet to end."""

from tests.ui.table import HELM


def test_every_seat_is_told_and_enter_takes_the_gm_back_to_the_ending(gather, rules):
    fight = gather(rules, "engage grain-run")
    gm, player = fight.seats("gm", HELM)
    fight.do("surrender")
    assert "END THE ENCOUNTER" in gm.text
    gm.press("escape")
    for seat in (gm, player):
        seat.press(*"2345671")
        assert "The ship is out of the fight" in seat.text
    assert "END THE ENCOUNTER" in gm.press("enter")
    gm.press("enter")
    assert fight.state.battle.ending.kind == "surrender"
