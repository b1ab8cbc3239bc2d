from bridge.bus import Bus
from bridge.ui.config.settings import Settings
from bridge.ui.state.seat import Seat
from bridge.ui.state.session import Session


def test_a_players_request_reaches_the_gms_top_bar_and_is_granted_by_a_key(seated, campaign):
    with Bus.open(campaign("", orders=["set table referee gm"])) as bus:
        asker, other = list(bus.connect("gm").view.officers)[:2]
        seats = [Seat(Settings(), {}, is_local=False) for _ in range(2)]
        for seat, name in zip(seats, ("gm", asker), strict=True):
            seat.sit(Session(bus.connect(name)))
        gm, player = (seated(taken=seat) for seat in seats)
        player.order(f'ask retire "{other}"')
        assert "retire" in gm.hear().splitlines()[0]
        gm.press("ctrl+y")
        player.hear()
        assert other not in player.view.officers
